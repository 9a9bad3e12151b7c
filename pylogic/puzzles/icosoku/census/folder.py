"""The folder that holds a census: a file for each chunk, and one for each range asked for."""

from __future__ import annotations

import re
from pathlib import Path

from pylogic.files import write_atomically
from pylogic.logic.errors import InvalidPuzzle
from pylogic.puzzles.icosoku.census import chunks
from pylogic.puzzles.icosoku.census.corners import Corners
from pylogic.puzzles.icosoku.census.ranges import INSTANCES

_NAME = re.compile(r"([0-9]{7})-([0-9]{7})\.v([0-9]+)\.(chunk|range)")


def file_name(numbers: range, suffix: str = "chunk") -> str:
    return f"{numbers.start:07}-{numbers.stop:07}.v{chunks.VERSION}.{suffix}"


def stored_chunks(folder: Path) -> list[range]:
    return _listed(folder, "chunk")


def asked_ranges(folder: Path) -> list[range]:
    return _listed(folder, "range")


def note_asked(folder: Path, numbers: range) -> None:
    """Leave word of what the folder should hold, so that a lost last chunk is noticed."""
    (folder / file_name(numbers, "range")).touch()


def read_chunk(folder: Path, numbers: range) -> Corners:
    with (folder / file_name(numbers)).open("rb") as file:
        return chunks.decode(numbers, file.read(chunks.size(numbers) + 1))


def write_chunk(folder: Path, numbers: range, data: bytes) -> None:
    for draft in folder.glob(f".{file_name(numbers)}.*.tmp"):  # of a run killed while it wrote
        draft.unlink(missing_ok=True)
    write_atomically(folder / file_name(numbers), data)


def remove_chunk(folder: Path, numbers: range) -> None:
    (folder / file_name(numbers)).unlink(missing_ok=True)


def _listed(folder: Path, suffix: str) -> list[range]:
    found = []
    for match in filter(None, (_NAME.fullmatch(path.name) for path in sorted(folder.iterdir()))):
        start, stop, version = map(int, match.group(1, 2, 3))
        if version != chunks.VERSION:
            raise InvalidPuzzle(
                f"{folder} holds a census in format {version}, "
                f"and this pylogic reads format {chunks.VERSION}"
            )
        if not start < stop <= INSTANCES:
            raise InvalidPuzzle(f"{folder / match.group()} is named after no range of instances")
        if match.group(4) == suffix:
            found.append(range(start, stop))
    return found
