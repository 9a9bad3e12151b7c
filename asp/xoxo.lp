% IQ XOXO: fill a board of 5 rows and 10 columns with ten pentominoes, marks matching.
%
% Input:   given(Row,Column,Piece)   from 0; any number of a piece's cells
% Output:  cell(Row,Column,Piece)

#defined given/3.

row(0..4).  column(0..9).
board(R,C,x) :- row(R), column(C), (R+C) \ 2 = 0.
board(R,C,o) :- row(R), column(C), (R+C) \ 2 = 1.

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

other(x,o; o,x).
turned(P,0,R,C,M) :- side(P,(R,C,M)).
turned(P,4,R,-C,N) :- side(P,(R,C,M)), other(M,N).
turned(P,T+1,C,-R,M) :- turned(P,T,R,C,M), T \ 4 < 3.

pose(P,T,R-R0,C-C0,M) :- turned(P,T,R,C,M), (R0,C0) = #min { (A,B) : turned(P,T,A,B,_) }.
fits(P,T,R,C) :- pose(P,T,0,0,N), board(R,C,N), board(R+A,C+B,M) : pose(P,T,A,B,M).
repeats(P,T) :- pose(P,T,0,0,_), S = 0..T-1, pose(P,S,A,B,M) : pose(P,T,A,B,M).

{ place(P,T,R,C) : fits(P,T,R,C), not repeats(P,T) } = 1 :- piece(P).
cell(R+A,C+B,P) :- place(P,T,R,C), pose(P,T,A,B,_).
:- board(R,C,_), not { cell(R,C,P) } = 1.
:- given(R,C,P), not cell(R,C,P).

#show cell/3.
