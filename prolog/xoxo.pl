:- module(xoxo, [xoxo_solution/1]).

/** <module> IQ XOXO

Fill a board of 5 rows and 10 columns with ten pentominoes, marks matching.
*/

:- use_module(library(apply), [maplist/2, maplist/3]).
:- use_module(library(lists), [append/2, nth0/3, select/3]).

side(i, [[x],[o],[x],[o],[x]]).
side(l, [[x],[o],[x],[o,x]]).
side(y, [[x],[o],[x,o],[o]]).
side(n, [[x],[o,x],[-,o],[-,x]]).
side(v, [[x],[o],[x,o,x]]).
side(z, [[x,o],[-,x],[-,o,x]]).
side(t, [[x,o,x],[-,x],[-,o]]).
side(p, [[-,x],[x,o],[o,x]]).
side(w, [[x],[o,x],[-,o,x]]).
side(u, [[x,o],[-,x],[x,o]]).

turned(R-C-M, C-R1-M) :- R1 is -R.
flipped(R-C-x, R-C1-o) :- C1 is -C.
flipped(R-C-o, R-C1-x) :- C1 is -C.

turns(_, Cells, Cells).
turns(N, Cells0, Cells) :- N > 0, N1 is N - 1, maplist(turned, Cells0, Cells1), turns(N1, Cells1, Cells).

on_board(DR, DC, R0-C0-M, Index) :-
    R is R0 + DR, C is C0 + DC, between(0, 4, R), between(0, 9, C),
    Parity is (R + C) mod 2, nth0(Parity, [x,o], M), Index is 5*C + R + 1.

:- table placement/3.
placement(First, Piece, [First|Others]) :-
    side(Piece, Side),
    findall(R-C-M, (nth0(R, Side, Row), nth0(C, Row, M), M \== (-)), Front),
    ( Cells0 = Front ; maplist(flipped, Front, Cells0) ),
    turns(3, Cells0, Cells),
    between(-1, 5, DR), between(-1, 10, DC),
    maplist(on_board(DR, DC), Cells, Indexes),
    msort(Indexes, [First|Others]).

%!  xoxo_solution(?Rows) is nondet.
xoxo_solution(Rows) :-
    length(Rows, 5), maplist(ten, Rows),
    findall(I, (between(0, 4, R), between(0, 9, C), I is 5*C + R + 1), Is),
    append(Rows, Cells), functor(Board, board, 50), maplist(cell(Board), Is, Cells),
    fill([i,l,y,n,v,z,t,p,w,u], 0, Board).

ten(Row) :- length(Row, 10).
cell(Board, I, Cell) :- arg(I, Board, Cell).

fill([], _, _) :- !.
fill(Pieces0, Used0, Board) :-
    First is lsb((Used0 + 2) /\ \Used0),
    placement(First, Piece, [A,B,C,D,E]),
    Mask is 1<<A + 1<<B + 1<<C + 1<<D + 1<<E,
    Mask /\ Used0 =:= 0,
    select(Piece, Pieces0, Pieces),
    arg(A, Board, Piece), arg(B, Board, Piece), arg(C, Board, Piece),
    arg(D, Board, Piece), arg(E, Board, Piece),
    Used is Used0 \/ Mask,
    fill(Pieces, Used, Board).
