:- module(bridge_tracer,
          [ start_tracer/0,
            traceable/1,                % :Goal
            is_debugging/0
          ]).

/** <module> The debugger, with nobody at the keys

trace/0 and spy/1 print the ports of a user's goal and never wait, as after
leash(-all). The debugger is off while the bridge itself runs. For `pl.trace`
the ports are recorded instead.
*/

:- use_module(library(apply), [maplist/3]).
:- use_module(library(lists), [append/3, member/2]).
:- use_module(library(prolog_debug), []).
:- use_module(library(terms), [mapargs/3]).
:- use_module(python, [was_stopped/0, wrap/3]).

:- meta_predicate
    in_sight(0),
    traceable(0).

:- public record_ports/3, take_ports/4.

:- dynamic mode/1.                      % `trace` or `debug`, for the next goal

%!  start_tracer is det.

start_tracer :-
    % SWI-Prolog 10.0 would leave the debugger off.
    wrap(prolog_debug_tools:spy(_), Spy, ( Spy, debug )).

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
    (   prolog_current_frame(Frame),
        prolog_frame_attribute(Frame, level, Level),
        b_setval('$bridge_level', Level),
        (   mode(Mode)
        ->  call(Mode)
        ;   true
        ),
        in_sight(Goal),
        (   current_prolog_flag(debug, false),
            \+ mode(_)
        ->  true
        ;   leave(Resume),
            ( true ; call(Resume), fail )
        )
    ;   leave(_),
        fail
    ).

leave('$restore_trace'(Flags, Skip)) :-
    (   tracing
    ->  Mode = trace
    ;   current_prolog_flag(debug, true)
    ->  Mode = debug
    ;   Mode = none
    ),
    '$notrace'(Flags, Skip),
    note_mode(Mode).

% `trace` by itself is meant for the queries that follow, and `trace, Goal` for Goal alone.
note_mode(none) :-
    !,
    retractall(mode(_)).
note_mode(Mode) :-
    (   Mode == trace,
        ( mode(trace) ; nb_current('$bridge_traced', false) )
    ->  Next = trace
    ;   predicate_property(_:_, spying)
    ->  Next = debug
    ;   Next = none
    ),
    retractall(mode(_)),
    forall(Next \== none, assertz(mode(Next))).

%!  is_debugging is semidet.
%
%   The next goal starts under the debugger.

is_debugging :-
    once(mode(_)).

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
    sig_atomic(forall(shown(Port, Frame, Name, Depth), print_port(Name, Depth, Frame))),
    !.                                  % keeps the frame, by which a stop knows where it is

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

print_port(Port, Depth, Frame) :-
    nb_setval('$bridge_traced', true),
    frame_goal(Frame, Module:Plain),
    (   ( Module == user ; module_property(Module, class(system)) )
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


                 /*******************************
                 *        RECORDED PORTS        *
                 *******************************/

:- dynamic
    port/2,                             % Key, [Name, Frame, Caller, Text]
    called/3,                           % Frame, Key, Level-Name/Arity
    named/3.                            % a variable as it is written, Key, its shorter name

%!  record_ports(+Key, +Limit, +Bindings) is det.
%!  take_ports(+Key, -Heading, -Ports, -Goal) is det.
%
%   Like trace/0, but the ports wait under Key until Python takes them, since a timeout ends the
%   job. The goal is aborted once it has gone beyond Limit ports.

record_ports(Key, Limit, Bindings) :-
    nb_setval('$bridge_ports', 0),
    nb_setval('$bridge_variables', 0),
    nb_setval('$bridge_traced', true),
    b_setval('$bridge_listener', listener(note_port(Key, Limit, Bindings))),
    trace.

take_ports(Key, [], Ports, true) :-
    findall(Port, retract(port(Key, Port)), Ports),
    retractall(called(_, Key, _)),
    retractall(named(_, Key, _)).

note_port(Key, Limit, Bindings, Port, Frame0, Action) :-
    functor(Port, Name, _),
    memberchk(Name, [call, exit, redo, fail, exception]),
    shown_as(Name, Frame0, Frame, Goal),
    placed(Key, Name, Frame, Goal, Caller),
    !,
    goal_text(Key, Bindings, Goal, Text),
    assertz(port(Key, [Name, Frame, Caller, Text])),
    counted('$bridge_ports', Before),
    (   Before >= Limit,
        memberchk(Name, [call, redo])   % before the goal does any more
    ->  nb_setval('$bridge_stopping', true),
        Action = abort
    ;   Action = continue
    ).
note_port(_, _, _, _, _, continue).

% A tabled call has no ports after its first. The library's call that serves it has them.
shown_as(Port, Frame0, Frame, Goal) :-
    frame_goal(Frame0, Goal0),
    (   Goal0 = '$tabling':_,
        prolog_frame_attribute(Frame0, parent, Frame),
        prolog_frame_attribute(Frame, predicate_indicator, Indicator),
        strip_module(Indicator, _, Name/_),
        sub_atom(Name, 0, _, _, '$wrap$')
    ->  Port \== call,
        frame_goal(Frame, Goal)
    ;   Frame = Frame0,
        Goal = Goal0
    ).

% Caller is `known` unless this is the first port of a call. An unknown procedure has only one.
placed(Key, Port, Frame, Module:Goal, Caller) :-
    (   (   Port == call
        ;   Port == exception,
            \+ current_predicate(_, Module:Goal)
        )
    ->  is_users_call(Frame),
        retractall(called(Frame, Key, _)),
        identity(Frame, Identity),
        assertz(called(Frame, Key, Identity)),
        caller(Key, Frame, Caller)
    ;   was_called(Key, Frame),
        Caller = known
    ).

counted(Counter, Before) :-
    nb_getval(Counter, Before),
    Now is Before + 1,
    nb_setval(Counter, Now).

% A frame's number is used again, perhaps by a call that is not shown.
was_called(Key, Frame) :-
    called(Frame, Key, Identity),
    identity(Frame, Identity),
    !.

identity(Frame, Level-Name/Arity) :-
    prolog_frame_attribute(Frame, level, Level),
    frame_goal(Frame, _:Goal),
    functor(Goal, Name, Arity).

caller(Key, Frame, Caller) :-
    (   prolog_frame_attribute(Frame, parent, Parent)
    ->  (   was_called(Key, Parent)
        ->  Caller = Parent
        ;   caller(Key, Parent, Caller)
        )
    ;   Caller = none
    ).

% The goal in full if it is short, else with its deeper parts left out.
goal_text(Key, Bindings, Qualified, Text) :-
    as_typed(Qualified, Goal),
    term_variables(Goal, All),
    (   length(Variables, 150),         % more would not be shown
        append(Variables, _, All)
    ->  true
    ;   Variables = All
    ),
    maplist(variable_name(Key, Bindings), Variables, Names),
    member(Depth, [100, 10, 5, 3]),
    Options = [quoted(true), spacing(next_argument), max_depth(Depth), variable_names(Names)],
    ( Depth == 3 ; is_short(Goal, Options) ),
    !,
    format(string(Text), "~W", [Goal, Options]).

:- if(( current_prolog_flag(version, Version), Version >= 100106 )).
is_short(Goal, Options) :- write_size(Goal, _, _, [max_width(300)|Options]).
:- else.
is_short(Goal, Options) :- write_length(Goal, _, [max_length(300)|Options]).
:- endif.

as_typed(Module:Plain0, Goal) :-
    (   compound(Plain0)
    ->  mapargs(without_user, Plain0, Plain)
    ;   Plain = Plain0
    ),
    (   module_property(Module, class(user))
    ->  without_user(Module:Plain, Goal)
    ;   Goal = Plain
    ).

without_user(Term0, Term) :-
    (   nonvar(Term0),
        Term0 = Module:Plain,
        Module == user
    ->  Term = Plain
    ;   Term = Term0
    ).

variable_name(_, Bindings, Variable, Name=Variable) :-
    member(Name=Value, Bindings),
    Value == Variable,
    !.
variable_name(Key, _, Variable, Name=Variable) :-
    format(atom(Written), "~w", [Variable]),
    (   named(Written, Key, Name)
    ->  true
    ;   counted('$bridge_variables', Before),
        Number is Before + 1,
        atom_concat('_', Number, Name),
        assertz(named(Written, Key, Name))
    ).


                 /*******************************
                 *            FRAMES            *
                 *******************************/

%!  frame_goal(+Frame, -Goal) is det.
%
%   Goal has its module. The wrapper of a predicate takes over its frame, but not its name here.

frame_goal(Frame, Module:Goal) :-
    prolog_frame_attribute(Frame, goal, Qualified),
    prolog_frame_attribute(Frame, predicate_indicator, Indicator),
    strip_module(user:Indicator, Module, _),
    strip_module(Qualified, _, Plain),
    (   Plain =.. [Wrapper|Arguments],
        atom(Wrapper),
        atom_concat('$wrap$', Name, Wrapper)
    ->  Goal =.. [Name|Arguments]
    ;   Goal = Plain
    ).

%!  is_users_call(+Frame) is semidet.
%
%   A call of a user's predicate, or by one. Some libraries do not hide their insides themselves.

is_users_call(Frame) :-
    (   is_users_code(Frame)
    ->  true
    ;   \+ bridges_own(Frame),
        prolog_frame_attribute(Frame, parent, Parent),
        is_users_code(Parent)
    ).

is_users_code(Frame) :-
    prolog_frame_attribute(Frame, predicate_indicator, Indicator),
    (   Indicator = _:'<meta-call>'/1
    ->  prolog_frame_attribute(Frame, context_module, Module)
    ;   strip_module(user:Indicator, Module, _)
    ),
    module_property(Module, class(user)),
    \+ bridges_own(Frame).

%!  bridges_own(+Frame) is nondet.

bridges_own(Frame) :-
    prolog_frame_attribute(Frame, predicate_indicator, Indicator),
    (   Indicator = Module:_,
        sub_atom(Module, 0, _, _, bridge_)
    ;   Indicator == '$syspreds':signal_is_blocked/1
    ;   strip_module(Indicator, _, Hook),       % libraries and the bridge add to these in `user`
        memberchk(Hook, [exception/3, message_hook/3, file_search_path/2, prolog_load_file/2])
    ).
bridges_own(Frame) :-
    prolog_frame_attribute(Frame, goal, Goal),
    strip_module(Goal, _, call(Called)),
    strip_module(Called, _, Closure),
    compound(Closure),
    compound_name_arity(Closure, Name, _),
    blob(Name, closure).                % the built-in inside a wrapper
