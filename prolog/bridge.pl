:- module(bridge_jobs,
          [ start_bridge/0,
            serve/0
          ]).

/** <module> Serve one worker's requests

Python starts a _job_ by naming a predicate with three more arguments:
`Heading, Value, Goal`. It prepares Goal, and each solution of Goal gives a
Value. The first reply starts with Heading.

  | `[start, Size, Sharing, Number|Job]` | send the first Size values, or with 0 just one |
  | `[next, Size, Sharing]`              | send some more                                 |
  | `[close, Sharing]`                   | cut the job                                    |
  | `[quit]`                             | end this thread                                |

Job is `[Module, Name, Arguments, Tables, Ended]`. The last two are for facts.pl.

The reply is `values` while there may be more, and then `end`. A thread that
waits for `next` also takes `start`, so the queries in the body of a Python loop
run in the same thread as the loop's own. A query that cannot run there gets
another thread, and state.pl carries the state over.

No reply holds a pair: janus 1.5 never frees the members of a tuple that it makes.
*/

:- use_module(library(lists), [last/2]).
:- use_module(bridge/facts, [forget_readers/1, lend_facts/2, take_back_facts/2]).
:- use_module(bridge/messages, [error_reply/2, has_load_errors/0]).
:- use_module(bridge/program, [start_program/0]).
:- use_module(bridge/python, [python/2, flush_to_python/0, start_lines/0, start_streams/0]).
:- use_module(bridge/queries, []).
:- use_module(bridge/state, [begin_query/0, can_nest/0, drop_stale_tables/0, take_over/1]).
:- use_module(bridge/stopping, [start_stopping/0, stoppable/3, thread_name/2, users_thread/1]).
:- use_module(bridge/tasks, []).
:- use_module(bridge/tracer, [start_tracer/0]).

:- public open_thread/1.

:- dynamic threads_told/2.              % Created, `some` or `none`

%!  start_bridge is det.
%
%   Make this SWI-Prolog a worker's. Loading the bridge changes nothing by itself.

start_bridge :-
    set_prolog_gc_thread(false),        % it would not survive a fork
    set_prolog_flag(encoding, utf8),
    set_prolog_flag(message_context, []),   % or messages would name our threads
    start_program,
    start_stopping,
    start_streams,
    start_tracer.

%!  serve is det.

serve :-
    python(receive(), Request),
    after_jobs(Request, _Quit).

% Next is the first request that starts no job.
after_jobs([start|Job], Next) :-
    !,
    findall(Reply, run(Job, Reply), [Reply]),
    free_large_stacks,
    catch(python(exchange(end, Reply), Request), Error, end_with(Error, Request)),
    after_jobs(Request, Next).
after_jobs(Next, Next).

% Janus cannot carry every term.
end_with(Error, Request) :-
    error_reply(Error, Told),
    python(exchange(end, [[], 0, Told]), Request).

%!  open_thread(+Number) is det.

open_thread(Number) :-
    thread_name(Number, Name),
    thread_self(Me),
    thread_create(serve_in_thread(Number, Me), _, [alias(Name), detached(true), at_exit(leave)]),
    thread_get_message(named).          % a signal must not reach it before

serve_in_thread(Number, Opener) :-
    python(name_thread(Number), _),
    thread_send_message(Opener, named),
    serve,
    python(name_thread(@(none)), _).

leave :-
    python(thread_ends(), _).

run([Size, Sharing, Number, Module, Name, Arguments, Tables, Ended], Reply) :-
    Job =.. [Name|Arguments],
    Count = inferences(0, _),
    forget_readers(Ended),
    Work = ( lend_facts(Number, Tables),
             last_values(Module:Job, Size, Sharing, Count, Values)
           ),
    stoppable(Number, Work, Ball),
    take_back_facts(Number, Tables),
    inferences(Count, Inferences),
    (   var(Ball),
        \+ has_load_errors
    ->  Reply = [Values, Inferences, []]
    ;   error_reply(Ball, Error),
        Reply = [[], Inferences, Error]
    ),
    flush_to_python,
    tell_of_threads.

% While the program has threads of its own, Python listens for them between jobs too.
tell_of_threads :-
    statistics(threads_created, Created),
    (   threads_told(Created, none)
    ->  true
    ;   ( users_thread(_) -> Threads = some ; Threads = none ),
        retractall(threads_told(_, _)),
        assertz(threads_told(Created, Threads)),
        python(tell(threads, Threads), _)
    ).

% Send all values but the last ones, which go with the job's end.
last_values(Job, Size, Sharing, Count, Last) :-
    start_lines,
    take_over(Sharing),
    drop_stale_tables,
    call(Job, Heading, Value, Goal),
    begin_query,
    count_from_now(Count),
    (   Size == 0
    ->  ( Goal -> Last = [Heading, Value] ; Last = [Heading] )
    ;   Batch = count(Size),
        Unsent = heading([Heading]),
        % findnsols/4 would copy the goal, which changes the order of its variables.
        b_setval('$bridge_goal', Value-Goal),
        call_cleanup(findnsols(Batch, Each, value(Each), Found), IsLast = true),
        with_heading(Unsent, Found, Values),
        (   ( IsLast == true ; has_load_errors )
        ->  Last = Values
        ;   \+ wants_more(Values, Count, Batch),
            Last = []
        )
    ),
    !.
last_values(_, _, _, _, []).

value(Value) :-
    b_getval('$bridge_goal', Value-Goal),
    call(Goal).

with_heading(Unsent, Found, Values) :-
    (   Unsent = heading([Heading])
    ->  Values = [Heading|Found],
        nb_setarg(1, Unsent, [])
    ;   Values = Found
    ).

wants_more(Values, Count, Batch) :-
    inferences(Count, Inferences),
    ( can_nest -> Nests = 1 ; Nests = 0 ),
    flush_to_python,
    python(exchange(values, [Values, Inferences, Nests]), Request),
    after_jobs(Request, Next),
    (   Request = [next, _, []]
    ->  true
    ;   last(Next, Sharing),
        take_over(Sharing),
        drop_stale_tables
    ),
    Next = [next, Size, _],
    nb_setarg(1, Batch, Size),
    count_from_now(Count).

count_from_now(Count) :-
    statistics(inferences, Now),
    nb_setarg(2, Count, Now).

inferences(Count, Total) :-
    Count = inferences(Before, Since),
    (   integer(Since)
    ->  statistics(inferences, Now),
        Total is Before + Now - Since,
        nb_setarg(1, Count, Total),
        nb_setarg(2, Count, stopped)
    ;   Total = Before
    ).

free_large_stacks :-
    statistics(stack, Bytes),
    (   Bytes > 16_000_000,
        \+ nb_current('$bridge_query', open(_))
    ->  garbage_collect,
        trim_stacks
    ;   true
    ).
