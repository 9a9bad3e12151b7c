% IcoSoKu and 3coSoKu: put a tile on each face of a solid, turned as you like, so that the dots
% around each vertex add up to its peg.
%
% plain/icosoku.lp states these rules, and is the file to read first. This one is tuned.
%
%   clingo --heuristic=Domain asp/icosoku.lp examples/puzzles/icosoku-toy.lp
%
% Input:   face(U,V,W)          a face, by its vertices, clockwise
%          tile(T,A,B,C)        tile number T has A, B and C dots, clockwise; one tile per face
%          peg(V,N)             vertex V needs N dots; a vertex without a peg takes any number
%          pinned(U,V,W,A,B,C)  this tile lies on this face, in any turn
%          placed(U,V,W,A,B,C)  this tile lies on this face, exactly so
% Output:  dots(U,V,W,A,B,C)    face U,V,W has A dots at U, B at V and C at W
%
% Each solution is one model: equal tiles are never told apart, nor are equal turns of a tile.

#defined peg/2.  #defined pinned/6.  #defined placed/6.

% To ground a solid once for many instances, leave the pegs (up to Most) and the pins open.
#defined open_pegs/1.  #defined open_pins/0.
#external peg(V,0..Most) : open_pegs(Most), vertex(V).
#external pinned(U,V,W,A,B,C) : open_pins, face(U,V,W), stock((A,B,C),_).

% The solid ----------------------------------------------------------------------------------------

corner(U,(U,V,W); V,(U,V,W); W,(U,V,W)) :- face(U,V,W).
vertex(V)   :- corner(V,_).
degree(V,N) :- vertex(V), N = #count { F : corner(V,F) }.

% The toy and a solid of thousands of faces are hard in different ways, so each gets its own help.
small :- #count { U,V,W : face(U,V,W) } <= 32.

% The tiles ----------------------------------------------------------------------------------------

turn(T,(A,B,C); T,(B,C,A); T,(C,A,B)) :- tile(T,A,B,C).

% A kind of tile goes by its least turn.
kind(Turn,Kind) :- turn(T,Turn), Kind = #min { Other : turn(T,Other) }.
stock(Kind,N)   :- kind(Kind,Kind), N = #count { T : turn(T,Kind) }.

% The weights that occur, in order. Only they get atoms, so 1, 10, 1000 costs no more than 1, 2, 3.
weight(D)   :- kind((D,_,_),_).
next(D,E)   :- weight(D), E = #min { Other : weight(Other), Other > D }, weight(E).
lightest(D) :- weight(D), not next(_,D).
heaviest(D) :- weight(D), not next(D,_).
step(D,D)   :- lightest(D).
step(E,E-D) :- next(D,E).

% Generate -----------------------------------------------------------------------------------------

% Exactly one follows from the test of the corners. The bound 0 keeps a face's choices in one rule.
0 { dots(U,V,W,A,B,C) : kind((A,B,C),_) } :- face(U,V,W).

% Define -------------------------------------------------------------------------------------------

has(U,(U,V,W),D) :- face(U,V,W), weight(D), 1 { dots(U,V,W,D,_,_) }.
has(V,(U,V,W),D) :- face(U,V,W), weight(D), 1 { dots(U,V,W,_,D,_) }.
has(W,(U,V,W),D) :- face(U,V,W), weight(D), 1 { dots(U,V,W,_,_,D) }.

% The order encoding: the corner has D dots or more. Summing the steps between weights, rather than
% the dots of the tiles, gives the solver bounds on a vertex long before its tiles are chosen.
at_least(V,F,D) :- corner(V,F), lightest(D).
at_least(V,F,D) :- corner(V,F), next(_,D), 1 { has(V,F,D); at_least(V,F,E) : next(D,E) }.

% A peg enters the sums in binary: left open, it takes a term for each bit, not for each value.
pegged(V)   :- vertex(V), peg(V,N).
bit(V,2**I) :- peg(V,N), I = 0..30, N & 2**I != 0.

% Test ---------------------------------------------------------------------------------------------

% A corner has one weight, and so a face has one tile.
:- has(V,F,D), next(D,E), at_least(V,F,E).
:- corner(V,F), lightest(D), not has(V,F,D), not at_least(V,F,E) : next(D,E).

% No kind is used more often than it is in stock. With as many tiles as faces, none is left over.
:- stock(Kind,N), N+1 { dots(U,V,W,A,B,C) : face(U,V,W), kind((A,B,C),Kind) }.

% The dots around a vertex are neither fewer nor more than its peg.
:- pegged(V), #sum { S,F,D : at_least(V,F,D), step(D,S); -B : bit(V,B) } < 0.
:- pegged(V), #sum { S,F,D : at_least(V,F,D), step(D,S); -B : bit(V,B) } > 0.

:- placed(U,V,W,A,B,C), not dots(U,V,W,A,B,C).
:- pinned(U,V,W,A,B,C), not dots(U,V,W,A,B,C), not dots(U,V,W,B,C,A), not dots(U,V,W,C,A,B).

% Redundant: arithmetic that search takes minutes to discover --------------------------------------

% The pegs add up to all the dots.
total(Dots) :- Dots = #sum { A+B+C,T : tile(T,A,B,C) }.
:- total(Dots), #sum { B,V : bit(V,B) } > Dots.
:- total(Dots), #sum { B,V : bit(V,B) } < Dots, pegged(V) : vertex(V).

% The dots at a vertex go up in steps, so by multiples of the steps' greatest common divisor.
euclid(D,0,0)   :- lightest(D).
euclid(E,G,E-D) :- euclid(D,G,0), next(D,E).
euclid(D,B,A\B) :- euclid(D,A,B), B > 0.
divisor(G)      :- euclid(D,G,0), heaviest(D).
:- peg(V,P), degree(V,N), lightest(D), divisor(G), G > 0, (P-N*D) \ G != 0.

% Redundant: counting, on a small solid ------------------------------------------------------------

% Extreme pegs can ask for more heavy or light corners than the tiles have. That is a pigeonhole
% problem, and clause learning needs atoms for the counts, or it refutes each arrangement in turn.
% They slow down what is easy anyway, so pylogic first searches briefly with the fact first_try.
#defined first_try/0.
counting :- small, not first_try.

% K or more of the corners at V have D dots or more.
corners(V,D,K) :- counting, degree(V,N), K = 1..N, weight(D), K { at_least(V,F,D) }.
:- corners(V,D,K), K > 1, not corners(V,D,K-1).
:- corners(V,E,K), next(D,E), not corners(V,D,K).

% The counts add up to the pegs, and to what the tiles have.
supply(D,N) :- counting, weight(D),
               N = #count { T,a : tile(T,A,_,_), A >= D;
                            T,b : tile(T,_,B,_), B >= D;
                            T,c : tile(T,_,_,C), C >= D }.
:- counting, pegged(V), #sum { S,K,D : corners(V,D,K), step(D,S); -B : bit(V,B) } != 0.
:- supply(D,N), #count { V,K : corners(V,D,K) } != N.

% No tile is left over.
:- counting, stock(Kind,N), { dots(U,V,W,A,B,C) : face(U,V,W), kind((A,B,C),Kind) } N-1.

% Redundant: whole weights, on a large solid -------------------------------------------------------

% The sums of steps miss that a weight is too much if each of its steps alone would fit. Finding out
% by a conflict undoes thousands of choices. Greater weights than these could overflow the sums.
bounding    :- not small, heaviest(H), H < 500.
lack(D,H-D) :- bounding, weight(D), heaviest(H).
:- bounding, peg(V,P), #sum { D,F : has(V,F,D) } > P.
:- bounding, peg(V,P), degree(V,N), heaviest(H), #sum { L,F : has(V,F,D), lack(D,L) } > N*H-P.

% Search order -------------------------------------------------------------------------------------

% Tiles that look the same in every turn have the fewest ways to fit, so they are tried first.
#heuristic dots(U,V,W,D,D,D) : small, not counting, face(U,V,W), stock((D,D,D),_). [1,true]

% Where there are counts, they go first: one that fails takes all its arrangements with it.
#heuristic corners(V,D,K) : counting, degree(V,N), K = 1..N, weight(D). [1,level]

% Show ---------------------------------------------------------------------------------------------

#show dots/6.
