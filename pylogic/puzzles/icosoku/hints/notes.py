"""What each peg still needs, and which tiles in hand that allows on each empty face."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable
from functools import cached_property
from typing import NamedTuple

from pylogic.puzzles.icosoku.instance import IcoSoKu
from pylogic.puzzles.icosoku.toy import Face, Tile, least_turn, turns


class Span(NamedTuple):
    """The fewest and most dots that a corner can have."""

    least: int
    most: int


class Room(NamedTuple):
    """What the corners of an empty face can have, and the turns of tiles that keep to it."""

    spans: tuple[Span, ...]
    fits: list[Tile]


class Notes:
    def __init__(self, puzzle: IcoSoKu) -> None:
        self.puzzle = puzzle
        self.needs = dict(puzzle.pegs)
        for face, dots in puzzle.placed.items():
            for vertex, number in zip(face, dots, strict=True):
                self.needs[vertex] -= number

        self.empty = [face for face in puzzle.faces if face not in puzzle.placed]
        self.empty_at: dict[str, list[Face]] = {vertex: [] for vertex in puzzle.pegs}
        for face in self.empty:
            for vertex in face:
                self.empty_at[vertex].append(face)

        unplaced = Counter(map(least_turn, puzzle.tiles))
        unplaced -= Counter(map(least_turn, puzzle.placed.values()))
        corners = [number for tile in unplaced for number in tile]
        self.any_corner = Span(min(corners, default=0), max(corners, default=0))
        reserved = [tile for face, tile in puzzle.pinned.items() if face not in puzzle.placed]
        self.in_hand = unplaced - Counter(reserved)
        self._turns_in_hand = sorted({turn for tile in self.in_hand for turn in turns(tile)})

    @cached_property
    def by_last_corners(self) -> dict[Face, Room]:
        """Going only by the pegs that have one empty face left."""

        def span(vertex: str, _face: Face) -> Span:
            need = self.needs[vertex]
            return Span(need, need) if len(self.empty_at[vertex]) == 1 else self.any_corner

        return self._rooms(span)

    @cached_property
    def by_pegs(self) -> dict[Face, Room]:
        """Going by all three pegs, as if their other empty faces could take any tile."""

        def span(vertex: str, _face: Face) -> Span:
            need, others = self.needs[vertex], len(self.empty_at[vertex]) - 1
            least, most = self.any_corner
            return Span(need - others * most, need - others * least)

        return self._rooms(span)

    @cached_property
    def by_neighbours(self) -> dict[Face, Room]:
        """Going also by what fits on those other faces, each of which must have a fit."""
        gives = {
            (vertex, face): Span(min(dots), max(dots))
            for face, room in self.by_pegs.items()
            for vertex, dots in zip(face, zip(*room.fits, strict=True), strict=True)
        }

        def span(vertex: str, face: Face) -> Span:
            others = [gives[vertex, other] for other in self.empty_at[vertex] if other != face]
            need = self.needs[vertex]
            return Span(need - sum(s.most for s in others), need - sum(s.least for s in others))

        return self._rooms(span)

    def _rooms(self, span: Callable[[str, Face], Span]) -> dict[Face, Room]:
        rooms = {}
        for face in self.empty:
            pinned = self.puzzle.pinned.get(face)
            spans = tuple(span(vertex, face) for vertex in face)
            (a0, a1), (b0, b1), (c0, c1) = spans
            fits = [
                (a, b, c)
                for a, b, c in (sorted(set(turns(pinned))) if pinned else self._turns_in_hand)
                if a0 <= a <= a1 and b0 <= b <= b1 and c0 <= c <= c1
            ]
            rooms[face] = Room(spans, fits)
        return rooms
