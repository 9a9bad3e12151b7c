"""Which of clingo's options a user's program may have."""

from __future__ import annotations

import re
from itertools import product

from .solver import Solver

# clingo takes any unambiguous start of a name. These leave no trace in its configuration.
_UNSUPPORTED = {
    "--ti.*": "give each question a timeout",
    "--sin.*": "some questions solve twice",
    "--rew.*": "it would take the costs out of the program",
    "-[Vqhvo].*|--|--(ou|ve|tex|q|hel|fa|lem|hcc|comp|mode=|pre$|pre=|pri|rei|enable).*": (
        "it is for clingo's application"
    ),
}
_WARNING = re.compile(r"(?:^| )(?:-W ?|--w[a-z]*[= ])(\S+)")


def refuse_by_name(options: list[str]) -> None:
    for option, (pattern, cause) in product(options, _UNSUPPORTED.items()):
        if re.fullmatch(pattern, option):
            raise RuntimeError(f"{option} is not supported: {cause}")


def refuse_by_effect(solver: Solver) -> None:
    """Refuses the settings under which a part of the answer would pass for the whole."""
    mode, _, bound = solver.setting("opt_mode").partition(",")
    refusals = {
        "--solve-limit": (solver.setting("solve_limit") != "umax,umax", "give a timeout"),
        "--opt-stop": (solver.setting("opt_stop") != "no", "give `optimum` a timeout"),
        "--models": (int(solver.setting("models")) > 0, "give `models` a limit"),
        "this --enum-mode": (
            solver.setting("enum_mode") not in ("auto", "bt", "record", "domRec"),
            "ask for `brave` or `cautious`",
        ),
        f"a bound on --opt-mode={mode}": (
            bool(bound) and mode != "enum",
            "--opt-mode=enum takes one",
        ),
    }
    for option, (is_given, cure) in refusals.items():
        if is_given:
            raise RuntimeError(f"{option} is not supported, as it leaves answers out: {cure}")


def explained(error: RuntimeError) -> str:
    cause = str(error).removeprefix("In context '<libclingo>': ").strip()
    if "Positional Option" in cause:
        cause = "each one must be an option; `consult` adds a file"
    return f"bad options: {cause}"


def enables_warning(options: list[str], kind: str) -> bool:
    switches = {"all": True, kind: True, "none": False, f"no-{kind}": False}
    given = [switches[each] for each in _WARNING.findall(" ".join(options)) if each in switches]
    return given[-1] if given else True
