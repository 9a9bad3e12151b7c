:- module(bridge_tracer, [traceable/1, is_debugging/0, forget_mode/1, trace_with/1]).

/** <module> The debugger, with nobody at the keys

trace/0 and spy/1 print the ports of a user's goal and never wait, as after
leash(-all). SWI-Prolog resets an engine's debug mode each time it is resumed,
so the mode is put back here.
*/

:- use_module(library(prolog_debug), []).
:- use_module(frames, [bridges_own/1, frame_goal/2]).
:- use_module(running, [current_session/1, in_sessions/3]).
:- use_module(watch, [was_stopped/0]).

:- meta_predicate
    in_sight(0),
    traceable(0),
    trace_with(3).

:- dynamic mode/2.                      % Session, `trace` or `debug`

% SWI-Prolog 10.0 sets the spy point, but leaves the debugger off.
:- initialization(in_sessions(spy(_), Spy, (Spy, debug))).

% The debugger shows a built-in only if its caller is open to it.
in_sight(Goal) :-
    call(Goal),
    true.

:- initialization('$set_predicate_attribute'(in_sight(_), hide_childs, false)).

%!  traceable(:Goal) is nondet.
%
%   Call Goal as the toplevel would. The debugger is off again once Goal has an answer.

traceable(Goal) :-
    nb_setval('$bridge_traced', false),
    nb_setval('$bridge_level', outside),
    current_session(Session),
    (   prolog_current_frame(Frame),
        prolog_frame_attribute(Frame, level, Level),
        b_setval('$bridge_level', Level),
        (   mode(Session, Mode)
        ->  call(Mode)
        ;   true
        ),
        in_sight(Goal),
        (   current_prolog_flag(debug, false),
            \+ mode(Session, _)
        ->  true
        ;   leave(Session, Resume),
            ( true ; call(Resume), fail )
        )
    ;   leave(Session, _),
        fail
    ).

leave(Session, '$restore_trace'(Flags, Skip)) :-
    (   tracing
    ->  Mode = trace
    ;   current_prolog_flag(debug, true)
    ->  Mode = debug
    ;   Mode = none
    ),
    '$notrace'(Flags, Skip),
    note_mode(Mode, Session).

% `trace` by itself is meant for the queries that follow, and `trace, Goal` for Goal alone.
note_mode(none, Session) :-
    !,
    forget_mode(Session).
note_mode(Mode, Session) :-
    (   Mode == trace,
        ( mode(Session, trace) ; nb_current('$bridge_traced', false) )
    ->  Next = trace
    ;   predicate_property(_:_, spying)
    ->  Next = debug
    ;   Next = none
    ),
    forget_mode(Session),
    forall(Next \== none, assertz(mode(Session, Next))).

%!  is_debugging is semidet.
%
%   The next goal of the running session starts under the debugger.

is_debugging :-
    current_session(Session),
    once(mode(Session, _)).

%!  forget_mode(+Session) is det.

forget_mode(Session) :-
    retractall(mode(Session, _)).

%!  trace_with(:Listener) is det.
%
%   Like trace/0, but each port goes to `call(Listener, Port, Frame, Action)` and is not printed.

trace_with(Listener) :-
    nb_setval('$bridge_traced', true),
    b_setval('$bridge_listener', listener(Listener)),
    trace.

:- multifile user:prolog_trace_interception/4.
:- dynamic user:prolog_trace_interception/4.

user:prolog_trace_interception(_, _, _, nodebug) :-
    was_stopped,
    !.
user:prolog_trace_interception(Port, Frame, _, Action) :-
    nb_current('$bridge_listener', listener(Listener)),
    sig_atomic(call(Listener, Port, Frame, Action)),
    !.
user:prolog_trace_interception(Port, Frame, _, continue) :-
    current_session(Session),
    sig_atomic(forall(shown(Port, Frame, Name, Depth), print_port(Session, Name, Depth, Frame))),
    !.                                  % keeps the frame, by which a poll knows where it is

shown(Port, Frame, Name, Depth) :-
    port_name(Port, Name),
    prolog_frame_attribute(Frame, level, Level),
    (   nb_current('$bridge_level', Base)
    ->  integer(Base),
        Depth is Level - Base - 1,
        Depth > 0
    ;   Depth = Level                   % in a thread of the program's
    ),
    \+ bridges_own(Frame).

port_name(call, 'Call').
port_name(exit, 'Exit').
port_name(fail, 'Fail').
port_name(redo(_), 'Redo').
port_name(unify, 'Unify').
port_name(exception(_), 'Exception').

print_port(Session, Port, Depth, Frame) :-
    nb_setval('$bridge_traced', true),
    frame_goal(Frame, Module:Plain),
    (   ( Module == Session ; Module == user ; module_property(Module, class(system)) )
    ->  Goal = Plain
    ;   Goal = Module:Plain
    ),
    flag_mark(Module:Plain, transparent, ^, Transparent),
    flag_mark(Module:Plain, spy, *, Spied),
    current_prolog_flag(debugger_write_options, Options),
    format(user_error, "~w~w ~w: (~D) ~W~n", [Transparent, Spied, Port, Depth, Goal, Options]).

flag_mark(Goal, Attribute, Sign, Mark) :-
    (   '$get_predicate_attribute'(Goal, Attribute, 1)
    ->  Mark = Sign
    ;   Mark = ' '
    ).
