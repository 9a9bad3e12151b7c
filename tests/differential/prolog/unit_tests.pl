:- use_module(library(plunit)).

double(N, M) :- M is 2 * N.

:- begin_tests(differential).
test(double, M == 4) :- double(2, M).
:- end_tests(differential).

% ?- plunit_differential:double(3, M).
