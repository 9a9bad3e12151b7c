"""What INPUT names: a file, a folder, standard input, or the text itself; one puzzle or many."""

from __future__ import annotations

import os
import re
import sys
from collections.abc import Callable, Iterator, Mapping
from functools import cached_property
from io import BytesIO
from pathlib import Path
from typing import Any, BinaryIO, TypeVar

import click

from pylogic.batches.entries import Entry, Skipped, file_entries, holds_many, stream_entries
from pylogic.files import head_and_rest
from pylogic.logic.errors import InvalidPuzzle
from pylogic.puzzles.base import AnyKind, Puzzle, Solution
from pylogic.puzzles.storage import read

FILE_NAME = re.compile(r"[^,;\[\]{}=\n]*\w\.[A-Za-z]\w{0,4}|[./]{0,3}[^\W\d][\w/-]*")
EMPTY_CELLS = re.compile(r"\.{3}|_{3}|-{3}")

T = TypeVar("T")


def _are_empty_cells(words: tuple[str, ...]) -> bool:
    """A dot is also this folder. On Windows, so is any run of them."""
    return words.count(".") > 1 or any(re.search(r"(^|/)\.{3,}(/|$)", word) for word in words)


class Input:
    def __init__(self, kind: AnyKind, words: tuple[str, ...], options: Mapping[str, Any]) -> None:
        self.kind, self.words, self.options = kind, words, options
        # os.path takes any text, however long, where pathlib raises.
        are_paths = all(map(os.path.exists, words)) and not _are_empty_cells(words)
        self._paths = [Path(word) for word in words] if are_paths else []
        self.skipped = Skipped()  # by `entries`

    def holds_many(self) -> bool:
        return self._is_several_files or self._is_lines

    def entries(self) -> Iterator[Entry]:
        if self._is_several_files:
            return file_entries(self._paths, self.kind, self.options, self.skipped)
        self._refuse_missing_file()
        name = self.name or "input"
        return stream_entries(name, *self._text, self.kind, self.options, self.skipped)

    def number_of_entries(self) -> int | None:
        """For a progress bar; unknown for a pipe, which cannot be read ahead."""
        if not self._paths or not all(path.is_file() or path.is_dir() for path in self._paths):
            return None
        return sum(1 for _ in file_entries(self._paths, self.kind, self.options))

    def parsed(self, parse: Callable[[str], T]) -> T:
        """What `parse` makes of the text. Its errors name the file."""
        if self._is_several_files:
            raise InvalidPuzzle("this verb takes one puzzle, not a folder or several files")
        head, _ = self._text
        try:
            return parse(head)
        except InvalidPuzzle as error:
            self._refuse_missing_file()
            cause = "it holds many puzzles, and this verb takes one" if self._is_lines else error
            raise InvalidPuzzle(f"{self.name}: {cause}" if self.name else cause) from None

    def value(self) -> Puzzle[Any] | Solution:
        """The puzzle, or the solution where INPUT is a solution's JSON."""
        return self.parsed(lambda text: read(text, self.kind, **self.options))

    def puzzle(self) -> Puzzle[Any]:
        value = self.value()
        return value.puzzle if isinstance(value, Solution) else value

    def _refuse_missing_file(self) -> None:
        """Where the words look more like files than like a puzzle."""
        missing = [word for word in self.words if not os.path.exists(word)]  # noqa: PTH110
        named = [w for w in missing if FILE_NAME.fullmatch(w) and not EMPTY_CELLS.search(w)]
        if named and named == missing and (len(missing) == 1 or "." in named[0]):
            raise InvalidPuzzle(f"{named[0]}: no such file, and not a puzzle") from None

    @cached_property
    def _is_lines(self) -> bool:
        return holds_many(self._text[0], self.kind, self.options)

    @property
    def _is_several_files(self) -> bool:
        return len(self._paths) > 1 or any(path.is_dir() for path in self._paths)

    @property
    def name(self) -> str | None:
        return str(self._paths[0]) if len(self._paths) == 1 else None

    @cached_property
    def _stream(self) -> BinaryIO:
        if self.words == ("-",):
            return sys.stdin.buffer if sys.stdin else BytesIO()
        if self._paths:
            return click.get_current_context().with_resource(self._paths[0].open("rb"))
        return BytesIO(os.fsencode(" ".join(self.words)))

    @cached_property
    def _text(self) -> tuple[str, Iterator[str]]:
        """All of one puzzle, or the start of many and the rest. A pipe can be read only once."""
        try:
            return head_and_rest(self._stream)
        except InvalidPuzzle as error:
            raise InvalidPuzzle(f"{self.name or 'input'}: {error}") from None
