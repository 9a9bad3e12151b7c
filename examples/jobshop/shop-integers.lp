% The job shop with an integer variable for each start, so that long times cost no grounding.
% It runs on clingo-dl and on clingcon:
%
%   pylogic solve shop-integers.lp shops/six.lp --solver clingo-dl

horizon(H) :- H = #sum { D,J,I : step(J,I,_,D) }.

&diff { 0 - start(J,I) } <= 0 :- step(J,I,_,_).
&diff { start(J,I) - makespan } <= -D :- step(J,I,_,D).
&diff { makespan - 0 } <= H :- horizon(H).

% Of two steps on one machine, either may come first.
shared((J,I),(K,L)) :- step(J,I,M,_), step(K,L,M,_), (J,I) < (K,L).
{ before(A,B); before(B,A) } = 1 :- shared(A,B).
before((J,I),(J,I+1)) :- step(J,I,_,_), step(J,I+1,_,_).

&diff { start(J,I) - start(K,L) } <= -D :- before((J,I),(K,L)), step(J,I,_,D).

&minimize { makespan }.

% In an answer, the variable start(J,I) with the value T is the atom start(J,I,T).
#show start/3.
