:- module(bridge_tripwires,
          [ set_tripwire/2,             % +Head, :Goal
            remove_tripwires/0,
            users_predicate/1           % -Head
          ]).

/** <module> Break into a running loop through the predicates that it calls

A tripwire is a first clause that calls a goal and fails, and so changes no
answer. It takes effect at the next call, in every thread. A wrapper would be
neater, but SWI-Prolog 9.2 corrupts its memory when one is removed.
*/


:- meta_predicate set_tripwire(+, 0).

:- dynamic tripwire/3.                  % Module:Head, Clause, WasDynamic

%!  set_tripwire(+Head, :Goal) is det.
%
%   The next call of Module:Head calls Goal first, if it has rules and is no built-in.

set_tripwire(Head, Goal) :-
    with_mutex(bridge_tripwires, forall(can_trip(Head), add_clause(Head, Goal))).

can_trip(Head) :-
    \+ tripwire(Head, _, _),
    '$get_predicate_attribute'(Head, number_of_rules, Rules),
    Rules > 0,
    \+ '$get_predicate_attribute'(Head, system, 1),
    \+ '$get_predicate_attribute'(Head, (thread_local), 1).

add_clause(Module:Head, Goal) :-
    Body = (bridge_tripwires:remove_tripwires, Goal, fail),
    (   '$get_predicate_attribute'(Module:Head, ssu, 1)
    ->  Clause = '?=>'(Head, Body)
    ;   Clause = (Head :- Body)
    ),
    '$get_predicate_attribute'(Module:Head, (dynamic), WasDynamic),
    '$set_predicate_attribute'(Module:Head, (dynamic), true),
    asserta(Module:Clause, Reference),
    assertz(tripwire(Module:Head, Reference, WasDynamic)).

%!  remove_tripwires is det.

remove_tripwires :-
    \+ tripwire(_, _, _),
    !.
remove_tripwires :-
    with_mutex(bridge_tripwires,
               forall(tripwire(Head, Reference, WasDynamic),
                      ( ignore(catch(erase(Reference), error(_, _), true)),
                        '$set_predicate_attribute'(Head, (dynamic), WasDynamic),
                        retractall(tripwire(_, Reference, _))   % last, as this may be stopped
                      ))).

%!  users_predicate(-Head) is nondet.
%
%   Module:Head is defined by the running session or by a user's module file.

users_predicate(Module:Head) :-
    (   default_module(user, Module),
        import_module(Module, bridge_prelude)
    ;   module_property(Module, file(_)),
        import_module(Module, user)
    ),
    current_predicate(_, Module:Head),
    \+ '$get_predicate_attribute'(Module:Head, imported, _).
