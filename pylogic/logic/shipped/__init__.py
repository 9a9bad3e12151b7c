"""Where the files of prolog/ and asp/ are, in a checkout and in an installed package alike."""

from __future__ import annotations

from pathlib import Path

from pylogic.logic.errors import EngineUnavailable, ProgramError


def prolog_program(name: str) -> Path:
    return _own_file(name) or _find("prolog", f"{name}.pl")


def asp_program(name: str) -> Path:
    return _own_file(name) or _find("asp", f"{name}.lp")


def _own_file(name: str) -> Path | None:
    path = Path(name)
    if path.is_absolute() and not path.is_file():
        raise ProgramError(f"{name}: no such file")
    return path.resolve() if path.is_absolute() else None


def _find(folder: str, file: str) -> Path:
    path = Path(__file__).parent / folder / file
    if not path.is_file():
        raise EngineUnavailable(
            f"{folder}/{file} is missing from this installation. That happens when the repository "
            "is cloned without symbolic links: clone it with `git clone -c core.symlinks=true`."
        )
    return path.resolve()
