"""Find a shortest plan for a river crossing, by grounding one more step until there is one."""

from typing import NamedTuple

import pylogic
from pylogic import Term

MOST_STEPS = 20


class Crossing(NamedTuple):
    step: int
    cargo: str
    to: str


asp = pylogic.Asp()
asp.add_facts("cargo", ["wolf", "goat", "cabbage"])
asp.add_facts("eats", [("wolf", "goat"), ("goat", "cabbage")])
asp.load("""
    across(left,right; right,left).
    at(farmer,left,0).
    at(C,left,0) :- cargo(C).

    #program step(t).
    % The farmer rows across, with one thing from his bank or with nothing.
    at(farmer,To,t) :- at(farmer,From,t-1), across(From,To).
    1 { cross(t,nothing,To); cross(t,C,To) : cargo(C), at(C,From,t-1) } 1 :-
        at(farmer,From,t-1), across(From,To).

    at(C,To,t) :- cross(t,C,To), cargo(C).
    at(C,Bank,t) :- at(C,Bank,t-1), cargo(C), across(Bank,To), not cross(t,C,To).

    :- eats(A,B), at(A,Bank,t), at(B,Bank,t), not at(farmer,Bank,t).

    % The goal holds only at the step that Python calls the last.
    #external last(t).
    :- last(t), cargo(C), not at(C,right,t).

    #show cross/3.
""")

with asp.incremental() as run:
    for step in range(1, MOST_STEPS + 1):
        run.ground("step", step)
        run.assign(last := Term("last", (step,)), True)
        if plans := list(run.models(timeout=10)):
            break
        print(f"No plan of length {step}.")
        run.release(last)
    else:
        raise SystemExit(f"There is no plan of up to {MOST_STEPS} steps.")

print(f"There are {len(plans)} plans of length {step}. One of them:")
for crossing in plans[0].rows("cross", into=Crossing):
    print(f"  {crossing.step}. Take {crossing.cargo} to the {crossing.to} bank.")
