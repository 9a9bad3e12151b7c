"""An instance in the terms of the tables, whose rows and columns are vectors packed into integers.

A row is the dots at each vertex so far. A column is how many tiles of each kind are used.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Mapping
from typing import Generic, NamedTuple, TypeVar

import numpy as np
from numpy.typing import NDArray

from pylogic.logic.errors import InvalidPuzzle
from pylogic.puzzles.icosoku.instance import IcoSoKu
from pylogic.puzzles.icosoku.toy import Face, Tile, least_turn, turns

MAX_FACES = 40

Keys = NDArray[np.int64]
K = TypeVar("K")


def too_large(cause: str) -> InvalidPuzzle:
    return InvalidPuzzle(
        f"this puzzle cannot be counted exactly: {cause}. Pin more tiles, or count up to a limit"
    )


class Packing(Generic[K]):
    """Vectors as numbers in a mixed radix, so that adding the numbers adds the vectors."""

    def __init__(self, limits: Mapping[K, int]) -> None:
        # With no radix of 1, a carry always changes the sum of the digits. So among vectors of a
        # known sum, a key that needed a carry or a borrow is never found.
        self._radix = {name: max(limit + 1, 2) for name, limit in limits.items()}
        self.place: dict[K, int] = {}
        self.size = 1
        for name, radix in self._radix.items():
            self.place[name] = self.size
            self.size *= radix
        self.full = sum(self.place[name] * limit for name, limit in limits.items())

    def digit(self, keys: Keys, name: K) -> Keys:
        return keys // self.place[name] % self._radix[name]


class Move(NamedTuple):
    """One kind of tile on one face. A given tile is already out of the stock, and has no kind."""

    kind: Tile | None
    turns: list[Tile]

    @property
    def weight(self) -> int:
        """The dots that it takes from the stock."""
        return sum(self.kind or ())


class Problem:
    def __init__(self, puzzle: IcoSoKu) -> None:
        if len(puzzle.faces) > MAX_FACES:
            raise InvalidPuzzle(
                f"the exact count takes solids of up to {MAX_FACES} faces, not {len(puzzle.faces)}"
            )
        self.faces = puzzle.faces
        self.pegs = puzzle.pegs
        self.given = {**puzzle.pinned, **puzzle.placed}
        self.stock = Counter(map(least_turn, puzzle.tiles))
        self.stock -= Counter(map(least_turn, self.given.values()))
        self.rows, self.columns = Packing(self.pegs), Packing(self.stock)
        if self.rows.size >= 2**61:  # Room to add three corners to a key.
            raise InvalidPuzzle("this puzzle cannot be counted exactly: its pegs are too large")
        self.moves = {face: self._moves(puzzle, face) for face in puzzle.faces}
        self._spans: dict[str, dict[Face, tuple[int, int]]] = {vertex: {} for vertex in self.pegs}
        for face, moves in self.moves.items():
            for corner, vertex in enumerate(face):
                dots = [turn[corner] for move in moves for turn in move.turns] or [0]
                self._spans[vertex][face] = min(dots), max(dots)

    def _moves(self, puzzle: IcoSoKu, face: Face) -> list[Move]:
        def fitting(tile: Tile) -> list[Tile]:
            allowed = [tile] if face in puzzle.placed else sorted(set(turns(tile)))
            return [
                turn
                for turn in allowed
                if all(dots <= self.pegs[vertex] for vertex, dots in zip(face, turn, strict=True))
            ]

        if face in self.given:
            return [Move(None, fitting(self.given[face]))]
        return [Move(kind, fitting(kind)) for kind in self.stock]

    def faces_at(self, vertex: str) -> frozenset[Face]:
        return frozenset(self._spans[vertex])

    def dots_range(self, vertex: str, covered: frozenset[Face]) -> range:
        """The dots that the covered faces may put at a vertex, if the others are to fill it."""
        inside = [span for face, span in self._spans[vertex].items() if face in covered]
        outside = [span for face, span in self._spans[vertex].items() if face not in covered]
        peg = self.pegs[vertex]
        least = max(sum(low for low, _ in inside), peg - sum(high for _, high in outside))
        most = min(sum(high for _, high in inside), peg - sum(low for low, _ in outside))
        return range(least, most + 1)

    def row_step(self, face: Face, turn: Tile) -> int:
        return sum(self.rows.place[vertex] * dots for vertex, dots in zip(face, turn, strict=True))

    def column_step(self, move: Move) -> int:
        return 0 if move.kind is None else self.columns.place[move.kind]
