"""Where the files of prolog/ and asp/ are, in a checkout and in an installed package alike."""

from __future__ import annotations

from pathlib import Path

from pylogic.core.errors import EngineUnavailable, ProgramError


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
    path = _root() / folder / file
    if not path.is_file():
        raise EngineUnavailable(f"{folder}/{file} is missing: install pylogic again")
    return path.resolve()


def _root() -> Path:
    """A wheel has the two folders beside this file, and a checkout at its top."""
    here = Path(__file__).parent
    return here if (here / "prolog").is_dir() else here.parents[2]
