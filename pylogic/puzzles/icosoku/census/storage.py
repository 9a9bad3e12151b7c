"""The folder that holds a census: its chunks as bytes, and checking every solution in them."""

from __future__ import annotations

import re
import struct
from hashlib import sha256
from itertools import product
from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from pylogic.core.errors import InvalidPuzzle
from pylogic.core.files import write_atomically
from pylogic.puzzles.icosoku.census import INSTANCES, gaps, overlap, union
from pylogic.puzzles.icosoku.census.numbering import peg_orders
from pylogic.puzzles.icosoku.solids import FACES, TILES, VERTICES, least_turn

# The toy's rules for many solutions at once, without an engine.

# One row for each instance: the dots, 0 to 3, on the three corners of each face in turn.
Corners = NDArray[np.uint8]

_CORNERS_AT = np.array([np.flatnonzero(np.ravel(FACES) == vertex) for vertex in VERTICES])
_KINDS = [least_turn((a, b, c)) for a, b, c in product(range(4), repeat=3)]
_KIND_OF = np.array([_KINDS.index(kind) for kind in _KINDS], np.uint8).reshape(4, 4, 4)
_STOCK = np.sort([_KIND_OF[tile] for tile in TILES])


def first_wrong(numbers: range, corners: Corners) -> int | None:
    """The first of the instances whose row is no solution, if there is one."""
    sums = corners[:, _CORNERS_AT].sum(axis=2, dtype=np.uint8)
    kinds = np.sort(_KIND_OF[corners[:, 0::3], corners[:, 1::3], corners[:, 2::3]])
    wrong = (sums != peg_orders(numbers)).any(axis=1) | (kinds != _STOCK).any(axis=1)
    return numbers[int(wrong.argmax())] if wrong.any() else None


# A chunk: the solutions of consecutive instances, as bytes. docs/census.md has the format.

VERSION = 1
MOST_INSTANCES = 120_960

_HEADER = struct.Struct("<8sIII")
_SHIFTS = np.array([6, 4, 2, 0], np.uint8)
_SOLUTION_BYTES = 15
_DIGEST_BYTES = sha256().digest_size


class DamagedChunk(Exception):
    """Its message says what is wrong."""


def size(numbers: range) -> int:
    return _HEADER.size + _SOLUTION_BYTES * len(numbers) + _DIGEST_BYTES


def encode(numbers: range, corners: Corners) -> bytes:
    packed = np.bitwise_or.reduce(corners.reshape(-1, len(_SHIFTS)) << _SHIFTS, axis=1)
    content = _header(numbers) + bytes(packed)
    return content + sha256(content).digest()


def decode(numbers: range, data: bytes) -> Corners:
    """The solutions of these instances, every one of them checked."""
    content, digest = data[:-_DIGEST_BYTES], data[-_DIGEST_BYTES:]
    if len(data) != size(numbers):
        raise DamagedChunk(f"it should be {size(numbers):,} bytes long")
    if sha256(content).digest() != digest:
        raise DamagedChunk("its checksum does not match")
    if not content.startswith(_header(numbers)):
        raise DamagedChunk("its header does not match its name")
    packed = np.frombuffer(content, np.uint8, offset=_HEADER.size)
    corners: Corners = (packed[:, None] >> _SHIFTS & 3).astype(np.uint8).reshape(len(numbers), -1)
    if (wrong := first_wrong(numbers, corners)) is not None:
        raise DamagedChunk(f"its solution of instance {wrong} is wrong")
    return corners


def _header(numbers: range) -> bytes:
    return _HEADER.pack(b"icosoku\n", VERSION, numbers.start, numbers.stop)


# The folder that holds a census: a file for each chunk, and one for each range asked for.

_NAME = re.compile(r"([0-9]{7})-([0-9]{7})\.v([0-9]+)\.(chunk|range)")


def file_name(numbers: range, suffix: str = "chunk") -> str:
    return f"{numbers.start:07}-{numbers.stop:07}.v{VERSION}.{suffix}"


def stored_chunks(folder: Path) -> list[range]:
    return _listed(folder, "chunk")


def asked_ranges(folder: Path) -> list[range]:
    return _listed(folder, "range")


def note_asked(folder: Path, numbers: range) -> None:
    """Leave word of what the folder should hold, so that a lost last chunk is noticed."""
    (folder / file_name(numbers, "range")).touch()


def read_chunk(folder: Path, numbers: range) -> Corners:
    with (folder / file_name(numbers)).open("rb") as file:
        return decode(numbers, file.read(size(numbers) + 1))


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
        if version != VERSION:
            raise InvalidPuzzle(
                f"{folder} holds a census in format {version}, "
                f"and this pylogic reads format {VERSION}"
            )
        if not start < stop <= INSTANCES:
            raise InvalidPuzzle(f"{folder / match.group()} is named after no range of instances")
        if match.group(4) == suffix:
            found.append(range(start, stop))
    return found


# What a folder holds of the census, found by checking every solution in it.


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
