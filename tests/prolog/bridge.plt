:- use_module(library(plunit)).
:- use_module('../../prolog/bridge').
:- use_module('../../prolog/bridge/tokens').

:- begin_tests(bridge, [cleanup(close_engine(e))]).

task(Text, [bridge_jobs, task, lists, Text, [], 0]).

replies(Requests, Replies) :-
    close_engine(e),
    open_engine(e),
    maplist(engine_post(e), Requests, Replies).

test(answers_then_done, Replies = [[a], [b], _-(done-[])]) :-
    task('member(Answer, [a,b])', Task),
    replies([Task, next, next], Replies).

test(an_exception_is_a_reply, Replies = [_-(error-("Unhandled exception: oops"-[oops]))]) :-
    task('Answer = oops, throw(Answer)', Task),
    replies([Task], Replies).

test(a_stopped_job_makes_way_for_the_next, Replies = [[1], _-(done-[]), [b], _-(done-[])]) :-
    task('between(1, inf, Answer)', Endless),
    task('Answer = b', Task),
    replies([Endless, stop, Task, next], Replies).

:- end_tests(bridge).

:- begin_tests(bridge_tokens).

test(prefix_order, Tokens == [term-(f-2), var-0, partial-1, a, var-0]) :-
    terms_tokens([f(X, [a|X])], Tokens).

test(round_trip, Back =@= Terms) :-
    Terms = [f(X, _, X), "s", s, [], [[1], 1r3], t{k: X}],
    terms_tokens(Terms, Tokens),
    tokens_terms(Tokens, Back).

test(a_cyclic_term_is_a_handle, Kind == handle) :-
    X = f(X),
    terms_tokens([X], [Kind-_]).

:- end_tests(bridge_tokens).
