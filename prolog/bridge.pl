:- module(bridge,
          [ open_stream/2,              % +Name, +Heartbeat
            start_job/2,                % +Name, :Job
            end_job/1,                  % +Name
            close_stream/1,             % +Name
            send_answer/1,              % +Answer
            send_answers/2,             % :Goal, ?Answer
            task/4,                     % +Module, +Text, +Inputs, +Seed
            current_stream/1,           % -Name
            let_python_look/0,
            tell_python/1,              % +Call
            give_up/0
          ]).

/** <module> Answer streams for Python

A stream is an engine that runs one job after another. Engines can be advanced
in any order and from any thread, which open queries cannot. Python asks
engine_next/2 for one reply at a time:

  | A list       | an answer                                          |
  | `tick`       | still searching; Python may stop it or ask again   |
  | `done`       | the job is over, and the engine can take another   |
  | `error-Text` | the job raised an exception                        |

A search is stopped by destroying its engine at a tick. No exception passes
through the program, so no catch/3 in it can keep it going.

==
?- open_stream(s, 1000), start_job(s, send_answers(member(X, [a,b]), [X])),
   engine_next(s, R1), engine_next(s, R2), engine_next(s, R3), close_stream(s).
R1 = [a], R2 = [b], R3 = done.
==
*/

:- use_module(library(apply), [maplist/2, maplist/3]).

:- meta_predicate
    start_job(+, 0),
    send_answers(0, ?).

:- dynamic
    ending/1,                           % Name
    call_python/2.                      % Call, Result; Python asserts the clause

% Unlike a global variable, a flag is inherited by the engines and threads that a job starts.
:- create_prolog_flag(pylogic_stream, none, [type(atom), keep(true)]).

%!  open_stream(+Name, +Heartbeat) is det.
%
%   Create the engine Name. It looks at the clock every Heartbeat inferences.

open_stream(Name, Heartbeat) :-
    engine_create(_, serve(Name, Heartbeat), _, [alias(Name)]).

serve(Name, Heartbeat) :-
    tick_is_due,
    set_prolog_flag(pylogic_stream, Name),
    set_prolog_flag(heartbeat, Heartbeat),
    % SWI-Prolog 9.2 starts an engine with a limit that refuses 7**9999.
    catch(set_prolog_flag(max_integer_size, infinite), error(_, _), true),
    repeat,
    engine_fetch(Job),
    catch((once(Job), Reply = done), Error, error_reply(Error, Reply)),
    engine_yield(Reply),
    fail.

error_reply(Error, error-Text) :-
    (   subsumes_term(error(_, _), Error)
    ->  Error = error(Formal0, Context),
        abridged(12, Formal0, Formal),
        message_to_string(error(Formal, Context), Text)
    ;   format(string(Text), "Unhandled exception: ~W", [Error, [quoted(true), max_depth(20)]])
    ).

% Writing recurses in C, and a deep culprit would overflow the stack of the process.
abridged(Depth0, Term0, Term) :-
    (   \+ compound(Term0)
    ->  Term = Term0
    ;   ( Depth0 =:= 0 ; cyclic_term(Term0), Depth0 < 10 )
    ->  Term = '...'
    ;   is_list(Term0)
    ->  Depth is Depth0 - 1,
        maplist(abridged(Depth), Term0, Term)
    ;   Depth is Depth0 - 1,
        compound_name_arguments(Term0, Name, Arguments0),
        maplist(abridged(Depth), Arguments0, Arguments),
        compound_name_arguments(Term, Name, Arguments)
    ).

%!  start_job(+Name, :Job) is det.
%
%   Job runs at the next request for a reply.

start_job(Name, Job) :-
    engine_post(Name, Job).

%!  end_job(+Name) is det.
%
%   Skip the answers after the one just given, and let the job finish.

end_job(Name) :-
    setup_call_cleanup(assertz(ending(Name), Ref), last_reply(Name), erase(Ref)).

last_reply(Name) :-
    engine_next(Name, Reply),
    (   Reply == tick
    ->  last_reply(Name)
    ;   true
    ).

%!  close_stream(+Name) is det.
%
%   Free the engine, whatever it is doing. Atom garbage collection would not.

close_stream(Name) :-
    (   is_engine(Name)
    ->  engine_destroy(Name)
    ;   true
    ).

%!  send_answer(+Answer) is semidet.
%
%   Reply with the list Answer. Fails if Python wants no more.

send_answer(Answer) :-
    engine_yield(Answer),
    current_stream(Name),
    \+ ending(Name).

%!  send_answers(:Goal, ?Answer) is det.
%
%   Reply with the list Answer for each solution of Goal, until end_job/1.

send_answers(Goal, Answer) :-
    current_stream(Name),
    \+ \+ ( Goal,
            engine_yield(Answer),
            ending(Name)
          ; true
          ).

%!  task(+Module, +Text, +Inputs, +Seed) is det.
%
%   The job that sends each value of `Answer` in the goal Text. Inputs are
%   pairs of a variable's name and its value, in which @(none) is a blank.

task(Module, Text, Inputs, Seed) :-
    term_string(Goal, Text, [module(Module), variable_names(Names)]),
    maplist(bind_input(Names), Inputs),
    memberchk('Answer'=Answer, Names),
    seed_random(Seed),
    send_answers(Module:Goal, [Answer]).

bind_input(Names, Name-Input) :-
    memberchk(Name=Value, Names),
    input_value(Input, Value).

input_value(Input, Value) :-
    (   Input == @(none)
    ->  true
    ;   is_list(Input)
    ->  maplist(input_value, Input, Value)
    ;   Value = Input
    ).

% Seeding takes as long as a small solve, and restoring a state takes no time.
seed_random(Seed) :-
    nb_current('$bridge_seed', Seed-State),
    !,
    set_random(state(State)).
seed_random(Seed) :-
    set_random(seed(Seed)),
    forall(random_property(state(State)), nb_setval('$bridge_seed', Seed-State)).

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
