"""What INPUT names: a file, a folder, standard input, or the text itself; one puzzle or many."""

from __future__ import annotations

import os
import re
import sys
from collections.abc import Iterable, Iterator, Mapping
from functools import cached_property
from io import BytesIO
from pathlib import Path
from typing import Any, BinaryIO

import click

from pylogic.entries import Entry, file_entries, has_puzzle_per_line, line_entries, lines_of
from pylogic.errors import InvalidPuzzle
from pylogic.files import MAX_PUZZLE_BYTES, decode
from pylogic.puzzles.base import Puzzle, Solution
from pylogic.puzzles.kinds import Kind
from pylogic.puzzles.storage import Value, read

FILE_NAME = re.compile(r"[^\s,;\[\](){}=]*[\w-]\.[a-z][a-z0-9]{0,4}")


class Source:
    def __init__(self, kind: Kind, words: tuple[str, ...], options: Mapping[str, str]) -> None:
        self.kind, self.words, self.options = kind, words, options
        # os.path takes any text, however long, where pathlib raises.
        missing = [word for word in words if not os.path.exists(word)]  # noqa: PTH110
        self._paths = [] if missing else [Path(word) for word in words]
        if missing and all(FILE_NAME.fullmatch(word) for word in missing):
            raise InvalidPuzzle(f"{missing[0]}: no such file")

    def holds_many(self) -> bool:
        return self._is_several_files or has_puzzle_per_line(self._head, self.kind, self.options)

    def entries(self) -> Iterator[Entry]:
        if self._is_several_files:
            return file_entries(self._paths, self.kind, self.options)
        return line_entries(self._name or "input", self._lines(), self.kind)

    def number_of_entries(self) -> int | None:
        """For a progress bar; unknown for a pipe, which cannot be read ahead."""
        if not self._paths or not all(path.is_file() or path.is_dir() for path in self._paths):
            return None
        return sum(1 for _ in file_entries(self._paths, self.kind, self.options))

    def text(self) -> str:
        if self._is_several_files:
            raise InvalidPuzzle("this verb takes one puzzle, not a folder or several files")
        return decode(self._head)

    def value(self) -> Value:
        """The puzzle, or the solution where INPUT is a solution's JSON."""
        try:
            return read(self.text(), self.kind, **self.options)
        except InvalidPuzzle as error:
            raise InvalidPuzzle(f"{self._name}: {error}" if self._name else error) from None

    def puzzle(self) -> Puzzle[Any]:
        value = self.value()
        return value.puzzle if isinstance(value, Solution) else value

    @property
    def _is_several_files(self) -> bool:
        return len(self._paths) > 1 or any(path.is_dir() for path in self._paths)

    @property
    def _name(self) -> str | None:
        return str(self._paths[0]) if len(self._paths) == 1 else None

    @cached_property
    def _stream(self) -> BinaryIO:
        if self.words == ("-",):
            return sys.stdin.buffer
        if self._paths:
            return click.get_current_context().with_resource(self._paths[0].open("rb"))
        return BytesIO(os.fsencode(" ".join(self.words)))

    @cached_property
    def _head(self) -> bytes:
        """All of one puzzle, or the start of many. A pipe can be read only once."""
        return self._stream.read(MAX_PUZZLE_BYTES + 1)

    def _lines(self) -> Iterable[bytes]:
        rest_of_line = self._stream.readline(MAX_PUZZLE_BYTES)
        return lines_of(BytesIO(self._head + rest_of_line), self._stream)
