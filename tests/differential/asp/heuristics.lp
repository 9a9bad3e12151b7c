% options: --heuristic=Domain --enum-mode=domRec
% Only the subset-minimal covers.
{ guard(1..4) }.
:- X = 1..3, not guard(X), not guard(X+1).
#heuristic guard(X) : X = 1..4. [1,false]
