"""The single steps that place a tile, and their reasons."""

from __future__ import annotations

from collections.abc import Iterator
from functools import partial

from pylogic.puzzles.clue_interface import Step
from pylogic.puzzles.icosoku.hints.givens import Peg, Placed
from pylogic.puzzles.icosoku.hints.notes import Notes, Room, Span
from pylogic.puzzles.icosoku.notation import face_and_pegs, tile_name, vertex_name
from pylogic.puzzles.icosoku.toy import Face, Tile, least_turn
from pylogic.puzzles.wording import counted, listed


def choices(notes: Notes, /) -> dict[Face, int]:
    return {face: len(room.fits) for face, room in notes.by_pegs.items()}


def demands(notes: Notes, face: Face, room: Room) -> list[str]:
    """What the pegs ask of the face, leaving out those that any tile in hand would satisfy."""
    return [
        f"{amount} {Peg(vertex, notes.puzzle.pegs[vertex])}"
        for vertex, span in zip(face, room.spans, strict=True)
        if (amount := _amount(span, notes.any_corner))
    ]


def faces_taking(notes: Notes, tile: Tile) -> dict[Face, list[Tile]]:
    """Where a tile in hand fits, and in which turns."""
    return {
        face: fits
        for face, room in notes.by_pegs.items()
        if face not in notes.puzzle.pinned
        and (fits := [turn for turn in room.fits if least_turn(turn) == tile])
    }


def _completing_pegs(notes: Notes) -> Iterator[Step]:
    """Grade 1: a face is the last at some of its pegs, and one tile has the dots that they lack."""
    return _only_fits(notes, notes.by_last_corners, "")


def _within_three_pegs(notes: Notes) -> Iterator[Step]:
    """Grade 2: one tile gives each peg of a face neither too many dots nor too few."""
    return _only_fits(notes, notes.by_pegs, "")


def _across_many_faces(notes: Notes) -> Iterator[Step]:
    """Grade 3: a tile has nowhere else to go, or the faces nearby leave one tile for a face."""
    for tile, copies in notes.in_hand.items():
        if len(places := faces_taking(notes, tile)) == copies:
            for face, fits in places.items():
                if len(fits) == 1:
                    move = Placed(face, fits[0], notes.puzzle)
                    yield Step(move, partial(_has_no_other_place, notes, move, list(places)))
    yield from _only_fits(notes, notes.by_neighbours, "given what fits on the faces around it, ")


RULES = (_completing_pegs, _within_three_pegs, _across_many_faces)


def _only_fits(notes: Notes, rooms: dict[Face, Room], preamble: str) -> Iterator[Step]:
    for face, room in rooms.items():
        if len(room.fits) == 1:
            move = Placed(face, room.fits[0], notes.puzzle)
            yield Step(move, partial(_is_only_fit, notes, room, move, preamble))


def _is_only_fit(notes: Notes, room: Room, move: Placed, preamble: str) -> str:
    face, tile = f"face {move.where}", tile_name(least_turn(move.tile))
    asked = demands(notes, move.face, room)
    if not asked:
        return f"{face} has to take the tile {tile}, which is the same in every turn"
    if move.face in notes.puzzle.pinned:
        finding = f"its pinned tile {tile} does that in only one turn"
    else:
        finding = f"of the tiles left only {tile} does that"
    return f"{preamble}{face} must give {listed(asked)}; {finding}, with {_corners(move)}"


def _has_no_other_place(notes: Notes, move: Placed, faces: list[Face]) -> str:
    tile = tile_name(least_turn(move.tile))
    names = listed(face_and_pegs(face, notes.puzzle.pegs) for face in faces)
    if len(faces) == 1:
        where = f"the tile {tile} suits the pegs of only one free face, {names}"
    else:
        where = f"the {counted(len(faces), 'tile')} {tile} suit the pegs of only {names}"
    return f"{where}, so {move.where} gets {_corners(move)}"


def _corners(move: Placed) -> str:
    return listed(f"{n} at {vertex_name(v)}" for v, n in zip(move.face, move.tile, strict=True))


def _amount(span: Span, any_corner: Span) -> str | None:
    least, most = max(span.least, any_corner.least), min(span.most, any_corner.most)
    if (least, most) == any_corner:
        return None
    if span.least == span.most or least == most:
        number = span.least if span.least == span.most else least
        return f"{number or 'no'} dot{'s' * (number != 1)} to"
    if span.most >= any_corner.most:
        return f"{least} or more dots to"
    if span.least <= any_corner.least:
        return f"at most {most} dot{'s' * (most != 1)} to"
    return f"between {least} and {most} dots to"
