% Header grid.
%
% Input:  size(N).  header(row,I,H).  header(column,J,H).  given(I,J,D).
% Output: digit(I,J,D).

#defined given/3.
#defined header/3.

index(1..N) :- size(N).
line((row;column),I) :- index(I).

subset(0,0,0,1,0).
subset(S+2**D,K+1,Sum+D,Product*D,D) :- subset(S,K,Sum,Product,Last), D = Last+1..9, size(N), K < N.
meets(S,(Sum;Product)) :- subset(S,N,Sum,Product,_), size(N).
member(D,S) :- meets(S,_), D = 1..9, S & 2**D != 0.

{ set(L,I,S) : meets(S,H) } = 1 :- header(L,I,H).
{ holds(L,I,1..9) } = N :- line(L,I), not header(L,I,_), size(N).
holds(L,I,D) :- set(L,I,S), member(D,S).
{ digit(I,J,1..9) } = 1 :- index(I), index(J).

:- given(I,J,D), not digit(I,J,D).
:- digit(1,1,D), index(I), not digit(I,I,D).
:- holds(row,I,D), not { digit(I,J,D) } = 1.
:- holds(column,J,D), not { digit(I,J,D) } = 1.
:- digit(I,J,D), not holds(row,I,D).
:- digit(I,J,D), not holds(column,J,D).
:- D = 1..9, #sum { 1,row,I : holds(row,I,D); -1,column,J : holds(column,J,D) } != 0.

#show digit/3.
