:- module(bridge_stopping,
          [ start_stopping/0,
            stoppable/3,                % +Job, :Goal, -Ball
            halt_status/1,              % -Status
            thread_name/2,              % +Number, -Name
            users_thread/1              % -Thread
          ]).

/** <module> Stop or pause a running job

The worker's control thread signals the thread that runs the job. A signal
names its job, so a late one cannot hit the next. Python repeats a stop until
the job has ended, and kills the worker if that takes too long.
*/

:- use_module(library(lists), [member/2]).
:- use_module(program, [called_from/2, is_loading_library/1]).
:- use_module(python,
              [ clear_stream_errors/0, give_up/0, in_job/0, python/2, was_stopped/0,
                wrap/3
              ]).

:- meta_predicate stoppable(+, 0, -).
:- public take_control/0, stop_job/2, pause_job/2, wind_up/0.

:- dynamic
    control_thread/1,
    being_stopped/1.                    % Job

%!  start_stopping is det.

start_stopping :-
    % Unlike a global variable, a flag is inherited by the threads that a job starts.
    create_prolog_flag('$bridge_job', 0, []),
    wrap('$recover_and_rethrow'(Recovery, Ball), Usual, recover(Recovery, Ball, Usual)),
    wrap(halt(Status), _, halt_job(Status)).

take_control :-
    thread_self(Me),
    assertz(control_thread(Me)).

%!  stoppable(+Job, :Goal, -Ball) is det.
%
%   Call Goal once. If it throws or is stopped, Ball is bound.

stoppable(Job, Goal, Ball) :-
    nb_setval('$bridge_stopping', false),
    set_prolog_flag('$bridge_job', Job),
    catch(as_job(Job, Goal), Ball, caught_for_good),
    !,
    (   was_stopped
    ->  stop_users_threads(Job),
        retractall(being_stopped(Job)),
        until_it_works(clear_stream_errors)
    ;   true
    ).

as_job(Job, Goal) :-
    b_setval('$bridge_job', Job),
    call(Goal),
    b_setval('$bridge_job', none).

caught_for_good.

until_it_works(Goal) :-
    between(1, 5, _),
    catch(Goal, Ball, caught_for_good),
    var(Ball),
    !.

% catch/3 calls this on an abort, to run its recovery goal and then pass the abort on.
recover(Recovery, Ball, Usual) :-
    strip_module(Recovery, Module, Goal),
    (   Goal == caught_for_good
    ->  true
    ;   was_stopped,
        module_property(Module, class(user))
    ->  throw(Ball)
    ;   call(Usual)
    ).

%!  thread_name(+Number, -Name) is det.

thread_name(0, main) :- !.
thread_name(Number, Name) :-
    atom_concat(pylogic_, Number, Name).

%!  users_thread(-Thread) is nondet.

users_thread(Thread) :-
    thread_property(Thread, status(running)),
    \+ is_engine(Thread),
    \+ control_thread(Thread),
    \+ ( atom(Thread), ( memberchk(Thread, [main, gc]) ; sub_atom(Thread, 0, _, _, pylogic_) ) ).

signal(Thread, Goal) :-
    catch(thread_signal(Thread, Goal), error(existence_error(_, _), _), true).


                 /*******************************
                 *           STOPPING           *
                 *******************************/

%!  stop_job(+Number, +Job) is semidet.
%
%   Signal the job, and the threads and engines that work for it. True if it has a good reason to
%   be slow: half of a library would stay broken, and large stacks take long to move.

stop_job(Number, Job) :-
    thread_name(Number, Thread),
    ( being_stopped(Job) -> true ; assertz(being_stopped(Job)) ),
    signal(Thread, stop(Job)),
    stop_users_threads(Job),
    forall(engine_under(Thread, Engine), signal(Engine, stop_engine(Job))),
    (   is_loading_library(Thread)
    ;   catch(thread_statistics(Thread, stack, Bytes), error(_, _), fail),   % it may have ended
        Bytes > 100_000_000
    ),
    !.

stop_users_threads(Job) :-
    forall(users_thread(Thread), signal(Thread, stop_thread(Job))).

engine_under(Thread, Engine) :-
    current_engine(Inner),
    catch(thread_property(Inner, thread(Runner)), error(_, _), fail),
    (   Runner == Thread
    ->  Engine = Inner
    ;   is_engine(Runner),
        Engine = Inner
    ).

stop(Job) :-
    notrace(( nb_current('$bridge_job', Job) -> stop_now(stop(Job)) ; true )).

stop_thread(Job) :-
    (   current_prolog_flag('$bridge_job', Job),
        \+ was_stopped
    ->  stop_now(stop_thread(Job))
    ;   true
    ).

stop_engine(Job) :-
    ( being_stopped(Job) -> give_up ; true ).

stop_now(Again) :-
    (   nb_current('$bridge_traced', true),
        called_from(60, [user:prolog_trace_interception/4])
    ->  nb_setval('$bridge_stopping', true)     % an abort would crash it; it now turns itself off
    ;   nb_current('$bridge_in_callback', true),
        sig_pending([])
    ->  nb_setval('$bridge_in_callback', false),
        thread_self(Me),                        % to stop just after it, which spoils no stream
        thread_signal(Me, Again)
    ;   give_up
    ).


                 /*******************************
                 *           PAUSING            *
                 *******************************/

%!  pause_job(+Number, +Ticket) is det.
%
%   The thread waits until Python resumes it with that ticket. It must not hold a lock meanwhile,
%   so inside with_mutex/2 or a built-in that writes, it is asked again a little later.

pause_job(Number, Ticket) :-
    thread_name(Number, Thread),
    signal(Thread, notrace(pause(Ticket))).

pause(Ticket) :-
    (   python(is_paused(Ticket), @(false))
    ->  true
    ;   may_hold_a_lock
    ->  python(pause_later(Ticket), _)
    ;   python(wait_while_paused(Ticket), _)
    ).

may_hold_a_lock :-
    thread_self(Me),
    mutex_property(_, status(locked(Me, _))).
may_hold_a_lock :-
    Writing = [ format/2, format/3, nl/0, nl/1, print/1, write/1, write/2, writeln/1, writeln/2,
                writeq/1, writeq/2, write_canonical/1, write_canonical/2, write_term/2, write_term/3
              ],
    findall(system:Indicator, member(Indicator, Writing), Indicators),
    called_from(60, [bridge_python:stream_write/2|Indicators]).



                 /*******************************
                 *           HALTING            *
                 *******************************/

% halt/1 ends only the query.
halt_job(Status) :-
    wind_up,
    (   integer(Status)
    ->  nb_setval('$bridge_halted', Status)
    ;   nb_setval('$bridge_halted', 1)
    ),
    give_up.

%!  halt_status(-Status) is semidet.
%
%   The job that has just ended called halt/1.

halt_status(Status) :-
    nb_current('$bridge_halted', Status),
    nb_delete('$bridge_halted').

%!  wind_up is det.
%
%   Do what halt/1 does for a program's files.

wind_up :-
    forall(( clause(system:'$at_halt'(Module:Goal, _), true, Clause),
             module_property(Module, class(user))
           ),
           ( erase(Clause), ignore(catch(Module:Goal, _, true)) )),
    forall(( stream_property(Stream, output), stream_property(Stream, file_no(_)) ),
           catch(flush_output(Stream), error(_, _), true)).

:- multifile prolog:confirm/2.

% Nobody is at the keys to answer "Correct to ...?".
prolog:confirm(_, false) :-
    in_job.
