% Header grid: fill N x N cells with digits that are distinct in each row and column, with one
% digit throughout the diagonal, so that each header is the sum or the product of its line.
%
% plain/header_grid.lp states these rules, and is the file to read first. This one is tuned.
%
% Input:  size(N)             N is 1 to 9
%         header(row,I,H)     a line without a header may hold any digits
%         header(column,J,H)
%         given(I,J,D)
%         any_headers         optional: every line gets its header as an external atom, so that one
%                             grounding serves all grids of a size
% Output: digit(I,J,D)        rows and columns count from 1
%
%   clingo asp/header_grid.lp examples/puzzles/grid-3x3.lp 0
%
% A header only depends on which digits its line holds, and few sets of digits meet it: 189 in a
% line of three can only be {3,7,9}. So each line chooses a set, and its cells arrange that set.

#defined given/3. #defined header/3. #defined any_headers/0.

index(1..N) :- size(N).
line((row;column),I) :- index(I).

% A set of digits is a number with bit D for the digit D. It is a part of 1..4 joined to a part of
% 5..9: that takes 48 atoms, where listing every set would take 512.
% part(Set,Count,Sum,Product,Last,Top) can still grow by the digits after Last, up to Top.
part(0,0,0,1,0,4).
part(0,0,0,1,4,9).
part(S+2**D,K+1,Sum+D,Product*D,D,Top) :- part(S,K,Sum,Product,Last,Top), D = Last+1..Top.
digits(A+B,SumA+SumB,ProductA*ProductB) :-
    size(N), part(A,K,SumA,ProductA,_,4), part(B,N-K,SumB,ProductB,_,9).
meets(S,(Sum;Product)) :- digits(S,Sum,Product).

#external header(L,I,H) : any_headers, line(L,I), meets(_,H).
free(L,I) :- line(L,I), not header(L,I,_), not any_headers.

% Generate. The disjunction picks exactly one set, because answer sets are minimal.
% The bound 0 makes the grounder write one choice rule, rather than one for each atom.
set(L,I,H,S) : meets(S,H) :- header(L,I,H).
0 { lacks(L,I,D) : free(L,I), D = 1..9 }.
0 { digit(I,J,D) : index(I), index(J), D = 1..9 }.

% Define. These name the header again, so that they can be skipped while it is a false external.
lacks(L,I,D) :- header(L,I,H), set(L,I,H,S), D = 1..9, S & 2**D = 0.
total(L,I,Sum) :- header(L,I,H), set(L,I,H,S), digits(S,Sum,_).

% Test. A line without a header has N digits too, as every set does.
:- free(L,I), size(N), 10-N { lacks(L,I,D) }.

% A cell has one digit. "At least" and "at most" ground to fewer rules apart than together.
:- index(I), index(J), not digit(I,J,D) : D = 1..9.
:- index(I), index(J), 2 { digit(I,J,D) }.

% Given digits stay, and the diagonal holds one digit.
:- given(I,J,D), not digit(I,J,D).
:- digit(1,1,D), index(I), not digit(I,I,D).

% A digit is in one cell of a line, or else the line lacks it.
:- index(I), D = 1..9, not lacks(row,I,D), not digit(I,J,D) : index(J).
:- index(I), D = 1..9, 2 { lacks(row,I,D); digit(I,J,D) }.
:- index(J), D = 1..9, not lacks(column,J,D), not digit(I,J,D) : index(I).
:- index(J), D = 1..9, 2 { lacks(column,J,D); digit(I,J,D) }.

% Redundant: rows and columns cover the same cells, so they lack each digit equally often and have
% the same total. A solver that had to find that out cell by cell would take exponential time.
:- D = 1..9, #sum { 1,row,I : lacks(row,I,D); -1,column,J : lacks(column,J,D) } != 0.
:- #sum {  Sum,I : total(row,I,Sum);     D,I,free : free(row,I),    D = 1..9, not lacks(row,I,D);
          -Sum,J : total(column,J,Sum); -D,J,free : free(column,J), D = 1..9, not lacks(column,J,D)
        } != 0.

#show digit/3.
