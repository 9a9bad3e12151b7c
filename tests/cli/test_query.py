import json

import pytest
from click.testing import CliRunner

from pylogic.cli import main


def query(*words):
    return CliRunner().invoke(main, ["query", *map(str, words)], catch_exceptions=False)


@pytest.mark.parametrize(
    ("words", "status", "output", "complaint"),
    [
        (["member(X, [1, 2]), Y #> X"], 0, "X = 1, Y in 2..sup\nX = 2, Y in 3..sup\n", ""),
        (["between(1, inf, X)", "--limit", 2], 0, "X = 1\nX = 2\n", ""),
        (["writeln(hi)"], 0, "hi\ntrue\n", ""),
        (["fail"], 1, "false\n", ""),
        (["fail", "--json"], 1, "", ""),
        (["missing"], 2, "", "Unknown procedure: missing/0"),
        (["p("], 2, "", "Syntax error"),
        (["halt"], 0, "", ""),
        (["writeln(bye), halt(7)"], 7, "bye\n", ""),
        (["abort"], 2, "", "Aborted"),
        (["true", "nowhere.pl"], 2, "", "does not exist"),
        (["X = '\udce9'"], 2, "", "UTF-8"),
        (["X = 1 ; repeat, fail", "--timeout", 0.3], 3, "X = 1\n", "out of time after 0.3 s"),
        (["length(_L, 200), foldl([_, A, s(A)]>>true, _L, z, X)", "--json"], 2, "", "too deep"),
    ],
)
def test_output_and_status(words, status, output, complaint):
    result = query(*words)
    assert (result.exit_code, result.stdout) == (status, output)
    assert complaint in result.stderr


def test_files_are_consulted_and_their_warnings_shown(tmp_path):
    (tmp_path / "a.pl").write_text("p(X) :- q(X, Unused).")
    (tmp_path / "b.pl").write_text("q(1, 2).")
    result = query("p(X)", tmp_path / "a.pl", tmp_path / "b.pl")
    assert result.stdout == "X = 1\n"
    assert result.stderr == f"warning: {tmp_path / 'a.pl'}:1: Singleton variables: [Unused]\n"


def test_json_keeps_every_kind_of_value_apart_and_the_programs_output_out():
    result = query('X = [1, 0.5, a, "a", f(Y), 1r3, t{k: 1}], dif(Y, 1), write(noise)', "--json")
    y = {"variable": "Y"}
    term, tagged = {"name": "f", "args": [y]}, {"dict": [["k", 1]], "tag": "t"}
    assert json.loads(result.stdout) == {
        "version": 1,
        "bindings": {"X": [1, 0.5, "a", {"string": "a"}, term, {"prolog": "1r3"}, tagged], "Y": y},
        "residual_goals": [{"name": "dif", "args": [y, 1]}],
    }
    assert result.stderr == "noise"


def test_json_has_room_for_numbers_that_it_cannot_hold():
    result = query("X is inf, Y is 2**20000", "--json")
    bindings = json.loads(result.stdout)["bindings"]
    assert bindings == {"X": {"prolog": "1.0Inf"}, "Y": {"prolog": hex(2**20000)}}


@pytest.mark.parametrize(
    ("program", "status", "output", "complaint"),
    [
        (":- use_rendering(table).\nv(1).", 2, "X = 1\n", "use_rendering/1"),
        ("v(1).\nv(2.\nv(3).", 2, "X = 1\nX = 3\n", ":2:"),
        ("v(.", 2, "", "Unknown procedure: v/1"),
        (":- initialization(main).\nmain :- writeln(hi), halt.", 0, "hi\n", ""),
        (":- initialization(main).\nmain :- writeln(hi), halt(3).", 3, "hi\n", ""),
        (":- at_halt(writeln(bye)).\n:- catch(halt(1), _, true).", 1, "bye\n", ""),
        ("v(.\n:- initialization(halt).", 2, "", "Syntax error"),
    ],
)
def test_a_file_that_has_errors_or_halts(tmp_path, program, status, output, complaint):
    (tmp_path / "a.pl").write_text(program)
    result = query("v(X)", tmp_path / "a.pl")
    assert (result.exit_code, result.stdout) == (status, output)
    assert complaint in result.stderr
    assert bool(result.stderr) == bool(complaint)
