"""Cutting a folder, or a file of many puzzles, into entries that are read one by one."""

from __future__ import annotations

import os
import re
from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress
from itertools import chain, islice, pairwise
from pathlib import Path
from typing import Any, NamedTuple

from pylogic.core.errors import InvalidPuzzle, warn
from pylogic.core.files import MAX_PUZZLE_BYTES, head_and_rest, read_whole
from pylogic.puzzles.base import AnyKind, Puzzle
from pylogic.puzzles.storage import read_puzzle
from pylogic.text.lines import COMMENT, Line, plain, quoted
from pylogic.text.tables import NAMES_ITS_PARTS, ColumnSums, has_shape_of, uncommented
from pylogic.text.titles import below_title, is_header, is_title

ENTRIES_SAMPLED = 20
LINES_SAMPLED = 5000
BLANK = ' \t\n,;"'  # a spreadsheet saves an empty row as its separators
STANDARD_OUTPUT = 1
LONGEST_TITLE = 1000
MOST_LINES_NAMED = 20
_LINE_END = re.compile(r"\r\n|\r(?!\Z)|\n")
_NO_FACTS = re.compile(r"(?i)^(readme|licen[cs]e|makefile)|\.(md|png|svg|pdf|py|sh)$")
_ID = re.compile(r'"?#\d++"?[,;\t ]\s*+')


class Entry(NamedTuple):
    """The text of one puzzle and where it stood, or why it could not be had."""

    source: str
    data: str
    error: str | None = None
    line: int | None = None  # where it starts, in a file of many
    header: str = ""  # the line above that names its columns

    def puzzle(self, kind: AnyKind, options: Mapping[str, str]) -> Puzzle[Any]:
        if self.error:
            raise InvalidPuzzle(self.error)
        if kind.is_facts:
            return kind.formats.read(self.data)
        header = "" if NAMES_ITS_PARTS.match(self.data) else self.header
        try:
            return read_puzzle(header + self.data, kind, **options)
        except InvalidPuzzle as error:
            found = re.match(r"line (\d+): ", str(error))
            if self.line is None or found is None:
                raise
            below = int(found[1]) - 1 - bool(header)
            place = f"line {self.line + below}: " if below > 0 else ""
            raise InvalidPuzzle(place + str(error)[found.end() :]) from None


class Skipped:
    """The lines of a batch that were taken for titles, comments or totals."""

    def __init__(self) -> None:
        self._first: list[str] = []
        self._count = 0

    def add(self, name: str, lines: Iterable[Line]) -> None:
        for line in lines:
            if re.search(r"\w", line.text):
                self._count += 1
                if self._count <= MOST_LINES_NAMED:
                    self._first.append(f"{name}:{line.number} {quoted(line.text.strip(BLANK), 50)}")

    def __str__(self) -> str:
        more = self._count - len(self._first)
        named = [*self._first, *[f"and {more:,} more"] * bool(more)]
        return "".join(f"skipped {each}\n" for each in named)


def holds_many(head: str, kind: AnyKind, options: Mapping[str, str]) -> bool:
    """Whether two of the first lines or blocks are each a puzzle, while all the text is not one."""
    if len(head.strip().splitlines()) < 2:  # without loading a --solid, which may be a pipe
        return False
    if _is_puzzle(Entry("", head), kind, options):
        return False
    return any(_sample(head, kind, options, in_blocks) for in_blocks in (False, True))


def stream_entries(
    name: str,
    head: str,
    rest: Iterable[str],
    kind: AnyKind,
    options: Mapping[str, str],
    skipped: Skipped | None = None,
) -> Iterator[Entry]:
    """The puzzles in one file, of which `head` has already been read."""
    blocks = _sample(head, kind, options, in_blocks=True)
    in_blocks = any("\n" in block.data for block in blocks)
    cutter = _Cutter(name, kind, options, in_blocks, skipped or Skipped())
    return cutter.entries(_lines(chain([head], rest)))


def file_entries(
    paths: Iterable[Path], kind: AnyKind, options: Mapping[str, str], skipped: Skipped | None = None
) -> Iterator[Entry]:
    """The puzzles in these files and folders."""
    for path in paths:
        try:
            if path.is_dir():
                inside = sorted(filter(_is_input, path.iterdir()))
                for other in [it for it in inside if kind.is_facts and _NO_FACTS.search(it.name)]:
                    warn(f"{other} is no instance, and is left out")
                    inside.remove(other)
                yield from file_entries(inside, kind, options, skipped)
                continue
            if kind.is_facts:
                yield Entry(str(path), read_whole(path))
                continue
            with path.open("rb") as file:
                head, rest = head_and_rest(file)
                if holds_many(head, kind, options):
                    yield from stream_entries(str(path), head, rest, kind, options, skipped)
                else:
                    yield Entry(str(path), head)
        except (OSError, InvalidPuzzle) as error:
            yield Entry(str(path), "", getattr(error, "strerror", str(error)))


def _is_input(path: Path) -> bool:
    """Not hidden, and nothing that has no end: a link back up, or the file of our own results."""
    with suppress(OSError):
        if os.path.samestat(path.stat(), os.fstat(STANDARD_OUTPUT)):
            return False
        if path.is_symlink() and any(map(path.samefile, path.absolute().parents)):
            return False
    return not path.name.startswith(".")


def _lines(chunks: Iterable[str]) -> Iterator[str]:
    """A huge one is cut just past the size limit, to be refused and not held."""
    last = ""
    for chunk in chunks:
        *finished, last = _LINE_END.split(last + chunk)
        yield from map(plain, finished)
        last = last[:-1][: MAX_PUZZLE_BYTES + 1] + last[-1:]
    yield plain(last.rstrip("\r"))


class _Cutter:
    """Makes an entry of each line, or of each block between empty lines, below its titles."""

    def __init__(
        self,
        name: str,
        kind: AnyKind,
        options: Mapping[str, str],
        in_blocks: bool,
        skipped: Skipped,
    ) -> None:
        self._name, self._kind, self._options = name, kind, options
        self._in_blocks, self._skipped = in_blocks, skipped
        self._words = kind.formats.vocabulary(options)
        self._header, self._sums = "", ColumnSums()
        self._above: list[Line] = []  # the titles of the body
        self._body: list[Line] = []
        self._size = 0

    def entries(self, lines: Iterable[str]) -> Iterator[Entry]:
        titles: list[Line] = []
        is_open, last_row = False, ""
        for line in map(self._numbered, enumerate(uncommented(lines, self._words), 1)):
            text = line.text.strip(BLANK)
            if not text:
                is_open = False
            elif re.match(COMMENT, text):
                (self._above if is_open else titles).append(line)
            elif self._body and (is_open or self._goes_on(line, text)):
                self._add(line)
                is_open = self._in_blocks
            elif is_header(text, self._words):
                yield from self._finished()
                self._header, self._sums = f"{line.text}\n", ColumnSums()
                last_row = line.text
            elif self._is_title(text) and not (last_row and has_shape_of(line.text, last_row)):
                titles.append(line)
            else:
                yield from self._finished()
                self._above, titles, is_open = titles, [], self._in_blocks
                self._add(line)
                last_row = "" if self._in_blocks else line.text
        yield from self._finished()
        self._skipped.add(self._name, titles)

    def _numbered(self, numbered: tuple[int, str]) -> Line:
        """An id such as `#1` before a whole puzzle starts no comment."""
        number, text = numbered
        if (found := _ID.match(text)) and not self._header:
            rest = Entry("", text[found.end() :])
            text = rest.data if _is_puzzle(rest, self._kind, self._options) else text
        return Line(number, text)

    def _goes_on(self, line: Line, text: str) -> bool:
        is_wrapped = len(self._body) > 1 and line.text.startswith("    ")
        is_next = line.number == self._body[-1].number + 1
        follows = is_next and (is_wrapped or self._words.continues(text))
        return bool(follows or self._words.resumes(text))

    def _add(self, line: Line) -> None:
        if self._size <= MAX_PUZZLE_BYTES:
            self._body.append(line._replace(text=line.text[: MAX_PUZZLE_BYTES + 1]))
            self._size += len(line.text)

    def _is_title(self, text: str) -> bool:
        """Any form of puzzle may follow. A mistyped one is no title, and is reported, not lost."""
        is_short = len(text) < LONGEST_TITLE
        return is_short and is_title(text, self._words) and is_title(text, self._words, True)

    def _finished(self) -> Iterator[Entry]:
        above, body = self._above, self._body
        self._above, self._body, self._size = [], [], 0
        if titles := [line for line in above if body and line.number < body[0].number]:
            # Only with the puzzle in sight is it known whether they are part of it.
            readings = (below_title(titles + body, self._words, code) for code in (False, True))
            body = max(body, *readings, key=len)
        is_row = len(body) == 1 and self._words.columns
        if is_row and self._sums.is_total(body[0].text):
            above, body = above + body, []
        self._skipped.add(self._name, (line for line in above if line not in body[: len(titles)]))
        if body:
            first = body[0].number
            gaps = (line.number - before.number for before, line in pairwise([body[0], *body]))
            text = "".join("\n" * gap + line.text for gap, line in zip(gaps, body, strict=True))
            yield Entry(f"{self._name}:{first}", text, None, first, self._header)


def _sample(head: str, kind: AnyKind, options: Mapping[str, str], in_blocks: bool) -> list[Entry]:
    """Those of the first entries that are puzzles, if there are several."""
    lines = islice(_lines([head]), LINES_SAMPLED)
    cut = _Cutter("", kind, options, in_blocks, Skipped()).entries(lines)
    sample = list(islice(cut, ENTRIES_SAMPLED))
    found = [entry for entry in sample if sample[1:] and _is_puzzle(entry, kind, options)]
    return found if found[1:] else []


def _is_puzzle(entry: Entry, kind: AnyKind, options: Mapping[str, str]) -> bool:
    try:
        entry.puzzle(kind, options)
    except InvalidPuzzle:
        return False
    return True
