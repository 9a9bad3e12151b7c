"""Where the pieces in hand still fit. A set of cells is a bit mask, in reading order."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cache, cached_property, lru_cache

from pylogic.puzzles.xoxo.hints.givens import Placement
from pylogic.puzzles.xoxo.instance import Xoxo
from pylogic.puzzles.xoxo.pieces import (
    PIECE_SIZE,
    PIECES,
    PLACES,
    WIDTH,
    Place,
    places_by_letter,
    ways_to_lay,
)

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
