"""What a folder holds of the census, found by checking every solution in it."""

from __future__ import annotations

from pathlib import Path
from typing import NamedTuple

from pylogic.logic.errors import InvalidPuzzle
from pylogic.puzzles.icosoku.census.chunks import DamagedChunk
from pylogic.puzzles.icosoku.census.folder import asked_ranges, read_chunk, stored_chunks
from pylogic.puzzles.icosoku.census.ranges import gaps, overlap, union


class Audit(NamedTuple):
    expected: list[range]
    damaged: dict[range, str]
    missing: list[range]  # in no file at all
    unsolved: list[range]  # missing, or only in a damaged file

    @property
    def total(self) -> int:
        return sum(map(len, self.expected))

    @property
    def verified(self) -> int:
        return self.total - sum(map(len, self.unsolved))


def verify(folder: Path, numbers: range | None = None) -> Audit:
    """Check the instances `numbers`, or else all that the folder holds or was asked to hold."""
    stored = stored_chunks(folder)
    expected = union(stored + asked_ranges(folder)) if numbers is None else [numbers]
    if not expected:
        raise InvalidPuzzle(f"{folder} holds no census")
    stored = [chunk for chunk in stored if any(overlap(chunk, part) for part in expected)]
    damaged = {}
    for chunk in stored:
        try:
            read_chunk(folder, chunk)
        except DamagedChunk as damage:
            damaged[chunk] = str(damage)
    sound = [chunk for chunk in stored if chunk not in damaged]
    missing = [gap for part in expected for gap in gaps(part, stored)]
    unsolved = [gap for part in expected for gap in gaps(part, sound)]
    return Audit(expected, damaged, missing, unsolved)
