"""Cutting a folder, or a file with a puzzle per line, into entries that are read one by one."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping
from itertools import islice
from pathlib import Path
from typing import BinaryIO, NamedTuple

from pylogic.errors import InvalidPuzzle
from pylogic.files import MAX_PUZZLE_BYTES, decode
from pylogic.puzzles.kinds import Kind
from pylogic.puzzles.storage import read

LINES_SAMPLED = 20
BLANK = b" \t\r\n,;"  # a spreadsheet saves an empty row as its separators
BYTE_ORDER_MARK = b"\xef\xbb\xbf"


class Entry(NamedTuple):
    """The bytes of one puzzle and where they stood, or why they could not be had."""

    source: str
    data: bytes
    error: str | None = None


def has_puzzle_per_line(head: bytes, kind: Kind, options: Mapping[str, str]) -> bool:
    """Whether two of the first lines are each a puzzle, while all of the text is not one."""
    sample = list(islice(filter(_has_content, head.splitlines()), LINES_SAMPLED))
    whole = (line for line in sample if _is_puzzle(line, kind, options))
    several = len(sample) > 1 and len(list(islice(whole, 2))) == 2
    return several and not _is_puzzle(head, kind, options)


def line_entries(name: str, lines: Iterable[bytes], kind: Kind) -> Iterator[Entry]:
    numbered = ((number, line) for number, line in enumerate(lines, 1) if _has_content(line))
    for position, (number, line) in enumerate(numbered):
        if position > 0 or not _is_title(line, kind):
            yield Entry(f"{name}:{number}", line)


def file_entries(paths: Iterable[Path], kind: Kind, options: Mapping[str, str]) -> Iterator[Entry]:
    """The puzzles in these files and folders, by name, leaving out hidden files."""
    for path in paths:
        try:
            if path.is_dir():
                shown = sorted(child for child in path.iterdir() if child.name[0] != ".")
                yield from file_entries(shown, kind, options)
                continue
            with path.open("rb") as file:
                head = file.read(MAX_PUZZLE_BYTES + 1)
                if has_puzzle_per_line(head, kind, options):
                    file.seek(0)
                    yield from line_entries(str(path), lines_of(file), kind)
                else:
                    yield Entry(str(path), head)
        except OSError as error:
            yield Entry(str(path), b"", error.strerror)


def lines_of(*streams: BinaryIO) -> Iterator[bytes]:
    """Lines, each cut just past the size limit so that a huge one is refused and not held."""
    for stream in streams:
        while line := stream.readline(MAX_PUZZLE_BYTES + 1):
            yield from line.splitlines()
            while len(line) > MAX_PUZZLE_BYTES and not line.endswith(b"\n"):
                line = stream.readline(MAX_PUZZLE_BYTES + 1)


def _has_content(line: bytes) -> bool:
    content = line.removeprefix(BYTE_ORDER_MARK).strip(BLANK)
    return bool(content) and not content.startswith((b"#", b"%"))


def _is_title(line: bytes, kind: Kind) -> bool:
    text = line.decode("utf-8-sig", errors="replace").strip()
    return text[:1].isalpha() and not kind.formats.recognises(text)


def _is_puzzle(data: bytes, kind: Kind, options: Mapping[str, str]) -> bool:
    try:
        read(decode(data), kind, **options)
    except InvalidPuzzle:
        return False
    return True
