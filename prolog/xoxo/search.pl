:- module(xoxo_search,
          [ label_placements/2          % +Tiling, ?Vars
          ]).

/** <module> The tuned labeling of IQ XOXO

labeling/2 picks a piece and tries each of its placements. It is far better to
pick a cell and try each placement that covers it, as Knuth's Algorithm X does,
since a cell beside laid pieces has only a few. Exactly one placement covers
that cell in any solution, so the search is complete and finds nothing twice.
*/

:- use_module(library(apply), [maplist/3]).
:- use_module(library(lists), [member/2]).
:- use_module(library(pairs), [pairs_keys_values/3]).
:- use_module(pieces, [pieces/1]).
:- use_module(sets, [board_cells/1, corners/2, set_list/2]).
:- use_module(tables,
              [cell_placements/2, piece_placements/2, placement_cells/3, placement_sets/3]).
:- use_module(tiling, [tiling_free_live/3]).

:- set_prolog_flag(optimise, true).

%!  label_placements(+Tiling, ?Vars) is nondet.
%
%   Label Vars, the variables of Tiling.

label_placements(Tiling, Vars) :-
    pieces(Pieces),
    pairs_keys_values(Pairs, Pieces, Vars),
    lay_a_first_piece(Tiling, Pairs),
    tiling_free_live(Tiling, Free, Live),
    next_step(Free, Live, Step),
    steps(Step, Tiling, Pairs).

% With nothing laid every cell has many options, so start with the piece that has fewest.
lay_a_first_piece(Tiling, Pairs) :-
    tiling_free_live(Tiling, Free, Live),
    (   board_cells(Free)
    ->  maplist(piece_options(Live), Pairs, Choices),
        keysort(Choices, [_-(Var-Options)|_]),
        set_list(Options, Placements),
        member(Var, Placements)
    ;   true
    ).

piece_options(Live, Piece-Var, Size-(Var-Options)) :-
    piece_placements(Piece, Own),
    Options is Live /\ Own,
    Size is popcount(Options).

% If another constraint has covered Cell meanwhile, its one option is laid again.
steps(done, _, _).
steps(cover(Cell), Tiling, Pairs) :-
    tiling_free_live(Tiling, Free, Live),
    cell_placements(Cell, Covering),
    Options is Live /\ Covering,
    look_ahead(Options, Free, Live, Placement, Step),
    placement_cells(Placement, Piece, _),
    memberchk(Piece-Var, Pairs),
    Var = Placement,
    steps(Step, Tiling, Pairs).

% Placement is one of Options that leaves a next Step. Most leave none, and
% looking ahead costs less than binding a variable and waking its propagators.
look_ahead(Options, Free0, Live0, Placement, Step) :-
    Options =\= 0,
    First is lsb(Options),
    (   placement_sets(First, Covered, Compatible),
        Free is Free0 /\ \Covered,
        Live is Live0 /\ Compatible,
        next_step(Free, Live, Step),
        Placement = First
    ;   Others is Options /\ (Options - 1),
        look_ahead(Others, Free0, Live0, Placement, Step)
    ).

% Cover the corner with the fewest options; fail if a corner has none. Other
% cells seldom have fewer, and counting them all costs more than it saves.
next_step(Free, Live, Step) :-
    (   Free =:= 0
    ->  Step = done
    ;   corners(Free, Corners),
        most_constrained(Corners, Live, 888, _, Cell),
        Step = cover(Cell)
    ).

most_constrained(Cells0, Live, Fewest, Best0, Best) :-
    (   Cells0 =:= 0
    ->  Best = Best0
    ;   Cell is lsb(Cells0),
        cell_placements(Cell, Covering),
        Count is popcount(Live /\ Covering),
        Count > 0,
        Cells is Cells0 /\ (Cells0 - 1),
        (   Count < Fewest
        ->  most_constrained(Cells, Live, Count, Cell, Best)
        ;   most_constrained(Cells, Live, Fewest, Best0, Best)
        )
    ).
