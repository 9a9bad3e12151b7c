% IcoSoKu and 3coSoKu.
%
% Input:  peg(V,N)  face(U,V,W)  tile(Number,A,B,C)  pinned(U,V,W,A,B,C)  placed(U,V,W,A,B,C)
% Output: dots(U,V,W,A,B,C)

#defined peg/2. #defined pinned/6. #defined placed/6.

turn(T,(A,B,C)) :- tile(T,A,B,C).
turn(T,(B,C,A)) :- tile(T,A,B,C).
turn(T,(C,A,B)) :- tile(T,A,B,C).
kind(D,K) :- turn(T,D), K = #min { E : turn(T,E) }.
stock(K,N) :- kind(K,K), N = #count { T : turn(T,K) }.

1 { dots(U,V,W,A,B,C) : kind((A,B,C),_) } 1 :- face(U,V,W).

holds((U,V,W),K) :- dots(U,V,W,A,B,C), kind((A,B,C),K).
corner(U,(U,V,W),A) :- dots(U,V,W,A,_,_).
corner(V,(U,V,W),B) :- dots(U,V,W,_,B,_).
corner(W,(U,V,W),C) :- dots(U,V,W,_,_,C).

:- stock(K,N), not N { holds(F,K) } N.
:- peg(V,N), not N #sum { D,F : corner(V,F,D) } N.
:- pinned(U,V,W,A,B,C), not dots(U,V,W,A,B,C), not dots(U,V,W,B,C,A), not dots(U,V,W,C,A,B).
:- placed(U,V,W,A,B,C), not dots(U,V,W,A,B,C).
:- peg(U,_) : face(U,_,_); peg(V,_) : face(_,V,_); peg(W,_) : face(_,_,W);
   #sum { N,peg,V : peg(V,N); -A-B-C,tile,T : tile(T,A,B,C) } != 0.

#show dots/6.
