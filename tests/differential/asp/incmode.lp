% From 1 to 10, by doubling or adding one, at the least toll.
#include <incmode>.
at(1,0).
#show do/2.

#program step(t).
{ do(double,t); do(add,t) } = 1.
at(2*N,t) :- at(N,t-1), do(double,t).
at(N+1,t) :- at(N,t-1), do(add,t).
:~ do(double,t). [t,t]

#program check(t).
:- query(t), not at(10,t).
