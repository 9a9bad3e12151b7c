"""What generating, hinting and explaining need to know about this puzzle."""

from __future__ import annotations

from bisect import bisect_right
from collections import Counter
from collections.abc import Hashable, Iterable, Iterator
from dataclasses import dataclass
from functools import cache, cached_property, lru_cache, partial
from random import Random
from typing import NamedTuple

from pylogic.puzzles.base import unchecked_copy
from pylogic.puzzles.common import counted, listed
from pylogic.puzzles.interfaces import LEVELS, Design, Effort, Fault, Hints, Step
from pylogic.puzzles.xoxo.instance import Xoxo, XoxoSolution
from pylogic.puzzles.xoxo.pieces import (
    EMPTY,
    HEIGHT,
    PIECE_SIZE,
    PIECES,
    PLACES,
    WIDTH,
    Place,
    place_name,
    places_by_letter,
    ways_to_lay,
)

# A board's clues are the pieces that lie on it.


class Placement(NamedTuple):
    letter: str
    places: tuple[Place, ...]  # in reading order

    @property
    def is_move(self) -> bool:
        return True

    def __str__(self) -> str:
        return f"the {PIECES[self.letter].colour} {self.letter} on {place_name(self.places[0])}"


def clues(board: Xoxo | XoxoSolution, /) -> list[Placement]:
    """By letter, an order that a mirror image shares."""
    lying = places_by_letter(board.rows)
    return [Placement(letter, tuple(lying[letter])) for letter in sorted(lying)]


def with_clues(board: Xoxo, clues: Iterable[Placement], /) -> Xoxo:
    rows = [[EMPTY] * WIDTH for _ in range(HEIGHT)]
    for letter, places in clues:
        for r, c in places:
            rows[r][c] = letter
    return unchecked_copy(board, rows=tuple(map("".join, rows)))


def fingerprint(board: Xoxo, /) -> Hashable:
    """Only left and right can change places: upside down, a solution's marks no longer match."""
    return min(board.rows, tuple(row[::-1] for row in board.rows))


# Where the pieces in hand still fit. A set of cells is a bit mask, in reading order.

Fits = dict[int, Placement]  # by the cells covered

_STRIDE = WIDTH + 1  # A spare column keeps shifts from wrapping round the edge.
BIT = {(r, c): 1 << (r * _STRIDE + c) for r, c in PLACES}


@dataclass(frozen=True)
class Notes:
    empty: int
    in_hand: list[str]
    fits: Fits

    @cached_property
    def fits_without_pockets(self) -> Fits:
        """The fits that leave every region a multiple of five cells."""
        return {cells: fit for cells, fit in self.fits.items() if _in_fives(self.empty ^ cells)}


@lru_cache(maxsize=1024)  # Challenges with one solution in common pass through the same positions.
def take_notes(board: Xoxo, /) -> Notes:
    lying = places_by_letter(board.rows)
    taken = mask_of(place for places in lying.values() for place in places)
    in_hand = [letter for letter in PIECES if letter not in lying]
    fits = {
        cells: placement
        for letter in in_hand
        for cells, placement in placements(letter).items()
        if not cells & taken
    }
    return Notes(mask_of(PLACES) & ~taken, in_hand, fits)


@cache
def placements(letter: str) -> Fits:
    """Every way to lay the piece on the empty board."""
    return {mask_of(places): Placement(letter, places) for places in ways_to_lay(letter)}


def mask_of(places: Iterable[Place]) -> int:
    return sum(BIT[place] for place in places)


def places_in(cells: int) -> list[Place]:
    return [place for place, bit in BIT.items() if cells & bit]


def with_neighbours(cells: int) -> int:
    return cells | cells << 1 | cells >> 1 | cells << _STRIDE | cells >> _STRIDE


def regions(cells: int) -> Iterator[int]:
    """The connected parts of these cells."""
    while cells:
        region, grown = 0, cells & -cells
        while grown != region:
            region = grown
            rightwards = (cells + region) ^ cells  # The carry runs to the end of each stretch.
            grown |= (rightwards | region >> 1 | region << _STRIDE | region >> _STRIDE) & cells
        yield region
        cells ^= region


def _in_fives(cells: int) -> bool:
    return not any(region.bit_count() % PIECE_SIZE for region in regions(cells))


# The single steps that place an XOXO piece, and their reasons.

# The least score of each level, set so that eight challenges of the toy's booklet keep theirs.
_LEAST_SCORES = (0, 10, 20, 40, 60)
_NO_POCKETS = "without walling off a gap that pieces of five cannot fill"


def level(effort: Effort, /) -> str:
    return LEVELS[bisect_right(_LEAST_SCORES, effort.score) - 1]


def choices(notes: Notes, /) -> dict[Place, int]:
    return Counter(place for fit in notes.fits_without_pockets.values() for place in fit.places)


def _gap_shaped_like_a_piece(notes: Notes) -> Iterator[Step]:
    """Grade 1: five walled-in cells."""
    for region in regions(notes.empty):
        if move := notes.fits.get(region):
            yield Step(move, partial(_fills_gap, move))


def _only_fit(notes: Notes) -> Iterator[Step]:
    """Grade 2: there is one way to cover some cell, or to lay some piece."""
    return _only_ways(notes.fits, "")


def _only_fit_without_pockets(notes: Notes) -> Iterator[Step]:
    """Grade 3: the same, leaving out the ways that would wall off an unfillable gap."""
    return _only_ways(notes.fits_without_pockets, _NO_POCKETS)


RULES = (_gap_shaped_like_a_piece, _only_fit, _only_fit_without_pockets)


def _only_ways(fits: Fits, proviso: str) -> Iterator[Step]:
    for place, move in _sole_covers(fits):
        yield Step(move, partial(_covers_cell, move, place, proviso))
    ways = Counter(fit.letter for fit in fits.values())
    for move in fits.values():
        if ways[move.letter] == 1:
            yield Step(move, partial(_fits_once, move, proviso))


def _sole_covers(fits: Fits) -> Iterator[tuple[Place, Placement]]:
    covered = twice = 0
    for cells in fits:
        twice |= covered & cells
        covered |= cells
    once = covered ^ twice
    return ((places_in(cells & once)[0], fit) for cells, fit in fits.items() if cells & once)


def _fills_gap(move: Placement) -> str:
    return f"the gap at {place_name(move.places[0])} has the shape of the {move.letter}"


def _covers_cell(move: Placement, place: Place, proviso: str) -> str:
    claim = f"only the {move.letter} can cover {place_name(place)} {proviso}"
    return f"{claim.rstrip()}, and in only one way"


def _fits_once(move: Placement, proviso: str) -> str:
    claim = f"the {move.letter} fits in only one way {proviso}"
    return f"{claim.rstrip()}, and then covers {place_name(move.places[0])}"


# Boards that between them lead to every solution, to cut challenges from.

# As in the toy's booklet, which starts with eight pieces given and ends with one.
_PIECES_GIVEN = {
    None: range(1, 9),
    "starter": range(6, 9),
    "junior": range(4, 7),
    "expert": range(3, 5),
    "master": range(2, 4),
    "wizard": range(1, 3),
}


def design(*, one_piece: bool = False) -> Design:
    if one_piece:
        return Design("one-piece challenge", (), _first_pieces, single_moves_on=Xoxo())
    return Design("XOXO challenge", LEVELS, _first_pieces, given=_PIECES_GIVEN)


def _first_pieces(random: Random, _level: str | None) -> Iterator[Xoxo]:
    """Every solution has the Z somewhere, and is found far sooner once it lies there."""
    places = list(placements("Z").values())
    random.shuffle(places)
    return (with_clues(Xoxo(), [place]) for place in places)


# The plain reasons why an XOXO board has no solution.


def faults(board: Xoxo, /) -> Iterator[Fault]:
    notes, pieces = take_notes(board), clues(board)
    for region in sorted(regions(notes.empty), key=int.bit_count):
        if region.bit_count() % PIECE_SIZE:
            wall = [piece for piece in pieces if mask_of(piece.places) & with_neighbours(region)]
            yield Fault(
                f"{listed(f'the {piece.letter}' for piece in wall)} "
                f"{'wall' if wall[1:] else 'walls'} off {counted(region.bit_count(), 'cell')} "
                f"at {place_name(places_in(region)[0])}, and every piece covers five",
                wall,
            )
    reachable = {place for fit in notes.fits.values() for place in fit.places}
    for place in places_in(notes.empty):
        if place not in reachable:
            yield Fault(f"no piece that is left can cover {place_name(place)}", pieces)
    fitting = {fit.letter for fit in notes.fits.values()}
    for letter in notes.in_hand:
        if letter not in fitting:
            yield Fault(f"the {letter} no longer fits anywhere", pieces)


# The members of `Hints`.

HINTS = Hints[Xoxo, XoxoSolution](
    title="IQ XOXO challenges",
    instructions=(
        "Lay the pieces as shown, then fill the board with the rest. "
        "Every X must lie on an X, and every O on an O."
    ),
    move="piece",
    clues=clues,
    with_clues=with_clues,
    moves=clues,
    fingerprint=fingerprint,
    take_notes=take_notes,
    rules=RULES,
    choices=choices,
    level=level,
    faults=faults,
    design=design,
)
