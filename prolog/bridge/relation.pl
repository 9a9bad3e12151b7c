:- module(bridge_relation, [relation_answers/2]).

/** <module> Call a puzzle's documented predicate in anybody's program

Goals come as text, over the variables that Bindings names. Where is read and
called beside CLP(FD), whether or not the program has imported that.
*/

:- use_module(library(apply), [maplist/2, maplist/3]).
:- use_module(library(clpfd), [labeling/2]).
:- use_module(library(lists), [append/3, flatten/2, member/2]).
:- use_module('../bridge', [send_answers/2]).
:- use_module(counting, [start_counting/0]).
:- use_module(queries, [text_goal/4]).
:- use_module(tokens, [terms_tokens/2, tokens_terms/2]).

:- initialization(bridge_where:use_module(library(clpfd))).

%!  relation_answers(+Tokens, -Result) is det.
%
%   Of Calls, the first that Module defines is called. Afterwards says what to
%   send for each of its solutions:
%
%     - value(Answer): the variable of that name.
%     - labeled(Answer, Variables, Options): the same, once the goal Variables
%       has bound `Vars` and these are labeled.
%     - marks(Reader, Goal): each `Mark` of Goal, in the module Reader.

relation_answers(Tokens, _) :-
    tokens_terms(Tokens, [Module, Calls, Bindings0, Where, Afterwards, Seed]),
    Bindings = ['Vars'=_|Bindings0],
    maplist(goal(Module, Bindings), Calls, Goals),
    defined_goal(Goals, Goal),
    append(Bindings, _, Named),         % options such as min(A) may name variables of Where
    goal(bridge_where, Named, Where, Constraint),
    afterwards(Afterwards, Module, Bindings, Named, Rest, Value),
    set_random(seed(Seed)),
    start_counting,
    send_answers(( Constraint, Goal, Rest, value_tokens(Value, Reply) ), [Reply]).

afterwards(value(Answer), _, Bindings, _, true, Value) :-
    memberchk(Answer=Value, Bindings).
afterwards(labeled(Answer, Variables, Options), Module, Bindings, Named, Search, Value) :-
    goal(Module, Bindings, Variables, Collect),
    format(string(Listed), "[~w]", [Options]),
    goal(bridge_where, Named, Listed, _:Nested),
    flatten(Nested, Labeling),
    memberchk('Vars'=Vars, Bindings),
    Search = ( Collect, labeling(Labeling, Vars) ),
    memberchk(Answer=Value, Bindings).
afterwards(marks(Reader, Text), Module, Bindings, _, Read, Marks) :-
    goal(Reader, ['Program'=Module, 'Mark'=Mark|Bindings], Text, Goal),
    Read = ( findall(Mark, Goal, Repeated), sort(Repeated, Marks) ).

goal(Module, Bindings, Text, Module:Goal) :-
    text_goal(Module, Text, Goal, Names),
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
    ->  Verb = export
    ;   Verb = define
    ),
    throw(error(format("it does not ~w ~q/~d", [Verb, Name, Arity]), _)).

value_tokens(Value, Tokens) :-
    copy_term_nat(Value, Plain),
    terms_tokens([Plain], Tokens).
