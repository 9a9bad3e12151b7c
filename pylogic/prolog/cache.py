"""The folder of compiled programs. prolog/bridge/cache.pl calls the public functions."""

from __future__ import annotations

import os
import sys
from contextlib import suppress
from functools import cache
from importlib.util import source_hash
from pathlib import Path

from pylogic.core.shipped import prolog_program

_NOWHERE = Path(os.devnull)


def contents(file: str, version: int, home: str, janus: str) -> tuple[str, list[tuple[str, str]]]:
    """The folder for loading that file, and its intact files. A plug-in's program has none."""
    is_ours = file == janus or Path(file).is_relative_to(prolog_program("bridge").parent)
    folder = _first_folder(version, home, janus) if is_ours else _NOWHERE
    return str(folder), list(_sealed_files(folder).items())


def keep(folder: str, drafts: list[tuple[str, str]], version: int, home: str, janus: str) -> None:
    """After an edit in prolog/, what is compiled beside the loaded modules fits neither version."""
    _seal(Path(folder), drafts if drafts and Path(folder) == _folder(version, home, janus) else [])


def _folder(version: int, home: str, janus: str) -> Path:
    """Its name changes with SWI-Prolog, with janus, and with anything in prolog/.

    That includes a file's date, which make/0 compares with the compiled one.
    """
    sources = [Path(janus), *sorted(prolog_program("bridge").parent.rglob("*.pl"), key=str)]
    dates = {str(file): file.stat().st_mtime_ns for file in sources}
    key = repr([version, home, dates]).encode() + b"\0".join(map(Path.read_bytes, sources))
    return _user_cache() / "pylogic" / "qlf" / source_hash(key).hex()


_first_folder = cache(_folder)


def _sealed_files(folder: Path) -> dict[str, str]:
    """The path of each intact file, by the name that Prolog gave it. The others are deleted.

    A name ends in a digest of the content, because a damaged file can crash the loader.
    """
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


def _seal(folder: Path, drafts: list[tuple[str, str]]) -> None:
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
        return _NOWHERE
