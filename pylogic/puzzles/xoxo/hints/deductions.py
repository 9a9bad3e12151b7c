"""The single steps that place an XOXO piece, and their reasons."""

from __future__ import annotations

from bisect import bisect_right
from collections import Counter
from collections.abc import Iterator
from functools import partial

from pylogic.puzzles.clue_interface import LEVELS, Effort, Step
from pylogic.puzzles.xoxo.hints.givens import Placement
from pylogic.puzzles.xoxo.hints.notes import Fits, Notes, places_in, regions
from pylogic.puzzles.xoxo.pieces import Place, place_name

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
