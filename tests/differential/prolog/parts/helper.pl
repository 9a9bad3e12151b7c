:- module(helper, [run/1, note/1, solve/1, show/1]).
:- meta_predicate show(0).

run(Goal) :- call(Goal).
note(Fact) :- assertz(user:Fact).
show(Goal) :- print(Goal), nl.

solve(true) :- !.
solve((A, B)) :- !, solve(A), solve(B).
solve(Goal) :- clause(user:Goal, Body), solve(Body).
