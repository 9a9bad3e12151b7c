"""The single steps that fill a cell of a grid, and their reasons."""

from __future__ import annotations

from collections.abc import Iterator
from functools import partial

from pylogic.puzzles.clue_interface import Step
from pylogic.puzzles.grid.hints.givens import Number
from pylogic.puzzles.grid.hints.notes import Digits, LineNotes, Notes, digit_sets
from pylogic.puzzles.grid.instance import Place, place_name
from pylogic.puzzles.wording import listed


def choices(notes: Notes, /) -> dict[Place, int]:
    return {place: len(digits) for place, digits in notes.options.items()}


def diagonal_options(notes: Notes) -> Digits:
    """The digits that suit every empty cell of the diagonal, which must have one."""
    return frozenset.intersection(*(ds for (i, j), ds in notes.options.items() if i == j))


def what_it_takes(line: LineNotes) -> str:
    digits, still = sorted(line.can_take), "still " if line.given else ""
    if line.can_take == line.must_take:
        return f"{line.name} ({line.header}) {still}needs {listed(digits)}"
    return f"{line.name} ({line.header}) can only take {listed(digits, 'or')}"


def _within_one_line(notes: Notes) -> Iterator[Step]:
    """Grade 1: copy the diagonal's digit, or complete a line."""
    if diagonal := notes.diagonal:
        known = Number(*min(diagonal.items()))
        for i in notes.rows:
            if (i, i) not in diagonal:
                move = Number((i, i), known.value)
                yield Step(move, partial(_diagonal_repeats, known, move))
    for line in notes.lines:
        if len(line.empty) == len(line.can_take) == 1:
            move = Number(line.empty[0], *line.can_take)
            yield Step(move, partial(_completes_line, line, move))


def _where_two_lines_cross(notes: Notes) -> Iterator[Step]:
    """Grade 2: a cell's row and column have one digit in common."""
    for place, digits in notes.options.items():
        if len(digits) == 1:
            move = Number(place, *digits)
            yield Step(move, partial(_suits_both, notes, move))


def _across_many_lines(notes: Notes) -> Iterator[Step]:
    """Grade 3: one digit suits the whole diagonal, or a line has one cell for a digit it needs."""
    if not notes.diagonal and len(digits := diagonal_options(notes)) == 1:
        move = Number((1, 1), *digits)
        yield Step(move, partial(_suits_diagonal, move))
    for line in notes.lines:
        somewhere: Digits = frozenset()
        lone = line.must_take
        for place in line.empty:
            lone -= somewhere & notes.options[place]
            somewhere |= notes.options[place]
        for digit in sorted(lone & somewhere):
            move = Number(next(p for p in line.empty if digit in notes.options[p]), digit)
            yield Step(move, partial(_has_one_place, notes, line, move))


RULES = (_within_one_line, _where_two_lines_cross, _across_many_lines)


def _so(move: Number) -> str:
    return f"so {move.value} goes in {place_name(move.place)}"


def _diagonal_repeats(known: Number, move: Number) -> str:
    return (
        f"the diagonal is one digit throughout, and {place_name(known.place)} is {known.value}, "
        + _so(move)
    )


def _completes_line(line: LineNotes, move: Number) -> str:
    present = sorted(line.given.values())
    if not present:
        return f"{line.name} has one cell and the header {line.header}, {_so(move)}"
    digits = sorted([*present, move.value])
    header = f"the {'sum' if sum(digits) == line.header else 'product'} {line.header}"
    has = f"{line.name} already has {listed(present)}"
    if len(digit_sets(len(digits), line.header)) == 1:
        return f"{header} needs {listed(digits)}, and {has}, {_so(move)}"
    return f"{has}, and only {move.value} completes {header}, {_so(move)}"


def _suits_both(notes: Notes, move: Number) -> str:
    row, column = notes.rows[move.place[0]], notes.columns[move.place[1]]
    return (
        f"{what_it_takes(row)}, and {what_it_takes(column)}; "
        f"only {move.value} suits both, {_so(move)}"
    )


def _suits_diagonal(move: Number) -> str:
    return (
        "the diagonal's digit stands in every row and column, "
        f"and only {move.value} suits all of their headers and digits, {_so(move)}"
    )


def _has_one_place(notes: Notes, line: LineNotes, move: Number) -> str:
    others = [notes.crossing(line, place) for place in line.empty if place != move.place]
    holding = [other.name for other in others if move.value in other.given.values()]
    refusing = [f"{other.name} ({other.header})" for other in others if other.name not in holding]
    obstacles = []
    if holding:
        obstacles.append(f"{listed(holding)} already {'have' if holding[1:] else 'has'} one")
    if refusing:
        obstacles.append(f"{listed(refusing)} cannot take one")
    return (
        f"{line.name} ({line.header}) needs {'an' if move.value == 8 else 'a'} {move.value}, "
        f"but {', and '.join(obstacles)}, {_so(move)}"
    )
