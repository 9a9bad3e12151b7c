"""The default tests of `mark`. Each is quick for a plain model, and exposes some mistake."""

from __future__ import annotations

from pylogic.puzzles.grid.instance import HeaderGrid, Place


def tests() -> list[HeaderGrid]:
    return [
        _grid([3, 3], [3, 4]),  # the diagonal, the headers, and no 0
        _grid([7, 15], [15, 7]),  # 9 is a digit, and 10 is none
        _grid([11, 6], [6, 11], {(1, 2): 1}),  # a given digit
        _grid([4, 4], [4, 4]),  # no digit twice in a line
        _grid([3, 5], [4, 17]),  # no solution
        _grid([6, 6, 6], [6, 6, 6]),  # a sum that is also the product
        _grid([15, 54, 17], [54, 15, 135], {(3, 1): 5}),
        _grid([16, 22, 20], [19, 21, 18]),  # distinct in rows alone, or in columns alone
        _grid([18, 20, 112, 18], [15, 96, 120, 25], {(1, 1): 8, (3, 4): 5}),  # the whole diagonal
        _grid([20, 19, 22, 504], [1512, 576, 20, 14], {(1, 1): 4, (4, 3): 3}),
    ]


def _grid(columns: list[int], rows: list[int], given: dict[Place, int] | None = None) -> HeaderGrid:
    digits, index = given or {}, range(1, len(rows) + 1)
    lines = ([rows[i - 1], *(digits.get((i, j)) for j in index)] for i in index)
    return HeaderGrid([[0, *columns], *lines])
