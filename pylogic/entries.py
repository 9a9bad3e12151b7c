"""Cutting a folder, or a file with a puzzle per line, into entries that are read one by one."""

from __future__ import annotations

import os
import re
from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress
from functools import partial
from itertools import chain, islice
from pathlib import Path
from typing import Any, BinaryIO, NamedTuple

from pylogic.errors import InvalidPuzzle
from pylogic.files import MAX_PUZZLE_BYTES, decode
from pylogic.puzzles.base import AnyKind, Puzzle
from pylogic.puzzles.storage import read_puzzle
from pylogic.puzzles.text import has_many_numbers

LINES_SAMPLED = 20
CHUNK_BYTES = 2**16
BLANK = b' \t\r\n,;"'  # a spreadsheet saves an empty row as its separators
BYTE_ORDER_MARK = b"\xef\xbb\xbf"
STANDARD_OUTPUT = 1
COMMENT = re.compile(rb"%|```|#(?!N/A|[A-Z/0]+[!?][,;\t])")  # but not a spreadsheet's #DIV/0!
LONGEST_TITLE = 1000
CELLS = re.compile(r"\.{4}|\b_\b|\[\[|\{")


class Entry(NamedTuple):
    """The bytes of one puzzle and where they stood, or why they could not be had."""

    source: str
    data: bytes
    error: str | None = None
    heading: bytes | None = None  # for a line of a file: the title above it, perhaps empty

    def puzzle(self, kind: AnyKind, options: Mapping[str, str]) -> Puzzle[Any]:
        if self.error:
            raise InvalidPuzzle(self.error)
        if self.heading:
            # It may name the columns, in any order. If it does not fit the line, it is a title.
            with suppress(InvalidPuzzle):
                return read_puzzle(decode(self.heading + self.data), kind, **options)
        try:
            return read_puzzle(decode(self.data), kind, **options)
        except InvalidPuzzle as error:
            if self.heading is None:
                raise
            raise InvalidPuzzle(str(error).removeprefix("line 1: ")) from None


def has_puzzle_per_line(head: bytes, kind: AnyKind, options: Mapping[str, str]) -> bool:
    """Whether two of the first lines are each a puzzle, while all of the text is not one."""
    sample = list(islice(filter(_has_content, head.splitlines()), LINES_SAMPLED))
    whole = (line for line in sample if _is_puzzle(line, kind, options))
    several = len(sample) > 1 and len(list(islice(whole, 2))) == 2
    return several and not _is_puzzle(head, kind, options)


def line_entries(name: str, head: bytes, rest: BinaryIO, kind: AnyKind) -> Iterator[Entry]:
    """An entry for each line below the titles. `head` has already been read from the stream."""
    heading, started = b"", False
    for number, line in enumerate(_lines(head, rest), 1):
        if not _has_content(line):
            continue
        started = started or not _is_title(line, kind)
        if started:
            yield Entry(f"{name}:{number}", line.rstrip(b"\r\n"), heading=heading)
        else:
            heading = line


def file_entries(
    paths: Iterable[Path], kind: AnyKind, options: Mapping[str, str]
) -> Iterator[Entry]:
    """The puzzles in these files and folders."""
    for path in paths:
        try:
            if path.is_dir():
                yield from file_entries(sorted(filter(_is_input, path.iterdir())), kind, options)
                continue
            with path.open("rb") as file:
                head = file.read(MAX_PUZZLE_BYTES + 1)
                if has_puzzle_per_line(head, kind, options):
                    yield from line_entries(str(path), head, file, kind)
                else:
                    yield Entry(str(path), head)
        except OSError as error:
            yield Entry(str(path), b"", error.strerror)


def _is_input(path: Path) -> bool:
    """Not hidden, and nothing that has no end: a link back up, or the file of our own results."""
    with suppress(OSError):
        if os.path.samestat(path.stat(), os.fstat(STANDARD_OUTPUT)):
            return False
        if path.is_symlink() and any(map(path.samefile, path.absolute().parents)):
            return False
    return not path.name.startswith(".")


def _lines(head: bytes, rest: BinaryIO) -> Iterator[bytes]:
    """With their ends. A huge one is cut just past the size limit, to be refused and not held."""
    last = b""
    for chunk in filter(None, chain([head], iter(partial(rest.read, CHUNK_BYTES), b""))):
        *finished, last = (last + chunk).splitlines(keepends=True)
        yield from finished
        last = last[:-1][: MAX_PUZZLE_BYTES + 1] + last[-1:]
    yield last


def _has_content(line: bytes) -> bool:
    content = line.removeprefix(BYTE_ORDER_MARK).strip(BLANK)
    return bool(content) and not COMMENT.match(content)


def _is_title(line: bytes, kind: AnyKind) -> bool:
    """A mistyped puzzle is no title, so that it is reported and not lost."""
    text = line.decode("utf-8-sig", errors="replace").strip()
    if len(text) > LONGEST_TITLE or CELLS.search(text) or has_many_numbers(text):
        return False
    is_words = any(map(str.isalpha, text)) or not text.strip("=-*")
    return is_words and not kind.formats.recognises(text)


def _is_puzzle(data: bytes, kind: AnyKind, options: Mapping[str, str]) -> bool:
    try:
        read_puzzle(decode(data), kind, **options)
    except InvalidPuzzle:
        return False
    return True
