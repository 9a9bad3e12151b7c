import shutil
from pathlib import Path

import pytest

import pylogic
from tests.asp.test_why import BIRDS
from tests.cli.test_subcommands import run
from tests.clues.samples import SIXES
from tests.prolog.test_why import FAMILY


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    shutil.copytree(Path(__file__).parents[2] / "examples/colouring", tmp_path, dirs_exist_ok=True)
    monkeypatch.chdir(tmp_path)
    Path("birds.lp").write_text(BIRDS)
    Path("family.pl").write_text(FAMILY)
    Path("lax.lp").write_text(
        Path("colour.lp").read_text().replace("edge(A,B),", "edge(A,B), A<B,")
    )


@pytest.mark.parametrize(
    ("line", "status", "said"),
    [
        ("birds.lp --atom fly(tweety)", 0, "fly(tweety)  % birds.lp:3"),
        ("birds.lp --atom fly(pingu) --svg a.svg", 1, "birds.lp:3: fly(X)"),
        ("birds.lp", 0, "There is a model"),
        ("--ground birds.lp", 0, "ab(pingu)."),
        ("colour.lp graphs/wheel.lp", 1, "colour.lp:12: :- edge(A,B)"),
        ("family.pl --goal ancestor(ann,X)", 0, "parent(ann, bob)  % family.pl:1"),
        ("family.pl --goal ancestor(cy,X)", 1, "family.pl:2:"),
        ("colour.pl graphs/house.lp --goal solution([coloured(1,7)|_])", 1, "colour.pl:16"),
        ("family.pl", 2, "needs --goal"),
        ("birds.lp --atom fly(X)", 2, "without variables"),
        ("birds.lp --atom a --ground", 2, "give one of"),
        ("birds.lp --svg birds.lp", 2, "is an input"),
    ],
)
def test_the_command(line, status, said):
    result = run("why", *line.split())
    assert (result.exit_code, said in result.output) == (status, True), result.output


@pytest.mark.parametrize(
    ("program", "said"),
    [
        ("colour.lp", "colour.lp:12: :- edge(A,B)"),
        ("colour.pl", "colour.pl:21: ColourA #\\= ColourB"),
    ],
)
def test_compare_names_the_rule_that_rejects_the_witness(program, said):
    result = pylogic.compare(pylogic.Facts.load("graphs/house.lp"), engines=[program, "lax.lp"])
    assert said in str(result)
    if program == "colour.lp":
        [rule] = result.rejection.rules
        assert f"coloured(4,{rule.bindings['C']})" in result.witness


def test_so_it_does_for_a_puzzle_and_for_any_two_programs():
    narrow = pylogic.Engine("asp", ":- digit(1,1,D), D > 2.")
    [rule] = pylogic.compare(SIXES, engines=["prolog", narrow]).rejection.rules
    assert (rule.file, rule.bindings) == ("where", {"D": 3})
    asp = pylogic.Asp()
    asp.load("{ on(1..2) }.\n:- on(X), X > 1.")
    result = pylogic.compare_programs(pylogic.Prolog(), "between(1,2,I)", asp, {"on(I)": "true"})
    assert [rule.line for rule in result.rejection.rules] == [2]


def test_a_note_names_the_rule_but_does_not_give_the_reference_away():
    Path("strict.lp").write_text(Path("colour.lp").read_text() + ":- coloured(N,1), N < 2.")
    result = run("mark", "colour.lp", "lax.lp", "strict.lp", "--tests=graphs", "--feedback=notes")
    assert "colour.lp:12: :- edge(A,B)" in result.output
    lax, strict = (Path(f"notes/{name}.txt").read_text() for name in ("lax", "strict"))
    assert ("colour.lp:12" in lax, "A = " in lax, "edge(A,B)" in lax) == (True, True, False)
    assert "strict.lp:15: :- coloured(N,1), N < 2.\n        N = 1" in strict
