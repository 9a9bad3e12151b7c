"""Counting every solution without listing them.

The solid is cut in two along a ring of vertices. Each half is tabulated by the tiles that it uses
and the dots that it puts on the ring, and entries that complete each other are multiplied.
"""

from __future__ import annotations

import heapq
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from functools import cache
from typing import Any, Generic, NamedTuple, TypeVar

import numpy as np
from numpy.typing import NDArray

from pylogic.core.errors import Deadline, InvalidPuzzle
from pylogic.puzzles.icosoku.instance import IcoSoKu
from pylogic.puzzles.icosoku.solids import Face, Tile, least_turn, turns

# An instance in the terms of the tables, whose rows and columns are vectors packed into integers.
#
# A row is the dots at each vertex so far. A column is how many tiles of each kind are used.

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


# Where to cut the solid, and in which order to cover each half.
#
# The tables grow with the number of ways to put dots on the border of the covered faces. A peg of
# 1 or 12 leaves far fewer ways than a peg of 7, so the best ring depends on the pegs.

_BEAM_WIDTH = 150


class _Path(NamedTuple):
    cost: float
    rows: float
    order: tuple[Face, ...]


def cheapest_order(problem: Problem, deadline: Deadline) -> tuple[Face, ...]:
    """All the faces, by a beam search on estimated table sizes. Any order gives the same count."""
    # columns[n] is the number of ways to pick n tiles from the stock.
    columns = np.ones(1)
    for count in problem.stock.values():
        columns = np.convolve(columns, np.ones(count + 1))
    around = {vertex: problem.faces_at(vertex) for vertex in problem.pegs}
    beside = {f: [g for g in problem.faces if len({*f} & {*g}) == 2] for f in problem.faces}

    @cache
    def ways(vertex: str, covered: frozenset[Face]) -> int:
        return max(len(problem.dots_range(vertex, covered)), 1)

    beam: dict[frozenset[Face], _Path] = {frozenset(): _Path(0, 1, ())}
    for _ in problem.faces:
        longer: dict[frozenset[Face], _Path] = {}
        for covered, path in beam.items():
            deadline.remaining()
            for face in {f for inner in covered for f in beside[inner]} - covered or problem.faces:
                wider, rows = covered | {face}, path.rows
                for v in face:
                    rows *= ways(v, wider & around[v]) / ways(v, covered & around[v])
                cost = path.cost + rows * float(columns[len(wider.difference(problem.given))])
                if wider not in longer or cost < longer[wider].cost:
                    longer[wider] = _Path(cost, rows, (*path.order, face))
        beam = dict(heapq.nsmallest(_BEAM_WIDTH, longer.items(), key=lambda item: item[1]))
    (best,) = beam.values()
    return best.order


# The rows and columns of each table, worked out before any is filled.
#
# A row and a column can only meet if they hold the same number of dots. So a table is a set of
# dense blocks, one for each weight: the dots taken from the stock so far.

MAX_KEYS = 2_000_000
MAX_ENTRIES = 250_000_000


class Block(NamedTuple):
    """Sorted keys."""

    rows: Keys
    columns: Keys


Layout = dict[int, Block]
Step = tuple[Face, Layout]

EMPTY: Layout = {0: Block(np.zeros(1, np.int64), np.zeros(1, np.int64))}


def layouts(problem: Problem, faces: Sequence[Face], deadline: Deadline) -> list[Step]:
    """Each face, with the layout of the table once that face is covered too."""
    steps, layout = [], EMPTY
    for count, face in enumerate(faces, 1):
        layout = _widened(problem, layout, face, frozenset(faces[:count]), deadline)
        steps.append((face, layout))
    return steps


def _widened(
    problem: Problem, layout: Layout, face: Face, covered: frozenset[Face], deadline: Deadline
) -> Layout:
    ranges = [problem.dots_range(vertex, covered) for vertex in face]
    sources: defaultdict[int, list[tuple[Block, Move]]] = defaultdict(list)
    for weight, block in layout.items():
        for move in problem.moves[face]:
            sources[weight + move.weight].append((block, move))
    widened: Layout = {}
    keys = entries = 0
    for weight, arrivals in sources.items():
        rows: list[Keys] = []
        columns: list[Keys] = []
        for block, move in arrivals:
            deadline.remaining()
            if len(reached := _columns_after(problem, block.columns, move)):
                columns.append(reached)
                rows.extend(_rows_after(problem, block.rows, face, move, ranges))
        if any(map(len, rows)):
            block = widened[weight] = Block(_merged(rows), _merged(columns))
            keys += len(block.rows) + len(block.columns)
            entries += len(block.rows) * len(block.columns)
        if keys > MAX_KEYS or entries > MAX_ENTRIES:
            raise too_large("its tables would not fit in memory")
    return widened


def _columns_after(problem: Problem, columns: Keys, move: Move) -> Keys:
    if move.kind is not None:
        columns = columns[problem.columns.digit(columns, move.kind) < problem.stock[move.kind]]
    return columns + problem.column_step(move)


def _rows_after(
    problem: Problem, rows: Keys, face: Face, move: Move, ranges: list[range]
) -> Iterator[Keys]:
    so_far = [problem.rows.digit(rows, vertex) for vertex in face]
    for turn in move.turns:
        fits = np.ones(len(rows), np.bool_)
        for there, dots, allowed in zip(so_far, turn, ranges, strict=True):
            fits &= (there >= allowed.start - dots) & (there < allowed.stop - dots)
        yield rows[fits] + problem.row_step(face, turn)


def _merged(runs: list[Keys]) -> Keys:
    """Each key once. A stable sort merges sorted runs, which is quicker than `np.unique`."""
    keys: Keys = np.sort(np.concatenate(runs), kind="stable")
    return keys.compress(np.append(True, keys[1:] != keys[:-1]))


# Filling the table of a half, one face at a time, and joining two halves.

MAX_TABLE_BYTES = 1_200_000_000  # Three tables are alive at a time.
_SLICE_ENTRIES = 2**16  # Few enough to stay in the processor's cache.

Counts = NDArray[Any]


class Table(NamedTuple):
    """Each block of counts has a last row and column of zeros, where missing keys are sent."""

    layout: Layout
    counts: dict[int, Counts]

    def largest(self) -> int:
        return max((int(block.max()) for block in self.counts.values()), default=0)


def tabulate(problem: Problem, steps: Sequence[Step], deadline: Deadline) -> Table:
    """The number of ways to cover these faces, by the dots laid and the tiles used."""
    dtype: np.dtype[Any] = np.dtype(np.uint8)
    table = Table(EMPTY, {0: np.array([[1, 0], [0, 0]], dtype)})
    for face, layout in steps:
        # No entry can overflow: it is a sum of at most one earlier entry for each turn.
        bound = table.largest() * sum(len(move.turns) for move in problem.moves[face])
        dtype = np.promote_types(dtype, np.min_scalar_type(bound))
        entries = sum(len(rows) * len(columns) for rows, columns in layout.values())
        if entries * dtype.itemsize > MAX_TABLE_BYTES:
            raise too_large("its tables would not fit in memory")
        shapes = {w: (len(rows) + 1, len(columns) + 1) for w, (rows, columns) in layout.items()}
        new = Table(layout, {weight: np.zeros(shape, dtype) for weight, shape in shapes.items()})
        for weight in layout:
            _fill(problem, table, face, weight, new, deadline)
        table = new
    return table


def join(problem: Problem, first: Table, second: Table, deadline: Deadline) -> int:
    """The sum of products over entries that together fill every peg and use every tile."""
    stock_weight = sum(sum(kind) * count for kind, count in problem.stock.items())
    largest_product = first.largest() * second.largest()
    total = 0
    for weight, block in first.layout.items():
        if (other := second.layout.get(stock_weight - weight)) is None:
            continue
        rows = _positions(other.rows, problem.rows.full - block.rows)
        columns = _positions(other.columns, problem.columns.full - block.columns)
        ours = first.counts[weight]
        for part in _slices(len(rows), len(columns), deadline):
            theirs = second.counts[stock_weight - weight][rows[part]].take(columns, axis=1)
            dtype = np.min_scalar_type(max(largest_product * theirs.size, 2**32))
            total += int(np.dot(ours[part].ravel().astype(dtype), theirs.ravel().astype(dtype)))
    return total


def _fill(
    problem: Problem, table: Table, face: Face, weight: int, new: Table, deadline: Deadline
) -> None:
    """One block of the new table. Whole rows are cheap to move and columns are not, so columns
    are moved on whichever side has fewer rows."""
    block, counts = new.layout[weight], new.counts[weight]
    for move in problem.moves[face]:
        before = table.layout.get(weight - move.weight)
        if before is None or not move.turns:
            continue
        earlier = table.counts[weight - move.weight]
        steps = [problem.row_step(face, turn) for turn in move.turns]
        columns = _positions(before.columns, block.columns - problem.column_step(move))
        if len(before.rows) < len(block.rows):
            targets = [_positions(block.rows, before.rows + step) for step in steps]
            for part in _slices(len(earlier), len(columns), deadline):
                moved = earlier[part].take(columns, axis=1, mode="clip")
                for rows in targets:
                    counts[rows[part]] += moved
            counts[-1] = 0
        else:
            first, *others = (_positions(before.rows, block.rows - step) for step in steps)
            for part in _slices(len(counts), len(columns), deadline):
                turned = earlier.take(first[part], axis=0).astype(counts.dtype, copy=False)
                for rows in others:
                    turned += earlier.take(rows[part], axis=0)
                counts[part] += turned.take(columns, axis=1, mode="clip")


def _positions(keys: Keys, wanted: Keys) -> NDArray[np.intp]:
    """Where each wanted key is, or else the place of the zeros, which is also added at the end."""
    found = np.searchsorted(keys, wanted)
    found[keys.take(found, mode="clip") != wanted] = len(keys)
    return np.append(found, len(keys))


def _slices(height: int, width: int, deadline: Deadline) -> Iterator[slice]:
    rows = max(_SLICE_ENTRIES // width, 1)
    for start in range(0, height, rows):
        deadline.remaining()
        yield slice(start, start + rows)


# The count itself.


def count_exactly(puzzle: IcoSoKu, timeout: float | None = None) -> int:
    """The number of solutions. InvalidPuzzle says that the tables would be too large."""
    deadline = Deadline(timeout)
    if sum(puzzle.pegs.values()) != sum(map(sum, puzzle.tiles)):
        return 0
    problem = Problem(puzzle)
    order = cheapest_order(problem, deadline)
    middle = len(order) // 2
    # Both halves are laid out first, so that a refusal comes before the long work.
    halves = [layouts(problem, faces, deadline) for faces in (order[:middle], order[middle:][::-1])]
    first, second = (tabulate(problem, half, deadline) for half in halves)
    return join(problem, first, second, deadline)
