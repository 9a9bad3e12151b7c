"""Call Prolog from Python: the puzzles' own predicates, then a program of your own."""

from itertools import islice

import pylogic
from pylogic import Term

# `...` is a blank. Propagation alone, with no search, leaves these digits in the first row.
grid = [[0, 11, 10, 18], [12, ..., ..., ...], [14, ..., ..., ...], [13, ..., ..., ...]]
propagated = next(pylogic.query("puzzle_constraints(P)", P=grid))["P"]
print("first row:", propagated[1][1:])

# The variables keep their constraints, so another query can add one and search.
goal = "P = [_, [_, A, B, _]|_], A #< B, term_variables(P, _Vs), label(_Vs)"
for answer in pylogic.query(goal, P=propagated):
    print("solution:", answer["P"])

prolog = pylogic.Prolog()
prolog.add_facts("road", [("Ayr", "Perth", 90), ("Perth", "Oban", 95), ("Ayr", "Oban", 120)])
prolog.load("""
    route(From, To, leg(From, To), Miles) :- road(From, To, Miles).
    route(From, To, via(Town, Rest), Miles) :-
        road(From, Town, First),
        route(Town, To, Rest, Others),
        Miles #= First + Others.
""")
for answer in prolog.query("route(From, To, Route, Miles)", From="Ayr", To="Oban"):
    match answer["Route"]:
        case Term("leg", _):
            print(answer["Miles"], "miles, direct")
        case Term("via", (town, _)):
            print(answer["Miles"], "miles, via", town)

# Answers print as at the toplevel, and streams are lazy, so they may be endless.
print(prolog.once("X in 1..9, X #> 6"))
print([answer["S"] for answer in islice(prolog.query("between(1, inf, N), S #= N^2"), 5)])
