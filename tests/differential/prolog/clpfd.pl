:- use_module(library(clpfd)).

factorial(0, 1).
factorial(N, F) :- N #> 0, M #= N - 1, F #= N * G, factorial(M, G).

% ?- X in 1..3, fd_dom(X, D), writeln(D), copy_term(X, x, Goals), print(Goals), nl.
% ?- factorial(N, 120).
% ?- length(Xs, 3), Xs ins 0..2, all_distinct(Xs), labeling([down], Xs).
% ?- X #= a.
