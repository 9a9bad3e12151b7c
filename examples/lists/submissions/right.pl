% Right, although its answers come in another order than the reference's.
element(X, [_|Xs]) :- element(X, Xs).
element(X, [X|_]).

joined([], Ys, Ys).
joined([X|Xs], Ys, [X|Zs]) :- joined(Xs, Ys, Zs).

reversed([], []).
reversed([X|Xs], Ys) :- reversed(Xs, Zs), joined(Zs, [X], Ys).
