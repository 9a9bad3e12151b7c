:- module(bridge_host,
          [ forget_threads/0,
            stop_threads/0
          ]).

/** <module> Keep a user's program from acting as if it owned the process

halt/1 ends only the query, Ctrl-C stays Python's, sleep/1 can be interrupted,
and the threads and engines that a query starts stop with it.
*/

:- use_module(engines, [create_engine/4]).
:- use_module(output, [buffer_output/1, redirect_output/0]).
:- use_module(running, [current_session/1, in_sessions/3, set_session/1]).
:- use_module(watch, [give_up/0, poll_if_due/0, tell_python/1, watch_inner_engine/0]).

:- dynamic started/2.                   % Parent, Thread

:- public hosted/2.

:- initialization(
       ( in_sessions(halt(Status), _, halt_query(Status)),
         in_sessions(on_signal(Signal, Old, _), OnSignal, spare_ctrl_c(Signal, Old, OnSignal)),
         in_sessions(sleep(Time), Sleep, sliced_sleep(Time, Sleep)),
         in_sessions(thread_create(_, Thread, _), Create, (Create, note_thread(Thread))),
         in_sessions('$engine_create'(Engine, Job, Options), Open,
                     host_engine(Engine, Job, Options, Open)),
         in_sessions(call_with_depth_limit(_, _, _), Depth, uncounted(Depth)),
         in_sessions(call_with_inference_limit(_, _, _), Inferences, uncounted(Inferences))
       )).

halt_query(Status) :-
    current_session(Session),
    forall(retract(system:'$at_halt'(Session:Goal, _)), ignore(catch(Session:Goal, _, true))),
    forall(stream_property(Stream, output), catch(flush_output(Stream), error(_, _), true)),
    (   integer(Status)
    ->  tell_python(halted(Status))
    ;   tell_python(halted(1))
    ),
    give_up.

:- multifile prolog:confirm/2.

% Nobody is at the keys to answer "Correct to ...?".
prolog:confirm(_, false) :-
    current_session(_).

% main/0 of library(main) would take it.
spare_ctrl_c(Signal, Old, OnSignal) :-
    (   memberchk(Signal, [int, 'SIGINT', 2])
    ->  ignore(strip_module(Old, _, default))
    ;   call(OnSignal)
    ).

sliced_sleep(Time, Sleep) :-
    (   number(Time),
        Time > 0.02
    ->  get_time(Now),
        sleep_for(Time, Now)
    ;   call(Sleep),
        poll_if_due
    ).

sleep_for(Time, Start) :-
    get_time(Now),
    (   Now - Start < Time
    ->  Slice is min(0.02, Time - (Now - Start)),
        sleep(Slice),
        sleep_for(Time, Start)
    ;   true
    ).

note_thread(Thread) :-
    thread_self(Me),
    assertz(started(Me, Thread)).

%!  stop_threads is det.
%!  forget_threads is det.
%
%   End the threads that this one has started since it last forgot them, or let them live on.

stop_threads :-
    thread_self(Me),
    forall(descendant(Me, Thread),
           catch(thread_signal(Thread, give_up), error(existence_error(_, _), _), true)).

forget_threads :-
    thread_self(Me),
    forall(descendant(Me, _), true).

descendant(Parent, Thread) :-
    retract(started(Parent, Child)),
    ( Thread = Child ; descendant(Child, Thread) ).

% An engine, unlike a thread, inherits nothing from its maker.
host_engine(Engine, Template+Goal, Options, Open) :-
    (   memberchk(Goal, [bridge_host:hosted(_, _), bridge_jobs:serve])
    ->  call(Open)
    ;   current_session(Session),
        thread_self(Me),
        create_engine(Engine, Template+(bridge_host:hosted(Session, Goal)), Options, Me)
    ).

hosted(Session, Goal) :-
    set_session(Session),
    redirect_output,
    watch_inner_engine,
    call(Goal).

% A limit would count the heartbeat and the stream's callback as the program's own calls, and
% could cut them off.
uncounted(Goal) :-
    (   current_prolog_flag(heartbeat, Usual),
        Usual > 0
    ->  poll_if_due,
        ( callbacks(0, full) ; callbacks(Usual, false), fail ),
        catch(call_cleanup(Goal, Finished = true), Ball, (callbacks(Usual, false), throw(Ball))),
        (   Finished == true
        ->  !,
            callbacks(Usual, false)
        ;   ( callbacks(Usual, false) ; callbacks(0, full), fail )
        )
    ;   call(Goal)
    ).

callbacks(Heartbeat, Buffer) :-
    set_prolog_flag(heartbeat, Heartbeat),
    buffer_output(Buffer).
