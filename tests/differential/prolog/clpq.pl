:- use_module(library(clpq)).

% ?- { X + Y = 1, X - Y = 1 / 3 }.
% ?- { X >= 2, Y >= X + 1r2 }, minimize(X + Y).
% ?- { _X = 2 * _Y }, dump([_X, _Y], [x, y], Constraints), print(Constraints), nl.
