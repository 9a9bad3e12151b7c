:- module(icosoku,
          [ icosoku_solution/2,
            icosoku_solution/5,
            icosoku_constraints/2,
            icosoku_constraints/5
          ]).
:- use_module(library(clpfd)).
:- use_module(library(apply)).
:- use_module(library(lists)).
:- use_module(library(pairs)).

icosoku_solution(Capacities, Tiles) :-
    toy(Capacities, Pegs, Faces, Stock),
    icosoku_solution(Pegs, Faces, Stock, [], Tiles).

icosoku_constraints(Capacities, Tiles) :-
    toy(Capacities, Pegs, Faces, Stock),
    icosoku_constraints(Pegs, Faces, Stock, [], Tiles).

icosoku_solution(Pegs, Faces, Stock, Pinned, Tiles) :-
    icosoku_constraints(Pegs, Faces, Stock, Pinned, Tiles),
    append(Tiles, Corners),
    labeling([ff], Corners).

icosoku_constraints(Pegs, Faces, Stock, Pinned, Tiles) :-
    pairs_values(Pegs, Capacities),
    append(Stock, Weights),
    sum_list(Weights, Total),
    sum(Capacities, #=, Total),
    maplist(tile_kind, Stock, Kinds0),
    msort(Kinds0, Kinds),
    clumped(Kinds, Counts),
    findall([I|Turn], (nth1(I, Counts, Kind-_), tile_turn(Kind, Turn)), Table),
    findall(I-N, nth1(I, Counts, _-N), Cardinalities),
    same_length(Faces, Tiles),
    maplist(face_row(Pinned), Faces, Tiles, Indexes, Rows),
    tuples_in(Rows, Table),
    global_cardinality(Indexes, Cardinalities, [consistency(value)]),
    append(Faces, Vertices),
    append(Tiles, Corners),
    pairs_keys_values(Pairs, Vertices, Corners),
    maplist(peg_sum(Pairs), Pegs).

face_row(Pinned, Face, [A,B,C], Index, [Index,A,B,C]) :-
    (   memberchk(Face-Tile, Pinned)
    ->  findall(Turn, tile_turn(Tile, Turn), Turns),
        tuples_in([[A,B,C]], Turns)
    ;   true
    ).

peg_sum(Pairs, Vertex-Capacity) :-
    convlist(corner_at(Vertex), Pairs, Corners),
    sum(Corners, #=, Capacity).

corner_at(Vertex, Vertex-Corner, Corner).

tile_kind(Tile, Kind) :- once(tile_turn(Tile, Kind)).

tile_turn([A,B,C], Turn) :-
    sort([[A,B,C],[B,C,A],[C,A,B]], Turns),
    member(Turn, Turns).

toy(Capacities, Pegs, Faces, Stock) :-
    pairs_keys_values(Pegs, [a,b,c,d,e,f,g,h,i,j,k,l], Capacities),
    maplist(atom_chars,
            [abc,acd,ade,aef,afb,bfk,bgc,bkg,cgh,chd,dhi,die,eij,ejf,fjk,gkl,glh,hli,ilj,jlk],
            Faces),
    Stock = [[0,0,0],[0,0,1],[0,0,2],[0,0,3],[0,1,1],[0,1,2],[0,1,2],[0,1,2],[0,2,1],[0,2,1],
             [0,2,1],[0,2,2],[0,3,3],[1,1,1],[1,2,3],[1,2,3],[1,3,2],[1,3,2],[2,2,2],[3,3,3]].
