:- module(xoxo_tables,
          [ placement_cells/3,          % ?Number, ?Piece, ?Cells
            placement_sets/3,           % ?Number, ?Cells, ?Compatible
            piece_placements/2,         % ?Piece, ?Placements
            cell_placements/2,          % ?Cell, ?Placements
            viable_placements/1         % ?Placements
          ]).

/** <module> The placements of IQ XOXO, compiled to facts

Each table is written as a rule, `Head <- Body`. When this file is loaded,
term expansion replaces the rule with one fact for each of its answers.
*/

:- use_module(library(apply), [foldl/4]).
:- use_module(library(lists), [member/2, nth0/3]).
:- use_module(pieces, [cell_place/2, piece_cells/2, pieces/1]).
:- use_module(sets, [board_cells/1, border/2, list_set/2, regions_of_fives/1, set_list/2]).

:- op(1200, xfx, <-).

term_expansion((Head <- Body), Facts) :-
    findall(Head, Body, Facts).

set_of(N, Goal, Set) :-
    findall(N, Goal, Ns),
    list_set(Ns, Set).

add_covering(Cell, Set0, Set) :-
    cell_placements(Cell, Covering),
    Set is Set0 \/ Covering.

keep_covering(Cell, Set0, Set) :-
    cell_placements(Cell, Covering),
    Set is Set0 /\ Covering.

% Add the placements that spare Cell, but cover each neighbour not yet Covered.
add_enclosing(All, Covered, Cell, Set0, Set) :-
    list_set([Cell], Lone),
    border(Lone, Neighbours),
    Open is Neighbours /\ \Covered,
    set_list(Open, Exits),
    cell_placements(Cell, Covering),
    Sparing is All - Covering,
    foldl(keep_covering, Exits, Sparing, Enclosing),
    Set is Set0 \/ Enclosing.

%!  placement_cells(?Number, ?Piece, ?Cells) is nondet.
%
%   Placement Number lays Piece on the list Cells. The placements of one piece
%   have consecutive numbers.

placement_cells(Number, Piece, Cells) <-
    findall(P-Cs, piece_cells(P, Cs), Placements),
    nth0(Number, Placements, Piece-Cells).

%!  piece_placements(?Piece, ?Placements) is nondet.
%
%   The set of the placements of Piece.

piece_placements(Piece, Placements) <-
    pieces(Pieces),
    member(Piece, Pieces),
    set_of(N, placement_cells(N, Piece, _), Placements).

%!  cell_placements(?Cell, ?Placements) is nondet.
%
%   The set of the placements that cover Cell.

cell_placements(Cell, Placements) <-
    cell_place(Cell, _),
    set_of(N, ( placement_cells(N, _, Cells), memberchk(Cell, Cells) ), Placements).

%!  placement_sets(?Number, ?Cells, ?Compatible) is nondet.
%
%   Placement Number covers the set Cells. Compatible is the set of the
%   placements that can be in one solution with it: itself, and those that
%   share neither its piece nor a cell, and do not shut in a lone cell with it.

placement_sets(Number, Covered, Compatible) <-
    set_of(N, placement_cells(N, _, _), All),
    placement_cells(Number, Piece, Cells),
    list_set(Cells, Covered),
    piece_placements(Piece, SamePiece),
    foldl(add_covering, Cells, SamePiece, Overlapping),
    border(Covered, Border),
    set_list(Border, Beside),
    foldl(add_enclosing(All, Covered), Beside, Overlapping, Clashing),
    Compatible is (All - Clashing) \/ 1 << Number.

%!  viable_placements(?Placements) is semidet.
%
%   The set of the placements that do not, even alone, wall off a region that
%   whole pieces cannot fill.

viable_placements(Placements) <-
    board_cells(Board),
    set_of(N,
           ( placement_sets(N, Covered, _),
             Free is Board xor Covered,
             regions_of_fives(Free)
           ),
           Placements).
