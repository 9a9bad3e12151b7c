#!/usr/bin/env swipl
:- initialization(main).
:- writeln(first).

main(_) :- format("~a~t~12|~2f~n~`-t~16|~n", [pi, 3.14159]).

% ?- format("~t~w~6|~n", [right]).
