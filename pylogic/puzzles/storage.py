"""Reading and writing any kind of puzzle, and the versioned JSON that holds them."""

from __future__ import annotations

import json
import os
from pathlib import Path
from typing import Any

from pylogic.errors import InvalidPuzzle
from pylogic.files import read_text, refuse_oversize, write_atomically
from pylogic.puzzles.base import Puzzle, Solution, kind_of
from pylogic.puzzles.kinds import KINDS, Kind, kind_named

JSON_VERSION = 1

Value = Puzzle[Any] | Solution


def load(path: str | os.PathLike[str], kind: str | None = None, **options: Any) -> Any:
    """The puzzle in a file, or the solution in a JSON file that holds one.

    `kind` is "grid", "icosoku" or "xoxo"; without it the text has to show which it is.
    The options are those of `parse`.
    """
    try:
        with Path(path).open("rb") as file:
            return read(read_text(file), kind_named(kind) if kind else None, **options)
    except InvalidPuzzle as error:
        raise InvalidPuzzle(f"{path}: {error}") from None


def convert(value: Value, to: str, path: str | os.PathLike[str] | None = None) -> str:
    """A puzzle or solution as text in the format `to`, also saved in `path` if that is given.

    Outside JSON, a solution is written as its puzzle with everything filled in.
    """
    kind = kind_of(value)
    writers = kind.formats.WRITERS
    if to == "json":
        text = json.dumps(to_document(value))
    elif to not in writers:
        known = ", ".join(["json", *writers])
        raise InvalidPuzzle(f"{kind.name} has no format {to!r}; its formats are {known}")
    elif isinstance(value, Solution):
        text = writers[to](kind.logic.filled(value.puzzle, value))
    else:
        text = writers[to](value)
    text = text.rstrip("\n") + "\n"
    if path is not None:
        write_atomically(path, text)
    return text


def read(text: str, kind: Kind | None, **options: Any) -> Value:
    text = _cleaned(text)
    if not _is_document(text):
        return (kind or _recognise(text)).formats.read(text, **options)
    if options:
        raise InvalidPuzzle(f"JSON describes the whole puzzle: leave out {', '.join(options)}")
    return _from_document(_decoded(text), kind)


def read_puzzle(text: str, kind: Kind, **options: Any) -> Puzzle[Any]:
    value = read(text, kind, **options)
    return value.puzzle if isinstance(value, Solution) else value


def read_solution(text: str, puzzle: Puzzle[Any]) -> Solution:
    """A proposed answer to the puzzle, right or wrong."""
    kind, text = kind_of(puzzle), _cleaned(text)
    if not _is_document(text):
        return kind.formats.read_solution(puzzle, text)
    document = _decoded(text)
    fields = _fields(document, "solution") if _stated_kind(document, kind) else document
    return kind.formats.solution_from_data(puzzle, fields)


def to_document(value: Value) -> dict[str, Any]:
    kind = kind_of(value)
    if isinstance(value, Solution):
        return to_document(value.puzzle) | {"solution": kind.formats.to_data(value)}
    return {"version": JSON_VERSION, "kind": kind.name, "puzzle": kind.formats.to_data(value)}


def _from_document(document: dict[str, Any], expected: Kind | None) -> Value:
    kind = _stated_kind(document, expected)
    if kind is None:
        if expected is None:
            raise InvalidPuzzle('the JSON has no "version" and "kind": say which puzzle it is')
        return expected.formats.from_data(document)
    puzzle = kind.formats.from_data(_fields(document, "puzzle"))
    if document.get("solution") is None:
        return puzzle
    return kind.formats.solution_from_data(puzzle, _fields(document, "solution"))


def _stated_kind(document: dict[str, Any], expected: Kind | None) -> Kind | None:
    """The kind in the envelope, or None for bare fields typed by hand."""
    if "version" not in document and "kind" not in document:
        return None
    if document.get("version") != JSON_VERSION:
        raise InvalidPuzzle(
            f'the JSON has "version": {json.dumps(document.get("version"))}, '
            f"and this pylogic reads version {JSON_VERSION}"
        )
    kind = kind_named(str(document.get("kind")))
    if expected not in (None, kind):
        raise InvalidPuzzle(f"the JSON holds another kind of puzzle: {kind.name}")
    return kind


def _fields(document: dict[str, Any], key: str) -> dict[str, Any]:
    fields = document.get(key)
    if not isinstance(fields, dict):
        raise InvalidPuzzle(f'the JSON has no "{key}" object')
    return fields


def _cleaned(text: str) -> str:
    if not isinstance(text, str):
        raise InvalidPuzzle(f"expected text, not {type(text).__name__}")
    refuse_oversize(len(text))
    text = text.removeprefix("\N{BYTE ORDER MARK}").replace("\r\n", "\n").replace("\r", "\n")
    if not text.strip():
        raise InvalidPuzzle("the input is empty")
    return text


def _is_document(text: str) -> bool:
    return text.lstrip().startswith("{")


def _decoded(text: str) -> dict[str, Any]:
    try:
        document: dict[str, Any] = json.loads(text, object_pairs_hook=_without_repeats)
    except json.JSONDecodeError as error:
        raise InvalidPuzzle(f"line {error.lineno}: not valid JSON: {error.msg}") from None
    except (ValueError, RecursionError) as error:
        raise InvalidPuzzle(f"not valid JSON: {error}") from None
    return document


def _without_repeats(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    fields: dict[str, Any] = {}
    for key, value in pairs:
        if key in fields:
            raise ValueError(f"{json.dumps(key)} is given twice")
        fields[key] = value
    return fields


def _recognise(text: str) -> Kind:
    candidates = [kind for kind in KINDS.values() if kind.formats.recognises(text)]
    if len(candidates) != 1:
        choices = " or ".join(f'kind="{kind.name}"' for kind in candidates or KINDS.values())
        raise InvalidPuzzle(f"cannot tell which puzzle this is: pass {choices}")
    return candidates[0]
