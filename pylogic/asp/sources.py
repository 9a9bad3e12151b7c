"""The texts that make up a user's program, joined into one with the files that they include."""

from __future__ import annotations

import os
import re
from collections.abc import Collection, Iterable, Iterator, Sequence
from itertools import pairwise
from pathlib import Path
from typing import Any, NamedTuple

from pylogic.asp.models import INTEGERS, asp_text, predicate_name
from pylogic.asp.worker.listing import CONSTANT, Excerpt, Listing, Remark
from pylogic.core.errors import ProgramError
from pylogic.core.files import decoded
from pylogic.core.tasks import AspInput

# Finds the directives of a program's text, by the rules of clingo's lexer.

STRING = re.compile(r'"(?:[^"\\\n]|\\["\\n])*"')
_COMMENT = r"(?P<block> %\* ) | (?P<line> %.* | \#!.* )"
_LONG_NUMBER = r"[1-9][0-9]{9,} | 0x[0-9A-Fa-f]{8,} | 0o[0-7]{11,} | 0b[01]{32,}"
_IN_BLOCK_COMMENT = re.compile(r"%\*|\*%|%.*")
_IN_DIRECTIVE = re.compile(rf"{STRING.pattern} | {_COMMENT} | \S", re.VERBOSE)
_NOTABLE = re.compile(
    rf"""
    {STRING.pattern} | {_COMMENT}
    | \#(?P<keyword> include | program | heuristic | project | theory | script ) \b
    | (?<![\w']) (?P<number> {_LONG_NUMBER} )
    | (?P<stray> [^\x00-\x7f] | " )
    """,
    re.VERBOSE,
)


class Directive(NamedTuple):
    """Only `#include` and `#program` have an `argument`. It is without spaces and comments."""

    keyword: str
    argument: str
    line: int
    start: int
    end: int


class _MisreadError(Exception):
    """Has a position and a cause."""


def directives(text: str, name: str) -> list[Directive]:
    """Refuses what clingo would drop or wrap without a word, or could only report byte by byte."""
    found, line, counted = [], 1, 0
    try:
        for keyword, argument, start, end in _scan(text):
            line, counted = line + text.count("\n", counted, start), start
            found.append(Directive(keyword, argument, line, start, end))
    except _MisreadError as fault:
        position, cause = fault.args
        line = text.count("\n", 0, position) + 1
        raise ProgramError(f"{name}:{line}: error: {cause}") from None
    return found


def _scan(text: str) -> Iterator[tuple[str, str, int, int]]:
    if found := re.search("[\0\ud800-\udfff]", text):
        raise _MisreadError(found.start(), f"unexpected character {found[0]!r}")
    position = 0
    while found := _NOTABLE.search(text, position):
        start, position = found.span()
        if found["block"]:
            position = _end_of_comment(text, position)
        elif found["keyword"] in ("include", "program"):
            argument, end = _argument(text, position)
            yield found["keyword"], argument, start, end
        elif found["keyword"]:
            if found["keyword"] == "script" and (position := text.find("#end", position)) < 0:
                raise _MisreadError(start, "lexer error, this #script has no #end")
            yield found["keyword"], "", start, position
        elif found["stray"] or (found["number"] and not _fits(found)):
            raise _MisreadError(start, _cause(found))


def _argument(text: str, position: int) -> tuple[str, int]:
    """What stands before the next full stop, and the position after that."""
    tokens: list[str] = []
    while found := _IN_DIRECTIVE.search(text, position):
        position = found.end()
        if found[0] == ".":
            return "".join(tokens), position
        if found["block"]:
            position = _end_of_comment(text, position)
        elif not found["line"]:
            tokens.append(found[0])
    return "", position


def _end_of_comment(text: str, position: int) -> int:
    depth = 1
    for token in _IN_BLOCK_COMMENT.finditer(text, position):
        depth += {"%*": 1, "*%": -1}.get(token[0], 0)
        if depth == 0:
            return token.end()
    raise _MisreadError(position, "lexer error, this %* comment is not closed")


def _fits(number: re.Match[str]) -> bool:
    sign = -1 if number.string.endswith("-", 0, number.start()) else 1
    return len(number[0]) <= 40 and sign * int(number[0], 0) in INTEGERS


def _cause(found: re.Match[str]) -> str:
    if found["number"]:
        return f"{found[0][:40]} does not fit clingo's 32-bit integers"
    if found[0] == '"':
        return r"lexer error, a string must end on its line, and can escape only \", \\ and \n"
    return f'{found[0]!r} can only stand in a comment or in a "string"'


# The texts that make up a user's program.

FACTS = "<facts>"


class Source(NamedTuple):
    name: str
    text: str
    folder: Path = Path()  # where `#include` looks, after the working directory
    directives: Sequence[Directive] = ()
    file: Path | None = None
    predicate: str | None = None  # of a table of facts
    arity: int | None = None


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


def from_rows(name: str, rows: Iterable[Any], arity: int | None, missing: object) -> Source:
    from pylogic.core.records import fact_rows

    predicate_name(name)
    if hasattr(rows, "_as_facts_"):
        raise TypeError("a puzzle names its own facts: pass it alone, as in add_facts(puzzle)")
    arity, texts = fact_rows(rows, arity, asp_text, missing)
    text = "".join(f"{name}({','.join(row)})." for row in texts)
    source = _as_facts(text, () if arity is None or texts else [f"{name}/{arity}"])
    return source._replace(predicate=name, arity=arity)


def from_facts(facts: AspInput) -> Source:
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


# Joins a program's sources, and the files that they include, into one text.
#
# clingo cannot be left to do it: it reads included files only in UTF-8, does not know the folder of
# a text, and includes a file once for each text that it is given.

_DEFINITION = re.compile(r"#const(?:\s|%\*(?s:.*?)\*%|%.*)++([\w']++)")


def joined(sources: Iterable[Source], constants: Iterable[str] = (), cwd: Path = Path()) -> Listing:
    """`constants` are defined by options. `cwd` is where `#include` looks first."""
    sources = list(sources)
    joiner = _Joiner({source.file for source in sources if source.file}, cwd)
    for source in sources:
        joiner.add(source, source.file.parent if source.file else source.folder)
    rules = (text for place, text in enumerate(joiner.texts) if place not in joiner.facts)
    names = frozenset([*constants, *_DEFINITION.findall("".join(rules))])
    for place in joiner.facts:
        joiner.texts[place] = as_data(joiner.texts[place], names)
    text = "".join(joiner.texts)
    return Listing(text, joiner.pieces, joiner.remarks, joiner.script_folders, names)


def as_data(text: str, constants: Collection[str]) -> str:
    """Ground terms or facts, in which `#const` can no longer replace these names."""
    names = "|".join(name for name in constants if name in text)
    if not names:
        return text
    value = rf"{STRING.pattern}|(?:^|(?<=[(,-]))({names})(?=[,)]|$)"
    return re.sub(value, lambda it: f'@{CONSTANT}("{it[1]}")' if it[1] else it[0], text)


class _Joiner:
    def __init__(self, files: set[Path], cwd: Path) -> None:
        self.texts: list[str] = []
        self.pieces: list[Excerpt] = []
        self.remarks: list[Remark] = []
        self.script_folders: list[str] = []
        self.facts: set[int] = set()  # places in `texts`
        self._files, self._cwd = files, cwd
        self._next_line = 1
        self._part = "base"

    def add(self, source: Source, last_resort: Path) -> None:
        """As in clingo, an included file starts in the current part, and `base` follows it."""
        position, part = 0, self._part
        for directive in source.directives:
            if directive.keyword == "include" and STRING.fullmatch(directive.argument):
                self._append(source, position, directive.start, part)
                self._include(source, directive, last_resort)
                position, part = directive.end, self._part
                continue
            if directive.keyword == "program":
                self._part = directive.argument
            elif directive.keyword == "script":
                self.script_folders.append(str(source.folder))
            self._remark(source, directive, directive.keyword, directive.argument)
        self._append(source, position, len(source.text), part)
        self._part = "base"

    def _include(self, source: Source, directive: Directive, last_resort: Path) -> None:
        name = re.sub(r"\\(.)", lambda m: m[1].replace("n", "\n"), directive.argument[1:-1])
        candidates = (
            folder / name for folder in [self._cwd, source.folder, *_clingo_path(), last_resort]
        )
        path = next(filter(os.path.isfile, candidates), None)
        if path is None:
            place = f"{source.name}:{directive.line}"
            raise ProgramError(f"{place}: error: file could not be opened:\n  {name}")
        if path.resolve() in self._files:
            self._remark(source, directive, "repeated", name)
        else:
            self._files.add(path.resolve())
            self.add(from_file(path), last_resort)

    def _remark(self, source: Source, directive: Directive, kind: str, subject: str) -> None:
        self.remarks.append(Remark(kind, subject, f"{source.name}:{directive.line}"))

    def _append(self, source: Source, start: int, end: int, part: str) -> None:
        # The directive also keeps an unfinished statement from running on into this piece.
        if self.texts:
            self.texts.append(f"\n#program {part}.\n")
            self._next_line += 2
        text = source.text[start:end]
        line = source.text.count("\n", 0, start) + 1
        last_line = line + text.rstrip().count("\n")
        self.pieces.append(Excerpt(self._next_line, source.name, line, last_line))
        self.texts += " " * (start - source.text.rfind("\n", 0, start) - 1), text
        if source.name == FACTS:
            self.facts.add(len(self.texts) - 1)
        self._next_line += text.count("\n")


def _clingo_path() -> list[Path]:
    return [Path(each) for each in os.environ.get("CLINGOPATH", "").split(os.pathsep) if each]
