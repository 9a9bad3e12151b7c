import pickle

import numpy as np
import pytest

from pylogic import IcoSoKu, InvalidPuzzle
from pylogic.puzzles.base import unchecked_copy
from pylogic.puzzles.icosoku import solids
from pylogic.puzzles.icosoku.checker import as_solution, violations
from pylogic.puzzles.icosoku.instance import IcoSoKuSolution
from tests.puzzles.icosoku.samples import ANSWER, PEGS, SMALL, TETRAHEDRON, TILES, TOY


def test_every_way_to_give_the_toy_is_one_value():
    backwards = dict(zip("lkjihgfedcba", reversed(PEGS), strict=True))
    ways = [
        IcoSoKu(backwards),
        IcoSoKu(np.array(PEGS)),
        IcoSoKu(PEGS, [*solids.FACES], [*solids.TILES]),
    ]
    assert {TOY, *ways} == {TOY}
    assert all(list(way.pegs.values()) == PEGS for way in ways)


def test_listed_pegs_follow_the_names_with_numbers_in_order():
    assert list(IcoSoKu.on("geodesic-1", PEGS).pegs) == [f"v{n}" for n in range(1, 13)]


def test_a_face_may_be_named_from_any_corner():
    puzzle = IcoSoKu(PEGS, pinned={"cab": (2, 0, 1)}, placed={("c", "d", "a"): (1, 2, 3)})
    assert puzzle.pinned == {("a", "b", "c"): (0, 1, 2)}
    assert puzzle.placed == {("a", "c", "d"): (3, 1, 2)}


@pytest.mark.parametrize("value", [IcoSoKu(PEGS, pinned={"abc": "012"}), SMALL, ANSWER])
def test_values_survive_pickle_and_repr(value):
    for copy in pickle.loads(pickle.dumps(value)), eval(repr(value)):
        assert (copy, hash(copy)) == (value, hash(value))


def test_values_cannot_be_changed():
    with pytest.raises(TypeError):
        pickle.loads(pickle.dumps(TOY)).pegs["a"] = 1
    with pytest.raises(TypeError):
        ANSWER.tiles["a", "b", "c"] = (0, 0, 0)
    with pytest.raises(AttributeError):
        TOY.tiles = ()


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ({"pegs": range(11)}, "needs 12 pegs, not 11"),
        ({"pegs": "1 2 3"}, "pegs must be a list"),
        ({"pegs": set(PEGS)}, "pegs must be a list"),
        ({"pegs": [-1, *PEGS[1:]]}, "peg a cannot be negative"),
        ({"pegs": [*PEGS[1:], 1.5]}, "peg l must be a whole number"),
        ({"pegs": [*PEGS[1:], True]}, "peg l must be a whole number"),
        ({"pegs": [*PEGS[1:], None]}, "peg l must be a whole number"),
        ({"pegs": [*PEGS[1:], 2**32 + 1]}, "peg l is over the limit"),
        ({"pegs": [2**30] * 12}, "pegs add up to 12,884,901,888"),
        ({"pegs": {"a": 1}}, "vertex b has no peg"),
        ({"pegs": {**TOY.pegs, "z": 1}}, "no vertex z"),
        ({"tiles": solids.TILES[1:]}, "needs 20 tiles, not 19"),
        ({"tiles": [(0, 1), *solids.TILES[1:]]}, "tile 1 needs 3 numbers"),
        ({"tiles": [(2**30, 0, 0)] * 20}, "tiles add up to"),
        ({"pegs": [1] * 4, "faces": TETRAHEDRON}, "needs 4 tiles of its own"),
        ({"pinned": {"abd": "012"}}, "no face abd"),
        ({"pinned": {"acb": "012"}}, "acb runs anticlockwise; the face is abc"),
        ({"pinned": {"abc": "012", "bca": "012"}}, "face abc is given twice"),
        ({"pinned": {"abc": "013"}}, "there is no tile 013"),
        ({"pinned": {"abc": "333"}, "placed": {"acd": "333"}}, "acd: every tile 333 is on another"),
        ({"pinned": {"abc": "012"}, "placed": {"abc": "021"}}, "one tile pinned and another"),
    ],
)
def test_a_malformed_instance_is_refused(arguments, message):
    with pytest.raises(InvalidPuzzle, match=message):
        IcoSoKu(**{"pegs": PEGS, **arguments})


@pytest.mark.parametrize(
    ("faces", "message"),
    [
        ("", "no faces"),
        ("abc acd adb", r"hole beside face 1 \(abc\).* from b to c"),
        ("abc acd adbe bdc", "face 3, 'adbe', is not a triangle"),
        ("abc acd ada bdc", r"face 3 \(ada\) is not a triangle"),
        ("abc acd abd bdc", r"wound both ways: face 3 \(abd\)"),
        ("acb acd adb bdc", r"wound both ways: face 1 \(acb\)"),
        ("abc acb", "same corners as face 1"),
        ("abc acd adb bdc abe", r"face 5 \(abe\) is a third"),
        ("abc acd adb bdc efg egh ehf fhg", r"face 5 \(efg\) is not on the same solid"),
        ("abc acd ade aef afb bce cdf deb efc fbd", "only one side"),
    ],
)
def test_a_broken_solid_is_refused_by_face(faces, message):
    with pytest.raises(InvalidPuzzle, match=message):
        IcoSoKu([0] * 4, faces.split(), TILES)


@pytest.mark.parametrize(
    ("name", "faces"),
    [("Tetrahedron", 4), ("octahedron", 8), ("bipyramid-30", 60), ("geodesic-16", 5120)],
)
def test_named_solids_are_spheres(name, faces):
    puzzle = IcoSoKu.on(name, [0] * (faces // 2 + 2), [(0, 0, 0)] * faces)
    assert len(puzzle.faces) == faces


@pytest.mark.parametrize(
    ("name", "message"),
    [
        ("cube", "neither a file nor a solid's name"),
        ("bipyramid-2", "3 or more"),
        ("geodesic-0", "1 or more"),
        ("geodesic-17", "5,780 faces; the limit is 5,120"),
        ("bipyramid-999999999", "the limit is 5,120"),
    ],
)
def test_other_names_are_refused(name, message):
    with pytest.raises(InvalidPuzzle, match=message):
        IcoSoKu.on(name, [])


def test_too_many_faces_are_refused():
    with pytest.raises(InvalidPuzzle, match="5,121 faces"):
        IcoSoKu([], [*solids.geodesic(16), "abc"])


def faults(puzzle=SMALL, **changes):
    tiles = {**ANSWER.tiles, **{tuple(face): dots for face, dots in changes.items()}}
    return violations(puzzle, as_solution(puzzle, tiles))


def test_the_checker_accepts_a_right_answer():
    assert faults() == []
    assert as_solution(SMALL, list(ANSWER.tiles.values())) == ANSWER


def test_the_checker_adds_up_each_peg_that_is_there():
    assert faults(adb=(1, 5, 1)) == [
        "the dots around b add up to 2, not 6",
        "the dots around d add up to 13, not 9",
    ]
    loose = unchecked_copy(SMALL, pegs={**SMALL.pegs, "b": None, "d": None})
    assert faults(loose, adb=(1, 5, 1)) == []


def test_the_checker_knows_a_flipped_tile():
    loose = unchecked_copy(SMALL, pegs=dict.fromkeys("abcd"))
    assert faults(loose, acd=(2, 4, 3)) == [
        "tile 234 is on 0 faces, but the set has 1",
        "tile 243 is on 1 face, but the set has none",
    ]


def test_the_checker_holds_to_given_tiles():
    pinned = {"acd": "342", "adb": "047"}
    assert faults(IcoSoKu(SMALL.pegs, TETRAHEDRON, TILES, pinned, {"abc": (1, 10, 0)})) == [
        "face adb (pegs 3/9/6) holds 115, but tile 047 is pinned there",
        "face abc (pegs 3/6/20) holds 0/1/10, but 1/10/0 is placed there",
    ]


def test_the_checker_notices_missing_and_foreign_faces():
    started = as_solution(SMALL, {"abc": "012"})
    assert "face acd (pegs 3/20/9) has no tile" in violations(SMALL, started)
    assert "the solid has no face adb" in violations(TOY, ANSWER)
    assert violations(SMALL, IcoSoKuSolution(SMALL, {})) != []
