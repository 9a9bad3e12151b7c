import pickle
import random
from itertools import combinations

import pytest

from pylogic import ProgramError, SolveTimeout, Term
from tests.asp.programs import ENDLESS, HARD, program

A, B, C, E = map(Term, "abce")


def random_case(seed):
    """Some atoms are external, with any default, and one is in no rule's head."""
    choose = random.Random(seed)
    defaults = [choose.choice(["false", "false", "true", "free"]) for _ in range(3)]
    text = "{ p(0..2) }." + "".join(f"#external p({3 + n}). [{d}]" for n, d in enumerate(defaults))
    for _ in range(choose.randint(2, 7)):
        body = [f"{choose.choice(['', 'not '])}p({n})" for n in choose.sample(range(6), 3)]
        text += f"{choose.choice(['', '', '', 'p(0)', 'p(3)'])} :- {','.join(body[seed % 2 :])}."
    atoms = choose.sample(range(7), choose.randint(3, 6))
    return text, {Term("p", (n,)): choose.random() < (0.2 if n == 6 else 0.5) for n in atoms}


@pytest.mark.parametrize("seed", range(60))
def test_a_core_conflicts_and_no_part_of_it_does(seed):
    text, assume = random_case(seed)
    asp = program(text, ["--warn=none"])
    core = asp.core(assume)
    assert (core is None) == bool(asp.models(assume=assume))
    if core is not None:
        assert core.items() <= assume.items()
        assert not asp.models(assume=core)
        for size in range(len(core)):
            assert all(asp.models(assume=dict(part)) for part in combinations(core.items(), size))


def test_the_three_kinds_of_answer():
    asp = program("{a; b; c}. :- a, not b. #minimize { 1 : c }.")
    assert asp.core({A: True, C: True}) is None
    assert asp.core({}) is None
    assert list(asp.core({"b": False, C: True, A: True}).items()) == [("b", False), (A, True)]
    assert program("{a}. :- a. :- not a.").core({A: True}) == {}
    with pytest.raises(ProgramError, match="no predicate typo/0"):
        asp.core({Term("typo"): True})


def test_an_external_that_is_left_out_takes_its_default():
    assert program("#external e. {a}. :- a, not e.").core({E: False, A: True}) == {A: True}
    both = "#external b. #external c. {a}. :- a, b, c. :- a, not b, not c."
    assert program(both).core({A: True, B: True, C: True}) == {A: True}


def test_a_bound_on_the_cost_can_be_the_conflict():
    asp = program("{a; b; c}. #minimize { 1,a : a; 1,b : b }.", ["--opt-mode=enum,1"])
    assert asp.core({A: True, B: True, C: True}) == {A: True, B: True}


def test_a_timeout_keeps_the_conflict_apart_from_a_core():
    asp = program("{a; b}. hard. :- a, b." + HARD)
    with pytest.raises(SolveTimeout, match="not proven minimal") as caught:
        asp.core({A: True, B: True}, timeout=0.5)
    assert pickle.loads(pickle.dumps(caught.value)).conflict == {A: True, B: True}
    with pytest.raises(SolveTimeout) as caught:
        program(ENDLESS).core({}, timeout=0.1)
    assert caught.value.conflict is None


def test_under_incmode_an_external_decides_the_last_step():
    asp = program(
        "#include <incmode>. #external e. {a}. #program check(t)."
        ":- query(t), e. :- query(t), t != 1.",
        imax=3,
    )
    assert asp.core({A: True, E: True}) == {E: True}


def test_under_a_main():
    script = "#script (python)\ndef main(c): c.ground(); c.solve(){}\n#end. {{a; b}}. :- a."
    assert program(script.format("")).core({A: True, B: True}) == {A: True}
    changed = program(script.format("; c.add('more', [], 'c.'); c.ground([('more', [])])"))
    assert changed.core({B: True}) is None
    with pytest.raises(ProgramError, match="repeated"):
        changed.core({A: True})
