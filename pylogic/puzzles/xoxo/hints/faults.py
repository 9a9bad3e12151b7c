"""The plain reasons why an XOXO board has no solution."""

from __future__ import annotations

from collections.abc import Iterator

from pylogic.puzzles.clue_interface import Fault
from pylogic.puzzles.wording import counted, listed
from pylogic.puzzles.xoxo.hints.givens import clues
from pylogic.puzzles.xoxo.hints.notes import (
    mask_of,
    places_in,
    regions,
    take_notes,
    with_neighbours,
)
from pylogic.puzzles.xoxo.instance import Xoxo
from pylogic.puzzles.xoxo.pieces import PIECE_SIZE, place_name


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
