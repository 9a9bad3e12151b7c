:- module(bridge_ports, [record_ports/5, take_ports/2]).

/** <module> Record the debugger's ports for a user's goal

The debugger cannot yield to Python, and a timeout ends the job. So the ports wait here,
under a key, until Python takes them.
*/

:- use_module(library(apply), [maplist/3]).
:- use_module(library(lists), [append/3, member/2]).
:- use_module(library(terms), [mapargs/3]).
:- use_module('../bridge', [send_answer/1]).
:- use_module(frames, [frame_goal/2, is_users_call/1]).
:- use_module(queries, [answering/5, bound_goal/5]).
:- use_module(running, [current_session/1]).
:- use_module(tracer, [trace_with/1]).

:- dynamic
    port/2,                             % Key, [Name, Frame, Caller, Text]
    called/3,                           % Frame, Key, Level-Name/Arity
    named/3.                            % a variable as it is written, Key, its shorter name

%!  record_ports(+Names, +Tokens, +Key, +Limit, -Answer) is semidet.
%
%   Send the heading, and then seek the first answer. The goal is aborted once it has gone
%   beyond Limit ports.

record_ports(Names, Tokens, Key, Limit, [Answer]) :-
    bound_goal(Names, Tokens, Module:Goal, Bindings, Constraints),
    Traced = ( bridge_ports:start(Key, Limit, Bindings), Goal ),
    answering(Module:Traced, Bindings, Heading, Answer, Answering),
    send_answer(Heading),
    once(( Constraints, Answering )).

:- public start/3.

start(Key, Limit, Bindings) :-
    nb_setval('$bridge_ports', 0),
    nb_setval('$bridge_variables', 0),
    trace_with(note_port(Key, Limit, Bindings)).

%!  take_ports(+Key, -Ports) is det.

take_ports(Key, Ports) :-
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
    ( Depth == 3 ; write_length(Goal, _, [max_length(300)|Options]) ),
    !,
    format(string(Text), "~W", [Goal, Options]).

as_typed(Module:Plain0, Goal) :-
    (   compound(Plain0)
    ->  mapargs(unqualified, Plain0, Plain)
    ;   Plain = Plain0
    ),
    (   module_property(Module, class(user))
    ->  unqualified(Module:Plain, Goal)
    ;   Goal = Plain
    ).

unqualified(Term0, Term) :-
    (   nonvar(Term0),
        Term0 = Module:Plain,
        current_session(Session),
        ( Module == Session ; Module == user )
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
