"""The board and the ten pieces: Python's own statement of their shapes, marks and colours."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from functools import cache
from itertools import pairwise
from typing import NamedTuple

Place = tuple[int, int]  # (row, column), from 0 at the top left
# With the rows joined by one separator, the numbers of characters between a piece's cells.
Shape = tuple[int, ...]

HEIGHT, WIDTH = 5, 10
PIECE_SIZE = 5
EMPTY = "."
PLACES = tuple((row, column) for row in range(HEIGHT) for column in range(WIDTH))
_STRIDE = WIDTH + 1


class Piece(NamedTuple):
    colour: str
    rgb: tuple[int, int, int]
    side: str  # One of its two sides, with "/" between the rows.

    @property
    def is_dark(self) -> bool:
        """Whether white reads better on it than black."""
        red, green, blue = self.rgb
        return 0.299 * red + 0.587 * green + 0.114 * blue < 140


PIECES = {
    "I": Piece("dark blue", (38, 62, 150), "X/O/X/O/X"),
    "L": Piece("light green", (150, 204, 70), "X./O./X./OX"),
    "Y": Piece("red", (214, 45, 52), "X./O./XO/O."),
    "N": Piece("pink", (243, 143, 186), "X./OX/.O/.X"),
    "V": Piece("light blue", (140, 210, 240), "X../O../XOX"),
    "Z": Piece("dark green", (20, 122, 84), "XO./.X./.OX"),
    "T": Piece("yellow", (250, 212, 52), "XOX/.X./.O."),
    "P": Piece("blue", (30, 116, 208), ".X/XO/OX"),
    "W": Piece("orange", (246, 142, 44), "X../OX./.OX"),
    "U": Piece("purple", (134, 68, 166), "XO/.X/XO"),
}


def mark_at(place: Place) -> str:
    """What the board shows there."""
    return "XO"[(place[0] + place[1]) % 2]


def place_name(place: Place) -> str:
    """A place for a message, counted from 1."""
    return f"row {place[0] + 1}, column {place[1] + 1}"


def places_by_letter(rows: Sequence[str]) -> dict[str, list[Place]]:
    """Where each letter stands, in reading order."""
    places: dict[str, list[Place]] = {}
    for r, row in enumerate(rows):
        for c, letter in enumerate(row):
            if letter != EMPTY:
                places.setdefault(letter, []).append((r, c))
    return places


def piece_shaped(places: Sequence[Place]) -> str | None:
    """The piece that has this shape, whatever its marks. The places are in reading order."""
    pose = _poses().get(_shape(places))
    return pose.letter if pose else None


def well_laid(rows: Sequence[str]) -> list[str]:
    """The pieces that lie on the board whole, in their own shape and on matching marks."""
    text, poses, letters = EMPTY.join(rows), _poses(), []
    for letter in PIECES:
        gaps = tuple(map(len, text.split(letter)))
        pose = poses.get(gaps[1:-1])
        if pose and pose.letter == letter and mark_at(divmod(gaps[0], _STRIDE)) in pose.first_marks:
            letters.append(letter)
    return letters


def piece_fault(letter: str, places: Sequence[Place]) -> str | None:
    """Why the piece cannot lie on these places, which are in reading order; None if it can."""
    pose = _poses().get(_shape(places))
    if pose and pose.letter == letter and mark_at(places[0]) in pose.first_marks:
        return None
    piece = f"piece {letter} (from {place_name(places[0])})"
    if len(places) != PIECE_SIZE:
        cells = "1 cell" if len(places) == 1 else f"{len(places)} cells"
        return f"{piece} covers {cells}, not {PIECE_SIZE}"
    if pose is None:
        return f"{piece} has the wrong shape: it is none of the ten pieces"
    if pose.letter != letter:
        return f"{piece} has the wrong shape: that of piece {pose.letter}"
    return (
        f"the marks of {piece} do not match the board: "
        f"it shows {pose.first_marks} there, on a cell marked {mark_at(places[0])}"
    )


def ways_to_lay(letter: str) -> Iterator[tuple[Place, ...]]:
    """On the empty board. A symmetric piece gives a way more than once."""
    for shape in map(sorted, turns_and_flips(PIECES[letter].side)):
        for top, left in PLACES:
            places = tuple((top + r - shape[0][0], left + c - shape[0][1]) for r, c in shape)
            is_inside = all(0 <= r < HEIGHT and 0 <= c < WIDTH for r, c in places)
            if is_inside and not piece_fault(letter, places):
                yield places


class _Pose(NamedTuple):
    letter: str
    # What the first cell can show. Marks alternate on pieces and board alike, so one cell decides.
    first_marks: str


@cache
def _poses() -> dict[Shape, _Pose]:
    poses: dict[Shape, _Pose] = {}
    for letter, piece in PIECES.items():
        for marks in turns_and_flips(piece.side):
            places = sorted(marks)
            shape = _shape(places)
            known = poses[shape].first_marks if shape in poses else ""
            poses[shape] = _Pose(letter, "".join(sorted({*known, marks[places[0]]})))
    return poses


def turns_and_flips(side: str) -> Iterator[dict[Place, str]]:
    marks = {p: mark for mark, places in places_by_letter(side.split("/")).items() for p in places}
    for _ in range(4):
        marks = {(c, -r): mark for (r, c), mark in marks.items()}
        yield marks
        yield {(r, -c): "O" if mark == "X" else "X" for (r, c), mark in marks.items()}


def _shape(places: Sequence[Place]) -> Shape:
    return tuple([(r - r0) * _STRIDE + c - c0 - 1 for (r0, c0), (r, c) in pairwise(places)])
