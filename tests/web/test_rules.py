"""The editor, with programs as students write them."""

import re

import pytest

import pylogic
from tests.cases import XOXO
from tests.web.driver import CLASSES
from tests.web.site import WEB

pytestmark = pytest.mark.system

ROOT = WEB.parents[1]
PROGRAMS = {"grid": "header_grid", "icosoku": "icosoku", "xoxo": "xoxo"}
TILES = "100 000 002 021 021 022 012 132 102 012 201 030 033 110 123 111 333"
FACES = "abc acd ade aef afb bfk bgc bkg cgh chd dhi die eij ejf fjk gkl glh"
PLACED = " ".join(map("{}={}".format, FACES.split(), TILES.split()))
PUZZLES = {
    "grid": "6 6 6 / 6 _ _ _ / 6 _ _ _ / 6 _ _ _",
    "icosoku": f"1 2 3 4 5 6 7 8 9 10 11 12 placed: {PLACED}",
    "xoxo": " ".join(XOXO["booklet"][0]["rows"]),
}


def original(engine, kind="grid"):
    folder, extension = {"Prolog": ("prolog", "pl"), "ASP": ("asp", "lp")}[engine]
    return (ROOT / folder / "plain" / f"{PROGRAMS[kind]}.{extension}").read_text(encoding="utf-8")


def edited(engine, old, new, kind="grid"):
    assert original(engine, kind).count(old) == 1
    return original(engine, kind).replace(old, new)


IN_TERMS = original("ASP").replace("digit(", "d(").replace("digit/3", "digit(I,J,D) : d(I,J,D)")


def line_of(engine, text):
    return original(engine).partition(text)[0].count("\n") + 1


def begin(web, kind="grid", **programs):
    web.load(kind, PUZZLES[kind])
    web.use("Both" if len(programs) > 1 else next(iter(programs)))
    for engine, text in programs.items():
        web.write_rules(engine, text)


def run(web, kind="grid", **programs):
    begin(web, kind, **programs)
    return web.ask("Run my rules")


@pytest.mark.parametrize("origin", ["disk"])
@pytest.mark.parametrize("kind", PUZZLES)
def test_the_plain_models_agree(web, kind):
    web.load(kind, PUZZLES[kind])
    web.use("Both")
    comment = web.editor("ASP").locator("span").first
    assert comment.inner_text() == original("ASP", kind).splitlines()[0]
    assert comment.evaluate("(span) => getComputedStyle(span).fontStyle") == "italic"
    verdict = web.ask("Run my rules")
    count = pylogic.count(CLASSES[kind].parse(PUZZLES[kind]), engine="asp")
    assert (
        re.findall(r"rules give (\d+) answers?, (?:all|which is) correct", verdict)
        == [str(count)] * 2
    )
    assert verdict.endswith("They agree.")


@pytest.mark.parametrize(
    ("engine", "old", "new", "complaint"),
    [
        ("Prolog", "all_distinct(Digits),", "all_distinct(Digits)),", "Syntax error"),
        ("Prolog", "all_distinct(Digits)", "distnct(Digits)", "Unknown procedure: distnct/1"),
        ("Prolog", "Product #>= Least", "Product >= Least", "not sufficiently instantiated"),
        ("Prolog", "labeling([ff], Vars)", "labeling([fff], Vars)", "Domain error"),
        ("Prolog", "all_distinct(Digits)", "halt", "halt would end Prolog"),
        ("Prolog", "%!  puzzle_body", ":- halt(1). %", "halt would end Prolog"),
        ("Prolog", "all_distinct(Digits)", "throw('<b>up</b>')", "exception: '<b>up</b>'"),
        ("ASP", "index(1..N) :- size(N).", "index(1..N) :- size(N)).", "syntax error"),
        ("ASP", "index(1..N) :- size(N).", "index(1..N) :- not size(N).", "unsafe variables"),
        ("ASP", "#show digit/3.", "#show digit/3\n\n% done", "the last rule has no full stop"),
        ("ASP", "#show digit/3.", "#show digit/3\n" + "%" * 80 + " The end.", "no full stop"),
        ("ASP", "#show digit/3.", "#show digit/3\n" + "%" * 80, "no full stop"),
        ("Prolog", "%!  puzzle_body", ":- use_module(helpers). %", "There is no file helpers"),
        ("Prolog", "%!  puzzle_body", ":- include(helpers). %", "There is no file helpers"),
        ("Prolog", "all_distinct(Digits)", "trace, atom_length(_, _)", "atom_length/2: Arguments"),
        ("Prolog", "all_distinct(Digits)", "assertion(1 > 2)", "Assertion failed: 1>2"),
        ("ASP", "% Define.", "“quoted”. %", "lexer error"),
    ],
)
def test_an_error_points_at_its_line(web, engine, old, new, complaint):
    line = line_of(engine, old)
    verdict = run(web, **{engine: edited(engine, old, new)})
    assert verdict.startswith(f"Your {engine} rules failed: line {line}: ")
    assert complaint in verdict
    web.button(f"Line {line}").first.click()
    assert new.split()[0] in "".join(web.page.locator(".cm-lintRange-error").all_inner_texts())


@pytest.mark.parametrize(
    ("engine", "program", "verdict"),
    [
        ("Prolog", "solve(_).", "failed: Unknown procedure: puzzle_solution/1."),
        ("Prolog", "puzzle_solution(P) :- puzzle_solution(P).", "failed: line 1: Out of memory"),
        ("Prolog", "puzzle_solution(_) :-\n  length(_, -1).", "failed: line 2: length/2"),
        ("Prolog", "puzzle_solution(_) :- abort.", "failed: Execution Aborted"),
        ("Prolog", "puzzle_solution(_) :- fail.", "give no answer."),
        ("Prolog", "puzzle_solution(_).", "wrong: row 1, column 1 is left open."),
        ("Prolog", "puzzle_solution([_,[_,X|_]|_]) :- X = f(X).", "which is no digit from 1 to 9"),
        ("Prolog", "puzzle_solution(_) :- repeat.", "reached the limit with 1 answer"),
        ("ASP", ":- size(_).", "give no answer."),
        ("ASP", "digit(1..9). #show digit/1.", "wrong: it shows no atom digit/3."),
        ("ASP", "digit(1..3,1..3,1..2).", "row 1, column 1 holds both “1” and “2”."),
        ("ASP", 'digit(1..3,1..3,"a, b").', "which is no digit from 1 to 9"),
        ("ASP", "digit(0..3,1..3,1).", "“digit(0,1,1)” names no place of this puzzle"),
        ("ASP", "p(-2147483648/(-1)).", "failed: the engine crashed"),
        ("ASP", original("ASP") + "#show digit(I,J,D) : digit(I,J,D).", "6 answers, all correct."),
        ("ASP", '#include "other.lp".', "failed: line 1: file could not be opened"),
        ("ASP", edited("ASP", "#show digit/3.", ""), "give 6 answers, all correct."),
        ("ASP", edited("ASP", "#show digit/3.", "{a(1..30)}."), "give 6 answers, all correct."),
        ("ASP", original("ASP") + "{a(1..9)}. #show a/1. #show b(X) : a(X).", "give 6 answers"),
        ("ASP", IN_TERMS, "give 6 answers, all correct."),
        ("ASP", IN_TERMS + "{a(1..20)}. #show (X,1..2) : a(X). #show 42.", "give 6 answers"),
        ("ASP", original("ASP") + "{a(1..20)}. #project a/1. % #show a\n", "give 6 answers"),
        ("ASP", original("ASP") + ':- not a("#show b.\\""). a("#show b.\\"").', "give 6 answers"),
        (
            "Prolog",
            edited("Prolog", "labeling([ff], Vars)", "label(Vars), between(1, 30, _)"),
            "give 6 answers, all correct.",
        ),
        ("ASP", original("ASP") + "{a}. #minimize{1:a}.", "give 6 answers, all correct."),
    ],
    ids=lambda value: value[-30:],
)
def test_whatever_a_program_does_is_said_of_that_program(web, engine, program, verdict):
    said = run(web, **{engine: program})
    assert said.startswith(f"Your {engine} rules ")
    assert verdict in said


@pytest.mark.parametrize(
    ("engine", "extra", "warning"),
    [("Prolog", "unused(X).", "Singleton"), ("ASP", "a :- b.", "atom does not occur")],
)
def test_a_warning_does_not_stop_the_run(web, engine, extra, warning):
    assert run(web, **{engine: original(engine) + extra}).endswith("give 6 answers, all correct.")
    line = original(engine).count("\n") + 1
    problems = web.page.get_by_role("list", name="Problems").inner_text()
    assert problems.startswith(f"Line {line} Warning: {warning}")


@pytest.mark.parametrize(
    ("kind", "program", "rule", "marked"),
    [
        ("grid", edited("ASP", ":- digit(1,1,D),", "%"), "The diagonal holds different", "td.bad"),
        ("icosoku", edited("ASP", ":- peg(V,N),", "%", "icosoku"), r"Peg \w has \d", ".missed"),
        ("xoxo", "cell(R,C,P) :- given(R,C,P). cell(R,C,n) :- R=0..4, C=0..9, not given(R,C,_).",
         "The pink N piece covers 10 cells", ".refused"),
    ],
    ids=["grid", "icosoku", "xoxo"],
)  # fmt: skip
def test_a_wrong_answer_is_drawn_with_its_rule_and_kept_off_the_board(
    web, kind, program, rule, marked
):
    begin(web, kind, ASP=program)
    before = web.on_board(kind)
    assert "wrong" in web.ask("Run my rules")
    assert re.search(rule, web.search("ASP").inner_text(), re.IGNORECASE)
    assert web.search("ASP").locator(marked).count() > 0
    assert web.button("Put on the board").count() == 0
    assert web.on_board(kind) == before


def test_both_says_where_the_two_differ(web):
    ascending = original("ASP") + ":- digit(1,1,A), digit(1,2,B), A >= B."
    verdict = run(web, Prolog=original("Prolog"), ASP=ascending)
    assert verdict.endswith("They differ: Prolog has 3 answers that ASP lacks.")
    assert "Only Prolog gives this. It is correct." in web.search("Prolog").inner_text()
    web.search("Prolog").get_by_role("button", name="Put on the board").click()
    assert web.status("Solver") == "Solution 1, found by your Prolog rules and checked."
    assert web.grid()[1][1] > web.grid()[1][2]


@pytest.mark.parametrize(
    ("rules", "conclusion"),
    [
        (original("ASP", "icosoku"), "No difference was found."),
        (edited("ASP", ":- peg(V,N),", "%", "icosoku"), "Only ASP gave wrong answers."),
        (original("ASP", "icosoku") + ":- dots(a,b,c,0,0,2).", "Prolog has answers that ASP lacks"),
    ],
    ids=["the same", "too lax", "too strict"],
)
def test_both_are_compared_though_the_answers_are_too_many(web, rules, conclusion):
    begin(web, "icosoku", Prolog=original("Prolog", "icosoku"), ASP=rules)
    web.load("icosoku", "1 2 3 4 5 6 7 8 9 10 11 12")
    verdict = web.ask("Run my rules")
    assert verdict.count("reached the limit with 100 answers") == 2
    assert conclusion in verdict


def test_an_answer_that_is_shown_as_terms_is_compared_too(web):
    begin(web, Prolog=original("Prolog"), ASP=IN_TERMS + ":- d(1,2,D), D < 5.")
    web.load("grid", "20 20 20 20" + " / 20 _ _ _ _" * 4)
    assert web.ask("Run my rules").endswith("Prolog has answers that ASP lacks.")


def test_a_program_that_fails_on_a_filled_in_position_is_not_said_to_differ(web):
    constraint = ":- digit(1,1,D), D \\ 2 = 1. :- given(_,_,_)."
    even = "term_variables(Rows, Open), Open = [First|_], First mod 2 #= 0, labeling([ff], Vars)"
    begin(
        web, Prolog=edited("Prolog", "labeling([ff], Vars)", even), ASP=original("ASP") + constraint
    )
    web.load("grid", "20 20 20 20" + " / 20 _ _ _ _" * 4)
    verdict = web.ask("Run my rules")
    assert verdict.count("reached the limit with 100 answers") == 2
    assert "No difference was found." in verdict
    assert web.page.get_by_text("gives this").count() == 0


def test_a_comparison_that_is_stopped_finds_nothing(web):
    endless = "puzzle_solution(_) :- repeat, fail."
    begin(web, Prolog=endless, ASP=original("ASP"))
    web.press("Run my rules")
    web.search("ASP").get_by_text("give 6 answers").wait_for()
    assert web.ask("Stop my rules").endswith("They were not compared.")


def test_solve_runs_the_edited_rules_while_they_are_open(web):
    only = original("ASP") + ":- not digit(1,1,3)."
    begin(web, Prolog=original("Prolog"), ASP=only)
    assert web.ask("Solve") == "Solution 1, found by your ASP rules and checked."
    first = web.grid()
    web.use("ASP")
    assert web.ask("Next solution") == "Solution 2, found by your ASP rules and checked."
    assert first[1][1] == web.grid()[1][1] == 3
    assert first != web.grid()
    last = "That was the last. Your ASP rules give 2 answers, all correct."
    assert web.ask("Next solution") == last

    web.write_rules("ASP", "digit(1..3,1..3,1).")
    assert web.ask("Solve").startswith("Your ASP rules began with 1 answer, which is wrong")
    assert web.grid()[1] == [6, None, None, None]
    web.press("Close the editor")
    assert web.ask("Solve") == "Solution 1, found by the built-in ASP rules and checked."
    web.press("Edit the rules")


def test_a_line_number_follows_the_edits(web):
    run(web, ASP="a.\nb(.\nc.")
    web.editor("ASP").press("Control+Home")
    web.page.keyboard.insert_text("% one\n% two\n")
    web.press("Line 4")
    web.page.keyboard.press("Shift+End")
    web.page.keyboard.press("Delete")
    assert web.editor("ASP").inner_text().split() == ["%", "one", "%", "two", "a.", "c."]
    assert web.page.get_by_role("button", name="Line").count() == 0


def test_restored_rules_can_be_had_back(fresh):
    fresh.visit(grid=PUZZLES["grid"])
    fresh.page.get_by_label("row 1, column 1").fill("1")
    fresh.write_rules("Prolog", "mine.")
    assert "Define puzzle_solution(Rows)" in fresh.page.locator(".rules").inner_text()
    fresh.press("Restore original")
    fresh.page.keyboard.press("Control+z")
    assert (fresh.editor("Prolog").inner_text(), fresh.grid()[1][1]) == ("mine.", 1)

    fresh.press("Restore original")
    fresh.write_rules("Prolog", "later.")
    fresh.press("Restore original")
    fresh.reload()
    for text in ["later.", "mine.", "later."]:
        fresh.press("Bring back my rules")
        assert fresh.editor("Prolog").inner_text() == text


@pytest.mark.parametrize(
    ("engine", "program"),
    [
        ("Prolog", "puzzle_solution(_) :- repeat, catch(fail, _, fail)."),
        ("Prolog", "puzzle_solution(_) :- repeat, writeln(flood), fail."),
        ("Prolog", "puzzle_solution(_) :- repeat, write(flood), fail."),
        ("ASP", "n(0). n(N+1) :- n(N)."),
    ],
)
def test_stop_ends_any_program_and_proves_nothing(web, engine, program):
    begin(web, **{engine: program})
    web.press("Run my rules")
    web.search(engine).get_by_text("Searching").wait_for()
    web.page.wait_for_timeout(500)  # for a flood to build up
    assert web.ask("Stop my rules") == f"Your {engine} rules were stopped, undecided."
    assert len(web.search(engine).get_by_label("Raw output").input_value()) < 250_000


def test_a_trace_goes_to_the_raw_output(web):
    verdict = run(web, Prolog="puzzle_solution(_) :- trace, big(1). big(X) :- X > 2.")
    assert verdict == "Your Prolog rules give no answer."
    assert re.search(r"Fail: .*1>2", web.search("Prolog").get_by_label("Raw output").input_value())


def test_a_trace_leaves_out_the_libraries_and_lets_the_run_end(web):
    traced = edited("Prolog", "puzzle_solution(Rows) :-", "puzzle_solution(Rows) :- trace,")
    assert run(web, Prolog=traced) == "Your Prolog rules give 6 answers, all correct."
    output = web.search("Prolog").get_by_label("Raw output").input_value()
    assert re.search(r"Call: \(\d+\) line_sum\(\[6,", output)
    assert "assoc" not in output


def test_a_run_leaves_nothing_behind(web):
    vandal = "user:left(over). :- set_prolog_flag(unknown, fail). puzzle_solution(_)."
    assert "left open" in run(web, Prolog=vandal)
    assert "Unknown procedure: left/1" in run(web, Prolog="puzzle_solution(_) :- left(_).")
    assert web.ask("Count solutions") == (
        "Exactly 6 solutions from this position. That is by the built-in rules, not yours."
    )


def test_edits_are_kept_and_restored_and_stay_out_of_links(new_web):
    web = new_web()
    web.visit(grid=PUZZLES["grid"])
    assert not [url for url in web.requests if "editor" in url]
    link = web.copied("Copy link")
    web.write_rules("Prolog", "mine.")
    assert web.copied("Copy link") == link
    assert web.status("Solver") == "Link copied. It leaves your rules out."

    web.page.goto(link.replace("&end", "&rules=theirs.&program=theirs.&end"))
    web.reload()
    assert web.editor("Prolog").inner_text() == "mine."
    assert not [url for url in web.requests if "engines/" in url]

    web.press("Restore original")
    assert web.ask("Run my rules").endswith("give 6 answers, all correct.")
    web.editor("Prolog").press("Control+z")
    assert web.editor("Prolog").inner_text() == "mine."
    assert web.status("Solver") == "Your rules have changed since they ran."
    assert "From before your last edit." in web.search("Prolog").inner_text()


def test_an_editor_that_did_not_load_is_tried_again(fresh):
    fresh.page.route("**/editor.js", lambda route: route.fulfill(status=404))
    fresh.visit(grid=PUZZLES["grid"])
    fresh.press("Edit the rules")
    fresh.page.get_by_text("editor.js could not be loaded.").wait_for()
    fresh.page.unroute_all()
    fresh.press("Close the editor")
    assert "puzzle_solution" in fresh.editor("Prolog").inner_text()
