:- module(bridge_user,
          [ stand_in_for/1,             % +Session
            stand_down/1,               % +Session
            show_all_operators/1,       % +Session
            writing_module/1,           % -Module
            unlink/1                    % +Head
          ]).

/** <module> Let the module `user` stand in for the running session

In swipl a program lives in `user`. Other modules inherit from it, and write/1
and its kin take their operators and hooks from it. Here each program has a
module of its own, so `user` inherits from whichever is running:

    a module file -> user -> (bridge_mask ->) session -> bridge_prelude -> system

Python lets sessions take turns at this. The mask hides CLP(FD)'s operators that
are common words, so that a program which never uses CLP(FD) writes `in(a,b)`.
*/

:- use_module(library(lists), [member/2]).
:- use_module(qualified, [session_hook/1]).
:- use_module(running, [current_session/1, in_sessions/3]).

:- dynamic
    standing_in/2,                      % Session, the module that `user` inherits from
    missed/1,                           % Module:Head
    unmasked/1.                         % Session

masked(in).
masked(ins).
masked(in_set).

:- initialization(forall(masked(Name), op(0, xfx, bridge_mask:Name))).

% It is a library, but lives outside SWI-Prolog's home.
:- initialization(( set_module(janus:base(system)), set_module(janus:class(library)) )).

%!  stand_in_for(+Session) is det.

stand_in_for(Session) :-
    with_mutex(bridge_user, ( stand_down(_), inherit_from(Session) )).

inherit_from(Session) :-
    (   unmasked(Session)
    ->  Base = Session
    ;   Base = bridge_mask,
        set_module(Base:base(Session))
    ),
    add_import_module(user, Base, start),
    assertz(standing_in(Session, Base)).

%!  stand_down(?Session) is det.
%
%   If `user` stands in for Session, it no longer does.

stand_down(Session) :-
    with_mutex(bridge_user,
               forall(retract(standing_in(Session, Base)),
                      ( forall(inherited_link(Session, Head), unlink(Head)),
                        delete_import_module(user, Base),
                        forall(still_missed(Head), unlink(Head))
                      ))).

:- multifile user:exception/3.

% A predicate that was found to be unknown stays so, whatever its module inherits later.
user:exception(undefined_predicate, Indicator, _) :-
    current_session(_),
    strip_module(user:Indicator, Module, Name/Arity),
    functor(Head, Name, Arity),
    once(default_module(Module, user)),
    \+ missed(Module:Head),
    assertz(missed(Module:Head)),
    fail.

still_missed(Head) :-
    retract(missed(Head)),
    \+ '$get_predicate_attribute'(Head, defined, 1).

% Calling an inherited predicate links it into the caller's module for good.
inherited_link(Session, Module:Head) :-
    current_module(Module),
    (   Module == bridge_mask
    ->  true
    ;   module_property(Module, class(user)),
        once(default_module(Module, user))
    ),
    '$c_current_predicate'(_, Module:Head),
    '$get_predicate_attribute'(Module:Head, imported, Home),
    (   Home == Session
    ->  true
    ;   \+ module_property(Home, class(system)),
        '$get_predicate_attribute'(Session:Head, imported, Home),
        \+ imports(Module, Head)
    ).

imports(Module, Head) :-
    functor(Head, Name, Arity),
    source_file_property(File, load_context(Module, _, _)),
    source_file_property(File, module(Loaded)),
    module_property(Loaded, exports(Exports)),
    memberchk(Name/Arity, Exports).

%!  unlink(+Head) is det.
%
%   Module:Head is no longer imported; or, if it was not, no longer defined.

unlink(Module:Head) :-
    functor(Head, Name, Arity),
    (   current_prolog_flag(iso, true)
    ->  setup_call_cleanup(set_prolog_flag(iso, false),
                           abolish(Module:Name, Arity),
                           set_prolog_flag(iso, true))
    ;   abolish(Module:Name, Arity)
    ).


                 /*******************************
                 *          OPERATORS           *
                 *******************************/

%!  show_all_operators(+Session) is det.

show_all_operators(Session) :-
    unmasked(Session),
    !.
show_all_operators(Session) :-
    with_mutex(bridge_user,
               ( assertz(unmasked(Session)),
                 forall(standing_in(Session, _), stand_in_for(Session))
               )).

%!  writing_module(-Module) is semidet.
%
%   Module has the operators by which the session writes, and they are fewer than it reads by.

writing_module(bridge_mask) :-
    current_session(Session),
    standing_in(Session, bridge_mask).

:- initialization(in_sessions(op(Priority, Type, Names), Declare,
                              declare_operators(Priority, Type, Names, Declare))).

declare_operators(Priority, Type, Qualified, Declare) :-
    current_session(Session),
    '$current_source_module'(Source),
    strip_module(Source:Qualified, Module, Names),
    (   Module == user
    ->  (   source_location(File, _),
            source_file_property(File, module(_))
        ->  op(Priority, Type, bridge_prelude:Names)
        ;   op(Priority, Type, Session:Names)
        )
    ;   call(Declare),
        forall(( Module == Session, masked(Name), ( Names = Name ; member(Name, Names) ) ),
               show_all_operators(Session))
    ).


                 /*******************************
                 *            HOOKS             *
                 *******************************/

:- initialization(forall(session_hook(Hook),
                         ( functor(Hook, Name, Arity),
                           dynamic(user:Name/Arity),
                           asserta((user:Hook :- own_hook(Hook)))
                         ))).

:- public own_hook/1.

own_hook(Hook) :-
    current_session(Session),
    '$get_predicate_attribute'(Session:Hook, number_of_clauses, Clauses),
    Clauses > 0,
    \+ '$get_predicate_attribute'(Session:Hook, imported, user),
    (   subsumes_term(exception(_, Session:_, _), Hook)
    ->  Hook = exception(Kind, _:Indicator, Action),
        Session:exception(Kind, Indicator, Action)
    ;   call(Session:Hook)
    ).
