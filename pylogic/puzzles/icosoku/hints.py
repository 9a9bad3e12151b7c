"""What generating, hinting and explaining need to know about this puzzle."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Hashable, Iterable, Iterator
from dataclasses import dataclass, field
from functools import cached_property, partial
from os import PathLike
from random import Random
from types import MappingProxyType
from typing import NamedTuple

from pylogic.core.errors import InvalidPuzzle
from pylogic.puzzles.base import unchecked_copy
from pylogic.puzzles.common import counted, listed
from pylogic.puzzles.icosoku import solids
from pylogic.puzzles.icosoku.formats.forms import load_solid
from pylogic.puzzles.icosoku.instance import IcoSoKu, IcoSoKuSolution
from pylogic.puzzles.icosoku.solids import (
    Face,
    Tile,
    face_and_pegs,
    face_name,
    least_turn,
    tile_name,
    turns,
    vertex_name,
)
from pylogic.puzzles.interfaces import LEVELS, Design, Fault, Hints, Step

# An IcoSoKu's clues are its placed tiles, its pinned tiles and its pegs.


@dataclass(frozen=True)
class Peg:
    vertex: str
    number: int
    is_move = False

    @property
    def places(self) -> tuple[str, ...]:
        return (self.vertex,)

    def __str__(self) -> str:
        return f"peg {vertex_name(self.vertex)} ({self.number})"


@dataclass(frozen=True)
class _OnFace:
    face: Face
    tile: Tile
    puzzle: IcoSoKu | None = field(default=None, compare=False, repr=False)  # for its pegs

    @property
    def where(self) -> str:
        return face_and_pegs(self.face, self.puzzle.pegs) if self.puzzle else face_name(self.face)

    @property
    def places(self) -> tuple[Face, ...]:
        return (self.face,)


class Pinned(_OnFace):
    is_move = False

    def __str__(self) -> str:
        return f"the tile {tile_name(self.tile)} pinned to face {self.where}"


class Placed(_OnFace):
    is_move = True

    def __str__(self) -> str:
        return f"the tile {tile_name(self.tile)} on face {self.where}"


AnyClue = Peg | Pinned | Placed


def clues(puzzle: IcoSoKu, /) -> list[AnyClue]:
    """The most ordinary pegs first, as a conflict seldom rests on them; the tiles last."""
    corners = Counter(vertex for face in puzzle.faces for vertex in face)
    average = sum(map(sum, puzzle.tiles)) / corners.total()
    pegs = [Peg(vertex, number) for vertex, number in puzzle.pegs.items() if number is not None]
    return [
        *sorted(pegs, key=lambda peg: abs(peg.number - average * corners[peg.vertex])),
        *(Pinned(face, tile, puzzle) for face, tile in puzzle.pinned.items()),
        *(Placed(face, tile, puzzle) for face, tile in puzzle.placed.items()),
    ]


def with_clues(puzzle: IcoSoKu, clues: Iterable[AnyClue], /) -> IcoSoKu:
    pegs: dict[str, int | None] = dict.fromkeys(puzzle.pegs)
    pinned: dict[Face, Tile] = {}
    placed: dict[Face, Tile] = {}
    for clue in clues:
        if isinstance(clue, Peg):
            pegs[clue.vertex] = clue.number
        else:
            (placed if clue.is_move else pinned)[clue.face] = clue.tile

    def by_face(tiles: dict[Face, Tile]) -> MappingProxyType[Face, Tile]:
        return MappingProxyType({face: tiles[face] for face in puzzle.faces if face in tiles})

    return unchecked_copy(
        puzzle, pegs=MappingProxyType(pegs), pinned=by_face(pinned), placed=by_face(placed)
    )


def moves(solution: IcoSoKuSolution, /) -> list[Placed]:
    return [Placed(face, dots, solution.puzzle) for face, dots in solution.tiles.items()]


def fingerprint(puzzle: IcoSoKu, /) -> Hashable:
    """The pegs and dots of each face, without names or direction: no turn or mirror changes it."""

    def corners(face: Face) -> list[tuple[int, int]]:
        dots = puzzle.placed.get(face, (-1, -1, -1))
        return sorted(zip((puzzle.pegs[vertex] for vertex in face), dots, strict=True))

    faces = sorted(map(corners, puzzle.faces))
    return tuple(map(tuple, faces)), tuple(map(tuple, sorted(map(sorted, puzzle.tiles))))


# What each peg still needs, and which tiles in hand that allows on each empty face.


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


# The single steps that place a tile, and their reasons.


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


# Random peg orders for the toy, and randomly tiled solids, to cut challenges from.

MOST_DOTS = 3  # at a corner, as on the toy

# The work grows with the cube of the faces, and far faster once only search can prove uniqueness.
MOST_FACES_UNIQUE = 100
MOST_FACES_GUESSED = 32


def design(*, solid: str | PathLike[str] | None = None, unique: bool = True) -> Design:
    faces = solids.FACES if solid is None else load_solid(solid).faces
    name = "IcoSoKu" if solid is None else f"{len(faces)}-face 3coSoKu"
    drafts = _peg_orders if solid is None else partial(_tiled_solids, faces)
    if not unique:
        why_not = "only a puzzle with one solution has a level"
        return Design(f"plain {name}", (), drafts, why_not, unique=False)
    if len(faces) > MOST_FACES_UNIQUE:
        raise InvalidPuzzle(
            f"placing tiles until one solution is left works for up to {MOST_FACES_UNIQUE} faces, "
            f"not {len(faces):,}; unique=False or --plain gives a solvable instance"
        )
    if len(faces) > MOST_FACES_GUESSED:
        why_not = f"above {MOST_FACES_GUESSED} faces, the levels end at expert"
        return Design(name, LEVELS[:3], drafts, why_not)
    return Design(name, LEVELS, drafts)


def _peg_orders(random: Random, _level: str | None) -> Iterator[IcoSoKu]:
    numbers = range(1, len(solids.VERTICES) + 1)
    while True:
        yield IcoSoKu(random.sample(numbers, len(numbers)))


def _tiled_solids(faces: tuple[Face, ...], random: Random, _level: str | None) -> Iterator[IcoSoKu]:
    """The tiles come first, and the pegs are what they add up to."""
    dots = partial(random.randint, 0, MOST_DOTS)
    while True:
        placed = {face: (dots(), dots(), dots()) for face in faces}
        pegs = {vertex: 0 for face in faces for vertex in face}
        for face, tile in placed.items():
            for vertex, number in zip(face, tile, strict=True):
                pegs[vertex] += number
        yield IcoSoKu(pegs, faces, sorted(map(least_turn, placed.values())), placed=placed)


# The plain reasons why an IcoSoKu has no solution.


def faults(puzzle: IcoSoKu, /) -> Iterator[Fault]:
    notes, everything = Notes(puzzle), clues(puzzle)
    pegs = [clue for clue in everything if isinstance(clue, Peg)]
    wanted, dots = sum(puzzle.pegs.values()), sum(map(sum, puzzle.tiles))
    if wanted != dots:
        yield Fault(f"the pegs add up to {wanted}, the tiles to {dots}", pegs)
    corners = {number for tile in puzzle.tiles for number in tile}
    for peg in pegs:
        if reason := _peg_fault(notes, peg, corners):
            around = [c for c in everything if not isinstance(c, Peg) and peg.vertex in c.face]
            yield Fault(reason, [peg, *around])
    for peg in pegs:
        if reason := _peg_fault(notes, peg, set(notes.any_corner)):
            yield Fault(f"with the tiles that are left, {reason}", everything)
    for face, room in notes.by_pegs.items():
        if not room.fits:
            finding = "its pinned tile cannot" if face in puzzle.pinned else "no tile left can"
            name, asked = face_and_pegs(face, puzzle.pegs), listed(demands(notes, face, room))
            yield Fault(f"face {name} must give {asked}, and {finding}", everything)
    for tile in notes.in_hand:
        if not faces_taking(notes, tile):
            yield Fault(f"the tile {tile_name(tile)} suits the pegs of no free face", everything)


def _peg_fault(notes: Notes, peg: Peg, any_tile: set[int]) -> str | None:
    need, empty = notes.needs[peg.vertex], notes.empty_at[peg.vertex]
    has = counted(peg.number - need, "dot")
    if need < 0:
        return f"{peg} already has {has} around it"
    if not empty:
        return f"{peg} has {has} around it, and no empty face" if need else None
    pinned = notes.puzzle.pinned
    offers = [pinned.get(face, any_tile) for face in empty]
    least, most = sum(map(min, offers)), sum(map(max, offers))
    if least <= need <= most:
        return None
    faces = counted(len(empty), "empty face")
    if any(face in pinned for face in empty):
        faces += ", with the tiles pinned there,"
    amount = f"at most {most}" if need > most else f"at least {least}"
    return f"{peg} needs {counted(need, 'more dot')}, but its {faces} will give {amount}"


# The members of `Hints`.

HINTS = Hints[IcoSoKu, IcoSoKuSolution](
    title="IcoSoKu challenges",
    instructions=(
        "Set the pegs and any green tiles as shown. Then put the spare tiles on the empty faces, "
        "so that the dots around each peg add up to its number."
    ),
    move="tile",
    clues=clues,
    with_clues=with_clues,
    moves=moves,
    fingerprint=fingerprint,
    take_notes=Notes,
    rules=RULES,
    choices=choices,
    faults=faults,
    design=design,
)
