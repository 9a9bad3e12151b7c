:- module(bridge_watch,
          [ watch_engine/2,             % +Name, +Heartbeat
            current_stream/1,           % -Name
            let_python_look/0,
            give_up/0,
            tell_python/1               % +Call
          ]).

/** <module> Let Python watch a running search

Python's timeouts and signal handlers can act only while Python runs. So every
fiftieth of a second the engine yields to it, from wherever the search is.
*/

:- dynamic call_python/2.               % Call, Result; Python asserts the clause

% Unlike a global variable, a flag is inherited by the threads that a job starts.
:- create_prolog_flag(pylogic_stream, none, [type(atom), keep(true)]).

%!  watch_engine(+Name, +Heartbeat) is det.
%
%   The calling engine is the stream Name, and looks at the clock every
%   Heartbeat inferences.

watch_engine(Name, Heartbeat) :-
    tick_is_due,
    set_prolog_flag(pylogic_stream, Name),
    set_prolog_flag(heartbeat, Heartbeat).

%!  current_stream(-Name) is semidet.
%
%   This code runs for the stream Name, and not for some other user of janus.

current_stream(Name) :-
    current_prolog_flag(pylogic_stream, Name),
    Name \== none.

:- multifile prolog:heartbeat/0.

prolog:heartbeat :-
    (   current_stream(_),
        tick_is_due
    ->  let_python_look
    ;   true
    ).

% Not at every beat: while another Python thread is busy, each tick waits for its turn.
tick_is_due :-
    get_time(Now),
    \+ ( nb_current('$bridge_tick', Last),
         abs(Now - Last) < 0.02
       ),
    nb_setval('$bridge_tick', Now).

%!  let_python_look is det.
%
%   Let Python handle signals and check the time. Below a call from C, such
%   as with_output_to/2, an engine cannot yield: there we ask, and throw.

let_python_look :-
    current_stream(Name),
    (   thread_self(Name),
        catch(engine_yield(tick), error(permission_error(_, _, _), _), fail)
    ->  true
    ;   \+ ask_python(must_stop, @(true))
    ->  true
    ;   must_not_throw
    ->  try_at_next_beat
    ;   give_up
    ).

% A few idle inferences move that beat, which could find a loop at the same place for ever.
try_at_next_beat :-
    nb_setval('$bridge_tick', 0),
    Idle is random(16),
    forall(between(1, Idle, N), succ(N, _)).

% A stream whose callback raised stays broken, and so does a half-loaded library.
must_not_throw :-
    prolog_current_frame(Frame),
    within(20, Frame, bridge_host:stream_write/2).
must_not_throw :-
    source_location(File, _),
    current_prolog_flag(home, Home),
    sub_atom(File, 0, _, _, Home).

within(Levels0, Frame, Predicate) :-
    (   prolog_frame_attribute(Frame, predicate_indicator, Running),
        Running == Predicate
    ->  true
    ;   succ(Levels, Levels0),
        prolog_frame_attribute(Frame, parent, Parent),
        within(Levels, Parent, Predicate)
    ).

%!  give_up is det.
%
%   Throw the exception that catch/3 passes on after its recovery goal.

give_up :-
    current_prolog_flag(version, Version),
    (   Version >= 90308
    ->  throw(unwind(abort))
    ;   throw('$aborted')
    ).

:- multifile user:message_hook/3.

user:message_hook(Message, _, _) :-
    current_stream(_),
    memberchk(Message, ['$aborted', unwind(abort), abort(normal)]).

%!  tell_python(+Call) is det.
%
%   Call a method of the Python object that watches this stream. Should that
%   raise, as on Ctrl-C, the watcher keeps the exception and stops the stream.

tell_python(Call) :-
    ignore(ask_python(Call, _)).

ask_python(Call, Result) :-
    current_stream(Name),
    Call =.. [Method|Arguments],
    catch(call_python(call_watcher(Name, Method, Arguments), Result0),
          error(python_error(Type, Value), _),
          call_python(call_watcher(Name, raised, [Type, Value]), Result0)),
    Result = Result0.
