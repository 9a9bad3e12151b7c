:- module(xoxo_pieces,
          [ pieces/1,                   % -Pieces
            piece_cells/2,              % ?Piece, -Cells
            cell_place/2                % ?Cell, ?Place
          ]).

/** <module> The pieces of IQ XOXO, and where they can lie

A _spot_ is a term spot(Row, Column, Mark). A _pose_ is the list of a piece's
spots, turned and flipped in some way.
*/

:- use_module(library(apply), [maplist/3]).
:- use_module(library(lists), [member/2, nth0/3]).

% One side of each piece.
picture(i, [[x,o,x,o,x]]).

picture(l, [[x,-],
            [o,-],
            [x,-],
            [o,x]]).

picture(y, [[x,-],
            [o,-],
            [x,o],
            [o,-]]).

picture(n, [[x,-],
            [o,x],
            [-,o],
            [-,x]]).

picture(v, [[x,-,-],
            [o,-,-],
            [x,o,x]]).

picture(z, [[x,o,-],
            [-,x,-],
            [-,o,x]]).

picture(t, [[x,o,x],
            [-,x,-],
            [-,o,-]]).

picture(p, [[-,x],
            [x,o],
            [o,x]]).

picture(w, [[x,-,-],
            [o,x,-],
            [-,o,x]]).

picture(u, [[x,o],
            [-,x],
            [x,o]]).

%!  pieces(-Pieces) is det.
%
%   The ten letters, in the order of the model's variables.

pieces(Pieces) :-
    findall(Piece, picture(Piece, _), Pieces).

%!  cell_place(?Cell, ?Place) is nondet.
%
%   The board's cells are numbered from 1 to 50, column by column. A Place is
%   Row-Column, from 0.

cell_place(Cell, Row-Column) :-
    between(1, 50, Cell),
    Place is Cell - 1,
    divmod(Place, 5, Column, Row).

%!  piece_cells(?Piece, -Cells) is nondet.
%
%   Piece can lie on the ordered list Cells with its marks matching. Gives each
%   such list once, although a symmetric piece reaches it in several poses.

piece_cells(Piece, Cells) :-
    picture(Piece, Picture),
    setof(Pose, picture_pose(Picture, Pose), Poses),
    setof(Laid, poses_cells(Poses, Laid), Lists),
    member(Cells, Lists).

picture_pose(Picture, Pose) :-
    findall(Spot, picture_spot(Picture, Spot), Front),
    (   Side = Front
    ;   maplist(flipped, Front, Side)
    ),
    turns(3, Side, Spots),
    sort(Spots, [First|Others]),
    maplist(relative_to(First), [First|Others], Pose).

picture_spot(Picture, spot(R,C,Mark)) :-
    nth0(R, Picture, Row),
    nth0(C, Row, Mark),
    Mark \== (-).

% The back of an X is an O.
flipped(spot(R,C0,x), spot(R,C,o)) :- C is -C0.
flipped(spot(R,C0,o), spot(R,C,x)) :- C is -C0.

turns(_, Spots, Spots).
turns(N0, Spots0, Spots) :-
    succ(N, N0),
    maplist(turned, Spots0, Spots1),
    turns(N, Spots1, Spots).

turned(spot(R0,C0,Mark), spot(C0,C,Mark)) :- C is -R0.

relative_to(spot(R0,C0,_), spot(R1,C1,Mark), spot(R,C,Mark)) :-
    R is R1 - R0,
    C is C1 - C0.

poses_cells(Poses, Cells) :-
    member(Pose, Poses),
    cell_place(_, Place),
    maplist(matching_cell(Place), Pose, Unordered),
    sort(Unordered, Cells).

matching_cell(R0-C0, spot(R1,C1,Mark), Cell) :-
    R is R0 + R1, between(0, 4, R),
    C is C0 + C1, between(0, 9, C),
    Parity is (R + C) mod 2,
    board_mark(Parity, Mark),
    Cell is 5*C + R + 1.

board_mark(0, x).
board_mark(1, o).
