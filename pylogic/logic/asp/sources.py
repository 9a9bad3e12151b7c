"""The texts that make up a user's program."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import pairwise
from pathlib import Path
from typing import Any, NamedTuple

from pylogic.logic.asp.directives import Directive, directives
from pylogic.logic.asp.values import asp_text, predicate_name
from pylogic.logic.decoding import decoded
from pylogic.logic.errors import ProgramError
from pylogic.logic.tasks import Facts

FACTS = "<facts>"


class Source(NamedTuple):
    name: str
    text: str
    folder: Path = Path()  # where `#include` looks, after the working directory
    directives: Sequence[Directive] = ()
    file: Path | None = None


def from_file(path: Path) -> Source:
    try:
        text = decoded(path.read_bytes())
    except (OSError, UnicodeError) as error:
        raise ProgramError(f"cannot read {path}: {getattr(error, 'strerror', error)}") from None
    return from_text(text, str(path), path.absolute().parent)._replace(file=path.resolve())


def from_text(text: str, name: str, folder: Path) -> Source:
    if not isinstance(text, str):
        raise TypeError(f"a program is text, not {type(text).__name__}; `consult` reads a file")
    text = re.sub("\r\n?", "\n", text.removeprefix("\ufeff"))
    return Source(name, text, folder, directives(text, name))


def from_rows(name: str, rows: Iterable[Any], arity: int | None) -> Source:
    from pylogic.logic.records import fact_rows

    predicate_name(name)
    if hasattr(rows, "_as_facts_"):
        raise TypeError("a puzzle names its own facts: pass it alone, as in add_facts(puzzle)")
    arity, texts = fact_rows(rows, arity, asp_text)
    text = "".join(f"{name}({','.join(row)})." for row in texts)
    return _as_facts(text, () if arity is None or texts else [f"{name}/{arity}"])


def from_facts(facts: Facts) -> Source:
    return _as_facts("".join(f"{asp_text(atom)}." for atom in facts.atoms), facts.inputs)


def _as_facts(text: str, defined: Iterable[str]) -> Source:
    text = "".join(f"#defined {signature}. " for signature in defined) + text
    # Naming their part brings a warning if a script's main never grounds it.
    return Source(FACTS, text, directives=[Directive("program", "base", 1, 0, 0)])


def from_options(options: list[str]) -> Iterator[Source]:
    """Each `--const` as a statement, to be checked: clingo reads past the end of a broken one."""
    for previous, option in pairwise(["", *options]):
        if not isinstance(option, str):
            raise TypeError(f'an option is text, as in "--heuristic=Domain", not {option!r}')
        is_value = previous in ("-c", "--cons", "--const")
        if found := re.fullmatch("(.*)" if is_value else "(?:-c|--const?=)(.+)", option, re.DOTALL):
            yield from_text(f"#const {found[1]}.", f"<--const {found[1]}>", Path())


def defined_by(options: Iterable[str]) -> list[str]:
    """The names of the constants."""
    return [
        each.text[len("#const") :].partition("=")[0].strip() for each in from_options([*options])
    ]
