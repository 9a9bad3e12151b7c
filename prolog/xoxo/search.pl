:- module(xoxo_search,
          [ fill/2                      % +Tiling, ?Vars
          ]).

/** <module> The tuned labeling of IQ XOXO

labeling/2 picks a piece and tries each of its placements. It is far better to
pick a cell and try each placement that covers it: a cell beside laid pieces
has only a few. So we sweep the board column by column, always at the first
free cell. Exactly one placement covers that cell in any solution, so the
search is complete and finds nothing twice.
*/

:- use_module(library(apply), [maplist/3]).
:- use_module(library(lists), [member/2]).
:- use_module(library(pairs), [pairs_keys_values/3]).
:- use_module(pieces, [pieces/1]).
:- use_module(sets, [board_cells/1, set_list/2]).
:- use_module(tables,
              [cell_placements/2, piece_placements/2, placement_cells/3, placement_sets/3]).
:- use_module(tiling, [tiling_free_live/3]).

:- set_prolog_flag(optimise, true).

%!  fill(+Tiling, ?Vars) is nondet.
%
%   Label Vars, the variables of Tiling.

fill(Tiling, Vars) :-
    pieces(Pieces),
    pairs_keys_values(Pairs, Pieces, Vars),
    lay_a_first_piece(Tiling, Pairs),
    tiling_free_live(Tiling, Free, _),
    fuller_end(Free, End),
    sweep(End, Tiling, Pairs).

% With nothing laid there is no end to prefer: start with the tightest piece.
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

% Starting where the given pieces are meets their dead ends early.
fuller_end(Free, End) :-
    (   popcount(Free >> 26) * 2 >= popcount(Free)
    ->  End = left
    ;   End = right
    ).

sweep(End, Tiling, Pairs) :-
    tiling_free_live(Tiling, Free, Live),
    (   Free =:= 0
    ->  true
    ;   (   End == left
        ->  Cell is lsb(Free)
        ;   Cell is msb(Free)
        ),
        cell_placements(Cell, Covering),
        Options is Live /\ Covering,
        promising(Options, End, Free, Live, Placement),
        placement_cells(Placement, Piece, _),
        memberchk(Piece-Var, Pairs),
        Var = Placement,
        sweep(End, Tiling, Pairs)
    ).

% Most placements leave one of the next few cells impossible to cover. Seeing
% that costs much less than binding a variable and waking its propagators.
promising(Options, End, Free0, Live0, Placement) :-
    Options =\= 0,
    First is lsb(Options),
    (   placement_sets(First, Covered, Compatible),
        Free is Free0 xor Covered,
        Live is Live0 /\ Compatible,
        coverable(3, End, Free, Live),
        Placement = First
    ;   Others is Options /\ (Options - 1),
        promising(Others, End, Free0, Live0, Placement)
    ).

% Some live placement covers each of the first N0 free cells from End.
coverable(N0, End, Free0, Live) :-
    (   ( N0 =:= 0 ; Free0 =:= 0 )
    ->  true
    ;   (   End == left
        ->  Cell is lsb(Free0)
        ;   Cell is msb(Free0)
        ),
        cell_placements(Cell, Covering),
        Live /\ Covering =\= 0,
        N is N0 - 1,
        Free is Free0 xor (1 << Cell),
        coverable(N, End, Free, Live)
    ).
