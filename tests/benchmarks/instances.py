"""Fresh instances of the same kinds as tests/cases, so that no tuning fits those alone."""

from math import prod

from pylogic import HeaderGrid, IcoSoKu
from tests.brute_force import DIGITS, dots_around


def random_toy(rng):
    return IcoSoKu(rng.sample(range(1, 13), 12))


def hard_toy(rng):
    """Pegs from 0 to 14 that add up to the toy's 78 dots. A quarter have no solution."""
    while sum(pegs := rng.choices(range(15), k=12)) != 78:
        pass
    return IcoSoKu(pegs)


def even_tiles_odd_pegs(rng):
    """Twice a toy, with one dot moved between two pegs."""
    toy = random_toy(rng)
    pegs = [
        2 * peg + moved for peg, moved in zip(toy.pegs.values(), [1, -1, *[0] * 10], strict=True)
    ]
    return IcoSoKu(pegs, tiles=[[2 * dots for dots in tile] for tile in toy.tiles])


def random_solid(rng, faces):
    """Random tiles of 0 to 3 dots a corner, and the pegs that one laying of them gives."""
    tiles = [tuple(rng.choices(range(4), k=3)) for _ in faces]
    pegs = dots_around(faces, tiles)
    rng.shuffle(tiles)
    return IcoSoKu(pegs, faces=faces, tiles=tiles)


def random_grid(rng, size):
    """No digit given; each header is the sum or the product, at random, of a random filling."""
    body = None
    while body is None:
        body = _try_filling(rng, size)
    columns = [rng.choice([sum, prod])(column) for column in zip(*body, strict=True)]
    return HeaderGrid(
        [[0, *columns], *([rng.choice([sum, prod])(r), *[None] * size] for r in body)]
    )


def _try_filling(rng, size):
    diagonal = rng.choice(DIGITS)
    body = []
    for i in range(size):
        rows = (_try_row(rng, body, i, diagonal, size) for _ in range(1000))
        body.append(next(filter(None, rows), None))
        if body[-1] is None:
            return None
    return body


def _try_row(rng, above, i, diagonal, size):
    row = []
    for j in range(size):
        free = sorted({*DIGITS} - {diagonal, *row, *(line[j] for line in above)})
        if not free and j != i:
            return None
        row.append(diagonal if j == i else rng.choice(free))
    return row
