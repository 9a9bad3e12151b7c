"""A chunk: the solutions of consecutive instances, as bytes. docs/census.md has the format."""

from __future__ import annotations

import struct
from hashlib import sha256

import numpy as np

from pylogic.puzzles.icosoku.census.corners import Corners, first_wrong

VERSION = 1
MOST_INSTANCES = 40_320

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
