% The cut loses answers.
:- ensure_loaded(helpers).

element(X, List) :- joined(_, [X|_], List), !.

reversed(List, Reversed) :- foldl(push, List, [], Reversed).

push(X, Xs, [X|Xs]).
