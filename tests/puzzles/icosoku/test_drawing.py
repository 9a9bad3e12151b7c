import re
from xml.etree import ElementTree

import pytest

from pylogic import IcoSoKu
from pylogic.puzzles.base import unchecked_copy
from pylogic.puzzles.icosoku import picture, solids, terminal
from pylogic.puzzles.icosoku import picture as shapes
from pylogic.puzzles.icosoku.instance import IcoSoKuSolution
from pylogic.puzzles.icosoku.picture import unfold
from tests.puzzles.icosoku.samples import ANSWER, SMALL, TOY, renamed

SVG = "{http://www.w3.org/2000/svg}"
TORUS = tuple(
    tuple(str((start + step) % 7) for step in steps)
    for start in range(7)
    for steps in ((0, 1, 3), (0, 3, 2))
)
LAID = IcoSoKuSolution(TOY, dict(zip(solids.FACES, solids.TILES, strict=True)))


def test_the_table_says_which_dots_go_at_which_pegs():
    assert str(ANSWER).splitlines() == [
        "pegs:   a=3 b=6 c=20 d=9",
        "",
        "face | pegs, clockwise | tile   | dots at those pegs",
        "-----+-----------------+--------+-------------------",
        "abc  |  3   6  20      | 0/1/10 |  0   1  10",
        "acd  |  3  20   9      | 234    |  2   3   4",
        "adb  |  3   9   6      | 115    |  1   1   5",
        "bdc  |  6   9  20      | 047    |  0   4   7",
    ]


@pytest.mark.parametrize("value", [TOY, SMALL, ANSWER])
def test_marks_show_and_colour_changes_no_text(value):
    marked = frozenset({"b", ("a", "c", "d")})
    plain = terminal.as_text(value, marked=marked)
    assert plain.count("*") == 2
    assert re.sub("\x1b.*?m", "", terminal.as_text(value, marked=marked, colour=True)) == plain
    assert shapes.MARK in picture.draw(value, marked=marked)
    assert shapes.MARK not in value.svg()


def test_a_removed_peg_is_a_question_mark():
    loose = unchecked_copy(SMALL, pegs={**SMALL.pegs, "b": None})
    assert "b=?" in str(loose)
    assert ">?<" in loose.svg()


@pytest.mark.parametrize(
    "faces",
    [solids.FACES, TORUS, *map(solids.named, ["tetrahedron", "bipyramid-40", "geodesic-5"])],
    ids=len,
)
def test_a_net_has_every_face_clockwise_and_one_vertex_at_each_point(faces):
    net = unfold(faces)
    assert sorted(net) == sorted(faces)
    vertex_at = {}
    for face, points in net.items():
        (x0, y0), (x1, y1), (x2, y2) = points
        assert (x1 - x0) * (y2 - y0) - (y1 - y0) * (x2 - x0) == 2  # clockwise, as y runs down
        for vertex, point in zip(face, points, strict=True):
            assert vertex_at.setdefault(point, vertex) == vertex


def test_the_dots_nearest_each_peg_are_those_of_its_vertex():
    def centre(circle):
        return complex(float(circle.get("cx")), float(circle.get("cy")))

    root = ElementTree.fromstring(LAID.svg())
    pegs = {
        centre(group.find(f"{SVG}circle")): group.findtext(f"{SVG}title")
        for group in root.iter(f"{SVG}g")
        if group.findtext(f"{SVG}title")
    }
    left = dict.fromkeys(solids.VERTICES, 0)
    for face, dots in LAID.tiles.items():
        for vertex, count in zip(face, dots, strict=True):
            left[vertex] += count
    for dot in root.iterfind(f".//{SVG}circle[@fill='{shapes.INK}']"):
        _, nearest = min((abs(peg - centre(dot)), vertex) for peg, vertex in pegs.items())
        left[nearest] -= 1
    assert set(left.values()) == {0}


def test_an_instance_shows_the_tiles_that_are_left():
    drawn = IcoSoKu(TOY.pegs, pinned={"abc": "012"}, placed={"acd": "333"}).svg()
    assert sum(map(int, re.findall("\N{MULTIPLICATION SIGN} (\\d+)", drawn))) == 18
    assert drawn.count("any turn") == 1


def test_names_stay_text():
    names = ["<script>", "&", '"', "]]>"]
    root = ElementTree.fromstring(renamed(names).svg())
    assert set(names) <= {title.text for title in root.iter(f"{SVG}title")}
