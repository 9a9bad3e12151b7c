:- module(icosoku,
          [ icosoku_solution/2,
            icosoku_solution/5,
            icosoku_constraints/2,
            icosoku_constraints/5
          ]).
:- use_module(library(apply), [foldl/4, include/3, maplist/2, maplist/3, partition/4]).
:- use_module(library(clpfd), [(ins)/2, fd_inf/2, fd_sup/2, sum/3, op(_,_,_)]).
:- use_module(library(error), [domain_error/2, must_be/2]).
:- use_module(library(lists), [member/2, nth1/3, same_length/2, sum_list/2]).
:- use_module(library(pairs), [group_pairs_by_key/2, pairs_keys_values/3, pairs_values/2]).
:- use_module(library(when), [when/2]).
:- use_module(propagators, [shown_as/4]).
:- use_module(icosoku/board).
:- use_module(icosoku/propagator).
:- use_module(icosoku/search).
:- use_module(icosoku/toy).
:- use_module(icosoku/turns).
:- set_prolog_flag(optimise, true).

/** <module> IcoSoKu and 3coSoKu, tuned

Lay one triangular tile on each face of a solid, so that the dots around
each vertex add up to its peg. A tile may be turned but not flipped. A
solution is the three numbers of dots on each face, so swapping equal
tiles does not make another.

IcoSoKu is Andrea Mainini's toy: an icosahedron with the pegs 1 to 12.
3coSoKu, by Nicola Rizzo and Agostino Dovier, allows any solid and tiles.

    ?- icosoku_solution([1,2,3,4,5,6,7,8,9,10,11,12], Tiles).

With a constraint of your own, here that face abc has no dots:

    ?- use_module(library(clpfd)).
    ?- icosoku_constraints([1,2,3,4,5,6,7,8,9,10,11,12], Tiles),
       Tiles = [Top|_], sum(Top, #=, 0),
       append(Tiles, Corners), labeling([ff], Corners).

A tetrahedron with one peg unknown:

    ?- icosoku_solution([a-1, b-6, c-4, d-D],
                        [[a,b,c], [a,c,d], [a,d,b], [b,d,c]],
                        [[0,1,3], [0,2,2], [0,3,1], [1,3,3]], [], Tiles).
    D = 8, ...

plain/icosoku.pl states the rules, and is the file to read first. This
is the same relation, made fast. This file checks an instance and builds
the constraint. In icosoku/, propagator.pl enforces it with board.pl and
turns.pl. search.pl is the labeling: ordering.pl guides it on most puzzles,
relaxation.pl on hard ones, and focus.pl keeps it quick on large ones.
*/

%!  icosoku_solution(+Pegs, ?Tiles) is nondet.
%!  icosoku_constraints(+Pegs, ?Tiles) is semidet.
%
%   The toy. Pegs are the capacities of the vertices a to l, and Tiles has
%   an [A,B,C] for each of the twenty faces, in the order of icosoku/toy.pl.
%   For any other instance, Pegs is a term icosoku/5 that holds the arguments
%   of icosoku_solution/5.

icosoku_solution(Puzzle, Tiles) :-
    puzzle_instance(Puzzle, icosoku(Pegs, Faces, Stock, Pinned, Tiles)),
    icosoku_solution(Pegs, Faces, Stock, Pinned, Tiles).

icosoku_constraints(Puzzle, Tiles) :-
    puzzle_instance(Puzzle, icosoku(Pegs, Faces, Stock, Pinned, Tiles)),
    icosoku_constraints(Pegs, Faces, Stock, Pinned, Tiles).

puzzle_instance(Puzzle, Instance) :-
    (   subsumes_term(icosoku(_,_,_,_,_), Puzzle)
    ->  Instance = Puzzle
    ;   toy(Puzzle, Pegs, Faces, Stock),
        Instance = icosoku(Pegs, Faces, Stock, [], _)
    ).

%!  icosoku_solution(+Pegs, +Faces, +Stock, +Pinned, ?Tiles) is nondet.
%
%   Tiles satisfies icosoku_constraints/5, and any constraints already on it.
%   Each comes once, in an order that set_random/1 makes repeatable.

icosoku_solution(Pegs, Faces, Stock, Pinned, Tiles) :-
    post(value, Pegs, Faces, Stock, Pinned, Tiles, Board),
    label_tiles(Board).

%!  icosoku_constraints(+Pegs, +Faces, +Stock, +Pinned, ?Tiles) is semidet.
%
%   Post the rules for any solid, without searching.
%
%   @arg Pegs is a list of Vertex-Capacity. A capacity may be a variable.
%   @arg Faces is a list of [U,V,W], the vertices read clockwise.
%   @arg Stock is a list of [A,B,C], as many tiles as there are faces.
%   @arg Pinned is a list of [U,V,W]-[A,B,C]: this tile of Stock lies on
%        this face, turned any way. To place a tile exactly, bind it in Tiles.
%   @arg Tiles has an [A,B,C] of finite-domain variables for each face.

icosoku_constraints(Pegs, Faces, Stock, Pinned, Tiles) :-
    post(domain, Pegs, Faces, Stock, Pinned, Tiles, Board),
    open_faces(Board, States),
    shown_as(icosoku:icosoku_constraints(Pegs, Faces, Stock, Pinned, Tiles), States, Tiles, []).

post(Report, Pegs, Faces, Stock, Pinned, Tiles, Board) :-
    must_be(list(pair), Pegs),
    must_be(ground, Faces-Stock-Pinned),
    must_be(list, Pinned),
    (   same_length(Faces, Stock)
    ->  true
    ;   domain_error(one_tile_for_each_face, Stock)
    ),
    dots_add_up(Pegs, Stock, Mean, Share),
    same_length(Faces, Pins),
    maplist(pin(Faces, Pins), Pinned),
    include(nonvar, Pins, SetAside),
    empty_board(Stock, SetAside, Mean, Board),
    faces(Faces, Pins, Board, Watched, Corners),
    pegs_corners(Pegs, Corners, Vertices),
    weights_step(Board, Step),
    foldl(vertex(Board, Share, Step), Vertices, 1, _),
    watch_faces(Report, Board, Watched, Tiles),
    maplist(peg_sum(Report), Vertices).

% Redundant: every tile is used, so the pegs add up to all the dots. A search would
% take very long to find that they do not. Mean is the dots on an average corner,
% and Share those left for an average unknown peg.
dots_add_up(Pegs, Stock, Mean, Share) :-
    foldl(add_dots, Stock, 0, Dots),
    pairs_values(Pegs, Capacities),
    partition(integer, Capacities, Known, Unknown),
    sum_list(Known, Claimed),
    Left is Dots - Claimed,
    (   Unknown == []
    ->  Left =:= 0
    ;   Unknown ins 0..Left,
        sum(Unknown, #=, Left),
        length(Unknown, Sharing),
        Share is Left / Sharing
    ),
    length(Stock, Count),
    Mean is Dots / (3.0 * Count).

add_dots(Tile, Dots0, Dots) :-
    (   Tile = [A,B,C], integer(A), integer(B), integer(C), min(A, min(B, C)) >= 0
    ->  Dots is Dots0 + A + B + C
    ;   domain_error(tile, Tile)
    ).

% A pin may name its face from any corner.
pin(Faces, Pins, Pin) :-
    (   Pin = [U,V,W]-Tile,
        tile_kind(Tile, Kind),
        member(Face, [[U,V,W], [V,W,U], [W,U,V]]),
        nth1(I, Faces, Face)
    ->  nth1(I, Pins, Kind)
    ;   domain_error(tile_pinned_to_a_face, Pin)
    ).

% Each corner is Name-(Dots-Vertex): its variable, and the place for its vertex.
faces([], [], _, [], []).
faces([Name|Names], [Pin|Pins], Board, [Face|Faces],
      [U-(A-X), V-(B-Y), W-(C-Z)|Corners]) :-
    (   Name = [U,V,W], U \== V, V \== W, W \== U
    ->  true
    ;   domain_error(face, Name)
    ),
    board_face(Board, [X,Y,Z], Pin, [A,B,C], Face),
    faces(Names, Pins, Board, Faces, Corners).

pegs_corners(Pegs0, Corners0, Vertices) :-
    keysort(Pegs0, Pegs),
    keysort(Corners0, Corners),
    group_pairs_by_key(Corners, Groups),
    (   maplist(peg_corners, Pegs, Groups, Vertices)
    ->  true
    ;   domain_error(one_peg_for_each_vertex, Pegs0)
    ).

peg_corners(Name-Capacity, Name-Corners, around(Capacity, Dots, Places)) :-
    pairs_keys_values(Corners, Dots, Places).

% Every weight is the Lightest plus a multiple of Step.
weights_step(Board, Lightest+Step) :-
    board_weights(Board, [weight(Lightest,_,_,_)|Weights]),
    foldl(common_step(Lightest), Weights, 0, Step).

common_step(Lightest, weight(W,_,_,_), Step0, Step) :- Step is gcd(Step0, W - Lightest).

vertex(Board, Share, Lightest+Step, around(Capacity, _, Places), Number, Next) :-
    length(Places, Count),
    (   integer(Capacity)
    ->  (Capacity - Count*Lightest) mod max(Step, 1) =:= 0,     % even tiles fill no odd peg
        Dots = dots(Capacity, Capacity, Capacity)
    ;   fd_inf(Capacity, Least),
        fd_sup(Capacity, Most),
        Dots = dots(Least, Most, Share)
    ),
    board_vertex(Board, Number, Dots, Count, Vertex),
    maplist(=(Vertex), Places),
    Next is Number + 1.

% The board already holds each vertex to a known peg, which is enough for the
% tuned labeling. sum/3 narrows the domains further.
peg_sum(domain, around(Capacity, Dots, _)) :-
    sum(Dots, #=, Capacity).
peg_sum(value, around(Capacity, Dots, _)) :-
    (   integer(Capacity)
    ->  true
    ;   when(ground(Dots), sum_list(Dots, Capacity))
    ).
