"""An instance as input for asp/icosoku.lp, and a model as a solution."""

from __future__ import annotations

from collections.abc import Iterable

from pylogic.puzzles.icosoku.instance import IcoSoKu, IcoSoKuSolution
from pylogic.tasks import AspTask
from pylogic.terms import Term


def asp_task(puzzle: IcoSoKu) -> AspTask:
    number = {vertex: index for index, vertex in enumerate(puzzle.pegs)}
    facts = [Term("peg", (number[v], n)) for v, n in puzzle.pegs.items() if n is not None]
    facts += [Term("face", tuple(number[v] for v in face)) for face in puzzle.faces]
    facts += [Term("tile", (index, *tile)) for index, tile in enumerate(puzzle.tiles)]
    for name, given in (("pinned", puzzle.pinned), ("placed", puzzle.placed)):
        facts += [Term(name, (*(number[v] for v in face), *dots)) for face, dots in given.items()]
    return AspTask("icosoku", tuple(facts))


def from_asp(puzzle: IcoSoKu, atoms: Iterable[Term]) -> IcoSoKuSolution:
    number = {vertex: index for index, vertex in enumerate(puzzle.pegs)}
    dots = {atom.args[:3]: atom.args[3:] for atom in atoms}
    return IcoSoKuSolution(puzzle, {f: dots[tuple(number[v] for v in f)] for f in puzzle.faces})
