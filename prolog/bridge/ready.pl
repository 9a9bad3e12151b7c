:- module(bridge_ready, []).

/** <module> The predicates that a session can call without loading anything

These are CLP(FD), the puzzles, and what others have put into `user`, such as
py_call/2. Like the autoloader, this imports one when it is first missed, so a
program may define or assert any of those names for itself. CLP(FD)'s
operators come with them. Until this file is loaded, sessions are as bare as swipl.
*/

:- use_module(library(clpfd), []).
:- use_module(library(lists), [member/2]).
:- use_module('../header_grid', []).
:- use_module('../icosoku', []).
:- use_module('../xoxo', []).
:- use_module(loans, [lend/2]).
:- use_module(prelude, []).
:- use_module(running, [called_from/1, current_session/1]).
:- use_module(user, [show_all_operators/1]).

:- initialization(bridge_prelude:use_module(library(clpfd), [op(_, _, _)])).

:- multifile user:exception/3.
:- dynamic user:exception/3.

user:exception(undefined_predicate, Missed, retry) :-
    current_session(Session),
    strip_module(user:Missed, Module, Name/Arity),
    functor(Head, Name, Arity),
    lender(Head, Lender),
    once(default_module(Module, Session)),
    % An expansion asks where a goal comes from before the program has had its say.
    \+ called_from([system:goal_expansion/2]),
    borrow(Lender:Head, Session).

lender(Head, user) :-
    '$c_current_predicate'(_, user:Head),
    '$get_predicate_attribute'(user:Head, defined, 1),
    \+ ( '$get_predicate_attribute'(user:Head, imported, Home),
         import_module(Home, bridge_prelude)
       ),
    !.
lender(Head, Lender) :-
    member(Lender, [clpfd, header_grid, icosoku, xoxo]),
    '$c_current_predicate'(_, Lender:Head),
    '$get_predicate_attribute'(Lender:Head, exported, 1),
    !.

borrow(Lender:Head, Session) :-
    functor(Head, Name, Arity),
    (   Lender == user
    ->  export(user:Name/Arity)
    ;   show_all_operators(Session)
    ),
    lend(Lender:Head, Session).
