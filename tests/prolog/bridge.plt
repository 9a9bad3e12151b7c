:- use_module(library(plunit)).
:- use_module('../../prolog/bridge').
:- use_module('../../prolog/bridge/tokens').

:- begin_tests(bridge, [cleanup(close_stream(s))]).

started(Job) :-
    close_stream(s),
    open_stream(s, 1000),
    start_job(s, Job).

replies(N, Replies) :-
    length(Replies, N),
    maplist(reply, Replies).

reply(Reply) :-
    engine_next(s, Reply0),
    (   Reply0 == tick
    ->  reply(Reply)
    ;   Reply = Reply0
    ).

test(answers_then_done, Replies == [[a], [b], done]) :-
    started(send_answers(member(X, [a,b]), [X])),
    replies(3, Replies).

test(an_endless_search_ticks, Reply == tick) :-
    started(send_answers((repeat, fail), [])),
    engine_next(s, Reply).

test(an_exception_is_a_reply, Reply == error-"Unhandled exception: oops") :-
    started(throw(oops)),
    reply(Reply).

test(an_ended_job_makes_way_for_the_next, Replies == [[b], done]) :-
    started(send_answers(between(1, inf, X), [X])),
    reply([1]),
    end_job(s),
    start_job(s, send_answers(true, [b])),
    replies(2, Replies).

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
