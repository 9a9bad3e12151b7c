:- table path/2, fib/2, shortest(_, _, min), wins/1.

edge(a, b, 1). edge(b, c, 1). edge(c, a, 1). edge(a, c, 5).
path(X, Y) :- path(X, Z), edge(Z, Y, _).
path(X, Y) :- edge(X, Y, _).
shortest(X, Y, D) :- edge(X, Y, D).
shortest(X, Y, D) :- shortest(X, Z, A), edge(Z, Y, B), D is A + B.
fib(N, F) :- N < 2, !, write(base), F = N.
fib(N, F) :- A is N - 1, B is N - 2, fib(A, FA), fib(B, FB), F is FA + FB.
wins(X) :- member(X-Y, [1-2, 2-3]), tnot(wins(Y)).

% ?- setof(Y, path(a, Y), Ys), shortest(a, c, D).
% ?- fib(100, F).
% ?- fib(100, Again).
% ?- wins(2), \+ wins(1).
