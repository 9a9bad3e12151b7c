import random
from concurrent.futures import ThreadPoolExecutor
from itertools import islice

import pytest

import pylogic
from pylogic import IcoSoKu, InvalidPuzzle, ProgramError, SolveTimeout, Term
from pylogic.asp.runner import POOL, run
from pylogic.puzzles.base import unchecked_copy
from pylogic.puzzles.icosoku.engines import asp_task
from pylogic.puzzles.icosoku.solids import bipyramid, geodesic
from tests.cases import ICOSOKU

TOYS = [asp_task(IcoSoKu(pegs)) for pegs in ICOSOKU["standard"][:12]]
TETRAHEDRON = ["abc", "acd", "adb", "bdc"]


def first(task, seed=0, limit=3, timeout=None):
    return list(islice(run(task, seed=seed, timeout=timeout), limit))


def every(task):
    return sorted(sorted(map(str, model)) for model in run(task, seed=0, timeout=None))


def planted(faces, heaviest):
    draw = random.Random(0)
    tiles = [[draw.randint(0, heaviest) for _ in face] for face in faces]
    pegs = {}
    for face, tile in zip(faces, tiles, strict=True):
        for vertex, dots in zip(face, tile, strict=True):
            pegs[vertex] = pegs.get(vertex, 0) + dots
    return IcoSoKu(pegs, faces, draw.sample(tiles, len(tiles)))


def test_answers_owe_nothing_to_earlier_searches_or_to_the_process():
    tasks = [*TOYS, asp_task(planted(bipyramid(3), 1000))]
    expected = [first(task) for task in tasks]
    assert [first(task) for task in reversed(tasks)] == expected[::-1]
    POOL.close()
    assert [first(task) for task in tasks[::-3]] == expected[::-3]


def test_the_seed_picks_the_answer():
    assert len({frozenset(first(TOYS[0], seed)[0]) for seed in (0, 1, 2, -5, 10**30 + 7)}) == 5


def test_threads_get_the_answers_of_one_thread():
    with ThreadPoolExecutor(3) as threads:
        assert list(threads.map(first, TOYS)) == [first(task) for task in TOYS]


def test_streams_of_one_grounding_interleave():
    streams = [run(task, seed=0, timeout=None) for task in TOYS[:2]]
    turns = [[next(stream) for stream in streams] for _ in range(3)]
    assert [list(models) for models in zip(*turns, strict=True)] == list(map(first, TOYS[:2]))


@pytest.mark.parametrize("case", ICOSOKU["pinned"][:4])
def test_a_reused_grounding_has_the_models_of_plain_facts(case):
    task = asp_task(IcoSoKu(case["pegs"], pinned=case["pinned"]))
    solid = [fact for fact in task.facts if fact.name in ("face", "tile")]
    plain = task._replace(facts=(*solid, *task.externals), externals=(), reuse=False)
    assert task.reuse
    assert every(task) == every(plain)
    assert len(every(task)) == case["count"]


def test_an_atom_that_the_grounding_lacks():
    assert first(TOYS[0]._replace(assumptions=(Term("dots", (0, 1, 2, 9, 9, 9)),))) == []
    assert first(TOYS[0]._replace(externals=(Term("peg", (0, 99)),))) == []
    with pytest.raises(ProgramError, match=r"typo\(0,1\) is not an external"):
        first(TOYS[0]._replace(externals=(Term("typo", (0, 1)),)))


def test_a_hidden_atom_cannot_be_assumed():
    with pytest.raises(ProgramError, match=r"pegged\(a\) is not shown"):
        first(TOYS[0]._replace(assumptions=(Term("pegged", ("a",)),)))


def test_a_search_that_clingo_gives_up_is_not_no_solution():
    last_try = tuple(fact for fact in TOYS[0].facts if fact.name != "first_try")
    with pytest.raises(ProgramError, match="stopped before the end"):
        first(TOYS[0]._replace(facts=last_try, options=("--solve-limit=0",)))


def test_a_timeout_stops_the_grounding_and_the_next_call_works():
    with pytest.raises(SolveTimeout):
        first(asp_task(planted(geodesic(16), 3)), timeout=0.5)
    assert first(TOYS[0])


def test_integers_never_wrap():
    with pytest.raises(ProgramError, match="32-bit"):
        first(TOYS[0]._replace(externals=(Term("peg", (0, 2**32 + 1)),)))
    assert pylogic.solve(planted(TETRAHEDRON, 200_000_000), engine="asp")
    heavy = IcoSoKu([2**30, 0, 0, 0], TETRAHEDRON, [(2**30, 0, 0)] + [(0, 0, 0)] * 3)
    with pytest.raises(InvalidPuzzle, match="use the Prolog engine"):
        asp_task(heavy)


def test_a_grounding_that_would_not_fit_is_refused():
    with pytest.raises(InvalidPuzzle, match="too many for clingo"):
        asp_task(planted(geodesic(8), 1000))


@pytest.mark.parametrize("scale", [1, 1000])
def test_a_missing_peg_takes_what_the_others_leave(scale):
    tiles = [(scale, 0, 0), (0, 0, 0), (0, 0, 0), (0, 0, 0)]
    puzzle = IcoSoKu([0, 0, 0, 0], TETRAHEDRON, tiles)
    counts = [
        len(every(asp_task(unchecked_copy(puzzle, pegs=puzzle.pegs | dict.fromkeys(missing)))))
        for missing in ("", "a", "ab", "abcd")
    ]
    assert counts == [0, 3, 6, 12]


@pytest.mark.parametrize("weight", [0, 2, 1000])
def test_tiles_of_a_single_weight_have_one_model(weight):
    puzzle = IcoSoKu([3 * weight] * 4, TETRAHEDRON, [(weight,) * 3] * 4)
    assert [len(model) for model in every(asp_task(puzzle))] == [4]
