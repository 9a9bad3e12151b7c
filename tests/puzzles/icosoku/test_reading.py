import pytest
from hypothesis import given
from hypothesis import strategies as st

import pylogic
from pylogic import IcoSoKu, InvalidPuzzle
from pylogic.puzzles.icosoku.formats import read_solution, recognises
from tests.puzzles.icosoku.samples import ANSWER, PEGS, SMALL, TETRAHEDRON, TILES, TOY

NUMBERS = " ".join(map(str, PEGS))
NAMED = " ".join(f"{vertex}={peg}" for vertex, peg in TOY.pegs.items())

# The layout of the 3coSoKu authors' files. Their tetrahedron does have commas in face/1.
SOLID_LP = """% a tetrahedron
#const m = 4.  #const n = 4.
vertex(a; b; c; d).
face(abc, acd, adb, bdc).
vrtx(a, abc, 0; a, acd, 0; a, adb, 0;   b, abc, 1; b, adb, 2; b, bdc, 0;
     c, abc, 2; c, acd, 1; c, bdc, 2;   d, acd, 2; d, adb, 1; d, bdc, 1).
"""
INSTANCE_LP = """cap(a, 3). cap(b, 6). cap(c, 20). cap(d, 9).
weight(1, 0, 0;  1, 1, 1;  1, 2, 10;   2, 0, 2;  2, 1, 3;  2, 2, 4;
       3, 0, 1;  3, 1, 1;  3, 2, 5;    4, 0, 0;  4, 1, 4;  4, 2, 7).
"""
SOLID_DZN = """% a tetrahedron
m = 4; n = 4; VERTEX = {A, B, C, D};
FACE = {ABC, ACD,
        ADB, BDC};
vrtx = array2d(FACE, 0..2, [A, B, C,  A, C, D,  A, D, B,  B, D, C]);
"""
INSTANCE_DZN = """cap = [3,6,20,9];
weight = array2d(1..n, 0..2,
  [0,1,10, 2,3,4, 1,1,5, 0,4,7]);
"""


@pytest.mark.parametrize(
    "text",
    [
        NUMBERS,
        NUMBERS.replace(" ", ","),
        NUMBERS.replace(" ", ";") + ";\r\n;;;\r\n",
        NUMBERS.replace(" ", "\t"),
        NUMBERS.replace(" ", "\n"),
        ",".join(f'"{peg}"' for peg in PEGS),
        str(PEGS),
        "pegs: " + ",".join(f"{peg}.0" for peg in PEGS),
        f"pegs = {PEGS}",
        ",".join(f"{peg:.1E}" for peg in PEGS),
        f"\ufeffPuzzle 7 (Ann's, 2024-05-01)\n=========\n\n{NUMBERS}  # hard\n",
        f"Pegs: {NUMBERS}",
        f"Day 12\n{NUMBERS}",
        NAMED,
        NAMED.upper(),
        ", ".join(reversed(NAMED.split())).replace("=", ": "),
        "vertex,peg\n" + NAMED.replace(" ", "\n").replace("=", ","),
        "l,k,j,i,h,g,f,e,d,c,b,a\n" + ",".join(map(str, reversed(PEGS))),
        str(TOY),
        f"cap = {PEGS};",
        "Monday\n" + "".join(f"cap({vertex}, {peg}).\n" for vertex, peg in TOY.pegs.items()),
        f"?- icosoku_solution({PEGS}, % the pegs\n Tiles).",
    ],
)
def test_the_toy_as_people_write_it(text):
    assert IcoSoKu.parse(text) == TOY
    assert recognises(text.replace("\r", "").lstrip("\ufeff"))


@pytest.mark.parametrize(
    "text",
    [
        "solid: tetrahedron pegs: 3 6 20 9 tiles: 0/1/10 234 115 047",
        "Faces: a b c\n a c d\n a d b\n b d c\nPegs: 3 6 20 9\nTiles: 0 1 10 2 3 4 1 1 5 0 4 7",
        f"3 6 20 9\nfaces: (a,b,c) a/c/d adb bdc\ntiles: {TILES}",
        SOLID_LP + INSTANCE_LP,
        INSTANCE_LP + SOLID_LP.replace("abc, acd, adb, bdc", "abc; acd; adb; bdc"),
        SOLID_DZN + INSTANCE_DZN,
        SOLID_DZN + "cap = [3,6,20,9]; weight = [| 0,1,10 | 2,3,4 | 1,1,5 | 0,4,7 |]",
    ],
)
def test_another_solid_as_people_write_it(text):
    assert IcoSoKu.parse(text) == SMALL


@pytest.mark.parametrize("instance", [INSTANCE_LP, INSTANCE_DZN, f"3 6 20 9 tiles: {TILES}"])
@pytest.mark.parametrize("solid", [SOLID_LP, SOLID_DZN, "faces: abc acd adb bdc"])
def test_any_instance_file_goes_with_any_solid_file(instance, solid, tmp_path):
    (tmp_path / "solid").write_text(solid)
    assert IcoSoKu.parse(instance, solid=tmp_path / "solid") == SMALL
    assert IcoSoKu.parse(instance, solid="tetrahedron") == SMALL


def test_capacities_follow_the_order_of_the_vertex_list():
    solid = SOLID_DZN.replace("{A, B, C, D}", "{D, C, B, A}")
    assert IcoSoKu.parse(solid + INSTANCE_DZN.replace("3,6,20,9", "9,20,6,3")) == SMALL


@pytest.mark.parametrize(
    "text",
    [
        f"{INSTANCE_LP} assign(4, abc). assign(2, acd). rotate(2, 1).",
        f"{INSTANCE_DZN} constraint tile[ABC] == 4; constraint tile[ACD] = 2; constraint rot[2]=1;",
        f"3 6 20 9 tiles: {TILES} pinned: ABC = 4 7 0 placed: cda=234",
    ],
)
def test_given_tiles(text):
    expected = IcoSoKu(SMALL.pegs, TETRAHEDRON, TILES, {"abc": "047"}, {"acd": "423"})
    assert IcoSoKu.parse(text, solid="tetrahedron") == expected


@pytest.mark.parametrize("cap", ["1..12", "array1d(VERTEX, 1 .. 12)"])
def test_capacities_may_be_a_range(cap):
    assert IcoSoKu.parse(f"cap = {cap};") == IcoSoKu(range(1, 13))


@pytest.mark.parametrize(
    "text",
    [
        f"{NUMBERS}\nplaced: 9/4/12=102",
        f"{NUMBERS}\nplaced: (4, 12, 9) = (0, 2, 1)",
        f'{{"pegs": {PEGS}, "placed": {{"9/4/12": [1, 0, 2]}}}}',
        f'{{"pegs": {PEGS}, "placed": [{{"face": [9, 4, 12], "dots": [1, 0, 2]}}]}}',
        f"{pylogic.convert(TOY, 'asp')}placed(9,4,12,1,0,2).",
    ],
    ids=lambda text: text[-30:],
)
def test_a_face_may_be_named_by_its_pegs(text):
    assert IcoSoKu.parse(text) == IcoSoKu(PEGS, placed={"abc": "102"})


def test_a_vertex_of_that_name_comes_before_a_peg():
    faces = ["123", "134", "142", "243"]
    puzzle = IcoSoKu([4, 3, 2, 1], faces, TILES, pinned={"123": "234"})
    assert list(puzzle.pinned) == [("1", "2", "3")]


def test_the_other_lettering():
    puzzle = IcoSoKu.parse("1 2 3 4 5 6 7 8 9 10 11 12 placed: bhc=012", lettering="shifted")
    assert puzzle == IcoSoKu([1, 2, 3, 4, 5, 6, 8, 9, 10, 11, 7, 12], placed={"bgc": "012"})


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("1 2 3 4 5 6 7 8 9 10 11", "needs 12 pegs, not 11"),
        (f"{NUMBERS}\n{NUMBERS}", "needs 12 pegs, not 24"),
        (f"Monday {NUMBERS}\n{NUMBERS}", "line 1: expected a vertex"),
        ("1 2 3\n4 5.5 6", "line 2: expected a whole number .*'5.5'"),
        ("1 2 3\n4 -5 6", "line 2: expected a whole number .*'-5'"),
        ("9" * 5000, "line 1: expected a whole number"),
        (f"{NAMED}\na=1", "line 2: peg a is given twice"),
        (f"{NAMED} A=1", "peg A is given twice"),
        ("a,b,c,d\n1,2,,4", "line 2: a row of 4 names needs as many pegs, not 3"),
        (f"pined: abc 012\n{NUMBERS}", "line 1: no section is called 'pined'"),
        ("a=1 b=2 c", "line 1: each peg needs"),
        (f"{NUMBERS}\npined: abc=012", "line 2: no section is called 'pined'"),
        (f"{NUMBERS}\npinned: abc=01", "line 2: '01' is not a tile"),
        (f"{NUMBERS}\npinned: abc=012 acd", "line 2: face acd has no tile"),
        (f"{NUMBERS}\nfaces: abc abcd", "line 2: 'abcd' is not a face"),
        (f"version: 2\n{NUMBERS}", "line 1: expected version 1"),
        (f"pegs: {NUMBERS}\nsolid: cube", "line 2: no solid is called 'cube'"),
        ("solid: octahedron faces: abc acd adb bdc", "two different solids"),
        (SOLID_LP, "no pegs"),
        (SOLID_LP.replace("m = 4", "m = 5") + INSTANCE_LP, "m is 5, but the solid makes it 4"),
        (SOLID_LP.replace("c; d", "c; d; e") + INSTANCE_LP, "vertex 'e' is listed, but not"),
        (SOLID_LP + INSTANCE_LP + "vrtx(d, abc, 3).", "face 'abc' is not a triangle"),
        (SOLID_LP + INSTANCE_LP + "assign(5, abc).", "no tile 5"),
        (SOLID_LP + INSTANCE_LP + "assign(1, abd).", "no face 'abd'"),
        (SOLID_LP + INSTANCE_LP + "rotate(1, 1).", "put on no face"),
        (INSTANCE_LP + "cap(a, 4).", "line 4: .* contradicts"),
        (INSTANCE_LP + "colour(a, red).", "line 4: 'colour/2' is no fact"),
        ("cap(a, many).", "line 1: expected a number"),
        ("cap(a, 1).\n#script (python)\nraise SystemExit\n#end.", "line 2: only plain facts"),
        ("face(a,b,c).\n" * 5121, "the limit is 5,120"),
        (f"{NUMBERS} faces: " + "abc " * 200_000, "the limit is 5,120"),
        ("vrtx = [" + "A," * 200_000, "the limit is 5,120"),
        ("icosoku_solution([a-1], [" + "[a,b,c]," * 100_000, "the limit is 5,120"),
        (SOLID_DZN.replace("B, D, C]", "B, D, E]") + INSTANCE_DZN, "line 5: 'E' is not in VERTEX"),
        (INSTANCE_DZN + "cap = [1];", "line 4: cap is given twice"),
        (INSTANCE_DZN + 'include "x.mzn";', "line 4: expected one of cap"),
        (INSTANCE_DZN.replace("1..n, 0..2", "0..2, 1..n"), "line 2: .* 4 x 3, .*index sets"),
        (INSTANCE_DZN.replace("1..n, 0..2", "1..3, 1..4"), "line 2: .* 4 x 3, .*index sets"),
        (SOLID_DZN.replace("FACE, 0..2", "0..2, FACE"), "line 5: .* 4 x 3, .*index sets"),
        ("cap = 1..12; placed = array2d(1..4, 1..1, [1,0,1,2]);", "1 x 4, .*index sets"),
        ("cap = 1..2000000000;", "the limit is 5,120"),
        (f"{NUMBERS} placed: 9/12/4=102", "9/12/4 runs anticlockwise"),
        (f"{NUMBERS} placed: 9/4/13=102", "no vertex has peg 13"),
        (f"{NUMBERS[:-1]}9 placed: 9/4/12=102", "several vertices have peg 9"),
        (f"{NUMBERS} placed: 9/4/12=102 abc=102", "abc is given twice"),
        ("cap = [1];\nweight = [| 0,1 | 2,3,4,5 |];", "line 2: each row needs 3"),
        (f":- shell(ls).\nicosoku_solution({PEGS}, T).", "line 1: expected icosoku_solution"),
        (f"icosoku_solution({PEGS}, T),\nshell(ls).", "line 1: expected the end"),
        (f"icosoku_solution({PEGS}, [_]).", "needs 20 tiles, not 1"),
        ('{"pegs": [1], "colour": 2}', "no field 'colour'"),
        (f'{{"pegs": {PEGS}, "pinned": [{{"face": "abc"}}]}}', '"face" and "dots"'),
    ],
    ids=lambda value: value[-30:],
)
def test_a_fault_is_named(text, message):
    with pytest.raises(InvalidPuzzle, match=message):
        IcoSoKu.parse(text)


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"lettering": "greek"}, "no lettering is called 'greek'"),
        ({"lettering": "shifted", "solid": "octahedron"}, "only to the toy"),
        ({"colour": "red"}, "no option 'colour'"),
    ],
)
def test_a_wrong_option_is_named(options, message):
    with pytest.raises(InvalidPuzzle, match=message):
        IcoSoKu.parse(NUMBERS, **options)


@pytest.mark.parametrize("form", ["text", "prolog", "asp", "dzn", "json"])
@given(start=st.integers(0, 250), cut=st.integers(0, 9), added=st.text("a0X-/=:;,.|()[]{}\"'%\n "))
def test_damaged_text_gives_a_puzzle_or_a_message(form, start, cut, added):
    text = pylogic.convert(
        IcoSoKu(SMALL.pegs, TETRAHEDRON, TILES, {"abc": "047"}, {"acd": "423"}), form
    )
    try:
        outcome = IcoSoKu.parse(text[:start] + added + text[start + cut :])
    except InvalidPuzzle as error:
        outcome = error
    assert str(outcome)


@pytest.mark.parametrize(
    "text", ["Monday's puzzles", "0,14,10\n14,,\n15,,", "[[0,6],[6,_]]", "..........\n" * 5]
)
def test_other_text_is_not_taken_for_an_icosoku(text):
    assert not recognises(text)


@pytest.mark.parametrize(
    "text",
    [
        "abc=0/1/10 acd=234 adb=115 bdc=047",
        "My answer\nABC 0 1 10\ncda 3 4 2\nadb: (1, 1, 5)\nbdc 047",
        "0/1/10 234 115 047",
        "3/6/20=0/1/10\n3/20/9=234\n396=115\n6/9/20=047",
        "0,1,10\n2,3,4\n1,1,5\n0,4,7",
        "Tiles = [[0, 1, 10], [2, 3, 4], [1, 1, 5], [0, 4, 7]] .",
        "Answer: 1\ndots(a,b,c,0,1,10) dots(a,c,d,2,3,4) dots(a,d,b,1,1,5) dots(b,d,c,0,4,7)\nSAT",
        "cap(a,3) put(0,1,10,a,b,c,3,6,20) put(2,3,4,a,c,d,3,20,9) put(1,1,5,a,d,b,3,9,6)"
        " put(0,4,7,b,d,c,6,9,20)",
        "".join(
            f"Put tile {dots} on face corresponding to pegs 1, 2, 3 (face {''.join(f).upper()}).\n"
            for f, dots in ANSWER.tiles.items()
        )
        + "----------\n",
    ],
)
def test_a_solution_as_people_and_solvers_write_it(text):
    assert read_solution(SMALL, text) == ANSWER


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("234 115 047", "needs 4 tiles, not 3"),
        ("abc=012\nabc=012", "line 2: face abc is given twice"),
        ("dots(a,b,c,0,1,2) dots(a,b,c,1,2,0)", "give one answer set"),
        (str(ANSWER).replace("234", "243"), "line 6: .* no turn of tile 243"),
        ("=====UNSATISFIABLE=====", "holds no solution"),
    ],
)
def test_a_fault_in_a_solution_is_named(text, message):
    with pytest.raises(InvalidPuzzle, match=message):
        read_solution(SMALL, text)
