import pytest

from pylogic import IcoSoKu, InvalidPuzzle
from tests.puzzles.icosoku.samples import TILES, renamed

POINTS = ["0 0 1", "1 0 0", "0 0 0", "0 1 0"]
# Seen from outside, 0 2 1 is anticlockwise: from y < 0, the top, the left, the right.
ANTICLOCKWISE = ["0 2 1", "0 3 2", "0 1 3", "1 2 3"]
CLOCKWISE = ["0 1 2", "0 2 3", "0 3 1", "1 3 2"]


def off(faces, header="OFF\n4 {} 6", colour=""):
    rows = [f"{len(face.split())} {face}{colour}" for face in faces]
    return "\n".join([header.format(len(faces)), *POINTS, *rows])


def obj(faces, corner="{1}", before="", between=""):
    def row(face):
        return " ".join(corner.format(n + 1, int(i) + 1, int(i) - 4) for n, i in enumerate(face))

    rows = [f"{between.format(n % 2)}f {row(face.split())}" for n, face in enumerate(faces)]
    return "\n".join([*(f"v {point}" for point in POINTS), before, *rows])


def on(tmp_path, suffix, text):
    (tmp_path / f"solid.{suffix}").write_bytes(text.encode())
    return IcoSoKu.on(tmp_path / f"solid.{suffix}", [3, 6, 20, 9], TILES)


@pytest.mark.parametrize(
    ("suffix", "text"),
    [
        ("off", off(ANTICLOCKWISE)),
        ("off", off(CLOCKWISE)),
        ("OFF", "\ufeff" + off(ANTICLOCKWISE, "# title\n\nOFF 4\t{}  0").replace("\n", " \r\n")),
        ("off", off(ANTICLOCKWISE, colour=" 0.5 0.5 1.0")),
        ("obj", obj(ANTICLOCKWISE)),
        ("obj", obj(CLOCKWISE, corner="{2}")),
        ("obj", obj(ANTICLOCKWISE, "{1}/{0}/1", "vt 0 0\nvt 1 0\nvt 0 1\nvn 0 0 1")),
        ("obj", obj(ANTICLOCKWISE, before="mtllib x.mtl", between="g part{0}\nusemtl m{0}\n")),
    ],
)
def test_a_mesh_keeps_its_order_and_becomes_clockwise(tmp_path, suffix, text):
    assert on(tmp_path, suffix, text) == renamed(["v1", "v2", "v3", "v4"])


@pytest.mark.parametrize(("suffix", "write"), [("off", off), ("obj", obj)])
@pytest.mark.parametrize(
    ("last", "message"),
    [
        ([], r"hole beside face 1 \(v1/v3/v2\)"),
        (["1 2 3 0"], r"line \d+: face 4 is not a triangle: it has 4 corners"),
        (["1 3 2"], r"wound both ways: face 4 \(v2/v4/v3\)"),
        (["1 2 7"], r"line \d+: face 4 names vertex [78]"),
        (["1 2 3"] * 5118, "the limit is 5,120"),
    ],
)
def test_a_broken_mesh_is_refused_by_face(tmp_path, suffix, write, last, message):
    with pytest.raises(InvalidPuzzle, match=f"solid.{suffix}: .*{message}"):
        on(tmp_path, suffix, write(ANTICLOCKWISE[:3] + last))


@pytest.mark.parametrize(
    ("suffix", "text", "message"),
    [
        ("off", "", "starts with the word OFF"),
        ("off", "OFF", "line 1: expected"),
        ("off", off(CLOCKWISE, "OFF\n4 3 0"), "line 2: 4 vertices and 3 faces, but 8 lines"),
        ("off", off(CLOCKWISE).replace("1 0 0", "1 0"), "line 4: a vertex needs three"),
        ("obj", obj(CLOCKWISE).replace("1 0 0", "nan 0 0"), "line 2: a coordinate"),
        ("obj", "v 0 0 0", "no faces"),
        ("txt", "1 2 3", "describes no solid"),
    ],
)
def test_a_malformed_file_is_refused(tmp_path, suffix, text, message):
    with pytest.raises(InvalidPuzzle, match=message):
        on(tmp_path, suffix, text)


def soup(faces):
    """Each face with three points of its own, as some programs save a mesh."""
    return [POINTS[int(index)] for face in faces for index in face.split()]


@pytest.mark.parametrize("suffix", ["obj", "off", "txt"])
@pytest.mark.parametrize(
    "text",
    [
        "".join(f"v {point}\n" for point in soup(CLOCKWISE)).replace("v 0 0 0", "v -0 1e-17 0", 1)
        + "".join(f"f {n + 1} {n + 2} {n + 3}\n" for n in range(0, 12, 3)),
        "\n".join(["OFF 12 4 0", *soup(CLOCKWISE), "3 0 1 2", "3 3 4 5", "3 6 7 8", "3 9 10 11"]),
        off(ANTICLOCKWISE, "# mine\nOFF\n4 {} 6"),
        obj(ANTICLOCKWISE).replace(" ", " \\\r\n  "),
        obj(ANTICLOCKWISE).replace("f 1 3", "f 1 3\\\n"),
    ],
    ids=["repeated obj", "repeated off", "off", "continued", "continued face"],
)
def test_a_mesh_as_programs_save_it_whatever_its_file_is_called(tmp_path, suffix, text):
    assert on(tmp_path, suffix, text) == renamed(["v1", "v2", "v3", "v4"])


def test_points_that_only_coincide_stay_apart(tmp_path):
    assert len(on(tmp_path, "obj", obj(CLOCKWISE).replace("1 0 0", "0 0 0")).pegs) == 4
