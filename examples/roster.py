"""A staff roster from dataclasses, optimised by both engines to the same cost."""

from dataclasses import dataclass
from datetime import date
from enum import Enum

import pylogic


class Part(Enum):
    EARLY = "early"
    LATE = "late"


@dataclass(frozen=True)
class Nurse:
    name: str
    wage: int  # for an hour
    most_shifts: int
    works_late: bool


@dataclass(frozen=True)
class Shift:
    day: date
    part: Part
    hours: int


@dataclass(frozen=True)
class Leave:
    name: str
    first: date
    last: date


@dataclass(frozen=True)
class Duty:
    day: date
    part: Part
    name: str


DAYS = [date(2026, 3, day) for day in range(2, 6)]
DATA = {
    "nurse": [
        Nurse("Ada", 21, 3, works_late=False),
        Nurse("Björn", 24, 2, works_late=True),
        Nurse("Chidi", 27, 2, works_late=True),
        Nurse("Dee", 35, 4, works_late=True),
    ],
    "shift": [Shift(day, part, 8 if part is Part.EARLY else 6) for day in DAYS for part in Part],
    "leave": [Leave("Ada", DAYS[1], DAYS[2]), Leave("Chidi", DAYS[0], DAYS[0])],
}

# Each shift has one nurse who can take it. Nobody works twice a day, or more than they agreed.
PROLOG = """
can_take(Name, Day, Part, Pay) :-
    shift(Day, Part, Hours),
    nurse(Name, Wage, _, WorksLate),
    once(( Part = early ; WorksLate = true )),
    \\+ ( leave(Name, First, Last), First @=< Day, Day @=< Last ),
    Pay is Wage * Hours.

% An offer is taken when its variable is 1.
roster(Offers, Takens, Cost) :-
    findall(duty(Day, Part, Name)-_, can_take(Name, Day, Part, _), Offers),
    findall(Pay, can_take(_, _, _, Pay), Pays),
    pairs_values(Offers, Takens),
    Takens ins 0..1,
    findall(Rule, rule(Rule), Rules),
    maplist(obeyed(Offers), Rules),
    scalar_product(Pays, Takens, #=, Cost).

rule(number_of(duty(Day, Part, _), #=, 1))      :- shift(Day, Part, _).
rule(number_of(duty(Day, _, Name), #=<, 1))     :- shift(Day, early, _), nurse(Name, _, _, _).
rule(number_of(duty(_, _, Name), #=<, Most))    :- nurse(Name, _, Most, _).

obeyed(Offers, number_of(Duty, Relation, Number)) :-
    include(subsumes_term(Duty-_), Offers, Matching),
    pairs_values(Matching, Takens),
    sum(Takens, Relation, Number).

:- dynamic chosen/1.
duty(Day, Part, Name) :- chosen(duty(Day, Part, Name)-1).
"""

ASP = """
on_leave(Name,Day) :- leave(Name,First,Last), shift(Day,_,_), First <= Day, Day <= Last.

{ duty(Day,Part,Name) : nurse(Name,_,_,_), not on_leave(Name,Day) } = 1 :- shift(Day,Part,_).

:- duty(_,late,Name), nurse(Name,_,_,false).
:- duty(Day,early,Name), duty(Day,late,Name).
:- nurse(Name,_,Most,_), #count { Day,Part : duty(Day,Part,Name) } > Most.

#minimize { Wage*Hours,Day,Part :
            duty(Day,Part,Name), nurse(Name,Wage,_,_), shift(Day,Part,Hours) }.
"""


def report(improvement):
    print("  found a roster for", *improvement.cost)


def show(best, duties):
    print("  proven the cheapest:" if best.proven else "  the cheapest so far:")
    for duty in duties:
        print(f"    {duty.day:%a %d %b}  {duty.part.value:5}  {duty.name}")


prolog, asp = pylogic.Prolog(), pylogic.Asp()
for engine, program in [(prolog, PROLOG), (asp, ASP)]:
    for name, rows in DATA.items():
        engine.add_facts(name, rows)
    engine.load(program)

print("Prolog")
by_prolog = prolog.optimum(
    "roster(Offers, Takens, Cost)",
    "Takens",
    minimize="Cost",
    options=["down"],  # Take an offer before refusing it.
    timeout=30,
    on_improvement=report,
)
prolog.add_facts("chosen", by_prolog.answer["Offers"])
show(by_prolog, prolog.rows("duty", into=Duty))

print("ASP")
by_asp = asp.optimum(timeout=30, on_improvement=report)
show(by_asp, by_asp.model.rows("duty", into=Duty))

assert by_prolog.cost == by_asp.cost
print("Both cost", *by_asp.cost)
