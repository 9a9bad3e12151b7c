"""The folder of compiled Prolog programs. prolog/bridge/cache.pl is the far side.

A file's name ends in a digest of its content, because a damaged one can crash Prolog's loader.
"""

from __future__ import annotations

import os
import sys
from contextlib import suppress
from importlib.util import source_hash
from pathlib import Path

from pylogic.logic.shipped import prolog_program

NOWHERE = Path(os.devnull)


def cache_folder(system: object) -> Path:
    """Its name changes with the `system`, SWI-Prolog, and with anything in prolog/."""
    sources = sorted(prolog_program("bridge").parent.rglob("*.pl"), key=str)
    key = repr([system, sources]).encode() + b"\0".join(map(Path.read_bytes, sources))
    return _user_cache() / "pylogic" / "qlf" / source_hash(key).hex()


def sealed_files(folder: Path) -> dict[str, str]:
    """The path of each intact file, by the name that Prolog gave it. The others are deleted."""
    intact = {}
    with suppress(OSError):  # Without the folder, programs load from source.
        folder.mkdir(parents=True, exist_ok=True)
        for file in folder.glob("*.qlf"):
            name = file.name.partition(".")[0]
            with suppress(OSError):
                if file.name == _sealed_name(name, file):
                    intact[name] = str(file)
                else:
                    file.unlink()
    return intact


def seal(folder: Path, drafts: list[tuple[str, str]]) -> None:
    """Keep the drafts that Prolog has finished, and delete what else it has left."""
    for name, path in drafts:
        with suppress(OSError):
            draft = Path(path)
            draft.replace(folder / _sealed_name(name, draft))
    with suppress(OSError):
        for leftover in folder.glob(f"*-{os.getpid()}.draft*"):
            leftover.unlink()


def _sealed_name(name: str, file: Path) -> str:
    return f"{name}.{source_hash(file.read_bytes()).hex()}.qlf"


def _user_cache() -> Path:
    """Importing platformdirs would take longer than loading a compiled program."""
    if chosen := os.environ.get("XDG_CACHE_HOME"):
        return Path(chosen)
    usual = {"darwin": "Library/Caches", "win32": "AppData/Local"}
    try:
        return Path.home() / usual.get(sys.platform, ".cache")
    except RuntimeError:  # A user without a home, as in some containers.
        return NOWHERE
