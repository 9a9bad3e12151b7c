:- use_module(parts/rules).

term_expansion(square(N), [square(N, S), root(S, N)]) :- S is N * N.
goal_expansion(twice(G), (G, G)).

square(7).
fact(rain).
fact(cold).
snow if rain and cold.
greet :- twice(write(ho)), nl.

% ?- holds(snow), square(7, S), root(S, R), greet.
% ?- listing(greet/0).
