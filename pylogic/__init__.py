"""Prolog and ASP from Python, with solvers for header grids, IcoSoKu and IQ XOXO.

The public names are those in `__init__.pyi`. Each is imported when it is first used, so that
`import pylogic` is instant and starts no engine.
"""

__version__ = "0.3.0"


def __getattr__(name: str) -> object:
    # Not at once: the command line cannot deal with Ctrl-C until this module has run.
    import lazy_loader

    find, _, names = lazy_loader.attach_stub(__name__, __file__)
    globals().update(__getattr__=find, __all__=names)
    return names if name == "__all__" else find(name)


def __dir__() -> object:
    return globals().get("__all__") or __getattr__("__all__")
