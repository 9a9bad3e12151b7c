"""Finding the SWI-Prolog that janus was built against."""

from __future__ import annotations

import os
import sys
from functools import cache
from importlib import import_module
from importlib.util import find_spec, module_from_spec
from pathlib import Path
from types import ModuleType

from pylogic.logic.errors import EngineUnavailable

# Written by `pylogic install-prolog`.
HOME_RECORD = Path(sys.prefix, "share", "pylogic", "swipl-home")


def prolog_is_installed() -> bool:
    return find_spec("janus_swi") is not None


@cache
def import_janus() -> ModuleType:
    """Start SWI-Prolog in this process. Pointed at another version's home, it would abort."""
    users_home = os.environ.pop("SWI_HOME_DIR", None)
    if home := _recorded_home() or users_home:
        os.environ["SWI_HOME_DIR"] = home
    try:
        return _start_janus()
    except ImportError as error:
        raise EngineUnavailable(
            f"the Prolog engine is not installed ({error}): run `pylogic install-prolog`"
        ) from None
    finally:
        # Any swipl that the user starts from this process must still find its own home.
        os.environ.pop("SWI_HOME_DIR", None)
        if users_home is not None:
            os.environ["SWI_HOME_DIR"] = users_home


def _start_janus() -> ModuleType:
    """Importing janus starts Prolog with fixed options; add one, to skip the user's init.pl."""
    spec = None if "janus_swi" in sys.modules or sys.platform == "win32" else find_spec("janus_swi")
    if spec is None or spec.loader is None:
        return import_module("janus_swi")
    janus = sys.modules["janus_swi"] = module_from_spec(spec)
    try:
        swipl = import_module("janus_swi.janus")._swipl
        initialize = swipl.initialize
        swipl.initialize = lambda name, *options: initialize(name, "-f", "none", *options)
        spec.loader.exec_module(janus)
    except ImportError:
        del sys.modules["janus_swi"]
        raise
    return janus


def _recorded_home() -> str | None:
    if not HOME_RECORD.is_file():
        return None
    home = HOME_RECORD.read_text(encoding="utf-8")
    if not Path(home).is_dir():
        raise EngineUnavailable(f"SWI-Prolog is no longer in {home}: run `pylogic install-prolog`")
    return home
