"""Each sentence is read back and checked against the rules, on random positions."""

import re
from collections import Counter
from functools import cache
from itertools import combinations
from math import prod
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import pylogic
from pylogic import IcoSoKu, Xoxo
from pylogic.puzzles.grid import hints as drafts
from pylogic.puzzles.grid.hints import Number
from pylogic.puzzles.icosoku.hints import Pinned, Placed
from pylogic.puzzles.kind import kind_of
from pylogic.puzzles.xoxo.hints import placements
from tests.brute_force import turns_of, xoxo_placements
from tests.clues.samples import clues_of, moves_in, moves_of, stating, without

SEEDS = st.integers(0, 10**6)
FEW = settings(max_examples=20)  # Each position has many steps.


@cache
def xoxo_solutions():
    return sorted(pylogic.solutions(Xoxo()), key=lambda solution: solution.rows)


def position(kind, random):
    """Part of a solution, often with several ways to finish."""
    if kind == "grid":
        frame = next(drafts.design(size=random.randint(2, 5)).drafts(random, None))
        moves = moves_in(frame)
        kept = random.sample(moves, random.randint(0, len(moves) * 2 // 3))
    elif kind == "xoxo":
        frame = Xoxo()
        kept = random.sample(moves_of(random.choice(xoxo_solutions())), random.randint(2, 9))
    else:
        frame = IcoSoKu(random.sample(range(1, 13), 12))
        pin, *kept = random.sample(moves_of(pylogic.solve(frame)), random.randint(9, 19))
        kept.append(Pinned(pin.face, min(turns_of(pin.tile))))
    return stating(frame, [*(clue for clue in clues_of(frame) if not clue.is_move), *kept])


def steps_at(puzzle):
    deductions = kind_of(puzzle).hints
    notes = deductions.take_notes(puzzle)
    return [step for rule in deductions.rules for step in rule(notes)]


@pytest.mark.parametrize("kind", ["grid", "xoxo", "icosoku"])
@FEW
@given(seed=SEEDS)
def test_a_forced_step_is_in_every_solution(kind, seed):
    puzzle = position(kind, Random(seed))
    forced = {step.move for step in steps_at(puzzle)}
    for solution in pylogic.solutions(puzzle, limit=200):
        assert forced <= set(moves_of(solution))


@pytest.mark.parametrize("kind", ["grid", "xoxo", "icosoku"])
@FEW
@given(seed=SEEDS)
def test_the_clues_of_a_plain_fault_have_no_solution(kind, seed):
    random = Random(seed)
    puzzle = position(kind, random)
    faults = kind_of(puzzle).hints.faults
    assert list(faults(puzzle)) == []
    spoilt = with_a_stray_move(kind, puzzle, random)
    if fault := next(faults(spoilt), None):
        assert set(fault.clues) <= set(clues_of(spoilt))
        assert pylogic.solve(stating(spoilt, fault.clues)) is None
        assert not re.search(r"-\d", fault.reason)


def with_a_stray_move(kind, puzzle, random):
    if kind == "grid":
        place = (random.randint(1, puzzle.size), random.randint(1, puzzle.size))
        return stating(puzzle, [*clues_of(puzzle), Number(place, random.randint(1, 9))])
    move = random.choice(moves_in(puzzle))
    rest = clues_of(without(puzzle, move))
    if kind == "icosoku":
        return stating(puzzle, [*rest, Placed(move.face, move.tile[1:] + move.tile[:1])])
    taken = {place for clue in rest for place in clue.places}
    free = [way for way in placements(move.letter).values() if taken.isdisjoint(way.places)]
    return stating(puzzle, [*rest, random.choice(free)])


def numbers(text):
    return set(map(int, re.findall(r"\d+", text)))


class GridLine:
    def __init__(self, puzzle, name):
        word, number = name.split()
        lines = puzzle.rows if word == "row" else list(zip(*puzzle.rows, strict=True))
        self.header, *self.cells = lines[int(number)]
        self.has = set(self.cells) - {None}
        self.rests = [
            set(digits) - self.has
            for digits in combinations(range(1, 10), len(self.cells))
            if self.header in (sum(digits), prod(digits)) and self.has <= set(digits)
        ]
        self.takes = set().union(*self.rests)


def grid_claims(puzzle, reason, move):
    """The truth of each statement in the reason."""
    line, digits = r"((?:row|column) \d)", r"(\d(?:(?:, | and | or )\d)*)"
    (i, j), digit = move

    def each(pattern):
        for name, *rest in (match.groups() for match in re.finditer(pattern, reason)):
            yield GridLine(puzzle, name), *rest

    yield reason.endswith(f"so {digit} goes in row {i}, column {j}")
    yield from (it.header == int(n) for it, n in each(rf"{line} \((\d+)\)"))
    yield from (it.has == numbers(ds) for it, ds in each(rf"{line} already has {digits}"))
    yield from (
        it.rests == [numbers(ds)] for it, ds in each(rf"{line} \S+ (?:still )?needs {digits}")
    )
    yield from (it.takes == numbers(ds) for it, ds in each(rf"{line} \S+ can only take {digits}"))
    for it, d, way, header in each(rf"{line} already .*only (\d) completes the (\w+) (\d+)"):
        total = {"sum": sum, "product": prod}[way]([*it.has, int(d)])
        yield it.rests == [{int(d)}] and total == int(header) == it.header
    if match := re.match(rf"the (\w+) (\d+) needs {digits},", reason):
        sets = combinations(range(1, 10), puzzle.size)
        total = {"sum": sum, "product": prod}[match[1]]
        yield [set(ds) for ds in sets if total(ds) == int(match[2])] == [numbers(match[3])]
    if match := re.search(r"row (\d), column (\d) is (\d)", reason):
        yield match[1] == match[2] and puzzle.rows[int(match[1])][int(match[2])] == int(match[3])
    if "suits both" in reason:
        yield GridLine(puzzle, f"row {i}").takes & GridLine(puzzle, f"column {j}").takes == {digit}
    if "suits all" in reason:
        names = [f"{word} {k + 1}" for word in ("row", "column") for k in range(puzzle.size)]
        yield set.intersection(*(GridLine(puzzle, name).takes for name in names)) == {digit}
    for it, obstacles in each(rf"{line} \S+ needs an? {digit}, but (.*), so"):
        others = re.findall(rf"{line}( \()?", obstacles)
        yield all(digit in rest for rest in it.rests) and len(others) == it.cells.count(None) - 1
        for name, by_header in others:
            other = GridLine(puzzle, name)
            yield digit not in other.takes if by_header else digit in other.has


@FEW
@given(seed=SEEDS)
def test_a_grid_reason_is_true(seed):
    puzzle = position("grid", Random(seed))
    for step in steps_at(puzzle):
        claims = list(grid_claims(puzzle, step.reason(), step.move))
        assert len(claims) > 1, step.reason()
        assert all(claims), step.reason()


def gaps(cells):
    cells = set(cells)
    while cells:
        gap = [cells.pop()]
        for r, c in gap:
            near = cells & {(r + 1, c), (r - 1, c), (r, c + 1), (r, c - 1)}
            cells -= near
            gap += near
        yield set(gap)


@FEW
@given(seed=SEEDS)
def test_an_xoxo_reason_is_true(seed):
    board = position("xoxo", Random(seed))
    empty = {(r, c) for r in range(5) for c in range(10) if board.rows[r][c] == "."}
    ways = [
        (letter, set(places))
        for letter, *places in xoxo_placements()
        if letter not in "".join(board.rows) and empty.issuperset(places)
    ]
    tidy = [way for way in ways if all(len(gap) % 5 == 0 for gap in gaps(empty - way[1]))]
    for step in steps_at(board):
        reason, made = step.reason(), (step.move.letter, set(step.move.places))
        letter = re.search(r"the ([A-Z])\b", reason)[1]
        place = tuple(int(n) - 1 for n in re.search(r"row (\d+), column (\d+)", reason).groups())
        meant = tidy if "without walling off" in reason else ways
        assert letter == made[0]
        assert place in made[1]
        if "has the shape of" in reason:
            assert made[1] in list(gaps(empty))
        elif "can cover" in reason:
            assert [way for way in meant if place in way[1]] == [made]
        else:
            assert [way for way in meant if way[0] == letter] == [made]


def dots_allowed(amount):
    named = numbers(amount) or {0}
    first, last = min(named), max(named)
    if "at most" in amount:
        return range(last + 1)
    return range(first, 4 if "or more" in amount else last + 1)


@FEW
@given(seed=SEEDS)
def test_an_icosoku_reason_is_true(seed):
    toy = position("icosoku", Random(seed))
    solutions = list(pylogic.solutions(toy, limit=50))
    left = Counter(min(turns_of(tile)) for tile in toy.tiles)
    left -= Counter(min(turns_of(tile)) for tile in [*toy.placed.values(), *toy.pinned.values()])
    for step in steps_at(toy):
        reason, face, tile = step.reason(), step.move.face, step.move.tile
        assert "".join(face) in reason
        assert "".join(map(str, min(turns_of(tile)))) in reason
        if "same in every turn" in reason:
            assert len(turns_of(tile)) == 1
            continue
        assert re.findall(r"(\d) at (\w)", reason) == list(zip(map(str, tile), face, strict=True))
        if "must give" not in reason:
            continue
        amount = r"(no|at most \d|\d or more|between \d and \d|\d)"
        demands = re.findall(rf"{amount} dots? to peg (\w) \((\d+)\)", reason)
        assert all(toy.pegs[vertex] == int(number) for _, vertex, number in demands)

        def is_met(dots, face=face, demands=demands):
            return all(dots[face.index(v)] in dots_allowed(amount) for amount, v, _ in demands)

        assert all(is_met(solution.tiles[face]) for solution in solutions)
        stock = [toy.pinned[face]] if "pinned" in reason else left
        assert [turn for each in stock for turn in turns_of(each) if is_met(turn)] == [tile]
