:- module(bridge,
          [ open_stream/2,              % +Name, +Heartbeat
            start_job/2,                % +Name, :Job
            end_job/1,                  % +Name
            close_stream/1,             % +Name
            send_answer/1,              % +Answer
            send_answers/2,             % :Goal, ?Answer
            task/4                      % +Module, +Text, +Inputs, +Seed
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
:- use_module(bridge/watch, [current_stream/1, watch_engine/2]).

:- meta_predicate
    start_job(+, 0),
    send_answers(0, ?).

:- dynamic ending/1.

%!  open_stream(+Name, +Heartbeat) is det.
%
%   Create the engine Name. It looks at the clock every Heartbeat inferences.

open_stream(Name, Heartbeat) :-
    engine_create(_, serve(Name, Heartbeat), _, [alias(Name)]).

serve(Name, Heartbeat) :-
    watch_engine(Name, Heartbeat),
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
