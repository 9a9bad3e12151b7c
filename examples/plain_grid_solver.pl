% A first solver for header grids, as one might write it for a course.
% check_your_solver.py marks it, or your own.

:- use_module(library(apply)).
:- use_module(library(clpfd)).
:- use_module(library(lists)).

puzzle_solution(Puzzle) :-
    Puzzle = [_|Rows],
    transpose(Puzzle, [_|Columns]),
    maplist(line, Rows),
    maplist(line, Columns),
    foldl(on_diagonal(_), Rows, 1, _),
    append(Rows, Cells),
    labeling([ff], Cells).

line([Header|Digits]) :-
    Digits ins 1..9,
    all_distinct(Digits),
    (   sum(Digits, #=, Header)
    ;   foldl(times, Digits, 1, Header)
    ).

times(Digit, Product0, Product) :- Product #= Product0 * Digit.

on_diagonal(Digit, Row, I0, I) :- nth0(I0, Row, Digit), I #= I0 + 1.
