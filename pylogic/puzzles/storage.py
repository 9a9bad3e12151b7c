"""Reading and writing any kind of puzzle, and the versioned JSON that holds them."""

from __future__ import annotations

import json
import os
from typing import Any

from pylogic.core.errors import InvalidPuzzle
from pylogic.core.files import refuse_oversize, write_atomically
from pylogic.puzzles.kind import Kind, P, S, kind_of
from pylogic.text.lines import plain

JSON_VERSION = 1


def convert(value: Any, to: str, path: str | os.PathLike[str] | None = None) -> str:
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
    elif isinstance(value, kind.solution):
        text = writers[to](kind.filled(value.puzzle, value))
    else:
        text = writers[to](value)
    text = text.rstrip("\n") + "\n"
    if path is not None:
        write_atomically(path, text)
    return text


def read(text: str, kind: Kind[P, S], **options: Any) -> P | S:
    text = cleaned(text)
    if strangers := options.keys() - {option.keyword for option in kind.reading_options}:
        raise InvalidPuzzle(f"{kind.name} has no option {min(strangers)!r}")
    if not _is_document(text):
        return kind.formats.read(text, **options)
    if options:
        raise InvalidPuzzle(f"JSON describes the whole puzzle: leave out {', '.join(options)}")
    return _from_document(_decoded(text), kind)


def read_puzzle(text: str, kind: Kind[P, Any], **options: Any) -> P:
    value: Any = read(text, kind, **options)
    puzzle: P = value.puzzle if isinstance(value, kind.solution) else value
    return puzzle


def read_solution(text: str, puzzle: object) -> Any:
    """A proposed answer to the puzzle, right or wrong."""
    kind, text = kind_of(puzzle), cleaned(text)
    if not _is_document(text):
        return kind.formats.read_solution(puzzle, text)
    document = _decoded(text)
    fields = _fields(document, "solution") if _has_envelope(document, kind) else document
    return kind.formats.solution_from_data(puzzle, fields)


def to_document(value: Any) -> dict[str, Any]:
    kind = kind_of(value)
    if isinstance(value, kind.solution):
        return to_document(value.puzzle) | {"solution": kind.formats.to_data(value)}
    return {"version": JSON_VERSION, "kind": kind.name, "puzzle": kind.formats.to_data(value)}


def stated_kind(text: str) -> str | None:
    """The name of the kind that JSON states. None for any other text."""
    if not _is_document(text):
        return None
    document = _decoded(text)
    if not _has_envelope(document, None):
        raise InvalidPuzzle('the JSON has no "version" and "kind": say which puzzle it is')
    return str(document.get("kind"))


def _from_document(document: dict[str, Any], kind: Kind[P, S]) -> P | S:
    if not _has_envelope(document, kind):
        return kind.formats.from_data(document)
    puzzle = kind.formats.from_data(_fields(document, "puzzle"))
    if document.get("solution") is None:
        return puzzle
    return kind.formats.solution_from_data(puzzle, _fields(document, "solution"))


def _has_envelope(document: dict[str, Any], expected: Kind[Any, Any] | None) -> bool:
    """False for bare fields typed by hand."""
    if "version" not in document and "kind" not in document:
        return False
    if document.get("version") != JSON_VERSION:
        raise InvalidPuzzle(
            f'the JSON has "version": {json.dumps(document.get("version"))}, '
            f"and this pylogic reads version {JSON_VERSION}"
        )
    if expected and document.get("kind") != expected.name:
        raise InvalidPuzzle(f"the JSON holds another kind of puzzle: {document.get('kind')!r:.40}")
    return True


def _fields(document: dict[str, Any], key: str) -> dict[str, Any]:
    fields = document.get(key)
    if not isinstance(fields, dict):
        raise InvalidPuzzle(f'the JSON has no "{key}" object')
    return fields


def cleaned(text: str) -> str:
    if not isinstance(text, str):
        raise InvalidPuzzle(f"expected text, not {type(text).__name__}")
    refuse_oversize(len(text))
    text = plain(text)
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
