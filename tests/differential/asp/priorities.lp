job(a,3). job(b,2). job(c,2). job(d,1).
{ on(J,1..2) } = 1 :- job(J,_).
load(M,L) :- M = 1..2, L = #sum { T,J : on(J,M), job(J,T) }.
:~ load(M,L), L > 4. [L@3,M]
#maximize { 2@1,J : on(J,1) }.
#show on/2.
