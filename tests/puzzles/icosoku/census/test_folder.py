import errno
import json
import os
import shutil
from concurrent.futures import ThreadPoolExecutor
from hashlib import sha256

import numpy as np
import pytest
from click.testing import CliRunner

import pylogic
from pylogic import IcoSoKu, ProgramError
from pylogic.cli import main
from pylogic.puzzles.icosoku.census import actions, storage
from pylogic.puzzles.icosoku.census.numbering import peg_orders, symmetries
from pylogic.puzzles.icosoku.census.storage import first_wrong, read_chunk
from pylogic.puzzles.icosoku.solids import FACES

NUMBERS = range(700, 740)
FIRST, LAST = "0000700-0000720.v1.chunk", "0000720-0000740.v1.chunk"


def census(*words):
    return CliRunner().invoke(main, ["census", *map(str, words)], catch_exceptions=False)


def fill(folder, numbers=NUMBERS):
    with ThreadPoolExecutor(1) as executor:
        wanted = actions.chunks_to_solve(folder, numbers)
        return sorted(actions.solve_chunks(folder, wanted, executor), key=min)


@pytest.fixture(scope="module")
def original(tmp_path_factory):
    folder = tmp_path_factory.mktemp("census") / "new folder"
    assert census("--out", folder, "--range", "700:740", "--workers", 1).exit_code == 0
    return folder


@pytest.fixture
def folder(original, tmp_path):
    return shutil.copytree(original, tmp_path / "copy")


def test_a_chunk_is_as_the_manual_says(folder):
    data = (folder / LAST).read_bytes()
    numbers = b"".join(number.to_bytes(4, "little") for number in (1, 720, 740))
    assert data[:20] == b"icosoku\n" + numbers
    assert data[-32:] == sha256(data[:-32]).digest()
    assert len(data) == 20 + 15 * 20 + 32
    for pegs, start in zip(peg_orders(range(720, 740)).tolist(), range(20, 320, 15), strict=True):
        bits = f"{int.from_bytes(data[start : start + 15], 'big'):0120b}"
        dots = [int(bits[i : i + 2], 2) for i in range(0, 120, 2)]
        tiles = {face: tuple(dots[3 * i : 3 * i + 3]) for i, face in enumerate(FACES)}
        assert pylogic.check(IcoSoKu(pegs), tiles) == []


def test_verify_says_that_it_saw_only_a_part(folder):
    result = census("--verify", folder)
    assert result.exit_code == 0
    assert "40 of the 40 solutions in a part of the census (700:740)" in result.stdout
    result = census("--verify", folder, "--range", ":")
    assert result.exit_code == 1
    assert "missing: 3870720-3991680.v1.chunk" in result.stdout
    assert "40 of the 3,991,680 solutions in the whole census" in result.stdout


def with_two_solutions_exchanged(data):
    content = data[:20] + data[35:50] + data[20:35] + data[50:-32]
    return content + sha256(content).digest()


@pytest.mark.parametrize(
    ("spoil", "said"),
    [
        (lambda file: file.unlink(), f"missing: {LAST}"),
        (lambda file: file.write_bytes(b""), f"damaged: {LAST}: it should be 352 bytes"),
        (lambda file: file.write_bytes(file.read_bytes() + b"\n"), "it should be 352 bytes"),
        (lambda file: file.write_bytes(file.read_bytes().swapcase()), "checksum"),
        (lambda file: shutil.copy(file.with_name(FIRST), file), "header does not match"),
        (
            lambda file: file.write_bytes(with_two_solutions_exchanged(file.read_bytes())),
            "its solution of instance 720 is wrong",
        ),
    ],
)
def test_a_spoilt_chunk_is_named_and_solved_again(folder, original, spoil, said):
    spoil(folder / LAST)
    result = census("--verify", folder)
    assert result.exit_code == 1
    assert said in result.stdout
    assert FIRST not in result.stdout
    assert fill(folder) == [range(720, 740)]
    assert (folder / LAST).read_bytes() == (original / LAST).read_bytes()


def test_the_check_minds_the_stock_as_well_as_the_pegs(folder):
    numbers = range(700, 720)
    corners = read_chunk(folder, numbers)
    at_a = np.flatnonzero(np.ravel(FACES) == "a")
    # Peg a is 1. Moving its dot to another corner keeps every sum, but seldom the set of tiles.
    corners[:, at_a] = np.roll(corners[:, at_a], 1, axis=1)
    wrong = [
        number
        for number, pegs, row in zip(numbers, peg_orders(numbers).tolist(), corners, strict=True)
        if pylogic.check(IcoSoKu(pegs), dict(zip(FACES, row.reshape(20, 3).tolist(), strict=True)))
    ]
    assert first_wrong(numbers, corners) == wrong[0]


def test_a_wrong_answer_is_never_stored(tmp_path, monkeypatch):
    monkeypatch.setattr(actions, "run", lambda task, **_: iter([["0" * 60]]))
    with pytest.raises(ProgramError, match="wrong answer for instance 5"):
        fill(tmp_path, range(5, 6))
    assert not list(tmp_path.glob("*.chunk"))


def test_a_wider_range_solves_only_what_is_new(folder):
    assert fill(folder, range(698, 743)) == [range(698, 700), range(740, 743)]
    assert "45 of the 45" in census("--verify", folder).stdout


def test_a_full_disk_loses_no_finished_chunk(tmp_path, monkeypatch):
    def full_after_one_chunk(_descriptor):
        if list(tmp_path.glob("*.chunk")):
            raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))

    with monkeypatch.context() as patch:
        patch.setattr(os, "fsync", full_after_one_chunk)
        result = census("--out", tmp_path, "--range", "700:740", "--workers", 1)
    assert result.exit_code == 2
    assert "No space left on device" in result.stderr
    assert len(list(tmp_path.iterdir())) == 2  # the range, and one chunk
    assert len(fill(tmp_path)) == 1
    assert census("--verify", tmp_path).exit_code == 0


def test_a_draft_left_by_a_crash_is_cleared(folder):
    draft = (folder / LAST).rename(folder / f".{LAST}.0a1b2c3d.tmp")
    assert fill(folder) == [range(720, 740)]
    assert not draft.exists()


def test_another_format_is_left_alone(folder):
    future = folder / f"0000000-0000010.v{storage.VERSION + 1}.chunk"
    future.write_bytes(b"?")
    for mode in ("--out", "--verify"):
        result = census(mode, folder, "--range", "0:10")
        assert result.exit_code == 2
        assert "in format 2" in result.stderr
    assert future.read_bytes() == b"?"


@pytest.mark.parametrize("image", [symmetries()[0], symmetries()[37], symmetries()[101]])
def test_lookup_turns_and_mirrors_the_stored_solution(folder, image):
    stored = IcoSoKu(peg_orders(range(725, 726))[0].tolist())
    toy = IcoSoKu({image[vertex]: peg for vertex, peg in stored.pegs.items()})
    result = census("--lookup", folder, *toy.pegs.values(), "--json")
    assert json.loads(result.stdout)["instance"] == 725
    assert pylogic.check(toy, result.stdout) == []
    assert pylogic.check(toy, census("--lookup", folder, *toy.pegs.values()).stdout) == []


@pytest.mark.parametrize(
    ("words", "said"),
    [
        ("", "give one of"),
        ("--out DIR --verify DIR", "give one of"),
        ("--out DIR 1 2 3", "only it takes pegs"),
        ("--verify DIR --workers 2", "go with --out"),
        ("--out DIR --engine plain-asp", "takes no --engine"),
        ("--out DIR --range 5", "START:STOP"),
        ("--out DIR --range 5:5", "START:STOP"),
        ("--out DIR --range 0:3991681", "START:STOP"),
        ("--verify DIR/nowhere", "does not exist"),
        ("--verify DIR/..", "holds no census"),
        ("--lookup DIR 1 2 3", "12"),
        ("--lookup DIR 1 1 3 4 5 6 7 8 9 10 11 13", "pegs 1 to 12"),
        ("--lookup DIR 1 2 3 4 5 6 7 8 9 10 11 12", "--range 0:1"),
    ],
)
def test_bad_requests_are_refused(folder, words, said):
    result = census(*(word.replace("DIR", str(folder)) for word in words.split()))
    assert result.exit_code == 2
    assert said in result.stderr
