:- module(xoxo_tiling,
          [ tiling/4,                   % +Report, +Board, ?Vars, -Tiling
            tiling_free_live/3,         % +Tiling, -Free, -Live
            tiling_shown_as/2           % +Tiling, +Goal
          ]).

/** <module> A global constraint: the pieces tile the board

The library's way to say this, a 0/1 variable for each placement and sum/3 for
each cell as in plain/xoxo.pl, wakes hundreds of propagators whenever a piece is
laid. Here each piece has one propagator, and the ten share two bit sets:

  - Free, the cells that no piece covers yet;
  - Live, the placements that are still possible: all ten domains in one.

Laying a piece takes one intersection for each. That alone enforces the exact
cover, since ten pieces that do not overlap cover all 50 cells. The rest of this
file draws consequences early, and writes them to the domains.
*/

:- use_module(library(apply), [foldl/4, maplist/3, maplist/4]).
:- use_module(library(clpfd), [op(_, _, ..), op(_, _, in), (in)/2, fd_size/2]).
:- use_module('../propagators', [domain_bits/2, narrow/2, propagator/3, shown_as/4]).
:- use_module(pieces, [pieces/1]).
:- use_module(sets, [board_cells/1, regions_of_fives/1, set_list/2]).
:- use_module(tables,
              [ cell_placements/2, piece_placements/2, placement_cells/3,
                placement_sets/3, viable_placements/1
              ]).

:- set_prolog_flag(optimise, true).

%!  tiling(+Report, +Board, ?Vars, -Tiling) is semidet.
%
%   Vars, a placement for each piece, cover each argument of Board with the
%   letter of one piece. Tiling is the constraint's state. Report is `domain`
%   or `value`: see propagators.pl. With `value` the consequences are drawn
%   once, now, and afterwards only Free and Live are kept up to date.

tiling(Report, Board, Vars, Tiling) :-
    board_cells(Free),
    viable_placements(Live),
    Tiling = tiling(Free, Live, Report, Board, Vars, States),
    pieces(Pieces),
    maplist(piece_in(Tiling), Pieces, Vars, States),
    propagate(Tiling).

%!  tiling_free_live(+Tiling, -Free, -Live) is det.
%
%   The two sets, as they stand.

tiling_free_live(tiling(Free,Live,_,_,_,_), Free, Live).

%!  tiling_shown_as(+Tiling, +Goal) is det.
%
%   Goal is the residual goal for the ten propagators.

tiling_shown_as(tiling(_,_,_,_,Vars,States), Goal) :-
    shown_as(Goal, States, Vars, []).

piece_in(Tiling, Piece, Var, State) :-
    piece_placements(Piece, Placements),
    Least is lsb(Placements),
    Greatest is msb(Placements),
    Var in Least..Greatest,
    propagator(piece_changed(Tiling, Piece, Var), [Var], State),
    read_domain(Tiling, Piece, Var, _).

piece_changed(Tiling, Piece, Var) :-
    (   integer(Var)
    ->  lay(Tiling, Var)
    ;   read_domain(Tiling, Piece, Var, Changed)
    ),
    (   arg(3, Tiling, domain),
        Changed \== false
    ->  propagate(Tiling)
    ;   true
    ).

lay(Tiling, Placement) :-
    Tiling = tiling(Free0, Live0, _, Board, _, _),
    getbit(Live0, Placement) =:= 1,
    placement_sets(Placement, Covered, Compatible),
    Free is Free0 /\ \Covered,
    Live is Live0 /\ Compatible,
    setarg(1, Tiling, Free),
    setarg(2, Tiling, Live),
    placement_cells(Placement, Piece, [A,B,C,D,E]),
    arg(A, Board, Piece),
    arg(B, Board, Piece),
    arg(C, Board, Piece),
    arg(D, Board, Piece),
    arg(E, Board, Piece).


                 /*******************************
                 *          CONSEQUENCES        *
                 *******************************/

propagate(Tiling) :-
    Tiling = tiling(Free0, Live0, _, Board, Vars, _),
    set_list(Free0, Cells),
    all_covered(Cells, Board, Live0, Live),
    setarg(2, Tiling, Live),
    pieces(Pieces),
    maplist(write_domain(Tiling), Pieces, Vars),
    arg(1, Tiling, Free),
    regions_of_fives(Free).

all_covered(Cells, Board, Live0, Live) :-
    foldl(covered(Board), Cells, Live0, Live1),
    (   Live1 =:= Live0
    ->  Live = Live0
    ;   all_covered(Cells, Board, Live1, Live)
    ).

% Something must cover Cell. If that is known to be one piece, because Cell is
% given or no other piece reaches it, that piece lies nowhere else.
covered(Board, Cell, Live0, Live) :-
    cell_placements(Cell, Covering),
    Options is Live0 /\ Covering,
    Options =\= 0,
    arg(Cell, Board, Given),
    (   owner(Given, Options, Piece)
    ->  piece_placements(Piece, Own),
        Live is Live0 - (Live0 /\ (Own xor Covering))
    ;   Live = Live0
    ).

owner(Given, Options, Piece) :-
    (   nonvar(Given)
    ->  Piece = Given
    ;   First is lsb(Options), placement_cells(First, Piece, _),
        Last is msb(Options), placement_cells(Last, Piece, _)
    ).


                 /*******************************
                 *       LIVE AND DOMAINS       *
                 *******************************/

% What other constraints took out of a domain leaves Live.
read_domain(Tiling, Piece, Var, Changed) :-
    arg(2, Tiling, Live0),
    piece_placements(Piece, Own),
    domain_bits(Var, Allowed),
    Lost is Live0 /\ (Own - (Own /\ Allowed)),
    (   Lost =:= 0
    ->  Changed = false
    ;   Changed = true,
        Live is Live0 - Lost,
        setarg(2, Tiling, Live)
    ).

% What left Live leaves the domain. This wakes propagators, which may change
% Tiling, so it is read anew for each piece.
write_domain(Tiling, Piece, Var) :-
    Tiling = tiling(_, Live, Report, _, _, _),
    piece_placements(Piece, Own),
    Options is Live /\ Own,
    Size is popcount(Options),
    Size > 0,
    (   integer(Var)
    ->  lay(Tiling, Var)
    ;   Size =:= 1
    ->  Only is lsb(Options),
        Var = Only
    ;   Report == domain,
        \+ fd_size(Var, Size)
    ->  set_list(Options, Placements),
        narrow(Var, Placements)
    ;   true
    ).
