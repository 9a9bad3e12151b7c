% Graph colouring: give each node a colour, so that no edge joins two of the same.
% It takes the same instances as colour.lp, and has the same answers:
%
%   pylogic compare colour.lp colour.pl graphs/

:- use_module(library(clpfd)).
:- dynamic node/1, edge/2, colour/1.

solution(Atoms) :-
    findall(coloured(Node, _), node(Node), Atoms),
    findall(A-B, edge(A, B), Edges),
    findall([Colour], colour(Colour), Palette),
    maplist(in_palette(Palette), Atoms),
    maplist(differ(Atoms), Edges).

in_palette(Palette, coloured(_, Colour)) :- tuples_in([[Colour]], Palette).

differ(Atoms, A-B) :-
    memberchk(coloured(A, ColourA), Atoms),
    memberchk(coloured(B, ColourB), Atoms),
    ColourA #\= ColourB.
