:- module(bridge_instances, []).

/** <module> The jobs that run a user's program on an instance, which is a set of facts

The facts are there before the program loads, as under `swipl graph.pl colour.pl`.
*/

:- use_module(library(apply), [maplist/2]).
:- use_module(library(lists), [flatten/2, member/2]).
:- use_module(library(occurs), [sub_term/2]).
:- use_module('../problems', [has_answer/4, problem_answer/4]).
:- use_module(labeling, []).
:- use_module(tasks, [defined_goal/2, goal/4, seed_random/1, value_tokens/2]).
:- use_module(tokens, [tokens_terms/2]).

:- public add_instance/4, share_instance/3, has_cost/3, answers/4, accepted/5.
:- public accepted_as/4.

:- dynamic instance/1.                  % Facts

%!  add_instance(+Tokens, -Heading, -Value, -Goal) is det.

add_instance(Tokens, [], [], true) :-
    tokens_terms(Tokens, Facts),
    assertz(instance(Facts)),
    forall(input(Input), declare(Input)),
    maplist(assertz_in(user), Facts),
    set_prolog_flag(user:unknown, warning).

input(Name/Arity) :-
    instance(Facts),
    setof(N/A, Fact^( member(Fact, Facts), functor(Fact, N, A) ), Inputs),
    member(Name/Arity, Inputs).

% As in ASP, the program may have more clauses for it.
declare(Input) :-
    catch(( multifile(user:Input), dynamic(user:Input) ),
          error(permission_error(_, _, _), _),
          throw(error(format("~q is built into Prolog: give it another name in the instance",
                             [Input]), _))).

assertz_in(Module, Fact) :- assertz(Module:Fact).

%!  share_instance(-Heading, -Value, -Goal) is det.
%
%   A module that declares an input for itself would not see the facts in `user`.

share_instance([], [], true) :-
    ( optimises -> Solution = solution(_, _) ; Solution = solution(_) ),
    predicate_property(user:Solution, implementation_module(Main)),
    instance(Facts),
    forall(( input(Name/Arity),
             functor(Head, Name, Arity),
             module_property(Module, class(user)),
             Module \== user,
             current_predicate(Name, Module:Head),
             predicate_property(Module:Head, implementation_module(Module)),
             ( Module == Main -> true ; predicate_property(Module:Head, dynamic) )
           ),
           ( dynamic(Module:Name/Arity), forall(member(Head, Facts), assertz(Module:Head)) )).

:- multifile user:message_hook/3.

% Nothing tells an input without facts from a misspelling. So, like clingo, warn and go on.
user:message_hook(unknown_in_module_user, warning, _) :-
    instance(_).
user:message_hook(error(existence_error(procedure, Missed), _), warning, _) :-
    instance(_),
    strip_module(user:Missed, Module, Indicator),
    dynamic(Module:Indicator),
    format(string(Text), "~q has no facts and no clauses, so it is false", [Indicator]),
    bridge_python:python(tell(warning, Text), _).

%!  answers(+Settings, -Heading, -Reply, -Goal) is det.
%!  accepted(+Settings, +Tokens, -Heading, -Reply, -Goal) is det.
%
%   Settings is `[Where, Solver, Options, Seed]`. Tokens has `[Atoms, Costs]` for each answer that
%   is asked about. The reply for each is a list with the program's own spelling of it, if any.

answers(Settings, [], Reply,
        bridge_instances:( problem_answer(Problem, Atoms, Costs, Status),
                           value_tokens([Atoms, Costs, Status], Reply)
                         )) :-
    problem(Settings, Problem).

accepted(Settings, Tokens, [], Reply,
         bridge_instances:accepted_as(Problem, Example, Asked, Reply)) :-
    problem(Settings, Problem),
    tokens_terms(Tokens, Asked),
    snapshot(findall(Atoms, once(problem_answer(Problem, Atoms, _, _)), Examples)),
    flatten(Examples, Example).

accepted_as(Problem, Example, Asked, Reply) :-
    member([Wanted, Costs], Asked),
    snapshot(findall(Atoms, has_answer(Problem, Example, Wanted-Costs, Atoms), Found)),
    value_tokens(Found, Reply).

problem([Where, Solver, OptionsText, Seed],
        problem(( Goal, Constraint ), Atoms, Cost, Solver-Options)) :-
    (   optimises
    ->  defined_goal([user:solution(Atoms, Cost)], Goal)
    ;   defined_goal([user:solution(Atoms)], Goal),
        Cost = []
    ),
    Bindings = ['Atoms'=Atoms, 'Cost'=Cost|_],
    goal(bridge_where, Bindings, Where, Constraint),
    goal(bridge_where, Bindings, OptionsText, _:Nested),
    flatten(Nested, Options),
    seed_random(Seed).

has_cost([], Reply, true) :- ( optimises -> Reply = 1 ; Reply = 0 ).

% solution/2 may also be no more than a helper of solution/1, as with an accumulator.
optimises :-
    predicate_property(user:solution(_, _), defined),
    \+ ( predicate_property(user:solution(_), defined),
         clause(user:solution(Atoms), Body),
         sub_term(Call, Body),
         subsumes_term(solution(_, _), Call),
         Call = solution(First, Second),
         ( First \== Atoms ; nonvar(Second) )
       ).
