:- use_module(library(plunit)).
:- use_module('../../prolog/bridge').
:- use_module('../../prolog/bridge/tokens').

:- begin_tests(bridge, [cleanup(close_engine(e))]).

task(Text, [bridge_jobs, task, lists, Text, [], 0]).

replies(Requests, Replies) :-
    close_engine(e),
    open_engine(e),
    maplist(engine_post(e), Requests, Replies).

test(answers_then_done, Replies = [[a], [b], _{inferences:_, result:[]}]) :-
    task('member(Answer, [a,b])', Task),
    replies([Task, next, next], Replies).

test(an_exception_is_a_reply, Replies = [_{inferences:_, error:Error}]) :-
    Error = ["Unhandled exception: oops", [oops]],
    task('Answer = oops, throw(Answer)', Task),
    replies([Task], Replies).

test(a_stopped_job_makes_way_for_the_next,
     Replies = [[1], _{inferences:_, result:[]}, [b], _{inferences:_, result:[]}]) :-
    task('between(1, inf, Answer)', Endless),
    task('Answer = b', Task),
    replies([Endless, stop, Task, next], Replies).

:- end_tests(bridge).

:- begin_tests(bridge_tokens).

test(prefix_order, Tokens == [[term, f, 2], [var, 0], [partial, 1], a, [var, 0]]) :-
    terms_tokens([f(X, [a|X])], Tokens).

test(from_python, Terms =@= [f(X, _, X), "s", [[1], 1r3]]) :-
    tokens_terms([ term-(f-3), var-0, var-1, var-0, string-s, list-2, plain-[1], rational-(1-3) ],
                 Terms).

test(a_cyclic_term_is_a_handle, Kind == handle) :-
    X = f(X),
    terms_tokens([X], [[Kind|_]]).

:- end_tests(bridge_tokens).
