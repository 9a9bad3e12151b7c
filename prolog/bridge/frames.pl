:- module(bridge_frames,
          [ frame_goal/2,               % +Frame, -Goal
            is_users_call/1,            % +Frame
            bridges_own/1               % +Frame
          ]).

/** <module> What a frame in the debugger means to the author of a program */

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
    Module \== user,                    % a session stands in for it: these are libraries' hooks
    \+ bridges_own(Frame).

%!  bridges_own(+Frame) is nondet.

bridges_own(Frame) :-
    prolog_frame_attribute(Frame, predicate_indicator, Indicator),
    (   Indicator = Module:_,
        sub_atom(Module, 0, _, _, bridge_)
    ;   memberchk(Indicator, [prolog:heartbeat/0, '$syspreds':signal_is_blocked/1])
    ).
bridges_own(Frame) :-
    prolog_frame_attribute(Frame, goal, Goal),
    strip_module(Goal, _, call(Called)),
    strip_module(Called, _, Closure),
    compound(Closure),
    compound_name_arity(Closure, Name, _),
    blob(Name, closure).                % the built-in inside a wrapper
