:- use_module(library(dcg/basics)).

expression(Value) --> term(First), rest(First, Value).
rest(Left, Value) --> "+", !, term(Right), { Sum is Left + Right }, rest(Sum, Value).
rest(Value, Value) --> [].
term(Value) --> blanks, ( integer(Value) | "(", expression(Value), ")" ), blanks.

peek(X), [X] --> [X].

% ?- phrase(expression(Value), `1 + (2 + 39)`).
% ?- phrase(peek(X), [a, b], Rest).
% ?- phrase(7, []).
