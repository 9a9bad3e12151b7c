"""Colour a map with an answer set program of your own, fed from Python data."""

import pylogic
from pylogic import Term

BORDERS = [
    ("france", "belgium"),
    ("france", "germany"),
    ("france", "luxembourg"),
    ("belgium", "germany"),
    ("belgium", "luxembourg"),
    ("belgium", "netherlands"),
    ("germany", "luxembourg"),
    ("germany", "netherlands"),
]

asp = pylogic.Asp(constants={"colours": 3})
asp.add_facts("border", BORDERS)
asp.load("""
    country(C) :- border(C,_).
    country(C) :- border(_,C).

    1 { colour(C,1..colours) } 1 :- country(C).
    :- border(C,D), colour(C,K), colour(D,K).

    alike(C,D) :- colour(C,K), colour(D,K), C < D.
    #minimize { K,C : colour(C,K) }.

    #show colour/2.
""")

print("Three colours:", asp.models())

asp.constants["colours"] = 4
print("Four colours:", sum(1 for _ in asp.models()), "colourings")
print("Countries that can share a colour:")
print(asp.models(show=["alike/2"]))

best = asp.optimum(timeout=10)
print(f"Cheapest, if colour K costs K: {best.cost[0]}, proven: {best.proven}")
for atom in sorted(best.model, key=str):
    country, colour = atom.args
    print(f"  {country}: {colour}")

given = {Term("colour", pair): True for pair in [("france", 1), ("belgium", 2), ("germany", 3)]}
print("What three given colours force:", asp.cautious(assume=given))
print("What they leave possible:", asp.brave(assume=given))
