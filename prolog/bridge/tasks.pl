:- module(bridge_tasks, [defined_goal/2, goal/4, seed_random/1, value_tokens/2]).

/** <module> Solve a puzzle with one of our programs, or with a user's

This is the job behind a `PrologTask`. Its goals come as text, over the variables in Bindings.
*/

:- use_module(library(apply), [maplist/2, maplist/3]).
:- use_module(library(lists), [append/3, flatten/2, member/2]).
:- use_module(tokens, [terms_tokens/2, tokens_terms/2]).
:- use_module(queries, [text_term/4]).

:- public task/4.

%!  task(+Tokens, -Heading, -Reply, -Goal) is det.
%
%   Of Calls, the first that Module defines is called. Before it comes Where, in the module
%   `bridge_where`, which has CLP(FD) whether or not the program has imported that. Afterwards
%   says what to send for each solution:
%
%     - plain(Answer): the variable of that name, which janus can carry as it is.
%     - value(Answer): the same, as tokens.
%     - labeled(Answer, Variables, Solver, Options): the same, once the goal Variables
%       has bound `Vars` and these are labeled.
%     - marks(Reader, Goal): each `Mark` of Goal, in the module Reader.

task(Tokens, [], Reply, Search) :-
    tokens_terms(Tokens, [Module, Calls, Bindings0, Where, Afterwards, Seed]),
    Bindings = ['Vars'=_|Bindings0],
    maplist(goal(Module, Bindings), Calls, Goals),
    defined_goal(Goals, Goal),
    append(Bindings, _, Named),         % options such as min(A) may name variables of Where
    goal(bridge_where, Named, Where, Constraint),
    afterwards(Afterwards, Module, Bindings-Named, ( Constraint, Goal ), Search, Reply),
    seed_random(Seed).

afterwards(plain(Answer), _, Bindings-_, Goal, Goal, Value) :-
    memberchk(Answer=Value, Bindings).
afterwards(value(Answer), _, Bindings-_, Goal, ( Goal, Send ), Reply) :-
    Send = bridge_tasks:value_tokens(Value, Reply),
    memberchk(Answer=Value, Bindings).
afterwards(labeled(Answer, Variables, Solver, Options), Module, Bindings-Named, Goal, Search,
           Reply) :-
    goal(Module, Bindings, Variables, Collect),
    format(string(Listed), "[~w]", [Options]),
    goal(bridge_where, Named, Listed, _:Nested),
    flatten(Nested, Labeling),
    memberchk('Vars'=Vars, Bindings),
    Labeled = bridge_labeling:labeled(Solver, ( Goal, Collect ), Labeling, Vars),
    afterwards(value(Answer), Module, Bindings-Named, Labeled, Search, Reply).
afterwards(marks(Reader, Text), Module, Bindings-_, Goal, ( Goal, Read ), Reply) :-
    goal(Reader, ['Program'=Module, 'Mark'=Mark|Bindings], Text, Marking),
    Read = ( findall(Mark, Marking, All), sort(All, Marks), bridge_tasks:value_tokens(Marks, Reply) ).

goal(Module, Bindings, Text, Module:Goal) :-
    text_term(Module, Text, Goal, Names),
    maplist(shared(Bindings), Names).

shared(Bindings, Name=Variable) :-
    ignore(memberchk(Name=Variable, Bindings)).

defined_goal(Goals, Goal) :-
    member(Goal, Goals),
    predicate_property(Goal, defined),
    !.
defined_goal([Module:Goal|_], _) :-
    functor(Goal, Name, Arity),
    (   source_file(Other:Goal, _),
        module_property(Other, class(user)),
        Other \== Module
    ->  Lack = export
    ;   Lack = define
    ),
    throw(error(format("it does not ~w ~q/~d", [Lack, Name, Arity]), _)).

value_tokens(Value, Tokens) :-
    copy_term_nat(Value, Plain),
    terms_tokens([Plain], Tokens).

% Seeding takes as long as a small solve, and restoring a state takes no time.
seed_random(Seed) :-
    nb_current('$bridge_seed', Seed-State),
    !,
    set_random(state(State)).
seed_random(Seed) :-
    set_random(seed(Seed)),
    forall(random_property(state(State)), nb_setval('$bridge_seed', Seed-State)).
