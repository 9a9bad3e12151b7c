:- module(bridge_loans, [lend/2, take_back_loans/1]).

/** <module> Predicates that a session has imported without asking for them */

:- use_module(user, [unlink/1]).

:- dynamic loan/2.                      % Session, Head

%!  lend(+Head, +Session) is det.

lend(Lender:Head, Session) :-
    functor(Head, Name, Arity),
    @(import(Lender:Name/Arity), Session),
    assertz(loan(Session, Head)).

%!  take_back_loans(+Session) is det.
%
%   What is imported can no longer be defined. Undo that: the next call borrows it again.

take_back_loans(Session) :-
    forall(( retract(loan(Session, Head)),
             '$get_predicate_attribute'(Session:Head, imported, _)
           ),
           unlink(Session:Head)).
