from itertools import islice

import pytest

from pylogic import SolveTimeout
from tests.asp.programs import HARD, program

# Many quick models, and then a search without end.
QUICK_THEN_HARD = "{ hard }. { x(1..9) }. #heuristic hard. [1,false] #show x/1." + HARD
DOMAIN = ["--heuristic=Domain"]
COSTS = "{ x(1..6) }. #heuristic x(1..6). [1,true] #minimize { X : x(X) }."


@pytest.mark.parametrize("options", [[], ["-t", "2"]])
def test_each_model_comes_once_under_any_limit(options):
    asp = program("{ x(1..10) }.", options)
    assert len(list(asp.models())) == len(set(asp.models())) == 1024
    assert [len(set(asp.models(limit))) for limit in (333, 1024, 2000)] == [333, 1024, 1024]


def test_no_model_waits_for_a_later_one():
    models = program(QUICK_THEN_HARD, DOMAIN).models(timeout=1)
    assert len(set(islice(models, 512))) == 512
    with pytest.raises(SolveTimeout):
        next(models)


def test_closing_stops_a_search_that_has_gone_ahead():
    models = program(QUICK_THEN_HARD, DOMAIN).models()
    assert len(list(islice(models, 512))) == 512
    models.close()
    assert models.statistics["choices"] >= 511
    assert list(models) == []


def test_improvements_are_watched_as_they_come():
    seen = []
    best = program(COSTS, DOMAIN).optimum(on_improvement=seen.append)
    costs = [each.cost for each in seen]
    assert costs == sorted(set(costs), reverse=True)
    assert (costs[0], seen[-1], best.proven) == ((21,), best._replace(proven=False), True)
    assert all(each.cost == (sum(x for (x,) in each.model.rows("x")),) for each in seen)


@pytest.mark.parametrize(
    "text", ["a.", "#script (python)\ndef main(c): c.ground(); c.solve()\n#end."]
)
def test_the_only_model_is_an_improvement(text):
    seen = []
    best = program(text).optimum(on_improvement=seen.append)
    assert seen == [best._replace(proven=False)]


def test_the_watchers_own_timeout_is_not_the_searchs():
    def watch(_):
        raise SolveTimeout("mine")

    with pytest.raises(SolveTimeout, match="mine"):
        program(COSTS, DOMAIN).optimum(on_improvement=watch)
