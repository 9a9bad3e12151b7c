% IQ XOXO: fill a board of 5 rows and 10 columns with ten pentominoes, so that the X and O on
% every piece match the board's.
%
% plain/xoxo.lp states these rules, and is the file to read first. This one is tuned.
%
% Input:   given(Row,Column,Piece)   counted from 0; a whole piece, or any of its cells
% Output:  cell(Row,Column,Piece)    for all 50 cells
%
%   clingo asp/xoxo.lp examples/puzzles/xoxo-wizard.lp --heuristic=Domain 0
%
% The option turns on the search order at the end of this file, which changes only the speed.

#defined given/3.

% ---- The toy

% A place is the number 10*Column + Row. Moving a piece adds one number to all its places, and
% the unused rows 5 to 9 keep it from wrapping into the next column.
board(10*C+R,x) :- R = 0..4, C = 0..9, (R+C) \ 2 = 0.
board(10*C+R,o) :- R = 0..4, C = 0..9, (R+C) \ 2 = 1.

% One side of each piece, as (Row,Column,Mark).
side(i, (0,0,x; 1,0,o; 2,0,x; 3,0,o; 4,0,x)).
side(l, (0,0,x; 1,0,o; 2,0,x; 3,0,o; 3,1,x)).
side(y, (0,0,x; 1,0,o; 2,0,x; 2,1,o; 3,0,o)).
side(n, (0,0,x; 1,0,o; 1,1,x; 2,1,o; 3,1,x)).
side(v, (0,0,x; 1,0,o; 2,0,x; 2,1,o; 2,2,x)).
side(z, (0,0,x; 0,1,o; 1,1,x; 2,1,o; 2,2,x)).
side(t, (0,0,x; 0,1,o; 0,2,x; 1,1,x; 2,1,o)).
side(p, (0,1,x; 1,0,x; 1,1,o; 2,0,o; 2,1,x)).
side(w, (0,0,x; 1,0,o; 1,1,x; 2,1,o; 2,2,x)).
side(u, (0,0,x; 0,1,o; 1,1,x; 2,0,x; 2,1,o)).
piece(P) :- side(P,_).

% ---- Where the pieces can lie. The grounder works all of this out.

% Turns 0 to 3 show that side. Turns 4 to 7 show its back, where X and O swap.
back(x,o; o,x).
turned(P,0,R,C,M)    :- side(P,(R,C,M)).
turned(P,4,R,-C,B)   :- side(P,(R,C,M)), back(M,B).
turned(P,T+1,C,-R,M) :- turned(P,T,R,C,M), T \ 4 < 3.
spot(P,T,10*C+R,M)   :- turned(P,T,R,C,M).
spot(P,T,N)          :- spot(P,T,N,_).

% A pose is the mark on a piece's first place, and the steps from there to the other four. Marks
% alternate on pieces and board alike, so if the first matches, all do.
pose(P,M,B-A,C-A,D-A,E-A) :-
    spot(P,T,A,M), spot(P,T,B), spot(P,T,C), spot(P,T,D), spot(P,T,E), A < B < C < D < E.

% The places that are open to a piece: its own, and those given to none.
open(P,10*C+R) :- given(R,C,P), board(10*C+R,_).
open(P,N)      :- piece(P), board(N,_), not given(N\10,N/10,_).

% Symmetry breaking. The left-right mirror image of a solution is a solution: it flips every piece,
% and it swaps the board's marks too. So on an empty board the Z, three columns wide, starts in
% columns 0 to 3.
empty :- not given(_,_,_).
start(P,N,M) :- open(P,N), board(N,M), not mirrored(P,N).
mirrored(z,40..94) :- empty.

option(P,(N,N+B,N+C,N+D,N+E)) :-
    pose(P,M,B,C,D,E), start(P,N,M), open(P,N+B), open(P,N+C), open(P,N+D), open(P,N+E).
covers(X,(A;B;C;D;E)) :- option(_,X), X = (A,B,C,D,E).

% ---- Generate: five places for each piece, and whether to show the mirror image.

{ lay(X) : option(P,X) } = 1 :- piece(P).
{ mirror } :- empty.

% ---- Define

on(N,P) :- option(P,X), covers(X,N), lay(X).
cell(N\10,N/10,P)   :- on(N,P), not mirror.
cell(N\10,9-N/10,P) :- on(N,P), mirror.

% ---- Test: each place is covered once, and a given cell by its piece.

:- board(N,_), not { lay(X) : covers(X,N) } = 1.
:- given(R,C,P), not cell(R,C,P).

% ---- Show

#show cell/3.

% ---- Search order

% Sweep the board column by column from the end where more is given, or after the Z if nothing is.
% A place beside laid pieces has few options, so conflicts come early.
from_right :- #sum { 2*C-9,R : given(R,C,_) } > 0.
#heuristic lay(X) : option(_,X), X = (A,_,_,_,_), not from_right. [100-A, true]
#heuristic lay(X) : option(_,X), X = (_,_,_,_,E), from_right.     [E, true]
#heuristic lay(X) : option(z,X), empty.                           [101@1, true]
