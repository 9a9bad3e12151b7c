"""The fixed lines with which an instance of ours runs in the 3coSoKu authors' solvers.

Their solvers keep equal tiles in order, so a pin that named a tile by its number could rule out
every solution. These pins go by the dots. The lines say nothing new, so reading skips them.
"""

from __future__ import annotations

ASP_RULES = r"""% For the 3coSoKu authors' encoding, which is known by its rotation/1.
#defined rotation/1. #defined put/9. #defined pinned/6. #defined placed/6.
cap(V,N) :- rotation(0), peg(V,N).
tile(T) :- rotation(0), tile(T,_,_,_).
weight(T,0,A; T,1,B; T,2,C) :- rotation(0), tile(T,A,B,C).
% Their n is a number only if their own file of the solid is loaded, and a name is above any number.
vrtx(U,(U,V,W),0; V,(U,V,W),1; W,(U,V,W),2) :- rotation(0), face(U,V,W), n > 1000000.
face(F) :- rotation(0), vrtx(_,F,0).
:- placed(U,V,W,A,B,C), put(X,Y,Z,U,V,W,_,_,_), (X,Y,Z) != (A,B,C).
:- pinned(U,V,W,A,B,C), put(X,Y,Z,U,V,W,_,_,_), (A,B,C) != (X,Y,Z) != (B,C,A), (X,Y,Z) != (C,A,B).
"""

# Data can only assign, and only to what the model declares. So our arrays are local to a `let`.
DZN_OPENING = "tile = let {"
DZN_TYPES = {
    "name": "array[int] of string:",
    "pinned": "array[int, 1..4] of int:",
    "placed": "array[int, 1..4] of int:",
}
DZN_CLOSING = r"""array[FACE] of var 1..n: chosen;
constraint forall(i in index_set_1of2(pinned))(chosen[to_enum(FACE, pinned[i, 1])] in {t |
  t in 1..n, r in 0..2 where forall(c in 0..2)(weight[t, c] = pinned[i, (c + r) mod 3 + 2])});
constraint forall(i in index_set_1of2(placed))(exists(t in 1..n,
  r in 0..2 where forall(c in 0..2)(weight[t, c] = placed[i, (c + r) mod 3 + 2]))
  (chosen[to_enum(FACE, placed[i, 1])] = t /\ rot[t] = r));
} in chosen;"""

_LINES = {DZN_OPENING, *DZN_TYPES.values(), *map(str.strip, (ASP_RULES + DZN_CLOSING).split("\n"))}


def removed(text: str) -> str:
    return "\n".join("" if line.strip() in _LINES else line for line in text.split("\n"))
