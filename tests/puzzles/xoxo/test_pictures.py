import re
from xml.etree import ElementTree

from pylogic import Xoxo
from pylogic.puzzles.xoxo import instance as terminal
from pylogic.puzzles.xoxo import picture
from pylogic.puzzles.xoxo.instance import XoxoSolution
from tests.cases import XOXO

BOARD = Xoxo(XOXO["booklet"][-1]["rows"])
SOLUTION = XoxoSolution(BOARD, XOXO["booklet"][-1]["solution"])
SVG = "{http://www.w3.org/2000/svg}"


def outlines(document):
    groups = ElementTree.fromstring(document).iter(f"{SVG}g")
    return {group.find(f"{SVG}title").text: group.find(f"{SVG}path") for group in groups}


def test_without_colour_pieces_are_outlined_and_marked_cells_bracketed():
    assert terminal.as_text(BOARD, marked=frozenset([(1, 4)])).splitlines() == [
        "╭─────────────────────────────────────────────────╮",
        "│ .x   .o   .x   .o   .x   .o   .x   .o   .x   .o │",
        "│              ╭─────────╮                        │",
        "│ .o   .x   .o │ Zx  [Zo]│ .x   .o   .x   .o   .x │",
        "│              │    ╭────╯                        │",
        "│ .x   .o   .x │ Zo │ .x   .o   .x   .o   .x   .o │",
        "│         ╭────╯    │                             │",
        "│ .o   .x │ Zo   Zx │ .o   .x   .o   .x   .o   .x │",
        "│         ╰─────────╯                             │",
        "│ .x   .o   .x   .o   .x   .o   .x   .o   .x   .o │",
        "╰─────────────────────────────────────────────────╯",
    ]


def test_colour_adds_a_background_for_each_piece_and_nothing_else():
    coloured = terminal.as_text(SOLUTION, colour=True)
    assert len(set(re.findall(r"48;2;\d+;\d+;\d+", coloured))) == 10
    assert re.sub(r"\x1b\[[\d;]+m", "", coloured) == str(SOLUTION)


def test_the_picture_sets_the_given_piece_apart():
    pieces = outlines(SOLUTION.svg())
    given = pieces.pop("Z, dark green, given")
    assert len({path.get("fill") for path in pieces.values()}) == 9
    assert all(
        float(given.get("stroke-width")) > float(p.get("stroke-width")) for p in pieces.values()
    )


def test_every_corner_is_rounded():
    pieces = outlines(SOLUTION.svg())
    assert pieces["I, dark blue"].get("d").count("A") == 4
    assert pieces["W, orange"].get("d").count("A") == 10


def test_a_wrong_answer_is_drawn_as_it_is():
    ring_and_speck = ["III.......", "I.I.......", "III.......", "...I......", ".........."]
    (path,) = outlines(XoxoSolution(Xoxo(), ring_and_speck).svg()).values()
    assert path.get("d").count("Z") == 3


def test_marked_cells_are_ringed():
    marked = picture.draw(BOARD, marked=frozenset([(0, 0), (1, 3)]))
    assert (BOARD.svg().count("#e03131"), marked.count("#e03131")) == (0, 2)
