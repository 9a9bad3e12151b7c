:- module(bridge_names, []).

/** <module> Name a session's predicates as swipl names those of `user`

That is without their module, and never beside another session's.
*/

:- use_module(library(apply), [exclude/3, include/3]).
:- use_module(library(terms), [mapargs/3]).
:- use_module(running, [current_session/1, in_sessions/3]).

:- multifile prolog:prolog_exception_hook/5.
:- dynamic prolog:prolog_exception_hook/5.

prolog:prolog_exception_hook(Ball, error(Formal, Context), _, _, _) :-
    current_session(Session),
    subsumes_term(error(_, _), Ball),
    Ball = error(Formal0, Context0),
    unqualified_parts(Session, Formal0, Formal),
    (   subsumes_term(context(_, _), Context0)
    ->  unqualified_parts(Session, Context0, Context)
    ;   unqualified(Session, Context0, Context)
    ),
    error(Formal, Context) \== Ball.

unqualified_parts(Session, Term0, Term) :-
    (   compound(Term0)
    ->  mapargs(unqualified(Session), Term0, Term)
    ;   Term = Term0
    ).

unqualified(Session, Term0, Term) :-
    (   subsumes_term(Session:_, Term0)
    ->  Term0 = _:Term
    ;   subsumes_term(bridge_tracer:_, Term0)
    ->  true
    ;   Term = Term0
    ).

% listing/1, spy/1 and the hints under an unknown procedure search every module.
:- initialization(
       ( in_sessions('$find_predicate'(Spec, Found), Find, find_own(Spec, Found, Find)),
         in_sessions(dwim_predicate(_, Similar), Guess, (Guess, \+ others(Similar)))
       )).

find_own(Spec, Found, Find) :-
    copy_term(Spec-Found-Find, Spec-All-FindAll),
    call(FindAll),
    (   include(own, All, Found),
        Found \== []
    ->  true
    ;   exclude(others, All, Found)
    ).

own(Module:_) :-
    current_session(Session),
    once(default_module(Module, Session)).

others(Module:_) :-
    once(default_module(Module, bridge_prelude)),
    \+ own(Module:_).
