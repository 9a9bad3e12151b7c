% An assignment on lists. The class's files are marked against this one:
%
%   pylogic mark reference.pl submissions/ --tests queries.pl --csv marks.csv --feedback notes/

% element(?X, ?List): X is in List.
element(X, [X|_]).
element(X, [_|Xs]) :- element(X, Xs).

% joined(?Front, ?Back, ?List): List is Front followed by Back.
joined([], Back, Back).
joined([X|Front], Back, [X|List]) :- joined(Front, Back, List).

% reversed(+List, ?Reversed)
reversed(List, Reversed) :- reversed(List, [], Reversed).

reversed([], Reversed, Reversed).
reversed([X|Xs], Done, Reversed) :- reversed(Xs, [X|Done], Reversed).
