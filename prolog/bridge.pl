:- module(bridge_jobs,
          [ open_engine/1,              % +Name
            close_engine/1,             % +Name
            job_reply/2,                % :Job, -Reply
            send_answer/1,              % +Answer
            send_answers/2              % :Goal, ?Answer
          ]).

/** <module> Answer streams for Python

An engine runs one job after another. Engines can be advanced in any order and
from any thread, which open queries cannot. Python posts a request with
engine_post/3 and gets one reply. The first request names the job, as
`[Module, Name|Arguments]`: a predicate with one more argument, for its last
reply. Each later request is `next` or `stop`.

  | A list                                  | an answer                                     |
  | `paused`                                | still searching, and Python asked for a pause |
  | `_{inferences:N, result:Result}`        | the job is over                               |
  | `_{inferences:N, error:[Text, Tokens]}` | likewise, with the exception that it raised   |

No reply is a pair: janus 1.5 never frees the members of a tuple that it makes.

==
?- open_engine(e), engine_post(e, [bridge_jobs, task, lists, 'member(Answer, [a])', [], 0], R1),
   engine_post(e, next, R2), close_engine(e).
R1 = [a], R2 = _{inferences:_, result:[]}.
==
*/

:- use_module(library(apply), [maplist/2, maplist/3]).
:- use_module(bridge/counting, [inferences_so_far/2, start_counting/0]).
:- use_module(bridge/engines, [create_engine/4]).
:- use_module(bridge/errors, [error_reply/2]).
:- use_module(bridge/watch, [stoppable/2, watch_engine/0]).
:- use_module(bridge/watchdog, []).

:- meta_predicate
    job_reply(1, -),
    send_answers(0, ?).

:- public serve/0, task/5.

%!  open_engine(+Name) is det.

open_engine(Name) :-
    create_engine(_, _+(bridge_jobs:serve), [alias(Name)], main).

serve :-
    watch_engine,
    % SWI-Prolog 9.2 starts an engine with a limit that refuses 7**9999.
    catch(set_prolog_flag(max_integer_size, infinite), error(_, _), true),
    repeat,
    engine_fetch([Module, Name|Arguments]),
    Job =.. [Name|Arguments],
    once(call(Module:Job, Reply)),
    engine_yield(Reply),
    fail.

%!  close_engine(+Name) is det.
%
%   Free the engine, whatever it is doing. Atom garbage collection would not.

close_engine(Name) :-
    (   is_engine(Name)
    ->  engine_destroy(Name)
    ;   true
    ).

%!  job_reply(:Job, -Reply) is det.
%
%   Call Job once, with one more argument for its result, where Python can
%   stop it. The result of a job that fails, or binds none, is `[]`.

job_reply(Job, Reply) :-
    start_counting,
    ignore(stoppable(call(Job, Result), Error)),
    thread_self(Engine),
    inferences_so_far(Engine, Inferences),
    (   nonvar(Error)
    ->  error_reply(Error, Told),
        Reply = _{inferences:Inferences, error:Told}
    ;   ignore(Result = []),
        Reply = _{inferences:Inferences, result:Result}
    ).

%!  send_answer(+Answer) is semidet.
%
%   Reply with the list Answer. Fails if Python wants no more.

send_answer(Answer) :-
    engine_yield(Answer),
    engine_fetch(next).

%!  send_answers(:Goal, ?Answer) is det.
%
%   Reply with the list Answer for each solution of Goal, until Python has enough.

send_answers(Goal, Answer) :-
    (   Goal,
        engine_yield(Answer),
        engine_fetch(stop)
    ->  true
    ;   true
    ).

%!  task(+Module, +Text, +Inputs, +Seed, -Reply) is det.
%
%   The job that sends each value of `Answer` in the goal Text. Inputs are
%   pairs of a variable's name and its value, in which @(none) is a blank.

task(Module, Text, Inputs, Seed, Reply) :-
    job_reply(task_answers(Module, Text, Inputs, Seed), Reply).

task_answers(Module, Text, Inputs, Seed, _) :-
    term_string(Goal, Text, [module(Module), variable_names(Names)]),
    maplist(bind_input(Names), Inputs),
    memberchk('Answer'=Answer, Names),
    seed_random(Seed),
    start_counting,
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
