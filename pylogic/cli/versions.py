"""The versions that a report of a bug needs."""

from __future__ import annotations

import platform
import sysconfig
from importlib import import_module

from pylogic.core.errors import PylogicError
from pylogic.prolog.program import Prolog


def versions() -> list[str]:
    return [
        f"Python {platform.python_version()} on {sysconfig.get_platform()}",
        _clingo(),
        _prolog(),
    ]


def _clingo() -> str:
    try:
        return f"clingo {import_module('clingo').__version__}"
    except ImportError as error:
        return f"clingo: cannot be loaded ({error})"


def _prolog() -> str:
    try:
        answer = Prolog(bare=True).once(
            "current_prolog_flag(version, _V), py_call(janus_swi:version_str(_V), Prolog), "
            "py_call(janus_swi:version_str(), Janus)"
        )
    except PylogicError as error:
        return f"SWI-Prolog: {error}"
    return "SWI-Prolog {Prolog}, with janus-swi {Janus}".format_map(answer or {})
