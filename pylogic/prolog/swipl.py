"""Starting janus, on the SWI-Prolog that it was installed for."""

from __future__ import annotations

import locale
import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache
from importlib import import_module
from importlib.util import find_spec, module_from_spec
from pathlib import Path
from types import ModuleType

from pylogic.core.errors import EngineUnavailable

# Written by `pylogic install-prolog`.
HOME_RECORD = Path(sys.prefix, "share", "pylogic", "swipl-home")
_CURE = "run `pylogic install-prolog`"


def prolog_is_installed() -> bool:
    return find_spec("janus_swi") is not None


def require_prolog() -> None:
    if not prolog_is_installed():
        raise EngineUnavailable(f"the Prolog engine is not installed: {_CURE}")


@cache
def import_janus(init_file: str = "none") -> ModuleType:
    """Start SWI-Prolog in this process, with that file in place of the user's init.pl."""
    home = _recorded_home()  # Pointed at another version's home, it would abort.
    try:
        with _environment(_utf8_locale() | ({"SWI_HOME_DIR": str(home)} if home else {})):
            if sys.platform == "win32":
                return _start_on_windows(home, init_file)
            return _start_janus(init_file)
    except (ImportError, RuntimeError) as error:  # The second is janus's, on Windows.
        cure = (home and app_advice(home)) or _CURE
        raise EngineUnavailable(f"the Prolog engine is not installed ({error}): {cure}") from None


def app_libraries(home: Path) -> dict[str, str]:
    """What SWI-Prolog.app needs in the environment, which macOS reads as a process starts."""
    for folder in home.parents:
        if folder.match("*.app/Contents") or folder.match("*.framework/Versions/*"):
            return {"DYLD_LIBRARY_PATH": str(folder / "Frameworks")}
    return {}


def app_advice(home: Path) -> str | None:
    """None unless this is SWI-Prolog.app, and the process lacks what it needs."""
    for name, folder in app_libraries(home).items():
        if folder not in os.environ.get(name, "").split(":"):
            return f'SWI-Prolog.app needs this line in ~/.zshrc: export {name}="{folder}"'
    return None


def _start_on_windows(home: Path | None, init_file: str) -> ModuleType:
    """There janus loads the swipl on PATH, or else the registry's, so ours has to come first."""
    if home is None:
        return import_module("janus_swi")
    if sys.platform == "win32":
        os.add_dll_directory(str(home / "bin"))
    with _environment({"PATH": f"{home / 'bin'}{os.pathsep}{os.environ.get('PATH', '')}"}):
        return _start_janus(init_file)


def _start_janus(init_file: str) -> ModuleType:
    """Importing janus starts Prolog with fixed options, so change them on their way.

    Let Prolog handle signals: only then can it interrupt sleep/1, and survive an overflow of the C
    stack.
    """
    spec = find_spec("janus_swi")
    if spec is None or spec.loader is None:
        return import_module("janus_swi")
    janus = sys.modules["janus_swi"] = module_from_spec(spec)
    swipl = import_module("janus_swi.janus")._swipl
    initialize = swipl.initialize
    swipl.initialize = lambda name, *options: initialize(
        name, "-f", init_file, *(option for option in options if option != "--no-signals")
    )
    spec.loader.exec_module(janus)
    return janus


def _utf8_locale() -> dict[str, str]:
    """In the C locale, or one that is not installed, Prolog cannot name a folder such as `é`."""
    try:
        locale.setlocale(locale.LC_ALL, "")
        if sys.platform == "win32" or locale.setlocale(locale.LC_CTYPE) not in ("C", "POSIX"):
            return {}
    except locale.Error:
        pass
    return {"LC_ALL": "en_US.UTF-8" if sys.platform == "darwin" else "C.UTF-8"}


@contextmanager
def _environment(settings: dict[str, str]) -> Iterator[None]:
    """Only for a while: any swipl that the user starts from this process must be their own."""
    before = {name: os.environ.get(name) for name in settings}
    os.environ.update(settings)
    try:
        yield
    finally:
        for name, value in before.items():
            if value is None:
                del os.environ[name]
            else:
                os.environ[name] = value


def _recorded_home() -> Path | None:
    if not HOME_RECORD.is_file():
        return None
    home = Path(HOME_RECORD.read_text(encoding="utf-8"))
    if not home.is_dir():
        raise EngineUnavailable(f"SWI-Prolog is no longer in {home}: run `pylogic install-prolog`")
    return home
