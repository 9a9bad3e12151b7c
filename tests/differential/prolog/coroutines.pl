attr_unify_hook(Parity, N) :- Parity =:= N mod 2.
even(N) :- put_attr(N, user, 0).

walk([]).
walk([X|Xs]) :- shift(X), walk(Xs).
total(Goal, Sum) :- reset(Goal, X, Rest), ( Rest == 0 -> Sum = 0 ; total(Rest, S), Sum is S + X ).

% ?- even(N), member(N, [1, 2, 3, 4]).
% ?- freeze(X, writeln(woken(X))), when(ground(X + Y), Z is X + Y), dif(X, 1), member(X, [1, 2]), Y = 3.
% ?- total(walk([1, 2, 3]), Sum).
