% Header grids with one choice for each line's set of digits, as a researcher might try them.
% race_your_encoding.py races it, or your own, against the package's.

index(1..N) :- size(N).

% digits(K,Largest,Set,Sum,Product): K different digits, listed in Set.
digits(0,0,(),0,1).
digits(K+1,D,(D,Set),S+D,P*D) :- digits(K,Largest,Set,S,P), D = Largest+1..9, size(N), K < N.

fits(L,I,Set) :- header(L,I,H), size(N), digits(N,_,Set,H,_).
fits(L,I,Set) :- header(L,I,H), size(N), digits(N,_,Set,_,H).

% Generate
{ takes(L,I,Set) : fits(L,I,Set) } = 1 :- header(L,I,_).
{ digit(I,J,1..9) } = 1 :- index(I), index(J).

% Define
rest(L,I,Set) :- takes(L,I,Set).
rest(L,I,Set) :- rest(L,I,(_,Set)).

% Test
:- rest(row,I,(D,_)),    not digit(I,_,D).
:- rest(column,J,(D,_)), not digit(_,J,D).
:- index(I), D = 1..9, 2 { digit(I,J,D) }.
:- index(J), D = 1..9, 2 { digit(I,J,D) }.
:- digit(1,1,D), index(I), not digit(I,I,D).
:- given(I,J,D), not digit(I,J,D).

#show digit/3.
