"""Every solution of a small puzzle by plain enumeration, sharing nothing with the package."""

from collections import Counter
from functools import cache
from itertools import permutations, product
from math import prod

DIGITS = range(1, 10)
PIECES = {
    "I": ["X", "O", "X", "O", "X"],
    "L": ["X", "O", "X", "OX"],
    "Y": ["X", "O", "XO", "O"],
    "N": ["X", "OX", " O", " X"],
    "V": ["X", "O", "XOX"],
    "Z": ["XO", " X", " OX"],
    "T": ["XOX", " X", " O"],
    "P": [" X", "XO", "OX"],
    "W": ["X", "OX", " OX"],
    "U": ["XO", " X", "XO"],
}


def grid_solutions(rows):
    def meets(header, line):
        return len(set(line)) == len(line) and header in (sum(line), prod(line))

    def fillings(header, *cells):
        return [
            (header, *line)
            for line in permutations(DIGITS, len(cells))
            if meets(header, line)
            and all(cell in (None, digit) for cell, digit in zip(cells, line, strict=True))
        ]

    return {
        (tuple(rows[0]), *body)
        for body in product(*(fillings(*row) for row in rows[1:]))
        if len({row[i] for i, row in enumerate(body, 1)}) == 1
        and all(meets(rows[0][c], [row[c] for row in body]) for c in range(1, len(rows)))
    }


def turns_of(tile):
    return {tile[k:] + tile[:k] for k in range(3)}


def dots_around(faces, tiles):
    dots = Counter()
    for face, tile in zip(faces, tiles, strict=True):
        dots.update(dict(zip(face, tile, strict=True)))
    return dict(dots)


def icosoku_solutions(pegs, faces, tiles):
    """Each solution as its tiles in face order."""
    return {
        turned
        for order in set(permutations(tiles))
        for turned in product(*map(turns_of, order))
        if dots_around(faces, turned) == pegs
    }


def _orientations(picture):
    cells = [
        (r, c, mark == "X")
        for r, row in enumerate(picture)
        for c, mark in enumerate(row)
        if mark != " "
    ]
    for _ in range(2):
        for _ in range(4):
            cells = [(c, -r, cross) for r, c, cross in cells]
            top, left = min(r for r, _, _ in cells), min(c for _, c, _ in cells)
            yield tuple(sorted((r - top, c - left, cross) for r, c, cross in cells))
        cells = [(r, -c, not cross) for r, c, cross in cells]


@cache
def xoxo_placements():
    return [
        [piece, *((r + down, c + right) for r, c, _ in shape)]
        for piece, picture in PIECES.items()
        for shape in sorted(set(_orientations(picture)))
        for down in range(5)
        for right in range(10)
        if all(
            r + down < 5 and c + right < 10 and cross == ((r + down + c + right) % 2 == 0)
            for r, c, cross in shape
        )
    ]


def xoxo_solutions(rows):
    def cover(letters):
        empty = [place for place, letter in letters.items() if letter == "."]
        if not empty:
            yield tuple("".join(letters[r, c] for c in range(10)) for r in range(5))
            return
        used = set(letters.values())
        for piece, *places in xoxo_placements():
            if piece not in used and empty[0] in places and all(letters[p] == "." for p in places):
                yield from cover(letters | dict.fromkeys(places, piece))

    return set(cover({(r, c): rows[r][c] for c in range(10) for r in range(5)}))
