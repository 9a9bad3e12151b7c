"""What clingo says about a user's program, with the file and line that it is about."""

from __future__ import annotations

import bisect
import re

import clingo

from pylogic.logic.workers.caller import tell

from .listing import Listing

# clingo calls every text <block>. Those that a script adds have the lines below this one.
LINES_FOR_SCRIPTS = 100_000
_PLACE = re.compile(r"<block>:(\d+):(\d+)(?:-\d+(?::\d+)?)?(.*)")


class Messages:
    """A logger. It keeps the errors, and passes each warning on once, unless `is_quiet`."""

    def __init__(self, listing: Listing, *, is_quiet: bool) -> None:
        self.errors: list[str] = []
        self.offset = LINES_FOR_SCRIPTS if listing.script_folders else 0
        # Past the program, for statements of ours that no warning should be about.
        self.first_own_line = self.offset + listing.text.count("\n") + 10
        self.sum_lines: list[int] = []
        self._pieces = listing.pieces
        self._is_quiet = is_quiet
        self._said: set[str] = set()

    def __call__(self, code: clingo.MessageCode, message: str) -> None:
        if code == clingo.MessageCode.RuntimeError:
            self.errors.append(self.relocated(message))
        elif not ((place := _PLACE.match(message)) and int(place[1]) >= self.first_own_line):
            self.warn(self.relocated(message))

    def warn(self, message: str) -> None:
        if not self._is_quiet and message not in self._said:
            self._said.add(message)
            tell("warning", message)

    def overflow(self, line: int, what: str) -> str:
        """`line` is one of the program's text."""
        name, line, _ = self.source_of(line + self.offset)
        return f"{name}:{line}: error: {what} does not fit clingo's 32-bit integers"

    def relocated(self, message: str) -> str:
        return _PLACE.sub(self._relocate, message.strip())

    def source_of(self, line: int) -> tuple[str, int, bool]:
        """The name and the line in the source of a line of <block>. True if it is past its end."""
        index = bisect.bisect_right(self._pieces, line - self.offset, key=lambda each: each.start)
        if index == 0:
            return "<block>", line, False
        start, name, first, last = self._pieces[index - 1]
        line += first - start - self.offset
        return name, min(line, last), line > last

    def _relocate(self, place: re.Match[str]) -> str:
        name, line, is_past_end = self.source_of(int(place[1]))
        if is_past_end:
            return f"{name}:{line}{place[3].replace('#program', 'EOF')}"
        return f"{name}:{line}:{place[2]}{place[3]}"
