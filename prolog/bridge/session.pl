:- module(bridge_session,
          [ open_session/1,             % +Session
            close_session/1,            % +Session
            session_job/4               % +Session, +Name, +Arguments, -Reply
          ]).

/** <module> A user's program

A session is the module behind one Prolog object in Python. To the program in
it, it passes for `user` in a swipl of its own.
*/

:- use_module('../bridge', [job_reply/2]).
:- use_module(user, [stand_down/1]).
:- use_module(host, [forget_threads/0, stop_threads/0]).
:- use_module(names, []).
:- use_module(output, [clear_output_errors/0, redirect_output/0]).
:- use_module(prelude, []).
:- use_module(queries, [all_answers/3, first_answer/3]).
:- use_module(running, [current_session/1, set_session/1]).
:- use_module(sources, [close_sources/1, consult_file/1, load_text/2]).
:- use_module(stale, [drop_stale_results/1]).
:- use_module(state, [forget_state/1, restore_state/1, save_state/1]).
:- use_module(toplevel, [answer_texts/2]).
:- use_module(tracer, [forget_mode/1, traceable/1]).
:- use_module(tripwires, [remove_tripwires/0]).
:- use_module(watch, [was_stopped/0]).

%!  open_session(+Session) is det.

open_session(Session) :-
    set_module(Session:base(bridge_prelude)).

%!  close_session(+Session) is det.

close_session(Session) :-
    remove_tripwires,
    stand_down(Session),
    forget_mode(Session),
    forget_state(Session),
    close_sources(Session).

%!  session_job(+Session, +Name, +Arguments, -Reply) is det.

session_job(Session, Name, Arguments, Reply) :-
    (   current_session(Session)
    ->  true
    ;   set_session(Session)
    ),
    remove_tripwires,
    redirect_output,
    restore_state(Session),
    drop_stale_results(Session),
    findall(Reply0, job_reply(job(Name, Arguments), Reply0), [Reply]),
    (   was_stopped
    ->  stop_threads,
        clear_output_errors
    ;   forget_threads
    ),
    save_state(Session),
    free_large_stacks.

job(query,   [Names, Tokens], Result) :- all_answers(Names, Tokens, Result).
job(once,    [Names, Tokens], Result) :- first_answer(Names, Tokens, Result).
job(show,    [Tokens],        Texts)  :- answer_texts(Tokens, Texts).
job(consult, [File],          _)      :- traceable(consult_file(File)).
job(load,    [Name, Text],    _)      :- traceable(load_text(Name, Text)).
job(Module-Name, Arguments,   Result) :- Job =.. [Name|Arguments], call(Module:Job, Result).

free_large_stacks :-
    statistics(stack, Bytes),
    (   Bytes > 16_000_000
    ->  garbage_collect,
        trim_stacks
    ;   true
    ).
