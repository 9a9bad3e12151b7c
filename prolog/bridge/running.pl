:- module(bridge_running,
          [ current_session/1,          % -Session
            set_session/1,              % +Session
            outside_session/1,          % :Goal
            in_sessions/3,              % +Head, -Usual, :Instead
            called_from/1               % +Indicators
          ]).

/** <module> Which user's program is running

A session is the module behind one Prolog object in Python. All that the bridge
changes in SWI-Prolog holds only where a session runs, so that other users of
janus in the process see no difference.
*/


:- meta_predicate
    in_sessions(+, -, 0),
    outside_session(0).

% Unlike a global variable, a flag is inherited by the threads that a program starts.
:- initialization(create_prolog_flag(pylogic_session, [], [type(term), keep(true)]), now).

%!  current_session(?Session) is semidet.

current_session(Session) :-
    current_prolog_flag(pylogic_session, Session),
    Session \== [].

%!  set_session(+Session) is det.

set_session(Session) :-
    set_prolog_flag(pylogic_session, Session),
    set_prolog_flag(message_context, []),       % or each message would name the engine
    '$set_typein_module'(Session),
    '$set_source_module'(Session).

%!  outside_session(:Goal) is semidet.
%
%   Call Goal once, as no part of the user's program.

outside_session(Goal) :-
    current_prolog_flag(pylogic_session, Session),
    setup_call_cleanup(set_prolog_flag(pylogic_session, []),
                       once(Goal),
                       set_prolog_flag(pylogic_session, Session)).

%!  in_sessions(+Head, -Usual, :Instead) is det.
%
%   In a session, the built-in Head does Instead, which may call Usual for the original.

in_sessions(Head, Usual, Instead) :-
    predicate_property(system:Head, implementation_module(Module)),
    Usual = @(Original, Caller),
    Body = ( context_module(Caller), ( bridge_running:current_session(_) -> Instead ; Usual ) ),
    % wrap_predicate/4 would lose the caller's module.
    @('$wrap_predicate'(Head, pylogic, _, Original, Body), Module),
    Head =.. [Name|Arguments],
    atom_concat('$wrap$', Name, WrapperName),
    Wrapper =.. [WrapperName|Arguments],
    % The debugger is to show how the call ends, but not what it calls.
    '$set_predicate_attribute'(Module:Wrapper, trace, true),
    '$set_predicate_attribute'(Module:Wrapper, hide_childs, true).

%!  called_from(+Indicators) is semidet.
%
%   One of these predicates is among the nearest callers, even through calls from C.

called_from(Indicators) :-
    prolog_current_frame(Frame),
    called_from(60, Frame, Indicators).

called_from(Levels0, Frame, Indicators) :-
    prolog_frame_attribute(Frame, predicate_indicator, Running),
    strip_module(user:Running, Module, Indicator),
    (   memberchk(Module:Indicator, Indicators)
    ->  true
    ;   succ(Levels, Levels0),
        prolog_frame_attribute(Frame, parent, Parent),
        called_from(Levels, Parent, Indicators)
    ).
