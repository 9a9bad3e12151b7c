% Graph colouring: give each node a colour, so that no edge joins two of the same.
%
% Input:   node(N)  edge(A,B)  colour(C)
% Output:  coloured(N,C)
%
%   pylogic solve colour.lp graphs/house.lp

#defined edge/2.

{ coloured(N,C) : colour(C) } = 1 :- node(N).

:- edge(A,B), coloured(A,C), coloured(B,C).

#show coloured/2.
