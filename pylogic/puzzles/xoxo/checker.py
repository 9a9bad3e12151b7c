"""The rules of IQ XOXO, checked by looking at the shape and marks under each letter."""

from __future__ import annotations

from collections.abc import Iterator

from pylogic.puzzles.base import Fault
from pylogic.puzzles.xoxo.instance import Rows, Xoxo, XoxoSolution, board_rows
from pylogic.puzzles.xoxo.pieces import (
    EMPTY,
    PIECES,
    PLACES,
    Place,
    piece_fault,
    place_name,
    places_by_letter,
    ways_to_lay,
    well_laid,
)


def as_solution(puzzle: Xoxo, answer: object, /) -> XoxoSolution:
    if isinstance(answer, XoxoSolution | Xoxo):
        return XoxoSolution(puzzle, answer.rows)
    return XoxoSolution(puzzle, board_rows(answer))


def violations(puzzle: Xoxo, solution: XoxoSolution, /) -> list[str]:
    return [*_piece_faults(solution.rows), *_moved_pieces(puzzle.rows, solution.rows)]


def _piece_faults(rows: Rows) -> Iterator[str]:
    if len(well_laid(rows)) == len(PIECES):
        return  # Ten whole pieces leave no cell empty.
    found = places_by_letter(rows)
    for letter in PIECES:
        if letter not in found:
            yield Fault(f"piece {letter} is missing", is_gap=True)
        elif fault := piece_fault(letter, found[letter]):
            yield Fault(fault, found[letter], is_gap=_can_grow(letter, found[letter], rows))
    if empty := [(r, c) for r, c in PLACES if rows[r][c] == EMPTY]:
        more = f", with {len(empty) - 1} more" if empty[1:] else ""
        yield Fault(f"{place_name(empty[0])} is empty{more}", empty, is_gap=True)


def _can_grow(letter: str, places: list[Place], rows: Rows) -> bool:
    return any(
        set(places) < set(way) and all(rows[r][c] in (letter, EMPTY) for r, c in way)
        for way in ways_to_lay(letter)
    )


def _moved_pieces(given: Rows, rows: Rows) -> Iterator[str]:
    for letter, places in places_by_letter(given).items():
        if moved := [(r, c) for r, c in places if rows[r][c] != letter]:
            taken = [(r, c) for r, c in moved if rows[r][c] != EMPTY]
            strayed = set(places_by_letter(rows).get(letter, ())) - set(places)
            text = f"piece {letter} is not on {place_name(moved[0])}, where it is given"
            yield Fault(text, [*taken, *strayed], is_gap=not (taken or strayed))


# The default tests of `mark`. Each is quick for a plain model, and exposes some mistake.

# Between them, these leave to the solver each pose that occurs in a solution, and each piece that
# has a place where only its marks are wrong. Each piece is also given somewhere.
_BOARDS = (
    ".....LLLLN ........LN ......ZZNN ......ZUNU .....ZZUUU",
    ".....WWVVV ......WWTV .......WTV .......TTT .....IIIII",
    "....Y...PP ....Y.T.PP ....YYT..P ....YTTT.. ....IIIII.",
    "IUUUT.VVV. IU.UT...V. I..TTT..V. I......... I.........",
    ".......... ..IIIII... ..WT..V... .WWT..V... WWTTT.VVV.",
    "..NNN..... .NNIIIII.. ..ZV...... ZZZV...... ZVVV......",
    ".VVVZ..... .VZZZ..... .VZ....... ..Y..PPP.. YYYY..PP..",
    "VVV....... VUUU...... VUZU...... ZZZ....... ZIIIII....",
    "ZZIIIII... VZ........ VZZ....... VVVL...... LLLL......",
    "...IIIII.. .Y....WW.. YYYY.WW... .....WL... ......LLLL",
    "VVV....... VZZ....... VZ........ ZZ.L...... LLLL.IIIII",
    ".......VVV .......ZZV ........ZV ......L.ZZ IIIII.LLLL",
    "PP...NNN.. PP.....NN. P......... .......Y.. .IIIIIYYYY",
    "NLLLL....W NL......WW NN.....WWT .N.....TTT .........T",
    "...N...TTT .ZZN....T. .ZNN....T. ZZN....... IIIII.....",
    "VVVY.....I VYYYYT...I VWWTTTZZ.I WW...T.Z.I W......ZZI",  # only the marks forbid a tiling
    "ZZUUUWPPPN VZUTUWWPPN VZZTTTWWNN VVVTYYYYNL IIIIIYLLLL",
)


def default_tests() -> list[Xoxo]:
    return [*(Xoxo(board.split()) for board in _BOARDS), Xoxo()]
