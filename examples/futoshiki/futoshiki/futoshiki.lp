% Futoshiki: a Latin square whose cells keep some inequalities. Rows and columns count from 1.
%
% Input:   size(N).   given(Row, Column, Digit).   less(Row1, Column1, Row2, Column2).
% Output:  digit(Row, Column, Digit).
%
%   echo 'size(3). less(1,1,1,2; 1,2,1,3; 2,1,3,1).' | python -m clingo futoshiki.lp - 0

#defined given/3.
#defined less/4.

% Define
index(1..N) :- size(N).

% Generate
{ digit(R, C, D) : index(D) } = 1 :- index(R), index(C).

% Test
:- index(R), index(D), not { digit(R, C, D) } = 1.
:- index(C), index(D), not { digit(R, C, D) } = 1.
:- given(R, C, D), not digit(R, C, D).
:- less(R1, C1, R2, C2), digit(R1, C1, Small), digit(R2, C2, Large), Small >= Large.

#show digit/3.
