:- module(header_grid,
          [ puzzle_solution/1,          % ?Rows
            puzzle_body/2,              % ?Rows, -Body
            puzzle_constraints/1        % ?Rows
          ]).
:- use_module(library(apply), [foldl/4, maplist/2, maplist/3, maplist/4]).
:- use_module(library(clpfd)).
:- use_module(library(lists), [append/2, nth0/3, same_length/2]).
:- use_module(header_grid/digit_sets, [header_set/3]).
:- use_module(header_grid/lines_hold, [grid_shown_as/2, lines_hold/5]).
:- use_module(header_grid/labeling, [label_grid/1]).

/** <module> Header grids, tuned

A puzzle is a list of rows: first the column headers, then each row after its own header. The
corner is ignored. The body is a square of 1 x 1 to 9 x 9 cells, in which

  - each cell is a digit from 1 to 9, distinct within its row and its column;
  - the main diagonal holds one digit throughout;
  - each header is the sum or the product of its line.

plain/header_grid.pl states just that, and is the file to read first. This is the same relation,
made fast.

Sums and products propagate poorly. But a header only depends on which digits its line holds,
and few sets of digits meet it: 189 in a line of three can only be {3,7,9}. So besides a variable
for each cell, the model has one for each line, its _digit set_.

==
?- Puzzle = [[0,14,10,35],[14,_,_,_],[15,_,_,_],[28,_,1,_]], puzzle_solution(Puzzle).
Puzzle = [[0, 14, 10, 35], [14, 7, 2, 1], [15, 3, 7, 5], [28, 4, 1, 7]].

?- use_module(library(clpfd)).
?- Puzzle = [[0,5,5],[6,A,B],[5,C,A]], puzzle_constraints(Puzzle), B #> C, label([A,B,C]).
Puzzle = [[0, 5, 5], [6, 1, 5], [5, 4, 1]],
A = 1, B = 5, C = 4.
==
*/

%!  puzzle_constraints(?Rows) is semidet.
%
%   Posts the rules on the blanks of Rows, which may include headers, and does not search.
%   Fails if Rows is not square, or if propagation alone refutes it. If the length of Rows is
%   open, each size is tried on backtracking.

puzzle_constraints(Rows) :-
    model(Rows, domain, _, Grid),
    grid_shown_as(Grid, header_grid:puzzle_constraints(Rows)).

%!  puzzle_solution(?Rows) is nondet.
%
%   Rows is a solved puzzle; each solution comes once. Their order follows library(random), so
%   set_random/1 makes it repeatable. An unbound header becomes its line's sum or product.

puzzle_solution(Rows) :-
    puzzle_body(Rows, _),
    headers_body(Rows, RowHeaders, ColumnHeaders, _),
    label(RowHeaders),
    label(ColumnHeaders).

%!  puzzle_body(?Rows, -Body) is nondet.
%
%   Like puzzle_solution/1, with Body the rows without their headers. Each body comes once,
%   because an unbound header is left with both of its values.

puzzle_body(Rows, Body) :-
    model(Rows, value, Body, Grid),
    label_grid(Grid).

%   header_set/3 ties each header to its line's set. lines_hold/5 ties the set to the cells, and
%   so keeps them distinct.

model(Rows, Report, Body, Grid) :-
    square(Rows, Size),
    headers_body(Rows, RowHeaders, ColumnHeaders, Body),
    foldl(on_diagonal(_Digit), Body, 0, _),
    append(Body, Cells),
    Cells ins 1..9,
    maplist(header_set(Size), RowHeaders, RowSets),
    maplist(header_set(Size), ColumnHeaders, ColumnSets),
    lines_hold(Body, RowSets, ColumnSets, Report, Grid).

square(Rows, Size) :-
    Rows = [_|Lines],
    (   is_list(Lines)
    ->  length(Lines, Size),
        between(1, 9, Size)
    ;   between(1, 9, Size),
        length(Lines, Size)
    ),
    maplist(same_length(Rows), Rows).

headers_body([[_Corner|ColumnHeaders]|Lines], RowHeaders, ColumnHeaders, Body) :-
    maplist(header_cells, Lines, RowHeaders, Body).

header_cells([Header|Cells], Header, Cells).

on_diagonal(Digit, Cells, I0, I) :-
    nth0(I0, Cells, Digit),
    succ(I0, I).
