import re

import pytest


@pytest.fixture
def ports(pl, capsys):
    """What a query prints on standard error, without depths and the numbers of variables."""
    pl.load("p(X) :- member(X, [1, 2]), write(X), X > 1.")

    def run(goal):
        found = [answer.get("X") for answer in pl.query(goal)]
        lines = re.sub(r"\(\d+\) |(?<=_)G?\d+", "", capsys.readouterr().err).splitlines()
        return [line.strip() for line in lines if not line.startswith("%")], found

    return run


@pytest.mark.parametrize("start", ["trace", "leash(-all), trace", "leash(+all), trace"])
def test_trace_prints_the_goals_ports_and_never_waits(ports, start):
    assert ports(f"{start}, member(X, [1])") == (
        ["Call: lists:member(_, [1])", "Exit: lists:member(1, [1])"],
        [1],
    )
    assert ports("p(X)") == ([], [2])


def test_a_trace_follows_backtracking_and_output(ports):
    lines, found = ports("trace, p(X)")
    assert found == [2]
    assert lines[:2] == ["Call: p(_)", "Call: lists:member(_, [1, 2])"]
    assert lines[3:8] == [
        "Call: write(1)",
        "Exit: write(1)",
        "Call: 1>1",
        "Fail: 1>1",
        "Redo: lists:member(_, [1, 2])",
    ]
    assert lines[-1] == "Exit: p(2)"


def test_a_trace_goes_on_after_an_answer(ports):
    lines, found = ports("trace, member(X, [1, 2])")
    assert (lines[-1], found) == ("Exit: lists:member(2, [1, 2])", [1, 2])


@pytest.mark.parametrize(
    "goal",
    ["sleep(0.03)", "catch(missing, _, true)", "X in 1..2, label([X])", "numlist(1, 9999, _L)"],
)
def test_a_trace_shows_nothing_of_the_bridge(ports, goal):
    lines, _ = ports(f"trace, {goal}")
    assert lines
    assert not re.findall("bridge|pylogic|heartbeat|closure|wrap", "".join(lines))


def test_trace_by_itself_lasts_until_notrace(ports):
    ports("trace")
    assert (
        ports("succ(1, 2)")[0] == ports("succ(1, 2)")[0] == ["Call: succ(1, 2)", "Exit: succ(1, 2)"]
    )
    ports("notrace")
    assert ports("succ(1, 2)")[0] == []


def test_a_spy_point_lasts_until_nospy(ports):
    ports("spy(p/1)")
    for _ in range(2):
        lines, found = ports("p(X)")
        assert (lines[0], lines[-1], found) == ("* Call: p(_)", "* Exit: p(2)", [2])
    ports("nospy(p/1)")
    assert ports("p(X)") == ([], [2])
