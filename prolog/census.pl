:- module(census, [census/2]).
:- use_module(library(apply), [maplist/3]).
:- use_module(library(lists), [append/2, member/2, nth0/3, nth1/3]).
:- use_module(library(pairs), [pairs_keys/2, pairs_values/2]).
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
to l, and a vertex goes by the place value of its digit. A solution is
dots/60, the corners of the twenty faces, changed in place by setarg/3.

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
                 ignore(solve_order(Order, Open-Solved))),
          maplist(solution_digits(Solved), Orders, Solutions)
        ),
        ( trie_destroy(Open), trie_destroy(Solved) )).

solve_order(Order, Open-Solved) :-
    order_pegs(Order, Pegs, Holders),
    (   repaired(Order, Holders, Solved, Dots)
    ->  true
    ;   once(icosoku_solution(Pegs, Tiles)),
        append(Tiles, Corners),
        Dots =.. [dots|Corners]
    ),
    spread(Order, Holders, Dots, Open, Solved).

spread(Order, Holders, Dots, Open, Solved) :-
    trie_delete(Open, Order, _),
    trie_insert(Solved, Order, Dots),
    forall(( neighbour(Order, Holders, swap(Low, High, Gainer, Loser), Next),
             trie_lookup(Open, Next, _),
             Moved is High - Low,
             once(move(Moved, Loser, Gainer, Dots))
           ),
           ( setarg(Low, Holders, Loser),
             setarg(High, Holders, Gainer),
             spread(Next, Holders, Dots, Open, Solved)
           )).

repaired(Order, Holders, Solved, Dots) :-
    between(2, 3, Steps),
    neighbour(Order, Holders, swap(Low, High, Gainer, Loser), Next),
    trie_lookup(Solved, Next, Dots),
    Moved is High - Low,
    move_total(Moved, Steps, Gainer, Loser, Dots).

% Move Total dots from one vertex to another, as many at a time as will go.
move_total(0, _, _, _, _) :- !.
move_total(Total, Steps, From, To, Dots) :-
    member(Moved, [3,2,1]),
    Moved =< Total,
    move_along_path(Steps, Moved, From, To, Dots),
    !,
    Left is Total - Moved,
    move_total(Left, Steps, From, To, Dots).

move_along_path(_, Moved, From, To, Dots) :-
    move(Moved, From, To, Dots).
move_along_path(Steps, Moved, From, To, Dots) :-
    Steps > 1,
    Left is Steps - 1,
    move(Moved, From, Via, Dots),
    move_along_path(Left, Moved, Via, To, Dots).

% Next is Order with two close pegs swapped. Argument N of Holders is the vertex
% with peg N.
neighbour(Order, Holders, swap(Low, High, Gainer, Loser), Next) :-
    close_pegs(Low, High),
    arg(Low, Holders, Gainer),
    arg(High, Holders, Loser),
    Next is Order + (High - Low) * (Gainer - Loser).

% Exchange a tile at From with one at To that has Moved dots fewer there, and is
% otherwise the same.
move(Moved, From, To, Dots) :-
    corner(From, Dots, I, More, After, Before),
    Fewer is More - Moved,
    Fewer >= 0,
    corner(To, Dots, J, Fewer, After, Before),
    setarg(I, Dots, Fewer),
    setarg(J, Dots, More).
% Or turn a tile such as [2,1,1] that touches both.
move(Moved, From, To, Dots) :-
    edge(From, To, Dots, I, J, More, Fewer, Third),
    Moved =:= More - Fewer,
    ( Third == More ; Third == Fewer ),
    setarg(I, Dots, Fewer),
    setarg(J, Dots, More).

order_pegs(Order, Pegs, Holders) :-
    findall(Peg-Vertex, ( vertex(_, Vertex), Peg is Order // Vertex mod 16 ), Pairs),
    pairs_keys(Pairs, Pegs),
    keysort(Pairs, ByPeg),
    pairs_values(ByPeg, Vertices),
    Holders =.. [holders|Vertices].

solution_digits(Solved, Order, Digits) :-
    (   trie_lookup(Solved, Order, Dots)
    ->  Dots =.. [_|Corners],
        atomics_to_string(Corners, Digits)
    ;   Digits = none
    ).

% The tables, made while this file loads:
%
%   close_pegs(Low, High): the nearest first, as they are likeliest to swap.
%   vertex(Name, Vertex): from a to l.
%   corner(Vertex, Dots, I, A, B, C): argument I of Dots is at Vertex, and its
%     tile reads [A,B,C] from there. Matching the head does all the looking up.
%   edge(From, To, Dots, I, J, A, B, C): arguments I and J of Dots are at From
%     and To on one face. They hold A and B, and its third corner C.

term_expansion(table_of(Head, Goal), Clauses) :- findall(Head, Goal, Clauses).

face_reading(Dots, Corners) :-
    toy(_, _, Faces, _),
    nth0(F, Faces, Face),
    functor(Dots, dots, 60),
    member(Turn, [[0,1,2], [1,2,0], [2,0,1]]),
    maplist(face_corner(F-Face, Dots), Turn, Corners).

face_corner(F-Face, Dots, C, at(Vertex, I, Weight)) :-
    nth0(C, Face, Name),
    vertex(Name, Vertex),
    I is 3*F + C + 1,
    arg(I, Dots, Weight).

table_of(close_pegs(Low, High),
         ( between(1, 3, Gap), between(1, 12, Low), High is Low + Gap, High =< 12 )).
table_of(vertex(Name, Vertex),
         ( toy(_, Pegs, _, _), nth1(N, Pegs, Name-_), Vertex is 16^(12 - N) )).
table_of(corner(U, Dots, I, A, B, C),
         face_reading(Dots, [at(U,I,A), at(_,_,B), at(_,_,C)])).
table_of(edge(U, V, Dots, I, J, A, B, C),
         (   face_reading(Dots, [at(U,I,A), at(V,J,B), at(_,_,C)])
         ;   face_reading(Dots, [at(U,I,A), at(_,_,C), at(V,J,B)])
         )).
