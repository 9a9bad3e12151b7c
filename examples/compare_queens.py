"""Check that a CLP(FD) model and an ASP model of n-queens have the same solutions."""

import pylogic

prolog = pylogic.Prolog()
prolog.load(r"""
queens(N, Qs) :- length(Qs, N), Qs ins 1..N, safe(Qs), labeling([ff], Qs).

safe([]).
safe([Q|Qs]) :- foldl(no_attack(Q), Qs, 1, _), safe(Qs).

no_attack(Q0, Q, D0, D) :- Q0 #\= Q, abs(Q0 - Q) #\= D0, D #= D0 + 1.
""")

asp = pylogic.Asp({"n": 6})
asp.load("""
{ queen(R, 1..n) } = 1 :- R = 1..n.
:- queen(R1, C), queen(R2, C), R1 < R2.
:- queen(R1, C1), queen(R2, C2), R1 < R2, R2 - R1 = C2 - C1.
""")

# Each atom that matters, and the goal that reads it off a Prolog answer.
atoms = {"queen(R, C)": "nth1(R, Qs, C)"}

print("One diagonal is forgotten:")
print(pylogic.compare_programs(prolog, "queens(6, Qs)", asp, atoms))

print("\nWith the other diagonal:")
asp.load(":- queen(R1, C1), queen(R2, C2), R1 < R2, R2 - R1 = C1 - C2.")
print(pylogic.compare_programs(prolog, "queens(6, Qs)", asp, atoms))
