"""Prolog and ASP from Python, with solvers for header grids, IcoSoKu and IQ XOXO.

The names in `__all__` are the public interface. Each is imported when it is first used, so that
`import pylogic` is instant and starts no engine.
"""

from importlib import import_module

TYPE_CHECKING = False  # importing `typing` would double the time to import this module
if TYPE_CHECKING:
    from pylogic.errors import *  # noqa: F403

_EXPORTS = {
    "errors": "EngineUnavailable InvalidPuzzle ProgramError PylogicError SolveTimeout",
    "terms": "String Term",
    "engines.asp.program": "Asp",
    "engines.prolog.program": "Prolog query",
    "puzzles.grid.instance": "HeaderGrid",
    "puzzles.icosoku.instance": "IcoSoKu",
    "puzzles.xoxo.instance": "Xoxo",
    "puzzles.storage": "convert load",
    "solving": "check count solutions solve",
    "comparing": "compare",
    "clues": "explain generate hint",
    "magics": "load_ipython_extension",
}
_HOMES = {name: module for module, names in _EXPORTS.items() for name in names.split()}
__all__ = sorted(_HOMES)


def __getattr__(name: str) -> object:
    if name not in _HOMES:
        raise AttributeError(f"module 'pylogic' has no attribute {name!r}")
    value = globals()[name] = getattr(import_module(f"pylogic.{_HOMES[name]}"), name)
    return value


def __dir__() -> list[str]:
    return __all__
