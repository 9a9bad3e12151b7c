:- module(pylogic_satisfiable, [satisfiable/1, has_finite_domain/1]).
:- use_module(library(apply), [include/3, partition/4]).
:- use_module(library(clpfd)).

/** <module> Whether the constraints that a goal has left pending can be met

Propagation is incomplete: `[A,B,C] ins 1..2, all_different([A,B,C])` succeeds. Only labeling tells.
*/

%!  satisfiable(+Term) is semidet.
%
%   The CLP(FD) variables in Term can all be labeled. None stays bound. A variable with an infinite
%   domain is tried near its bound, and if that fails, nothing is known: this is an error.

satisfiable(Term) :-
    term_attvars(Term, Attributed),
    include(fd_var, Attributed, Vars),
    partition(has_finite_domain, Vars, Finite, Infinite),
    \+ \+ labeling([ff], Finite),
    (   ( Infinite == [] ; \+ \+ ( labeling([ff], Finite), label_nearby(Infinite) ) )
    ->  true
    ;   throw(error(format("Constraints are left on variables with infinite domains, and they may \c
                            have no solution: give those variables finite domains", []), _))
    ).

has_finite_domain(Var) :- fd_size(Var, Size), integer(Size).

label_nearby([]).
label_nearby([Var|Vars]) :-
    fd_inf(Var, Low),
    fd_sup(Var, High),
    (   integer(Low) -> Var #=< Low + 1000
    ;   integer(High) -> Var #>= High - 1000
    ;   Var in -1000..1000
    ),
    indomain(Var),
    label_nearby(Vars).
