:- op(700, xfx, says).

square(N, Square) :- Square is N * N.
speak(Who) :- writeln(Who says hello).

% ?- thread_create(speak(thread), _Id), thread_join(_Id, Status).
% ?- concurrent_maplist(square, [1, 2, 3], Squares).
% ?- engine_create(X, (member(X, [a, b]), speak(X)), _E), engine_next(_E, First), engine_next(_E, Second).
