"""The default tests of `mark`. Each is quick for a plain model, and exposes some mistake."""

from __future__ import annotations

from pylogic.puzzles.icosoku import solids, toy
from pylogic.puzzles.icosoku.instance import IcoSoKu
from pylogic.puzzles.icosoku.toy import Tile


def tests() -> list[IcoSoKu]:
    four, eight = solids.named("tetrahedron"), solids.named("octahedron")
    handed = _tiles("013 222 121 201")
    mixed = _tiles("320 312 222 102 112 133 313 303")
    full = _tiles("130 222 112 120")
    begun = _tiles("231 010 002 132 033 220 120 210 312 111 000 003")
    return [
        IcoSoKu([3, 7, 3, 4], four, handed),  # A tile turns, but does not flip.
        IcoSoKu([1, 3, 4, 9], four, _tiles("003 103 030 331")),  # equal tiles
        IcoSoKu([3, 7, 3, 4], four, handed, pinned={four[0]: (0, 1, 3)}),
        IcoSoKu([3, 7, 3, 4], four, handed, placed={four[0]: (1, 2, 0)}),
        IcoSoKu([1, 7, 3, 6], four, handed),  # no solution
        # The pinned tile fits in each of its turns, and so would its mirror image.
        IcoSoKu([5, 4, 5, 7], four, _tiles("200 231 132 232"), pinned={four[0]: (2, 3, 1)}),
        IcoSoKu(  # several pins, two of them of equal tiles
            [1, 3, 1, 1],
            four,
            _tiles("010 101 011 001"),
            pinned={four[0]: (0, 0, 1), four[2]: (0, 0, 1), four[3]: (0, 1, 1)},
        ),
        IcoSoKu([0, 15, 21, 18], four, [(0, 4, 5), (0, 6, 7), (0, 8, 2), (9, 3, 10)]),  # any dots
        IcoSoKu([4, 6, 5, 2], four, handed, placed=dict(zip(four, full, strict=True))),
        IcoSoKu([4, 6, 2, 5], four, handed, placed=dict(zip(four, full, strict=True))),
        IcoSoKu(
            [9, 8, 9, 8, 2, 8], eight, mixed, placed={eight[0]: (3, 1, 3), eight[1]: (1, 1, 2)}
        ),
        IcoSoKu(
            [3, 11, 6, 1, 9, 12, 4, 7, 2, 10, 5, 8],
            placed=dict(zip(toy.FACES, begun, strict=False)),
        ),
    ]


def _tiles(text: str) -> list[Tile]:
    return [(int(tile[0]), int(tile[1]), int(tile[2])) for tile in text.split()]
