:- module(pylogic_problems, [problem_answer/4, has_answer/4, spells/2]).
:- use_module(library(apply), [exclude/3, maplist/2, maplist/3]).
:- use_module(library(clpfd)).
:- use_module(library(error), [must_be/2]).
:- use_module(library(lists), [append/3, flatten/2, member/2]).
:- use_module(library(pairs), [pairs_keys_values/3]).
:- use_module(branch_and_bound, [improvement/6, labeled/4]).
:- use_module(satisfiable, [has_finite_domain/1]).

/** <module> The answers of any program that defines solution/1 or solution/2

A problem is a term problem(Goal, Atoms, Cost, Options). Each solution of Goal gives a list of
Atoms, whose variables are then labeled by Options, a pair of a solver and labeling/2's options.
Cost is [] if the program does not optimise.
*/

%!  problem_answer(+Problem, -Atoms, -Costs, -Status) is nondet.
%
%   First ever cheaper answers, whose Status is `improved`. Then every answer that is `optimal`.

problem_answer(Problem, Atoms, [], optimal) :-
    Problem = problem(_, _, Cost, _),
    Cost == [],
    !,
    labeled(Problem, Atoms, []).
problem_answer(Problem, Atoms, Costs, Status) :-
    Best = best(none),                  % outlasts backtracking
    (   cheaper_answer(Problem, Atoms, Costs, Form),
        nb_setarg(1, Best, answer(Atoms, Costs, Form)),
        Status = improved
    ;   Best = best(answer(First, Costs, Form)),
        Status = optimal,
        (   Atoms = First
        ;   ( Form == integer -> Costs = [Least], arg(3, Problem, Least) ; true ),
            labeled(Problem, Atoms, Costs)
        )
    ).

labeled(Problem, Atoms, Costs) :-
    Problem = problem(_, Atoms, _, Solver-Options),
    Posting = ( posted(Problem, Shown, Objectives, _), maplist(#=, Costs, Objectives) ),
    labeled(Solver, ( Posting, append(Shown, Costs, Vars) ), Options, Vars).

posted(problem(Goal, Atoms, Cost, _), Vars, Objectives, Form) :-
    call(Goal),
    ( integer(Cost) -> Form = integer ; Form = open ),
    flatten([Cost], Objectives),
    term_variables(Atoms, Vars),
    (   is_list(Atoms),
        maplist(has_finite_domain, Vars)
    ->  true
    ;   copy_term_nat(Atoms, Shown),
        term_variables(Shown, Open),
        maplist(=('$VAR'('_')), Open),
        throw(error(format("an answer is a list of atoms, and any variable in it has a finite \c
                            domain, but it gives ~W",
                           [Shown, [quoted(true), numbervars(true), max_depth(12)]]), _))
    ).

% A goal that does its own search would go through every answer, so it is called again with a bound.
cheaper_answer(Problem, Atoms, Costs, Form) :-
    copy_term(Problem, Copy),
    improved(Copy, Atoms0, Costs0, Form),
    (   Form == integer
    ->  !,
        from_bound(Problem, Atoms0-Costs0, Atoms-Costs)
    ;   Atoms-Costs = Atoms0-Costs0
    ).

from_bound(_, Answer, Answer).
from_bound(Problem, _-[Bound], Answer) :-
    copy_term(Problem, Copy),
    arg(3, Copy, Cost),
    findall(Atoms-Costs, once(( Cost #< Bound, improved(Copy, Atoms, Costs, _) )), [Cheaper]),
    from_bound(Problem, Cheaper, Answer).

improved(Problem, Atoms, Costs, Form) :-
    Problem = problem(_, Atoms, _, Solver-Options),
    improvement(Solver, posted(Problem, Vars, Objectives, Form), Options, Vars, Objectives, Costs).

%!  has_answer(+Problem, +Example, +Wanted, -Atoms) is semidet.
%
%   Wanted is a pair of a set of atoms and its costs. Atoms is that answer as the program spells it.
%   Example is any of its answers. Failure is a proof, since the search is that for every answer,
%   with no more than the values of the variables ruled out.

has_answer(Problem, Example, Wanted-Costs, Atoms) :-
    Problem = problem(Goal, Atoms, Cost, Options),
    (   in_order_of(Example, Wanted, Atoms),    % only a guess, but a quick one
        Guess = call_with_inference_limit(costs(Problem, Costs), 1_000_000, Result),
        catch(Guess, error(_, _), fail),
        Result \== inference_limit_exceeded
    ;   costs(problem(( Goal, spells(Atoms, Wanted) ), Atoms, Cost, Options), Costs)
    ),
    !.

%!  spells(+Atoms, +Wanted) is nondet.
%
%   The variables in the list Atoms get values that make it the set Wanted.

spells(Atoms, Wanted) :-
    must_be(list, Atoms),
    maplist(loosely, Wanted, Loose),
    sort(Loose, Set),
    maplist(among(Set), Atoms),
    maplist(loosely, Atoms, Found),
    sort(Found, Set).

% ASP leaves out a priority at which nothing can cost anything.
costs(Problem, Wanted) :-
    exclude(==(0), Wanted, Counted),
    labeled(Problem, _, Costs),
    exclude(==(0), Costs, Counted).

among(Set, Atom) :-
    loosely(Atom, Loose),
    member(Other, Set),
    catch(Loose = Other, error(type_error(_, _), _), fail).

% With one spelling for a list and a tuple, and one for an atom and a string.
loosely(Term, Loose), var(Term) => Loose = Term.
loosely(Term, Loose), string(Term) => atom_string(Loose, Term).
loosely(Term, Loose), is_list(Term) => maplist(loosely, Term, Loose).
loosely((First, Rest), Loose) =>
    loosely(First, Head),
    loosely(Rest, Tail),
    ( subsumes_term((_, _), Rest) -> Loose = [Head|Tail] ; Loose = [Head, Tail] ).
loosely(Term, Loose), compound(Term) =>
    compound_name_arguments(Term, Name, Arguments),
    maplist(loosely, Arguments, Parts),
    compound_name_arguments(Loose, Name, Parts).
loosely(Term, Loose) => Loose = Term.

in_order_of(Example, Set, List) :-
    msort(Set, Sorted),
    (   pairs_keys_values(Pairs, Example, List),
        keysort(Pairs, Ranked),
        pairs_keys_values(Ranked, _, Sorted)
    ->  true
    ;   List = Sorted
    ).
