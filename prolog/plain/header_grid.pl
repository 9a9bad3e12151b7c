:- module(plain_header_grid, [puzzle_solution/1, puzzle_body/2, puzzle_constraints/1]).
:- use_module(library(clpfd)).

/** <module> Header grids

Rows are the column headers, then each row after its own header. The corner is ignored.

==
?- Rows = [[0,14,10,35],[14,_,_,_],[15,_,_,_],[28,_,1,_]], puzzle_solution(Rows).
Rows = [[0,14,10,35],[14,7,2,1],[15,3,7,5],[28,4,1,7]].

?- Rows = [[0,5,5],[6,A,B],[5,C,A]], puzzle_constraints(Rows), B #> C, label([A,B,C]).
A = 1, B = 5, C = 4.
==
*/

%!  puzzle_constraints(?Rows) is semidet.
%
%   The rules, without any search. The variables to label are the blanks of Rows.

puzzle_constraints(Rows) :-
    Rows = [_|Lines],
    between(1, 9, Size),
    length(Lines, Size),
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
    foldl(times, Digits, 1, Product),
    Header #= Sum #\/ Header #= Product,
    findall(N, nth1(N, Digits, _), Lowest),
    foldl(times, Lowest, 1, Least),
    Product #>= Least.                  % redundant: a header below 1*2*3*... is a sum

times(Factor, Product0, Product) :- Product #= Product0 * Factor.

%!  puzzle_body(?Rows, -Body) is nondet.
%!  puzzle_solution(?Rows) is nondet.
%
%   Each solution once. Body is Rows without the headers; a header that is unbound stays so in
%   puzzle_body/2, and becomes its line's sum or product in puzzle_solution/1.

puzzle_body(Rows, Body) :-
    puzzle_constraints(Rows),
    Rows = [_|Lines],
    maplist(header_digits, Lines, _, Body),
    append(Body, Cells),
    labeling([ff], Cells).

puzzle_solution(Rows) :-
    puzzle_body(Rows, _),
    Rows = [[_|ColumnHeaders]|Lines],
    maplist(header_digits, Lines, RowHeaders, _),
    label(RowHeaders),
    label(ColumnHeaders).

header_digits([Header|Digits], Header, Digits).
