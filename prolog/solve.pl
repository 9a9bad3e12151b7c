:- module(solve,
          [ puzzle_solution/1           % ?Rows
          ]).
:- use_module(library(apply), [maplist/2, maplist/3]).
:- use_module(library(lists), [max_list/2, member/2]).
:- reexport(library(clpfd)).
:- reexport(header_grid, [puzzle_constraints/1]).

/** <module> Header grids at the toplevel

Start `swipl` in this folder, then:

==
?- [solve].
?- Puzzle = [[0,14,16,18],[189,_,_,_],[17,_,_,_],[60,_,_,_]], puzzle_solution(Puzzle).
     | 14 | 16 | 18 |
-----+----+----+----+
 189 |  3 |  9 |  7 |
-----+----+----+----+
  17 |  6 |  3 |  8 |
-----+----+----+----+
  60 |  5 |  4 |  3 |
-----+----+----+----+
Puzzle = [[0, 14, 16, 18], [189, 3, 9, 7], [17, 6, 3, 8], [60, 5, 4, 3]] .
==
*/

%!  puzzle_solution(?Rows) is nondet.
%
%   As header_grid:puzzle_solution/1, and prints each solution as a table.

puzzle_solution(Rows) :-
    header_grid:puzzle_solution(Rows),
    print_table(Rows).

print_table([[_Corner|ColumnHeaders]|Lines]) :-
    findall(Header, member([Header|_], Lines), RowHeaders),
    widest(RowHeaders, First),
    widest(ColumnHeaders, Width),
    findall(Width, member(_, ColumnHeaders), Widths),
    maplist(print_row([First|Widths]), [[''|ColumnHeaders]|Lines]).

widest(Numbers, Width) :-
    maplist(atom_length, Numbers, Widths),
    max_list(Widths, Width).

print_row(Widths, Entries) :-
    maplist(print_entry, Widths, Entries),
    nl,
    maplist(print_rule, Widths),
    nl.

print_entry(Width, Entry) :-
    format(" ~|~t~w~*+ |", [Entry, Width]).

print_rule(Width) :-
    format("-~*c-+", [Width, 0'-]).
