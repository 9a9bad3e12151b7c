"""Instances that several test files share."""

from hypothesis import strategies as st

from pylogic import IcoSoKu
from pylogic.puzzles.icosoku import solids
from pylogic.puzzles.icosoku.instance import IcoSoKuSolution

PEGS = [9, 4, 12, 7, 1, 10, 5, 2, 11, 8, 3, 6]
TOY = IcoSoKu(PEGS)

TETRAHEDRON = ["abc", "acd", "adb", "bdc"]
TILES = [(0, 1, 10), (2, 3, 4), (1, 1, 5), (0, 4, 7)]
SMALL = IcoSoKu([3, 6, 20, 9], TETRAHEDRON, TILES)
ANSWER = IcoSoKuSolution(
    SMALL, {"abc": (0, 1, 10), "acd": (2, 3, 4), "adb": (1, 1, 5), "bdc": (0, 4, 7)}
)

AWKWARD_NAMES = [
    *["X", "x", "not", "a).", "mod", "dynamic", "pegs", "placed", "cap(", "dots(a)", "7", "007"],
    *["it's", '"', "\\", "\\(1)", "%", "#", "/*", "<b>&", "a b", "a|b", "é", "_", "[]", "abc"],
]


def from_case(case):
    return IcoSoKu(**{name: value for name, value in case.items() if name != "count"})


def renamed(names, **given):
    """SMALL, with these names for a, b, c and d."""
    name = dict(zip("abcd", names, strict=True))
    faces = [[name[vertex] for vertex in face] for face in SMALL.faces]
    return IcoSoKu({name[v]: peg for v, peg in SMALL.pegs.items()}, faces, TILES, **given)


@st.composite
def solved(draw):
    """A right solution of a random instance."""
    faces = solids.named(draw(st.sampled_from(["tetrahedron", "octahedron", "icosahedron"])))
    vertices = sorted({vertex for face in faces for vertex in face})
    if draw(st.booleans()):
        words = st.text(min_size=1, max_size=4).filter(str.isprintable)
        names = st.sampled_from(AWKWARD_NAMES) | words
        size = len(vertices)
        chosen = draw(st.lists(names, min_size=size, max_size=size, unique=True))
        faces = [tuple(chosen[vertices.index(vertex)] for vertex in face) for face in faces]
    random = draw(st.randoms(use_true_random=True))
    most = draw(st.sampled_from([3, 12, 1000]))
    tiles = [tuple(random.randint(0, most) for _ in range(3)) for _ in faces]
    if len(faces) == len(solids.TILES) and draw(st.booleans()):
        tiles = solids.TILES
    shuffled = random.sample(tiles, len(tiles))
    laid = {f: random.choice(solids.turns(tile)) for f, tile in zip(faces, shuffled, strict=True)}
    pegs = dict.fromkeys((vertex for face in faces for vertex in face), 0)
    for face, dots in laid.items():
        for vertex, count in zip(face, dots, strict=True):
            pegs[vertex] += count
    pinned, placed = (
        {face: laid[face] for face in draw(st.lists(st.sampled_from(faces), max_size=3))}
        for _ in range(2)
    )
    return IcoSoKuSolution(IcoSoKu(pegs, faces, tiles, pinned, placed), laid)
