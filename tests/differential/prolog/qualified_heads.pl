:- dynamic user:count/1.
:- op(200, xfy, user:(**>)).

user:colour(red).
colour(blue).
user:shade(X) :- colour(X).
count(0).

% ?- shade(X).
% ?- retractall(user:count(_)), user:assertz(count(1)), count(N).
% ?- X = (a **> b), print(X), nl.
