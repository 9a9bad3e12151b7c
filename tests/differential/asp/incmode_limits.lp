% options: -c imin=3 -c imax=6
#include <incmode>.
#const istop = "UNSAT".

#program step(t).
{ tick(t) }.
:- tick(t), tick(t-1).

#program check(t).
:- query(t), t = 1.
