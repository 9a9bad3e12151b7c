"""Joins a program's sources, and the files that they include, into one text.

clingo cannot be left to do it: it does not know the folder of a text, includes a file once for
each text that it is given, and does not tell which directives it met.
"""

from __future__ import annotations

import os
import re
from collections.abc import Collection, Iterable
from pathlib import Path

from pylogic.logic.asp.child.listing import CONSTANT, Excerpt, Listing, Remark
from pylogic.logic.asp.directives import STRING, Directive
from pylogic.logic.asp.sources import FACTS, Source, from_file
from pylogic.logic.errors import ProgramError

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
