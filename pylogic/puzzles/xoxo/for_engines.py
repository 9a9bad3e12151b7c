"""A board as input for xoxo.pl and xoxo.lp, and their answers as solutions."""

from __future__ import annotations

from collections.abc import Iterable

from pylogic.logic.tasks import AspTask
from pylogic.logic.terms import Term
from pylogic.puzzles.xoxo.instance import Xoxo, XoxoSolution
from pylogic.puzzles.xoxo.pieces import EMPTY, HEIGHT, PLACES, WIDTH

GOAL = "xoxo_solution(Rows), maplist(atomic_list_concat, Rows, Answer)"


def bindings(puzzle: Xoxo, /) -> dict[str, object]:
    return {"Rows": [[None if c == EMPTY else c for c in row.lower()] for row in puzzle.rows]}


def from_prolog(puzzle: Xoxo, answer: list[str], /) -> XoxoSolution:
    return XoxoSolution(puzzle, [row.upper() for row in answer])


def asp_task(puzzle: Xoxo, /) -> AspTask:
    return AspTask("xoxo", given_facts(puzzle), options=("--heuristic=Domain",))


def from_asp(puzzle: Xoxo, atoms: Iterable[Term], /) -> XoxoSolution:
    rows = [[EMPTY] * WIDTH for _ in range(HEIGHT)]
    for atom in atoms:
        r, c, piece = atom.args
        rows[r][c] = piece
    return XoxoSolution(puzzle, ["".join(row).upper() for row in rows])


def given_facts(puzzle: Xoxo) -> tuple[Term, ...]:
    rows = puzzle.rows
    return tuple(
        Term("given", (r, c, rows[r][c].lower())) for r, c in PLACES if rows[r][c] != EMPTY
    )
