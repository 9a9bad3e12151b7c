"""The words of the text form, and the pegs, faces and tiles that they spell."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from pylogic.puzzles.icosoku.formats.draft import enter, in_threes
from pylogic.puzzles.icosoku.formats.tokens import Token, on_line, tokens_of, unquoted
from pylogic.puzzles.icosoku.notation import face_name, vertex_name
from pylogic.puzzles.icosoku.toy import Face, Tile
from pylogic.puzzles.text import quoted

_TOKEN = re.compile(
    r"""(?P<skip>[\s,;]+|[#%].*)
      | (?P<word>[-\w.]+)
      | (?P<string>"(?:[^"\\\n]|\\.)*+")
      | (?P<open>[(\[]) | (?P<close>[)\]]) | (?P<slash>/) | (?P<sign>[=:]) | (?P<stray>.)""",
    re.VERBOSE,
)
_MOST_COLONS_PER_FACE = 6  # pinned: abc: 012, the same for placed, and a peg
_MOST_TOKENS_PER_FACE = 11  # in one section: (a b c) = (0 1 2)


@dataclass(slots=True)
class Item:
    """One word, or several joined by slashes or brackets, and any `=` or `:` after them."""

    words: list[Token]
    sign: str = ""

    @property
    def first(self) -> Token:
        return self.words[0]

    @property
    def spelling(self) -> str:
        return quoted("/".join(word.text for word in self.words))

    @property
    def is_number(self) -> bool:
        return not self.sign and all(word.text.lstrip("-")[:1].isdigit() for word in self.words)

    def corners(self, what: str) -> tuple[Token, Token, Token]:
        """Three words, or one word of three characters."""
        words = self.words
        if len(words) == 1 and len(self.first.text) == 3:
            words = [self.first._replace(text=character) for character in self.first.text]
        if len(words) != 3:
            raise self.first.error(f"{self.spelling} is not a {what}, which has three corners")
        return words[0], words[1], words[2]

    def face(self) -> Face:
        u, v, w = self.corners("face")
        return u.text, v.text, w.text

    def tile(self) -> Tile:
        a, b, c = self.corners("tile")
        return a.number(), b.number(), c.number()


def items_of(text: str, line: int = 1) -> list[Item]:
    items: list[Item] = []
    opened: list[tuple[Token, int]] = []
    tokens = _within_limit(tokens_of(text, _TOKEN, line))
    for token in tokens:
        if token.kind in ("word", "string"):
            items.append(Item([_word(token)]))
        elif token.kind == "open":
            opened.append((token, len(items)))
        elif token.kind == "close" and opened:
            _join_three(items, opened.pop()[1])
        elif token.kind == "slash" and items and not items[-1].sign:
            items[-1].words.append(_word(next(tokens, token)))
        elif token.kind == "sign" and items and not items[-1].sign:
            items[-1].sign = token.text
        else:
            raise token.error(f"unexpected {quoted(token.text)}")
    if opened:
        raise opened[-1][0].error("a bracket is never closed")
    return items


def _within_limit(tokens: Iterator[Token]) -> Iterator[Token]:
    in_section = colons = 0
    for token in tokens:
        in_section = 0 if token.text == ":" else in_section + 1
        colons += token.text == ":"
        token.require_room(colons, per_face=_MOST_COLONS_PER_FACE)
        token.require_room(in_section - 1, per_face=_MOST_TOKENS_PER_FACE)
        yield token


def _word(token: Token) -> Token:
    if token.kind not in ("word", "string"):
        raise token.unexpected("a name or a number after '/'")
    return token._replace(text=unquoted(token.text)) if token.kind == "string" else token


def _join_three(items: list[Item], start: int) -> None:
    """Brackets around three words make a face or a tile. Any others only decorate a list."""
    if len(items) - start == 3 and all(len(i.words) == 1 and not i.sign for i in items[start:]):
        items[start:] = [Item([item.first for item in items[start:]])]


def read_pegs(items: Sequence[Item]) -> list[int] | dict[str, int]:
    """Numbers alone, each after its vertex, or a row of them below a row of vertices."""
    for item in items:
        if len(item.words) > 1:
            raise item.first.error(f"expected a peg, found {item.spelling}")
    if items[0].is_number:
        return [item.first.number() for item in items]
    leading = next((index for index, item in enumerate(items) if item.is_number), len(items))
    if leading > 2 and not items[0].sign:
        names, numbers = items[:leading], items[leading:]
        if len(names) != len(numbers):
            cause = f"a row of {len(names)} names needs as many pegs, not {len(numbers)}"
            raise items[-1].first.error(cause)
    else:
        names, numbers = items[::2], items[1::2]
    pegs: dict[str, int] = {}
    for name, number in zip(names, numbers, strict=False):
        if name.is_number:
            raise name.first.unexpected("a vertex")
        with on_line(name.first.line):
            what = f"peg {vertex_name(name.first.text)}"
            enter(pegs, name.first.text, number.first.number(), what)
    if len(items) % 2:
        raise items[-1].first.error("each peg needs a vertex and a number")
    return pegs


def read_faces(items: Sequence[Item]) -> list[Face]:
    _refuse_signs(items)
    if all(len(item.words) == 1 and len(item.first.text) < 3 for item in items):
        items = _in_threes(items, "the corners of faces")
    return [item.face() for item in items]


def read_tiles(items: Sequence[Item], count: int) -> list[Tile]:
    """`count` tells whether `100 200 300` is one tile or three."""
    _refuse_signs(items)
    if (
        items
        and all(len(item.words) == 1 for item in items)
        and (len(items) == 3 * count or all(len(item.first.text) < 3 for item in items))
    ):
        items = _in_threes(items, "the dots of tiles")
    return [item.tile() for item in items]


def read_tiles_on_faces(items: Sequence[Item]) -> dict[Face, Tile]:
    given: dict[Face, Tile] = {}
    for key, values in _entries(items):
        face = key.face()
        if not values:
            raise key.first.error(f"face {face_name(face)} has no tile")
        tile = Item([word for value in values for word in value.words]).tile()
        with on_line(key.first.line):
            enter(given, face, tile, f"face {face_name(face)}")
    return given


def _entries(items: Sequence[Item]) -> Iterator[tuple[Item, Sequence[Item]]]:
    starts = [index for index, item in enumerate(items) if index == 0 or not item.is_number]
    for start, end in zip(starts, [*starts[1:], len(items)], strict=False):
        yield items[start], items[start + 1 : end]


def _in_threes(items: Sequence[Item], what: str) -> list[Item]:
    with on_line(items[-1].first.line):
        return [Item(list(words)) for words in in_threes([item.first for item in items], what)]


def _refuse_signs(items: Sequence[Item]) -> None:
    for item in items:
        if item.sign:
            raise item.first.error(f"unexpected {quoted(item.words[-1].text + item.sign)}")
