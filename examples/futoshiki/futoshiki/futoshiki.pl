:- module(futoshiki, [futoshiki_solution/2, futoshiki_constraints/2]).

/** <module> Futoshiki: a Latin square whose cells keep some inequalities

Rows is N lists of N cells. Each [R1,C1,R2,C2] in Less says that the cell in
row R1 and column C1 is less than that in row R2 and column C2, counted from 1.

    ?- Rows = [[_,_,_],[_,_,_],[_,_,_]],
       futoshiki_solution(Rows, [[1,1,1,2], [1,2,1,3], [2,1,3,1]]).
    Rows = [[1,2,3],[2,3,1],[3,1,2]].
*/

:- use_module(library(apply), [maplist/2]).
:- use_module(library(clpfd)).
:- use_module(library(lists), [append/2, nth1/3, same_length/2]).

%!  futoshiki_solution(?Rows, +Less) is nondet.

futoshiki_solution(Rows, Less) :-
    futoshiki_constraints(Rows, Less),
    append(Rows, Cells),
    labeling([ff], Cells).

%!  futoshiki_constraints(?Rows, +Less) is semidet.
%
%   The rules, without search.

futoshiki_constraints(Rows, Less) :-
    length(Rows, N),
    maplist(same_length(Rows), Rows),
    append(Rows, Cells),
    Cells ins 1..N,
    maplist(all_distinct, Rows),
    transpose(Rows, Columns),
    maplist(all_distinct, Columns),
    maplist(rows_less(Rows), Less).

rows_less(Rows, [R1,C1,R2,C2]) :-
    rows_cell(Rows, R1, C1, Small),
    rows_cell(Rows, R2, C2, Large),
    Small #< Large.

rows_cell(Rows, R, C, Cell) :-
    nth1(R, Rows, Row),
    nth1(C, Row, Cell).
