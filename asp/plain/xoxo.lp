% IQ XOXO: fill a board of 5 rows and 10 columns with ten pentominoes, so that the X and O on
% every piece match the board's. A piece may be turned and flipped; the back of an X is an O.
%
% Input:   given(Row,Column,Piece)   counted from 0; a whole piece, or any of its cells
% Output:  cell(Row,Column,Piece)    for all 50 cells
%
%   echo 'given(1,3,z; 1,4,z; 2,3,z; 3,2,z; 3,3,z).' | clingo xoxo.lp - 0

#defined given/3.

board(R,C,x) :- R = 0..4, C = 0..9, (R+C) \ 2 = 0.
board(R,C,o) :- R = 0..4, C = 0..9, (R+C) \ 2 = 1.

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

% Poses 0 to 3 are the quarter turns of that side, and 4 to 7 those of its back.
back(x,o; o,x).
pose(P,0,R,C,M)    :- side(P,(R,C,M)).
pose(P,4,R,-C,B)   :- side(P,(R,C,M)), back(M,B).
pose(P,T+1,C,-R,M) :- pose(P,T,R,C,M), T \ 4 < 3.

% In pose T and moved by (DR,DC), the piece has a mark on an equal mark of the board.
match(P,(T,DR,DC),(R,C)) :- pose(P,T,I,J,M), board(R,C,M), DR = R-I, DC = C-J.

% A placement is five matching cells, in order: two poses of a symmetric piece give only one.
placement(P,(A,B,C,D,E)) :-
    match(P,X,A), match(P,X,B), match(P,X,C), match(P,X,D), match(P,X,E), A < B < C < D < E.
covers(X,(A;B;C;D;E)) :- placement(_,X), X = (A,B,C,D,E).

% Generate
{ lay(P,X) : placement(P,X) } = 1 :- side(P,_).

% Define
cell(R,C,P) :- lay(P,X), covers(X,(R,C)).

% Test
:- board(R,C,_), #count { P : cell(R,C,P) } != 1.
:- given(R,C,P), not cell(R,C,P).

% Show
#show cell/3.
