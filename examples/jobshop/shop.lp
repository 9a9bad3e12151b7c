% Job shop: the steps of a job run in order, a machine runs one at a time, and all end soonest.
%
% Input:   step(Job,I,Machine,Duration)
% Output:  start(Job,I,Time)
%
%   pylogic solve shop.lp shops/three.lp

time(0..H) :- H = #sum { D,J,I : step(J,I,_,D) }.

{ start(J,I,T) : time(T) } = 1 :- step(J,I,_,_).

busy(J,I,M,T..T+D-1) :- start(J,I,T), step(J,I,M,D).
unfinished(J,I,T)    :- busy(J,I,_,T).
unfinished(J,I,T-1)  :- unfinished(J,I,T), T > 0.

:- start(J,I+1,T), unfinished(J,I,T).
:- step(_,_,M,_), time(T), { busy(J,I,M,T) } > 1.
:- unfinished(_,_,T), not time(T+1).

#minimize { 1,T : unfinished(_,_,T) }.

#show start/3.
