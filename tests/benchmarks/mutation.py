"""Whether the default tests of `mark` catch small slips: `python -m tests.benchmarks.mutation`.

Each mutant is a plain model with one token changed, or one line or literal left out. Some mutants
are still right, so one counts as missed only if a random puzzle exposes it.
"""

import re
import tempfile
from concurrent.futures import ThreadPoolExecutor
from math import prod
from pathlib import Path
from random import Random

import pylogic
from pylogic import HeaderGrid, IcoSoKu, Xoxo
from pylogic.core.shipped import asp_program, prolog_program
from pylogic.puzzles.icosoku import solids
from pylogic.puzzles.registry import kind_named
from pylogic.tools.confined import confined
from tests.tools.mutants import MODELS

SWAPS = [
    (r"(?<![\w/])\d+", lambda found: [str(int(found[0]) + step) for step in (-1, 1)]),
    (r" (?:<|<=|=|!=) ", lambda _: [" < ", " <= ", " > ", " >= ", " = ", " != "]),
    (r"#>?=", lambda _: ["#=<", "#>=", "#>", "#="]),
    (r"[-+*](?= ?[A-Z1])", lambda _: ["+", "-", "*"]),
    (r"\b([A-Z]\w*),([A-Z]\w*)\b", lambda found: [f"{found[2]},{found[1]}"]),
    (r"\b[xo]\b", lambda _: ["x", "o"]),
    (r"not |; [\w,]+(?=[;)])|, (?:not )?\w+\([^()]*\)", lambda _: [""]),
    (r"(?m)^(?::-.*\.|    \w.*,)(?: +%.*)?$", lambda _: [""]),
]


def mutants(model):
    text = re.sub(r"(?s)/\*.*?\*/|(?m:^%[^\n]*)", "", model.read_text())
    for pattern, changes in SWAPS:
        for found in re.finditer(pattern, text):
            for new in changes(found):
                if new != found[0]:
                    yield text[: found.start()] + new + text[found.end() :]


def random_grid(rng):
    size = rng.choice([1, 2, 2, 3, 3, 4, 5])
    corner = rng.randint(1, 9)
    while True:
        rows = [rng.sample(range(1, 10), size) for _ in range(size)]
        for place, row in enumerate(rows):
            row[place] = corner
        if all(len(set(line)) == size for line in [*rows, *zip(*rows, strict=True)]):
            break
    if rng.random() < 0.4:
        rows[rng.randrange(size)][rng.randrange(size)] = rng.randint(1, 9)

    def header(line):
        return rng.choice([sum(line), prod(line)]) + (rng.random() < 0.03)

    share = rng.choice([0, 0.5, 1] if size < 4 else [0.6, 1])
    body = [[header(row), *(d if rng.random() < share else None for d in row)] for row in rows]
    return HeaderGrid([[0, *map(header, zip(*rows, strict=True))], *body])


def random_solid(rng):
    faces = solids.named(rng.choice(["tetrahedron", "tetrahedron", "octahedron"]))
    most = rng.choice([1, 3, 12] if len(faces) == 4 else [6, 12])
    laid = {face: tuple(rng.randint(0, most) for _ in face) for face in faces}
    pegs = dict.fromkeys(sorted({vertex for face in faces for vertex in face}), 0)
    for face, dots in laid.items():
        for vertex, number in zip(face, dots, strict=True):
            pegs[vertex] += number

    def turned(tile):
        return rng.choice([tile, tile[1:] + tile[:1], tile[2:] + tile[:2]])

    given = rng.sample(faces, rng.randint(0 if len(faces) == 4 else 4, len(faces)))
    split = rng.randint(0, len(given))
    slip = turned if rng.random() < 0.2 else tuple
    return IcoSoKu(
        pegs,
        faces,
        [turned(tile) for tile in rng.sample(list(laid.values()), len(faces))],
        pinned={face: turned(laid[face]) for face in given[:split]},
        placed={face: slip(laid[face]) for face in given[split:]},
    )


def random_board(rng, solutions=[]):  # noqa: B006
    solutions[:] = solutions or pylogic.solutions(Xoxo())
    kept = rng.sample("ILYNVZTPWU", rng.randint(5, 10))
    return Xoxo(re.sub(f"[^{''.join(kept)}]", ".", row) for row in rng.choice(solutions).rows)


RANDOM = {"grid": random_grid, "icosoku": random_solid, "xoxo": random_board}


def first_failure(file, tests):
    """The first of these pairs of a puzzle and its solutions on which the program is wrong."""
    with confined(pylogic.Engine(file)) as engine:
        for puzzle, solutions in tests:
            try:
                if set(pylogic.solutions(puzzle, engine=engine, timeout=3)) != solutions:
                    return puzzle
            except pylogic.PylogicError:
                return puzzle
    return None


def missed(kind, model, puzzles=100):
    """The number of mutants, and for each one missed, the puzzle that exposes it."""
    rng = Random(kind)
    default = [each for each in kind_named(kind).load_tests() if each != Xoxo()]
    others = [RANDOM[kind](rng) for _ in range(puzzles)]
    tests = [(puzzle, set(pylogic.solutions(puzzle))) for puzzle in [*default, *others]]
    with tempfile.TemporaryDirectory() as folder, ThreadPoolExecutor(2) as threads:
        files = []
        for number, text in enumerate(mutants(model)):
            files.append(Path(folder, f"{number}{model.suffix}"))
            files[-1].write_text(text)
        failures = list(threads.map(lambda file: first_failure(file, tests), files))
    return len(files), [puzzle for puzzle in failures if puzzle and puzzle not in default]


if __name__ == "__main__":
    for kind, name in MODELS.items():
        for model in asp_program(name), prolog_program(name):
            total, exposing = missed(kind, model)
            print(f"{name}{model.suffix}: {len(exposing)} of {total} mutants missed", flush=True)
            for puzzle in dict.fromkeys(exposing):
                print(pylogic.convert(puzzle, "json"), end="", flush=True)
