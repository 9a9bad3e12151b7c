:- module(puzzles, []).

/** <module> Every puzzle in one import

==
?- use_module(puzzles), puzzle_solution([[0,5,6], [5,A,B], [6,C,D]]).
==
*/

:- reexport(header_grid).
:- reexport(icosoku).
:- reexport(xoxo).
