:- module(plain_icosoku,
          [ icosoku_solution/2, icosoku_solution/5,
            icosoku_constraints/2, icosoku_constraints/5, icosoku_corners/4
          ]).
:- use_module(library(clpfd)).

/** <module> IcoSoKu and 3coSoKu

Lay one triangular tile on each face of a solid, so that the dots around each vertex add up to its
peg. A tile may be turned but not flipped.

==
?- icosoku_solution([1,2,3,4,5,6,7,8,9,10,11,12], Tiles), Tiles = [First|_].
First = [0,0,2].

?- icosoku_solution([a-1, b-6, c-4, d-D], [[a,b,c], [a,c,d], [a,d,b], [b,d,c]],
                    [[0,1,3], [0,2,2], [0,3,1], [1,3,3]], [], Tiles).
D = 8.
==
*/

%!  icosoku_constraints(+Pegs, +Faces, +Stock, +Pinned, ?Tiles) is semidet.
%
%   The rules, without any search. Pegs are pairs Vertex-Dots. A face is [U,V,W] and a tile of
%   Stock [A,B,C], both clockwise. Pinned has Face-Tile for the tiles that must lie there, in any
%   turn. Tiles has the dots at the three corners of each face: these are the variables to label.

icosoku_constraints(Pegs, Faces, Stock, Pinned, Tiles) :-
    maplist(face_tuple, Faces, Kinds, Tiles, Tuples),
    setof([K|Turn], Tile^( member(Tile, Stock), turn(Tile, Turn), kind(Stock, Tile, K) ), Table),
    tuples_in(Tuples, Table),
    maplist(pin(Stock, Faces, Kinds), Pinned),
    maplist(kind(Stock), Stock, StockKinds),
    msort(StockKinds, Sorted),
    clumped(Sorted, Copies),
    global_cardinality(Kinds, Copies),
    pairs_keys_values(Laid, Faces, Tiles),
    maplist(adds_up(Laid), Pegs),
    append(Stock, Dots),                % redundant: the pegs add up to all the dots
    sum_list(Dots, Total),
    pairs_values(Pegs, Numbers),
    sum(Numbers, #=, Total).

face_tuple(_Face, Kind, [A,B,C], [Kind,A,B,C]).

turn([A,B,C], Turn) :- member(Turn, [[A,B,C], [B,C,A], [C,A,B]]).

% Equal tiles are of one kind, the place of the first in Stock. So swapping them changes nothing.
kind(Stock, Tile, Kind) :- once(( nth1(Kind, Stock, First), turn(First, Tile) )).

pin(Stock, Faces, Kinds, Face-Tile) :-
    kind(Stock, Tile, Kind),
    once(( nth1(I, Faces, Listed), turn(Listed, Face) )),
    nth1(I, Kinds, Kind).

adds_up(Laid, Vertex-Peg) :- convlist(corner(Vertex), Laid, Corners), sum(Corners, #=, Peg).

corner(Vertex, Face-Tile, Corner) :- nth1(I, Face, Vertex), nth1(I, Tile, Corner).

%!  icosoku_solution(+Pegs, +Faces, +Stock, +Pinned, ?Tiles) is nondet.
%
%   Each solution once.

icosoku_solution(Pegs, Faces, Stock, Pinned, Tiles) :-
    icosoku_constraints(Pegs, Faces, Stock, Pinned, Tiles),
    icosoku_corners(Pegs, Faces, Tiles, Corners),
    labeling([ff,down], Corners).

%!  icosoku_corners(+Pegs, +Faces, +Tiles, -Corners) is det.
%
%   Corners are the variables of Tiles in a good order for labeling: first where the pegs ask
%   for most dots, counting a corner's own peg and the three of its face.

icosoku_corners(Pegs, Faces, Tiles, Corners) :-
    findall(N, ( member(Face, Faces), member(V, Face), demand(Pegs, [V|Face], N) ), Demands),
    append(Tiles, Unordered),
    pairs_keys_values(Pairs, Demands, Unordered),
    sort(1, @>=, Pairs, Descending),
    pairs_values(Descending, Corners).

demand(Pegs, Vertices, Sum) :-
    aggregate_all(sum(N), ( member(V, Vertices), memberchk(V-Peg, Pegs), fd_sup(Peg, N) ), Sum).

%!  icosoku_constraints(+Numbers, ?Tiles) is semidet.
%!  icosoku_solution(+Numbers, ?Tiles) is nondet.
%
%   The toy, with Numbers on the pegs at the vertices a to l. For any other instance, Numbers is a
%   term icosoku/5 that holds the arguments of icosoku_solution/5.

icosoku_constraints(Numbers, Tiles) :- spelt_out(icosoku_constraints, Numbers, Tiles).

icosoku_solution(Numbers, Tiles) :- spelt_out(icosoku_solution, Numbers, Tiles).

spelt_out(Goal, icosoku(Pegs, Faces, Stock, Pinned, Placed), Tiles) =>
    Tiles = Placed,
    call(Goal, Pegs, Faces, Stock, Pinned, Tiles).
spelt_out(Goal, Numbers, Tiles) =>
    pairs_keys_values(Pegs, [a,b,c,d,e,f,g,h,i,j,k,l], Numbers),
    Faces = [[a,b,c],[a,c,d],[a,d,e],[a,e,f],[a,f,b],[b,f,k],[b,g,c],[b,k,g],[c,g,h],[c,h,d],
             [d,h,i],[d,i,e],[e,i,j],[e,j,f],[f,j,k],[g,k,l],[g,l,h],[h,l,i],[i,l,j],[j,l,k]],
    Stock = [[0,0,0],[0,0,1],[0,0,2],[0,0,3],[0,1,1],[0,1,2],[0,1,2],[0,1,2],[0,2,1],[0,2,1],
             [0,2,1],[0,2,2],[0,3,3],[1,1,1],[1,2,3],[1,2,3],[1,3,2],[1,3,2],[2,2,2],[3,3,3]],
    call(Goal, Pegs, Faces, Stock, [], Tiles).
