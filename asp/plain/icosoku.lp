% IcoSoKu and 3coSoKu: put a tile on each face of a solid, turned as you like, so that the dots
% around each vertex add up to its peg.
%
% Input:   face(U,V,W)          a face, by its vertices, clockwise
%          tile(T,A,B,C)        tile number T has A, B and C dots, clockwise; one tile per face
%          peg(V,N)             vertex V needs N dots; a vertex without a peg takes any number
%          pinned(U,V,W,A,B,C)  this tile lies on this face, in any turn
%          placed(U,V,W,A,B,C)  this tile lies on this face, exactly so
% Output:  dots(U,V,W,A,B,C)    face U,V,W has A dots at U, B at V and C at W
%
%   echo 'face(a,b,c; a,c,d; a,d,b; b,d,c). peg(a,1; b,6; c,4; d,8).
%         tile(1,0,1,3; 2,0,2,2; 3,0,3,1; 4,1,3,3).' | clingo icosoku.lp - 0

#defined peg/2. #defined pinned/6. #defined placed/6.

turn(T,A,B,C; T,B,C,A; T,C,A,B) :- tile(T,A,B,C).
copies(T,N) :- tile(T,A,B,C), N = #count { Same : turn(Same,A,B,C) }.

% Generate. A face chooses dots, not a tile's number, so swapping equal tiles gives no new model.
{ dots(U,V,W,A,B,C) : turn(_,A,B,C) } = 1 :- face(U,V,W).

% Define
corner(U,(U,V,W),A; V,(U,V,W),B; W,(U,V,W),C) :- dots(U,V,W,A,B,C).

% Test
:- copies(T,N), #count { U,V,W : dots(U,V,W,A,B,C), turn(T,A,B,C) } != N.
:- peg(V,N), #sum { D,Face : corner(V,Face,D) } != N.
:- placed(U,V,W,A,B,C), not dots(U,V,W,A,B,C).
:- pinned(U,V,W,A,B,C), not dots(U,V,W,A,B,C), not dots(U,V,W,B,C,A), not dots(U,V,W,C,A,B).

% Redundant: if every vertex has a peg, the pegs add up to all the dots.
:- #sum { N,peg,V : peg(V,N); -A-B-C,tile,T : tile(T,A,B,C) } != 0, peg(V,_) : corner(V,_,_).

% Show
#show dots/6.
