:- module(plain_header_grid, [puzzle_solution/1, puzzle_body/2, puzzle_constraints/1]).
:- use_module(library(clpfd)).

/** <module> Header grids

Fill a square with digits that are distinct in each row and column, with one digit throughout the
diagonal, so that each header is the sum or the product of its line. Rows are the column headers,
then each row after its own header. The corner is ignored.

==
?- Rows = [[0,14,10,35],[14,_,_,_],[15,_,_,_],[28,_,1,_]], puzzle_solution(Rows).
Rows = [[0,14,10,35],[14,7,2,1],[15,3,7,5],[28,4,1,7]].

?- use_module(library(clpfd)).
?- puzzle_constraints([[0,5,5],[6,A,B],[5,C,A]]), B #> C, label([A,B,C]).
A = 1, B = 5, C = 4.
==
*/

%!  puzzle_constraints(+Rows) is semidet.
%
%   The rules, without any search. The variables to label are the blanks of Rows.

puzzle_constraints(Rows) :-
    Rows = [[_,_|_]|Lines],
    maplist(same_length(Rows), Rows),
    transpose(Rows, [_|Columns]),
    foldl(on_diagonal(_Digit), Lines, 1, _),
    maplist(line_sum, Lines, RowSums),
    maplist(line_sum, Columns, ColumnSums),
    sum(RowSums, #=, Total),            % redundant: rows and columns hold the same cells
    sum(ColumnSums, #=, Total).

on_diagonal(Digit, Line, I0, I) :- nth0(I0, Line, Digit), I #= I0 + 1.

line_sum([Header|Digits], Sum) :-
    Digits ins 1..9,
    all_distinct(Digits),
    sum(Digits, #=, Sum),
    product(Digits, Product),
    element(_, [Sum,Product], Header),
    length(Digits, N),                  % redundant: no product is below 1*2*...*N
    numlist(1, N, Lowest),
    product(Lowest, Least),
    Product #>= Least.

product(Factors, Product) :- foldl(times, Factors, 1, Product).

times(Factor, Product0, Product) :- Product #= Product0 * Factor.

%!  puzzle_solution(+Rows) is nondet.
%
%   Each solution once. An unbound header becomes its line's sum or product.

puzzle_solution(Rows) :-
    puzzle_constraints(Rows),
    append(Rows, [_Corner|Vars]),
    labeling([ff], Vars).

%!  puzzle_body(+Rows, -Body) is nondet.
%
%   Each solution once, without its headers. These are not labeled.

puzzle_body(Rows, Body) :-
    puzzle_constraints(Rows),
    Rows = [_|Lines],
    maplist(without_header, Lines, Body),
    append(Body, Cells),
    labeling([ff], Cells).

without_header([_|Digits], Digits).
