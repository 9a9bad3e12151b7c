:- module(header_grid, [puzzle_solution/1, puzzle_constraints/1]).
:- use_module(library(clpfd)).
:- use_module(library(apply)).
:- use_module(library(lists)).

puzzle_solution(Rows) :-
    puzzle_constraints(Rows),
    Rows = [[_|Headers]|Lines],
    maplist(header_cells, Lines, Hs, Body),
    append(Body, Cells),
    labeling([ff], Cells),
    label(Headers), label(Hs).

puzzle_constraints(Rows) :-
    maplist(same_length(Rows), Rows),
    Rows = [_|Lines], Lines = [_|_],
    transpose(Rows, [_|Columns]),
    foldl(diagonal(_), Lines, 1, _),
    maplist(line, Lines), maplist(line, Columns).

header_cells([H|Cs], H, Cs).
diagonal(D, Line, I, J) :- nth0(I, Line, D), J is I + 1.
line([H|Cs]) :-
    Cs ins 1..9, all_distinct(Cs), sum(Cs, #=, S), foldl(times, Cs, 1, P),
    H #= S #\/ H #= P.
times(C, P0, P) :- P #= P0*C.
