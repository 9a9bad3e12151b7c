% Job shop: the steps of a job run in order, a machine runs one at a time, and all end soonest.
% It takes the same instances as shop.lp:
%
%   pylogic race shop.lp shop.pl shops/
%   pylogic solve shop.pl ten.lp --solver cp-sat

:- use_module(library(clpfd)).
:- dynamic step/4.

solution(Atoms, Makespan) :-
    findall(start(Job, I, _), step(Job, I, _, _), Atoms),
    aggregate_all(sum(Duration), step(_, _, _, Duration), Horizon),
    maplist(end(Atoms, Horizon), Atoms, Ends),
    foldl(later, Ends, 0, Makespan),
    setof(Machine, Job^I^Duration^step(Job, I, Machine, Duration), Machines),
    maplist(one_at_a_time(Atoms), Machines).

end(Atoms, Horizon, start(Job, I, Start), End) :-
    step(Job, I, _, Duration),
    [Start, End] ins 0..Horizon,
    End #= Start + Duration,
    J is I + 1,
    ( memberchk(start(Job, J, Next), Atoms) -> End #=< Next ; true ).

later(A, B, Latest) :- Latest #= max(A, B).

one_at_a_time(Atoms, Machine) :-
    findall(Job-I, step(Job, I, Machine, _), Steps),
    maplist(timing(Atoms), Steps, Starts, Durations),
    serialized(Starts, Durations).

timing(Atoms, Job-I, Start, Duration) :-
    memberchk(start(Job, I, Start), Atoms),
    step(Job, I, _, Duration).
