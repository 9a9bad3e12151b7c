:- module(xoxo,
          [ xoxo_solution/1,            % ?Rows
            xoxo_solution/2,            % ?Rows, ?Vars
            xoxo_constraints/2,         % ?Rows, -Vars
            xoxo_placement/3            % ?Number, ?Piece, ?Places
          ]).

/** <module> IQ XOXO, tuned

Fill a board of five rows and ten columns with the pentominoes
`i l y n v z t p w u`, so that the X and O on every piece match the board's.

Rows is a list of five lists of ten cells. A cell is the letter of the piece
that covers it, or unbound. Any cells may be given, a whole piece or not.

plain/xoxo.pl states the rules, and is the file to read first. This is the same
relation, made fast. It too has one variable for each piece, whose value is the
number of a _placement_: one of the 888 ways to lay a piece on the board.

  - xoxo/pieces.pl derives the placements from pictures of the pieces.
  - xoxo/tables.pl numbers them, and compiles them to bit sets (xoxo/sets.pl).
  - xoxo/tiling.pl is the constraint that they cover each cell once.
  - xoxo/search.pl is the tuned labeling.

==
?- Rows = [[_,_,_,_,_,_,_,_,_,_],
           [_,_,_,z,z,_,_,_,_,_],
           [_,_,_,z,_,_,_,_,_,_],
           [_,_,z,z,_,_,_,_,_,_],
           [_,_,_,_,_,_,_,_,_,_]],
   xoxo_solution(Rows), maplist(portray_clause, Rows).
[i, l, l, l, l, p, p, v, v, v].
[i, l, n, z, z, p, p, p, t, v].
[i, n, n, z, w, w, t, t, t, v].
[i, n, z, z, y, w, w, u, t, u].
[i, n, y, y, y, y, w, u, u, u].

?- aggregate_all(count, xoxo_solution(_), Count).
Count = 68.
==
*/

:- use_module(library(apply), [maplist/2, maplist/3]).
:- use_module(library(clpfd), [op(_, _, in_set), (in_set)/2, list_to_fdset/2, transpose/2]).
:- use_module(library(error), [domain_error/2]).
:- use_module(library(lists), [append/2, reverse/2]).
:- use_module(library(pairs), [pairs_keys_values/3]).
:- use_module(xoxo/pieces, [cell_place/2, pieces/1]).
:- use_module(xoxo/search, [label_placements/2]).
:- use_module(xoxo/tables, [placement_cells/3]).
:- use_module(xoxo/tiling, [tiling/4, tiling_shown_as/2]).

%!  xoxo_constraints(?Rows, -Vars) is semidet.
%
%   Vars are the placements of the pieces `i l y n v z t p w u`, constrained
%   to tile Rows. Does not search. Once a variable is bound, so are the five
%   cells of its piece. With the I down the left edge, and the V on the top row:
%
%   ==
%   ?- xoxo_constraints(Rows, Vars), Vars = [I,_,_,_,V|_],
%      xoxo_placement(I, i, [0-0,1-0|_]),
%      findall(N, ( xoxo_placement(N, v, Ps), memberchk(0-_, Ps) ), Ns),
%      list_to_fdset(Ns, Top), V in_set Top,
%      labeling([ff], Vars).
%   ==
%
%   @error domain_error if a cell is bound to anything but a piece's letter.

xoxo_constraints(Rows, Vars) :-
    rows_board(Rows, Board),
    tiling(domain, Board, Vars, Tiling),
    tiling_shown_as(Tiling, xoxo:xoxo_constraints(Rows, Vars)).

%!  xoxo_solution(?Rows, ?Vars) is nondet.
%
%   Post the constraint of xoxo_constraints/2, then label Vars with the tuned
%   search. That reads the propagators' own state, so they are spared writing
%   it to the domains. Constraints that you have put on Rows or Vars beforehand
%   hold in every solution, and what they have ruled out by then is not tried.

xoxo_solution(Rows, Vars) :-
    rows_board(Rows, Board),
    tiling(value, Board, Vars, Tiling),
    label_placements(Tiling, Vars).

%!  xoxo_solution(?Rows) is nondet.
%
%   Rows is a filled board. Gives each solution once.
%
%   The left-right mirror image of a solution is a solution: it flips every
%   piece, and it swaps the board's marks too. So on an empty board we search
%   only where the Z lies in the left half, and mirror what we find.

xoxo_solution(Rows) :-
    rows_cells(Rows, Cells),
    (   maplist(var, Cells)
    ->  z_on_the_left(Vars),
        xoxo_solution(Found, Vars),
        (   Rows = Found
        ;   maplist(reverse, Found, Rows)
        )
    ;   xoxo_solution(Rows, _)
    ).

% A Z is three columns wide, so its middle cell is in one half or the other.
z_on_the_left(Vars) :-
    pieces(Pieces),
    pairs_keys_values(Pairs, Pieces, Vars),
    memberchk(z-Z, Pairs),
    findall(N, ( xoxo_placement(N, z, [_,_,_-Column,_,_]), Column < 5 ), Ns),
    list_to_fdset(Ns, Left),
    Z in_set Left.

%!  xoxo_placement(?Number, ?Piece, ?Places) is nondet.
%
%   Placement Number lays Piece on Places: five pairs Row-Column, counted
%   from 0 and listed column by column.

xoxo_placement(Number, Piece, Places) :-
    placement_cells(Number, Piece, Cells),
    maplist(cell_place, Cells, Places).

rows_board(Rows, Board) :-
    rows_cells(Rows, Cells),
    pieces(Pieces),
    maplist(blank_or_one_of(Pieces), Cells),
    Board =.. [board|Cells].

blank_or_one_of(Pieces, Cell) :-
    (   ( var(Cell) ; memberchk(Cell, Pieces) )
    ->  true
    ;   domain_error(oneof(Pieces), Cell)
    ).

rows_cells(Rows, Cells) :-
    Rows = [_,_,_,_,_],
    maplist(row, Rows),
    transpose(Rows, Columns),
    append(Columns, Cells).

row([_,_,_,_,_,_,_,_,_,_]).
