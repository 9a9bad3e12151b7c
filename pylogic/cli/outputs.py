"""The files that a command writes. One that might be somebody's work is refused at once."""

from __future__ import annotations

import os
import re
import sys
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from itertools import chain
from pathlib import Path
from typing import Any

import click

from pylogic.core.errors import InvalidPuzzle
from pylogic.core.files import MAX_PUZZLE_BYTES, is_stream, write_atomically


class OutputFile(click.Path):
    """`is_earlier_output` tells from a file's first bytes whether this option has written it."""

    def __init__(
        self, content: str, endings: Sequence[str], is_earlier_output: Callable[[bytes], object]
    ) -> None:
        super().__init__(dir_okay=False, path_type=Path, readable=False)
        self.content, self.endings, self.is_earlier_output = content, endings, is_earlier_output


def _starts_with(pattern: bytes) -> Callable[[bytes], object]:
    return re.compile(pattern, re.DOTALL).match


SVG = OutputFile("SVG", [".svg"], _starts_with(rb"<svg "))  # An editor puts more before it.
RACE_CSV = OutputFile("CSV", [".csv"], _starts_with(rb"puzzle,engine,status,"))
MARKS_CSV = OutputFile(  # A teacher's own columns would come after these.
    "CSV",
    [".csv"],
    _starts_with(
        rb"(student,source,verdict,[^\n]*,reason|source,verdict,passed,reason(,test \d+)*)\r?\n"
    ),
)
GRADESCOPE = OutputFile("JSON", [".json"], _starts_with(rb'\{\s*"score":'))
BOOKLET = OutputFile(
    "HTML", [".html", ".htm"], _starts_with(rb'<!DOCTYPE html>.*<section id="puzzles">\n<h1>')
)


def check_outputs(ctx: click.Context, inputs: Sequence[str]) -> None:
    """The files in the folders among `inputs` are read too. Other arguments may name files."""
    outputs = {p.name: p.type for p in ctx.command.params if isinstance(p.type, OutputFile)}
    others = [value for name, value in ctx.params.items() if name not in outputs]
    taken: set[Path] = set()
    for name, kind in outputs.items():
        if (path := ctx.params[name or ""]) is None or is_stream(path):
            continue
        try:
            path.parent.stat()  # now, and not after a long search
        except OSError as error:
            raise OSError(error.errno, error.strerror, str(path)) from None
        if path.resolve() in taken:
            raise InvalidPuzzle(f"{path}: two outputs cannot go to one file")
        taken.add(path.resolve())
        if holds_something(path):
            refuse_to_replace(path, kind, chain(_named_files(others), _files_under(inputs)))
        warn_of_ending(path, kind.content, kind.endings)


def warn_of_ending(path: Path | None, content: str, endings: Sequence[str]) -> None:
    """Other programs go by a file's ending. The first of `endings` is the usual one."""
    if path is not None and path.suffix and endings and path.suffix.lower() not in endings:
        name = click.format_filename(path)
        click.echo(
            f"pylogic: warning: {name} will hold {content}; end it in {endings[0]}", err=True
        )


def save(path: Path | None, content: Callable[[], str], *, is_complete: bool = True) -> bool:
    """What a stopped run has finished does not replace an earlier file."""
    if path is None:
        return False
    if not is_complete and not is_stream(path) and holds_something(path):
        click.echo(f"pylogic: the run did not finish, so {path} is left as it was", err=True)
        return False
    write_atomically(path, content())
    return True


def holds_something(path: Path) -> bool:
    return path.exists() and path.stat().st_size > 0


def refuse_to_replace(path: Path, kind: OutputFile, inputs: Iterator[str | Path | int]) -> None:
    status = path.stat()
    for source in inputs:
        try:
            is_input = os.path.samestat(status, os.stat(source))  # noqa: PTH116
        except (OSError, ValueError):  # It names no file.
            continue
        if is_input:
            raise InvalidPuzzle(f"{path} is an input of this command: save to another file")
    with path.open("r+b") as file:  # Replacing it would get round its being read-only.
        if not kind.is_earlier_output(file.read(MAX_PUZZLE_BYTES)):
            raise InvalidPuzzle(
                f"{path} exists, and is no earlier output of this kind: "
                "save to another file, or delete it first"
            )


def _named_files(values: Sequence[Any]) -> Iterator[str | int]:
    for value in values:
        if isinstance(value, tuple):
            yield from _named_files(value)
        elif value == "-":
            with suppress(OSError, ValueError):
                yield sys.stdin.fileno()
        elif isinstance(value, str):
            yield value


def _files_under(folders: Sequence[str]) -> Iterator[Path]:
    for folder in filter(os.path.isdir, folders):
        yield from Path(folder).rglob("[!.]*")
