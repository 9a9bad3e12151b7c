"""A user's program as one text. The parent makes it, so this module does without clingo."""

from __future__ import annotations

from typing import Any, NamedTuple


class Excerpt(NamedTuple):
    """From line `start`, the text holds the lines `first` to `last` of the source `name`."""

    start: int
    name: str
    first: int
    last: int


class Remark(NamedTuple):
    """A directive: `kind` is its keyword, or "repeated" for a second include of a file."""

    kind: str
    subject: str
    place: str


class Listing(NamedTuple):
    text: str
    pieces: list[Excerpt]
    remarks: list[Remark]
    script_folders: list[str]

    def plain(self) -> tuple[Any, ...]:
        """Without the classes, which have other names in the child."""
        pieces, remarks = list(map(tuple, self.pieces)), list(map(tuple, self.remarks))
        return self.text, pieces, remarks, self.script_folders

    @classmethod
    def from_plain(cls, plain: tuple[Any, ...]) -> Listing:
        text, pieces, remarks, folders = plain
        return cls(
            text, list(map(Excerpt._make, pieces)), list(map(Remark._make, remarks)), folders
        )
