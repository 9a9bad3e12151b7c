% Header grid: fill N x N cells with digits that are distinct in each row and column, with one
% digit throughout the diagonal, so that each header is the sum or the product of its line.
%
% Input:   size(N)  header(row,I,H)  header(column,J,H)  given(I,J,D)
% Output:  digit(I,J,D)
%
% Rows and columns count from 1. A line without a header may hold any digits.
%
%   echo 'size(2). header(row,1,36; row,2,11; column,1,28; column,2,36).' |
%       clingo header_grid.lp - 0

#defined header/3. #defined given/3.

index(1..N) :- size(N).

% Generate
{ digit(I,J,1..9) } = 1 :- index(I), index(J).

% Define. product(L,I,D,P): the digits below D in that line multiply to P.
holds(row,I,D; column,J,D) :- digit(I,J,D).

product(L,I,1,1)     :- header(L,I,_).
product(L,I,D+1,P*D) :- product(L,I,D,P), holds(L,I,D).
product(L,I,D+1,P)   :- product(L,I,D,P), not holds(L,I,D), D <= 9.

% Test
:- given(I,J,D), not digit(I,J,D).
:- digit(I,J,D), digit(I,K,D), J < K.
:- digit(I,J,D), digit(K,J,D), I < K.
:- digit(1,1,D), index(I), not digit(I,I,D).
:- header(L,I,H), #sum { D : holds(L,I,D) } != H, not product(L,I,10,H).

% Show
#show digit/3.
