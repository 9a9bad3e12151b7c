"""The default tests of `mark`. Each is quick for a plain model, and exposes some mistake."""

from __future__ import annotations

from pylogic.puzzles.grid.instance import HeaderGrid, Place

_NINE = "123456789 912345678 891234567 789123456 678.12345 567891234 456789123 345678912 23456789."


def tests() -> list[HeaderGrid]:
    return [
        _grid([7], [7]),
        _grid([7], [8]),
        _grid([3, 3], [3, 4]),  # the diagonal, the headers, and no 0
        _grid([7, 15], [15, 7]),  # 9 is a digit, and 10 is none
        _grid([11, 6], [6, 11], {(1, 2): 1}),  # a given digit
        _grid([4, 4], [4, 4]),  # no digit twice in a line
        _grid([3, 5], [4, 17]),  # no solution
        _grid([6, 6, 6], [6, 6, 6]),  # a sum that is also the product
        _grid([15, 54, 17], [54, 15, 135], {(3, 1): 5}),
        _grid([210, 16, 15], [60, 35, 18]),
        _grid([16, 22, 20], [19, 21, 18]),  # distinct in rows alone, or in columns alone
        _grid([18, 20, 112, 18], [15, 96, 120, 25], {(1, 1): 8, (3, 4): 5}),  # the whole diagonal
        _grid([20, 19, 22, 504], [1512, 576, 20, 14], {(1, 1): 4, (4, 3): 3}),
        # Filled grids: a right one, and one that breaks each rule alone, as late as it can.
        _filled("123 415 671", [11, 14, 15], [6, 10, 42]),
        _filled("123 415 678", [11, 14, 120], [6, 10, 336]),
        _filled("123 415 661", [11, 12, 15], [6, 10, 36]),
        _filled("123 413 671", [11, 14, 9], [6, 8, 42]),
        _filled("123 415 671", [11, 14, 16], [6, 10, 42]),
        _filled("123 415 671", [11, 14, 15], [6, 10, 43]),
        _filled("2.. .2. ..3", [6, 6, 6], [6, 6, 6]),  # givens that break the diagonal
        _filled("98765 19.34 219.3 3219. .3219", [19, 432, 25, 26, 3780], [35, 648, 22, 378, 19]),
        _filled(_NINE, [45, 362880] * 4 + [45], [362880, 45] * 4 + [362880]),
    ]


def _filled(digits: str, columns: list[int], rows: list[int]) -> HeaderGrid:
    cells = ((i, j, d) for i, row in enumerate(digits.split(), 1) for j, d in enumerate(row, 1))
    return _grid(columns, rows, {(i, j): int(digit) for i, j, digit in cells if digit != "."})


def _grid(columns: list[int], rows: list[int], given: dict[Place, int] | None = None) -> HeaderGrid:
    digits, index = given or {}, range(1, len(rows) + 1)
    lines = ([rows[i - 1], *(digits.get((i, j)) for j in index)] for i in index)
    return HeaderGrid([[0, *columns], *lines])
