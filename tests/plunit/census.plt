:- use_module(library(plunit)).
:- use_module('../../prolog/census').
:- use_module('../../prolog/icosoku').

pegs_order(Pegs, Order) :- foldl([Peg, N0, N]>>(N is 16*N0 + Peg), Pegs, 0, Order).

digits_tiles(Digits, Tiles) :-
    string_chars(Digits, Chars),
    maplist(atom_number, Chars, Corners),
    length(Tiles, 20),
    maplist([[_,_,_]]>>true, Tiles),
    append(Tiles, Corners).

:- begin_tests(census).

test(every_order_gets_a_solution_of_its_own) :-
    findall([1,2,9,12,5,11,3|Last], permutation([4,6,7,8,10], Last), Pegs),
    maplist(pegs_order, Pegs, Orders),
    census(Orders, Solutions),
    maplist(digits_tiles, Solutions, Tiles),
    maplist(icosoku_constraints, Pegs, Tiles).

test(no_orders, Solutions == []) :-
    census([], Solutions).

test(no_solution_is_said_so, Solutions == [none]) :-
    census([0x223456789abc], Solutions).

:- end_tests(census).
