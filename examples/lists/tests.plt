% The same assignment, tested by plunit:
%
%   pylogic mark reference.pl submissions/ --tests tests.plt

:- ensure_loaded(reference).

:- begin_tests(lists).

test(each_element, set(X == [a, b, c])) :- element(X, [a, b, c]).

test(no_stranger, fail) :- element(d, [a, b, c]).

% 2 points
test(splits, set(Front == [[], [1], [1, 2]])) :- joined(Front, _, [1, 2]).

% 3 points
test(reverses, List == [3, 2, 1]) :- reversed([1, 2, 3], List).

:- end_tests(lists).
