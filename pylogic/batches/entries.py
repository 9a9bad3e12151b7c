"""Cutting a folder, or a file of many puzzles, into entries that are read one by one."""

from __future__ import annotations

import os
import re
from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress
from functools import partial
from itertools import chain, islice
from pathlib import Path
from typing import Any, BinaryIO, NamedTuple

from pylogic.files import MAX_PUZZLE_BYTES, decode
from pylogic.logic.errors import InvalidPuzzle
from pylogic.puzzles.base import AnyKind, Puzzle
from pylogic.puzzles.storage import read_puzzle
from pylogic.text.lines import COMMENT, plain
from pylogic.text.titles import Vocabulary, is_header, is_title

ENTRIES_SAMPLED = 20
LINES_SAMPLED = 5000
CHUNK_BYTES = 2**16
BLANK = ' \t\n,;"'  # a spreadsheet saves an empty row as its separators
STANDARD_OUTPUT = 1
LONGEST_TITLE = 1000
NAMES_ITS_PARTS = re.compile(rb"\s*+(?:\{|\?-|\w++(?:\s*+=|\()|[A-Za-z]\s*+:)")


class Entry(NamedTuple):
    """The bytes of one puzzle and where they stood, or why they could not be had."""

    source: str
    data: bytes
    error: str | None = None
    line: int | None = None  # where it starts, in a file of many
    header: bytes = b""  # the line above that names its columns

    def puzzle(self, kind: AnyKind, options: Mapping[str, str]) -> Puzzle[Any]:
        if self.error:
            raise InvalidPuzzle(self.error)
        header = b"" if NAMES_ITS_PARTS.match(self.data) else self.header
        try:
            return read_puzzle(decode(header + self.data), kind, **options)
        except InvalidPuzzle as error:
            found = re.match(r"line (\d+): ", str(error))
            if self.line is None or found is None:
                raise
            below = int(found[1]) - 1 - bool(header)
            place = f"line {self.line + below}: " if below > 0 else ""
            raise InvalidPuzzle(place + str(error)[found.end() :]) from None


def holds_many(head: bytes, kind: AnyKind, options: Mapping[str, str]) -> bool:
    """Whether two of the first lines or blocks are each a puzzle, while all the text is not one."""
    if len(head.strip().splitlines()) < 2:  # without loading a --solid, which may be a pipe
        return False
    several = any(_sample(head, kind, options, in_blocks) for in_blocks in (False, True))
    return several and not _is_puzzle(Entry("", head), kind, options)


def stream_entries(
    name: str, head: bytes, rest: BinaryIO, kind: AnyKind, options: Mapping[str, str]
) -> Iterator[Entry]:
    """The puzzles in one file. `head` has already been read from the stream."""
    blocks = _sample(head, kind, options, in_blocks=True)
    in_blocks = any(len(block.data.splitlines()) > 1 for block in blocks)
    return _cut(name, _lines(head, rest), kind.formats.vocabulary(options), in_blocks)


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
                if holds_many(head, kind, options):
                    yield from stream_entries(str(path), head, file, kind, options)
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


def _cut(name: str, lines: Iterable[bytes], words: Vocabulary, in_blocks: bool) -> Iterator[Entry]:
    """An entry for each line, or for each block between empty lines, below its titles."""
    entry, body = Entry(name, b""), bytearray()
    header, in_titles, previous = b"", True, 0
    for number, line in enumerate(lines, 1):
        text = plain(line.decode(errors="replace")).strip(BLANK)
        is_wrapped = previous != entry.line and line.startswith(b"    ")
        follows = number == previous + 1 and (is_wrapped or words.continues(text))
        if not text or re.match(COMMENT, text):
            in_titles = in_titles or (in_blocks and not text)
            continue
        if body and (follows or words.resumes(text) or (in_blocks and not in_titles)):
            body += b"\n" * (number - previous)
        elif is_header(text, words):
            header, in_titles = line, True
            continue
        elif in_titles and _is_title(text, words):
            continue
        else:
            if body:
                yield entry._replace(data=bytes(body))
            entry, body = Entry(f"{name}:{number}", b"", None, number, header), bytearray()
        body += line.rstrip(b"\r\n")
        del body[MAX_PUZZLE_BYTES + 1 :]
        in_titles, previous = False, number
    if body:
        yield entry._replace(data=bytes(body))


def _is_title(text: str, words: Vocabulary) -> bool:
    """Any form of puzzle may follow. A mistyped one is no title, and so is reported, not lost."""
    return len(text) < LONGEST_TITLE and is_title(text, words) and is_title(text, words, True)


def _sample(head: bytes, kind: AnyKind, options: Mapping[str, str], in_blocks: bool) -> list[Entry]:
    """Those of the first entries that are puzzles, if there are several."""
    lines = islice(head.splitlines(keepends=True), LINES_SAMPLED)
    cut = _cut("", lines, kind.formats.vocabulary(options), in_blocks)
    sample = list(islice(cut, ENTRIES_SAMPLED))
    found = [entry for entry in sample if sample[1:] and _is_puzzle(entry, kind, options)]
    return found if found[1:] else []


def _is_puzzle(entry: Entry, kind: AnyKind, options: Mapping[str, str]) -> bool:
    try:
        entry.puzzle(kind, options)
    except InvalidPuzzle:
        return False
    return True
