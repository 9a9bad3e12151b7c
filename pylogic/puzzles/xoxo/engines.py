"""A board as input for xoxo.pl and xoxo.lp, and their answers as solutions."""

from __future__ import annotations

from collections.abc import Iterable

from pylogic.core.tasks import AspTask, Relation
from pylogic.core.terms import Term
from pylogic.puzzles.common import Arguments, read_atoms
from pylogic.puzzles.xoxo.instance import Xoxo, XoxoSolution
from pylogic.puzzles.xoxo.pieces import EMPTY, HEIGHT, PIECES, PLACES, WIDTH

GOAL = "xoxo_solution(Rows), maplist(atomic_list_concat, Rows, Answer)"
INPUT, OUTPUT = ("given/3",), "cell/3"

_CLINGO_OPTIONS = (
    "--heuristic=Domain",
    # These leave the conflicts as they are, and make each one cheaper.
    "--strengthen=no",
    "--sat-prepro=2",
    "--no-init-moms",
)


def bindings(puzzle: Xoxo, /) -> dict[str, object]:
    return {"Rows": [[None if c == EMPTY else c for c in row.lower()] for row in puzzle.rows]}


def relation(puzzle: Xoxo, /) -> Relation:
    solving, posting = ("xoxo_solution(Rows)",), ("xoxo_constraints(Rows, Vars)",)
    # A user's program may label something other than the pieces.
    pieces = f"ignore(Vars = [{', '.join(PIECES)}])"
    mark = "xoxo_mark(Rows, Vars, Program:xoxo_placement, Mark)"
    return Relation(bindings(puzzle), "Rows", solving, posting, pieces, mark)


def from_prolog(puzzle: Xoxo, answer: list[str], /) -> XoxoSolution:
    return XoxoSolution(puzzle, [row.upper() for row in answer])


def asp_task(puzzle: Xoxo, /) -> AspTask:
    return AspTask("xoxo", given_facts(puzzle), options=_CLINGO_OPTIONS)


def from_asp(puzzle: Xoxo, atoms: Iterable[Term], /) -> XoxoSolution:
    def filled(pieces: dict[Arguments, Arguments]) -> XoxoSolution:
        rows = [[pieces.get((r, c), EMPTY)[0] for c in range(WIDTH)] for r in range(HEIGHT)]
        return XoxoSolution(puzzle, rows)

    return read_atoms(atoms, OUTPUT, set(PLACES), 2, filled)


def given_facts(puzzle: Xoxo) -> tuple[Term, ...]:
    rows = puzzle.rows
    return tuple(
        Term("given", (r, c, rows[r][c].lower())) for r, c in PLACES if rows[r][c] != EMPTY
    )
