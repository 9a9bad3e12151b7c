:- module(census, [census/2]).
:- use_module(library(apply), [foldl/5, maplist/3]).
:- use_module(library(lists), [member/2, nth1/3, select/3]).
:- use_module(library(pairs), [pairs_keys_values/3]).
:- use_module(icosoku, [icosoku_solution/2]).
:- use_module(icosoku/toy).
:- set_prolog_flag(optimise, true).

/** <module> Solve many IcoSoKu peg orders at once

Two tiles that differ in one corner can change places, which moves dots
from one vertex to another and changes nothing else. If the dots moved
are just the difference between those two pegs, the result solves the
_neighbouring_ order in which the two pegs are swapped.

So one solution from icosoku.pl spreads to its neighbours, and from them
to theirs, depth first. For an order that this misses, a local search
repairs a neighbour's solution, by moving the dots along a path through
other vertices. Only if that fails too is it searched for afresh.

An order is an integer whose twelve hexadecimal digits are the pegs on a
to l, and those vertices are numbered from 1. A solution is places/20,
changed in place by setarg/3. For each tile of the stock it has at(U,V,W),
the vertices under its corners. Which tiles can change places depends on
the stock alone, so one short table holds the moves of every solution.

    ?- census([0x123456789abc, 0x123456789acb], Solutions).
*/

%!  census(+Orders, -Solutions) is det.
%
%   Orders are distinct orders of the pegs 1 to 12. Each of Solutions is the
%   sixty corners of a solution as a string of digits, or else `none`.

census(Orders, Solutions) :-
    setup_call_cleanup(
        ( trie_new(Open), trie_new(Solved) ),
        ( forall(member(Order, Orders), trie_insert(Open, Order, true)),
          forall(( member(Order, Orders), trie_lookup(Open, Order, _) ),
                 ignore(solve_order(Order, Open, Solved))),
          findall(Digits,
                  ( member(Order, Orders), solution_digits(Solved, Order, Digits) ),
                  Solutions)
        ),
        ( trie_destroy(Open), trie_destroy(Solved) )).

solve_order(Order, Open, Solved) :-
    findall(Peg, ( vertex(_, V), Peg is (Order >> (48 - 4*V)) /\ 15 ), List),
    Pegs =.. [pegs|List],
    (   repaired(Order, Pegs, Solved, Places)
    ->  true
    ;   searched(List, Places)
    ),
    spread(Order, Pegs, Places, Open, Solved).

spread(Order, Pegs, Places, Open, Solved) :-
    trie_delete(Open, Order, _),
    trie_insert(Solved, Order, Places),
    forall(( swapping_move(Places, Pegs, Moved, From, To, Change),
             neighbour(Order, Moved, From, To, Next),
             trie_lookup(Open, Next, _)
           ),
           ( change(Change, Places),
             arg(From, Pegs, High),
             arg(To, Pegs, Low),
             setarg(From, Pegs, Low),
             setarg(To, Pegs, High),
             spread(Next, Pegs, Places, Open, Solved)
           )).

% Next is Order with the peg on From lowered by Moved, and that on To raised.
neighbour(Order, Moved, From, To, Next) :-
    Next is Order + (Moved << (48 - 4*To)) - (Moved << (48 - 4*From)).

% The nearest pegs come first, as they have the fewest dots to move.
repaired(Order, Pegs, Solved, Places) :-
    between(1, 4, Gap),
    arg(Lower, Pegs, Low),
    High is Low + Gap,
    arg(Higher, Pegs, High),
    neighbour(Order, Gap, Higher, Lower, Next),
    trie_lookup(Solved, Next, Places),
    move_total(Gap, Lower, Higher, Places).

% Move Total dots from one vertex to another, as many at a time as will go.
move_total(0, _, _, _) :- !.
move_total(Total, From, To, Places) :-
    member(Moved, [3,2,1]),
    Moved =< Total,
    move_along_path(3, Moved, From, To, Places),
    !,
    Left is Total - Moved,
    move_total(Left, From, To, Places).

move_along_path(_, Moved, From, To, Places) :-
    move(Moved, From, To, Places, Change),
    change(Change, Places).
move_along_path(Steps, Moved, From, To, Places) :-
    Steps > 1,
    Left is Steps - 1,
    move(Moved, From, Via, Places, Change),
    change(Change, Places),
    move_along_path(Left, Moved, Via, To, Places).

change(exchange(S, PlaceS, T, PlaceT), Places) :-
    setarg(S, Places, PlaceS),
    setarg(T, Places, PlaceT).
change(turn(T, Place), Places) :-
    setarg(T, Places, Place).

searched(Pegs, Places) :-
    once(icosoku_solution(Pegs, Tiles)),
    toy(_, _, Faces, Stock),
    pairs_keys_values(Laid, Faces, Tiles),
    once(foldl(tile_place, Stock, List, Laid, [])),
    Places =.. [places|List].

tile_place(Tile, Place, Laid0, Laid) :-
    select(Face-Dots, Laid0, Laid),
    lies(Tile, Place, Dots, Vertices),
    maplist(vertex, Face, Vertices).

% Tile, at that place, has those dots at those vertices.
lies([A,B,C], at(U,V,W), [A,B,C], [U,V,W]).
lies([A,B,C], at(U,V,W), [B,C,A], [V,W,U]).
lies([A,B,C], at(U,V,W), [C,A,B], [W,U,V]).

solution_digits(Solved, Order, Digits) :-
    (   trie_lookup(Solved, Order, Places)
    ->  functor(Faces, faces, 20),
        read_tiles(20, Places, Faces),
        Faces =.. [_|Words],
        atomics_to_string(Words, Digits)
    ;   Digits = none
    ).

read_tiles(0, _, _) :- !.
read_tiles(T, Places, Faces) :-
    arg(T, Places, Place),
    Place = at(U,V,_),
    Key is 256*T + 16*U + V,
    reading(Key, F, Word),
    arg(F, Faces, Word),
    Next is T - 1,
    read_tiles(Next, Places, Faces).

% The tables, made while this file loads:
%
%   vertex(Name, Vertex): from a to l.
%   move(Moved, From, To, Places, Change): that change to Places moves so many
%     dots. Matching the head does all the looking up.
%   swapping_move(Places, Pegs, Moved, From, To, Change): such a move between
%     two pegs that differ by Moved. Few are, so the test comes first.
%   reading(Key, F, Word): tile T with its first corners at U and V lies on face
%     F, and has the digits Word there. Key is T, U and V in one number.

term_expansion(table_of(Clause, Goal), Clauses) :- findall(Clause, Goal, Clauses).

tile_at(Places, T, Tile, Place) :-
    toy(_, _, _, Stock),
    functor(Places, places, 20),
    nth1(T, Stock, Tile),
    arg(T, Places, Place).

% Exchange a tile at From with one at To that has fewer dots there, and is
% otherwise the same.
shift_dots(Places, From-More, To-Fewer, exchange(S, NewS, T, NewT)) :-
    tile_at(Places, S, TileS, OldS),
    tile_at(Places, T, TileT, OldT),
    lies(TileS, OldS, [More,B,C], [From,V,W]),
    lies(TileT, OldT, [Fewer,B,C], [To,X,Y]),
    once(lies(TileS, NewS, [More,B,C], [To,X,Y])),
    once(lies(TileT, NewT, [Fewer,B,C], [From,V,W])).
% Or turn a tile such as [0,1,1] that touches both.
shift_dots(Places, Giver, Taker, turn(T, New)) :-
    tile_at(Places, T, Tile, Old),
    lies(Tile, Old, [A,B,C], [U,V,W]),
    lies(Tile, New, [B,A,C], [U,V,W]),
    member([Giver,Taker], [[U-A,V-B], [V-B,U-A]]).

table_of(vertex(Name, Vertex),
         ( toy(_, Pegs, _, _), nth1(Vertex, Pegs, Name-_) )).
table_of(move(Moved, From, To, Places, Change),
         ( shift_dots(Places, From-More, To-Fewer, Change), Moved is More - Fewer, Moved > 0 )).
table_of(( swapping_move(Places, Pegs, M, F, T, C) :-
               arg(From, Pegs, High), arg(To, Pegs, Low), High =:= Low + Moved,
               M = Moved, F = From, T = To, C = Change
         ),
         move(Moved, From, To, Places, Change)).
table_of(reading(Key, F, Word),
         (   toy(_, _, Faces, Stock),
             nth1(T, Stock, Tile),
             nth1(F, Faces, Face),
             maplist(vertex, Face, Vertices),
             lies(Tile, at(U,V,_), Dots, Vertices),
             atomic_list_concat(Dots, Word),
             Key is 256*T + 16*U + V
         )).
