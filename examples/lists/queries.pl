% The comment above a query is its name, and may give its points. The answers are the reference's.

% finds each element
?- element(X, [a, b, c]).

% finds no stranger
?- element(d, [a, b, c]).

% joins two lists
?- joined([1, 2], [3], List).

% splits a list in every way (2 points)
?- joined(Front, Back, [1, 2, 3]).

% has endless answers (2 points)
?- joined(Front, [z], List).

% reverses (3 points)
?- reversed([1, 2, 3], List).
