from pylogic import Asp


def program(text, options=(), **constants):
    asp = Asp(constants, options)
    asp.load(text)
    return asp


def texts(models):
    return sorted(map(str, models))


ENDLESS = "n(0). n(X+1) :- n(X)."
# With `hard`, there is no model, and clingo takes hours to find that out.
HARD = """
1 { in(P,1..15) } 1 :- P = 1..16, hard.
:- in(P,H), in(Q,H), P < Q.
"""
