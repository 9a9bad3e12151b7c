:- module(pylogic_branch_and_bound, [improvement/6, labeled/4]).
:- use_module(library(apply), [maplist/3]).
:- use_module(library(clpfd)).
:- use_module(library(lists), [append/3]).
:- use_module(cp_sat, [cp_sat_improvement/4, cp_sat_labeling/3, posted_for_cp_sat/1]).
:- use_module(satisfiable, [satisfiable/1]).

/** <module> Branch and bound, one improvement at a time

Find a solution, demand a cheaper one, and search again. When there is none, the last was optimal.
labeling/2 does the same for min(Cost), but shows nothing until it has the proof.

==
?- use_module(library(clpfd)).
?- improvement(clpfd, ( [X,Y] ins 0..3, X + Y #= 3 ), [], [X,Y], [X + 2*Y], Costs).
X = 0, Y = 3, Costs = [6] ;
X = 1, Y = 2, Costs = [5] ;
X = 2, Y = 1, Costs = [4] ;
X = 3, Y = 0, Costs = [3] ;
false.
==
*/

:- meta_predicate
    improvement(+, 0, +, ?, ?, -),
    labeled(+, 0, +, ?).

%!  labeled(+Solver, :Goal, +Options, ?Vars) is nondet.
%
%   Each solution of `Goal, labeling(Options, Vars)` for which the other variables have one too.
%   Solver is `clpfd` or `'cp-sat'`.

labeled(clpfd, Goal, Options, Vars) :-
    call_residue_vars(Goal, Constrained),
    labeling(Options, Vars),
    satisfiable(Constrained).
labeled('cp-sat', Goal, Options, Vars) :-
    call_residue_vars(posted_for_cp_sat(Goal), Constrained),
    cp_sat_labeling(Options, Vars, Constrained).

%!  improvement(+Solver, :Goal, +Options, ?Vars, ?Objectives, -Costs) is nondet.
%
%   Each solution of `Goal, labeling(Options, Vars)` that is cheaper than all before it. Costs are
%   the values of the expressions in Objectives, of which an earlier one outweighs all later ones.

improvement(clpfd, Goal, Options, Vars, Objectives, Costs) :-
    Best = best(none),                  % outlasts backtracking
    call_residue_vars(Goal, Constrained),
    maplist(objective_cost, Objectives, Costs),
    search_again(Best, Options, Vars, Costs, Goal-Constrained).
improvement('cp-sat', Goal, Options, Vars, Objectives, Costs) :-
    Best = best(none),
    call_residue_vars(posted_for_cp_sat(Goal), Constrained),
    maplist(objective_cost, Objectives, Costs),
    Best = best(Bound),
    cheaper(Costs, Bound),
    cp_sat_improvement(Options, Vars, Costs, Goal-Constrained),
    nb_setarg(1, Best, Costs).

objective_cost(Objective, Cost) :- #(Cost) #= Objective.

search_again(Best, Options, Vars, Costs, Others) :-
    repeat,
    (   Best = best(Bound),
        cheaper(Costs, Bound),
        labeling(Options, Vars),
        label(Costs),                   % should Vars leave them open
        satisfiable(Others)
    ->  nb_setarg(1, Best, Costs)
    ;   !,
        fail
    ).

cheaper(_, none) :- !.
cheaper(Costs, Bound) :-
    append(Firsts, [Last], Bound),
    Less is Last - 1,
    append(Firsts, [Less], Dearest),
    lex_chain([Costs, Dearest]).
