:- module(xoxo_search,
          [ label_placements/2          % +Tiling, ?Vars
          ]).

/** <module> The tuned labeling of IQ XOXO

labeling/2 picks a piece and tries each of its placements. It is far better to
pick a cell and try each placement that covers it, as Knuth's Algorithm X does,
since a cell beside laid pieces has only a few. Exactly one placement covers
that cell in any solution, so the search is complete and finds nothing twice.

Almost every branch is a dead end, and finding that out in the bit sets costs
less than binding a variable and waking its propagators. So the variables are
bound only once the board is covered.
*/

:- use_module(library(apply), [maplist/3]).
:- use_module(pieces, [pieces/1]).
:- use_module(sets, [board_cells/1, set_list/2]).
:- use_module(tables, [cell_placements/2, piece_placements/2, placement_sets/3]).
:- use_module(tiling, [tiling_free_live/3]).

:- set_prolog_flag(optimise, true).

%!  label_placements(+Tiling, ?Vars) is nondet.
%
%   Label Vars, the variables of Tiling.

label_placements(Tiling, Vars) :-
    tiling_free_live(Tiling, Free, Live),
    (   board_cells(Free)
    ->  % With nothing laid every cell has many options, so start with the piece that has fewest.
        pieces(Pieces),
        maplist(piece_options(Live), Pieces, Choices),
        keysort(Choices, [_-Options|_]),
        lay_one_of(Options, Free, Live, Laid)
    ;   cover(Free, Live, Laid)
    ),
    set_list(Laid, Placements),
    Vars = Placements.

piece_options(Live, Piece, Size-Options) :-
    piece_placements(Piece, Own),
    Options is Live /\ Own,
    Size is popcount(Options).

% Work inwards from both ends of the board: cover the first or the last free
% cell, whichever has fewer options. Counting at more cells costs more than it
% saves. In the end only the ten placements that are Laid are still live.
cover(0, Laid, Laid) :- !.
cover(Free, Live, Laid) :-
    First is lsb(Free),
    cell_placements(First, OnFirst),
    Left is Live /\ OnFirst,
    Left \== 0,
    Last is msb(Free),
    cell_placements(Last, OnLast),
    Right is Live /\ OnLast,
    (   popcount(Left) =< popcount(Right)
    ->  lay_one_of(Left, Free, Live, Laid)
    ;   lay_one_of(Right, Free, Live, Laid)
    ).

lay_one_of(Options, Free0, Live0, Laid) :-
    Options \== 0,
    First is lsb(Options),
    (   placement_sets(First, Covered, Compatible),
        Free is Free0 - Covered,
        Live is Live0 /\ Compatible,
        cover(Free, Live, Laid)
    ;   Others is Options /\ (Options - 1),
        lay_one_of(Others, Free0, Live0, Laid)
    ).
