:- module(bridge_state,
          [ restore_state/1,            % +Session
            save_state/1,               % +Session
            forget_state/1              % +Session
          ]).

/** <module> What lasts from one query of a session to the next

A session's queries share an engine, which remembers what a toplevel would. But
a query that starts while another is open needs a second engine. So global
variables and flags are handed on here too.
*/

:- use_module(library(lists), [member/2]).
:- use_module(running, [in_sessions/3]).

:- dynamic
    saved/4,                            % Session, Key, Version, Value or `deleted`
    latest/2.                           % Session, Version
:- thread_local touched/1.              % Flag

:- initialization(in_sessions(set_prolog_flag(Flag, _), Set, (Set, touch(Flag)))).

touch(Flag) :-
    (   touched(Flag)
    ->  true
    ;   assertz(touched(Flag))
    ).

%!  restore_state(+Session) is det.

restore_state(Session) :-
    (   latest(Session, Latest)
    ->  (   nb_current('$bridge_version', Known)
        ->  true
        ;   Known = 0
        ),
        (   Latest > Known
        ->  forall(( saved(Session, Key, Version, Value), Version > Known ), restore(Key, Value)),
            retractall(touched(_)),
            note_globals,
            nb_setval('$bridge_version', Latest)
        ;   true
        )
    ;   true
    ).

restore(flag(Flag), value(Value)) :- set_prolog_flag(Flag, Value).
restore(global(Name), value(Value)) :- nb_setval(Name, Value).
restore(global(Name), deleted) :- nb_delete(Name).

%!  save_state(+Session) is det.
%
%   Call it after backtracking, which leaves only the global variables that are meant to last.

save_state(Session) :-
    (   change(_, _)
    ->  with_mutex(bridge_state, save_changes(Session)),
        retractall(touched(_)),
        note_globals
    ;   true
    ).

save_changes(Session) :-
    (   latest(Session, Last)
    ->  true
    ;   Last = 0
    ),
    Version is Last + 1,
    forall(change(Key, Value),
           ( retractall(saved(Session, Key, _, _)),
             assertz(saved(Session, Key, Version, Value))
           )),
    asserta(latest(Session, Version)),
    retractall(latest(Session, Last)),
    forall(( nb_current('$bridge_version', Last) ; Last =:= 0 ),
           nb_setval('$bridge_version', Version)).

change(flag(Flag), value(Value)) :-
    touched(Flag),
    atom(Flag),
    \+ memberchk(Flag, [debug, heartbeat, last_call_optimisation, pylogic_session]),
    current_prolog_flag(Flag, Value).
change(global(Name), Change) :-
    (   nb_current('$bridge_globals', Before)
    ->  true
    ;   Before = []
    ),
    (   users_global(Name, Value),
        \+ ( memberchk(Name-Old, Before), Old =@= Value ),
        Change = value(Value)
    ;   member(Name-_, Before),
        \+ nb_current(Name, _),
        Change = deleted
    ).

users_global(Name, Value) :-
    nb_current(Name, Value),
    \+ sub_atom(Name, 0, _, _, $).

note_globals :-
    findall(Name-Value, users_global(Name, Value), Globals),
    nb_setval('$bridge_globals', Globals).

%!  forget_state(+Session) is det.

forget_state(Session) :-
    retractall(saved(Session, _, _, _)),
    retractall(latest(Session, _)).
