:- use_module(library(plunit)).
:- use_module('../../prolog/bridge/tokens').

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
