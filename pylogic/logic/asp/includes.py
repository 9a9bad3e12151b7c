"""Joins a program's sources, and the files that they include, into one text.

clingo cannot be left to do it: it does not know the folder of a text, includes a file once for
each text that it is given, and does not tell which directives it met.
"""

from __future__ import annotations

import os
import re
from collections.abc import Iterable, Iterator
from pathlib import Path

from pylogic.logic.asp.child.listing import Excerpt, Listing, Remark
from pylogic.logic.asp.directives import STRING, Directive
from pylogic.logic.asp.sources import Source, from_file
from pylogic.logic.errors import ProgramError


def joined(sources: Iterable[Source]) -> Listing:
    sources = list(sources)
    joiner = _Joiner({source.file for source in sources if source.file})
    for source in sources:
        joiner.add(source, source.file.parent if source.file else source.folder)
    return Listing("".join(joiner.texts), joiner.pieces, joiner.remarks, joiner.script_folders)


class _Joiner:
    def __init__(self, files: set[Path]) -> None:
        self.texts: list[str] = []
        self.pieces: list[Excerpt] = []
        self.remarks: list[Remark] = []
        self.script_folders: list[str] = []
        self._files = files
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
        candidates = (folder / name for folder in _search_path(source.folder, last_resort))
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
        self._next_line += text.count("\n")


def _search_path(beside: Path, last_resort: Path) -> Iterator[Path]:
    yield from (Path(), beside)
    yield from map(Path, os.environ.get("CLINGOPATH", "").split(os.pathsep))
    yield last_resort
