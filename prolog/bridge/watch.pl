:- module(bridge_watch,
          [ watch_engine/0,
            watch_inner_engine/0,
            stoppable/2,                % :Goal, -Ball
            catch_anything/2,           % :Goal, -Ball
            poll/0,
            poll_if_due/0,
            give_up/0,
            was_stopped/0,
            tell_python/1,              % +Call
            ask_python/2                % +Call, -Result
          ]).

/** <module> Let Python stop or pause a running search

Python's timeouts and signal handlers can act only while Python runs. So fifty
times a second a search polls it, from wherever the search is. No one hook of
SWI-Prolog reaches everywhere:

  | Hook          | Misses                                     | Can pause |
  | The heartbeat | a loop of last calls; waiting for a thread | yes       |
  | A signal      | cleanup handlers; a module that is loading | no        |
  | A tripwire    | all but the predicates that it is put on   | yes       |

The heartbeat does the daily work. When a search falls silent, a watchdog
thread in Python tries the other two, through watchdog.pl.

A search is stopped by an abort, for which the program's catch/3 does not get
to run its recovery goal. Cleanup handlers do run, and the engine lives on.
*/

:- use_module(library(prolog_wrap), [wrap_predicate/4]).
:- use_module(running, [called_from/1]).
:- use_module(tripwires, [remove_tripwires/0]).

:- meta_predicate
    stoppable(0, -),
    catch_anything(0, -).

:- dynamic call_python/2.               % Call, Result; Python asserts the clause

%!  watch_engine is det.
%
%   The calling engine polls Python while it runs something stoppable.

watch_engine :-
    nb_setval('$bridge_polled', 0),
    set_prolog_flag(heartbeat, 4096).

%!  watch_inner_engine is det.
%
%   Likewise for an engine of the program's own, whose yields would not reach Python.

watch_inner_engine :-
    watch_engine,
    nb_setval('$bridge_yields', false),
    b_setval('$bridge_stoppable', true).

watched :-
    nb_current('$bridge_polled', _).

%!  stoppable(:Goal, -Ball) is nondet.
%
%   Call Goal. If it throws or is stopped, succeed with Ball bound.

stoppable(Goal, Ball) :-
    nb_setval('$bridge_stopping', false),
    catch_anything(( b_setval('$bridge_stoppable', true),
                     Goal,
                     b_setval('$bridge_stoppable', false)
                   ),
                   Ball).

%!  catch_anything(:Goal, -Ball) is nondet.
%
%   Unlike catch/3, this keeps an abort too.

catch_anything(Goal, Ball) :-
    catch(Goal, Ball, caught_for_good).

caught_for_good.

% catch/3 calls this on an abort, to run its recovery goal and then pass the abort on.
:- initialization(wrap_predicate(system:'$recover_and_rethrow'(Recovery, Ball), pylogic, Usual,
                                 bridge_watch:recover(Recovery, Ball, Usual))).

:- public recover/3.

recover(Recovery, Ball, Usual) :-
    note_ctrl_c(Ball),
    strip_module(Recovery, Module, Goal),
    (   Goal == caught_for_good
    ->  true
    ;   was_stopped,
        module_property(Module, class(user))
    ->  throw(Ball)
    ;   call(Usual)
    ).

%!  give_up is det.
%
%   End the stoppable goal, or else the thread, that is running.

give_up :-
    nb_setval('$bridge_stopping', true),
    tell_python(unwinding),
    current_prolog_flag(version, Version),
    (   Version >= 90308
    ->  throw(unwind(abort))
    ;   throw('$aborted')
    ).

%!  was_stopped is semidet.

was_stopped :-
    nb_current('$bridge_stopping', true).


                 /*******************************
                 *           POLLING            *
                 *******************************/

:- multifile prolog:heartbeat/0.

% The search fails if this does, and repeats itself if this leaves a choice point.
prolog:heartbeat :-
    (   watched
    ->  !,
        poll_if_due
    ;   predicate_property(prolog:heartbeat, number_of_clauses(1))
    ).

%!  poll_if_due is det.
%
%   Not at every beat: while another Python thread is busy, each poll waits for its turn.

poll_if_due :-
    get_time(Now),
    (   nb_current('$bridge_polled', Then),
        abs(Now - Then) >= 0.02
    ->  poll
    ;   true
    ).

%!  poll is det.

poll :-
    (   watched
    ->  get_time(Now),
        nb_setval('$bridge_polled', Now),
        ignore(notrace(( remove_tripwires,
                         ask_python(poll, Order),
                         nb_current('$bridge_stoppable', true),
                         obey(Order)
                       )))
    ;   true
    ).

% There is nothing to do for `go`.
obey(stop) :-
    nb_setval('$bridge_stopping', true),
    (   loading_library                 % half of one would stay broken
    ->  true
    ;   in_debugger                     % an abort would crash it; it now turns itself off
    ->  true
    ;   nb_current('$bridge_writing', true),
        sig_pending([])
    ->  thread_self(Me),                % to stop just after it, which spoils no output
        thread_signal(Me, poll)
    ;   give_up
    ).
obey(pause) :-
    (   nb_current('$bridge_yields', false)
    ->  true
    ;   catch(engine_yield(paused), error(permission_error(_, _, _), _), fail)
    ->  (   engine_fetch(next)
        ->  true
        ;   obey(stop)
        )
    ;   true                            % below a call from C, such as with_output_to/2
    ).

% In SWI-Prolog 10, looking at a frame takes as long as the stack is deep.
in_debugger :-
    nb_current('$bridge_traced', true),
    called_from([user:prolog_trace_interception/4]).

loading_library :-
    source_location(File, _),
    current_prolog_flag(home, Home),
    sub_atom(File, 0, _, _, Home).


                 /*******************************
                 *        CALLING PYTHON        *
                 *******************************/

%!  tell_python(+Call) is det.
%!  ask_python(+Call, -Result) is semidet.
%
%   Call a method of the Python object that watches the running search. Should
%   that raise, as on Ctrl-C, the watcher keeps the exception and stops the search.

tell_python(Call) :-
    ignore(ask_python(Call, _)).

ask_python(Call, Result) :-
    Call =.. [Method|Arguments],
    catch_anything(call_python(call_watcher(Method, Arguments), Result0), Ball),
    (   var(Ball)
    ->  Result = Result0
    ;   python_exception(Ball, Type, Value)
    ->  ask_python(raised(Type, Value), Result)
    ;   throw(Ball)
    ).

% Which form janus throws depends on the version of SWI-Prolog.
python_exception(error(python_error(Type, Value), _), Type, Value).
python_exception(unwind(keyboard_interrupt), 'KeyboardInterrupt', @(none)).
python_exception(unwind(halt(Status)), 'SystemExit', Status).

:- multifile prolog:prolog_exception_hook/5.
:- dynamic prolog:prolog_exception_hook/5.

% Ctrl-C inside the program's own py_call/2 is not the program's to catch.
prolog:prolog_exception_hook(Ball, _, _, _, _) :-
    note_ctrl_c(Ball),
    fail.

note_ctrl_c(Ball) :-
    (   python_exception(Form, 'KeyboardInterrupt', _),
        subsumes_term(Form, Ball),
        watched
    ->  tell_python(raised('KeyboardInterrupt', @(none)))
    ;   true
    ).
