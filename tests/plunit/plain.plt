:- use_module(library(clpfd)).
:- use_module(library(plunit)).
:- use_module('../../prolog/plain/header_grid').
:- use_module('../../prolog/plain/icosoku').
:- use_module('../../prolog/plain/xoxo').
:- use_module('../../prolog/header_grid', []).
:- use_module('../../prolog/icosoku', []).
:- use_module('../../prolog/xoxo', []).

% Goal has Count answers in the plain model, the same as in the Tuned module. Repeats would count.
agrees(Tuned, Goal, Count) :-
    findall(Goal, Goal, Plain),
    findall(Goal, Tuned:Goal, Expected),
    maplist(numbervars, Plain),
    maplist(numbervars, Expected),
    msort(Plain, Sorted),
    msort(Expected, Sorted),
    length(Sorted, Count).

within(Inferences, Goal) :-
    call_with_inference_limit(Goal, Inferences, Result),
    !,
    Result \== inference_limit_exceeded.

:- begin_tests(plain_header_grid).

counted([[_,7],[7,_]], 1).
counted([[0,5,5],[6,_,_],[5,_,_]], 5).
counted([[0,6,6,6],[6,_,_,_],[6,_,_,_],[6,_,_,_]], 6).
counted([[0,14,16,18],[189,_,_,_],[17,_,_,_],[60,_,_,_]], 1).
counted([[0,6,6,6],[6,_,2,_],[6,_,_,_],[6,_,_,_]], 2).
counted([[0,_,5],[5,2,_],[5,_,_]], 2).
counted([[0,10],[10,_]], 0).
counted([[0,18446744073709551623],[7,_]], 0).
counted([[0,3,3],[3,_,_]], 0).
counted([[0,3,3],[3,_,_],[3,_]], 0).
counted([[0]], 0).

test(solutions, forall(counted(Rows, Count))) :-
    agrees(header_grid, puzzle_solution(Rows), Count).

test(body_comes_once, all(Body == [[[2,3],[3,2]]])) :-
    puzzle_body([[0,_,_],[_,2,3],[5,_,_]], Body).

test(constraints_do_not_search, Count == 7) :-
    Rows = [[0,6,6,6],[6,_,_,_],[6,_,_,_],[6,_,_,_]],
    puzzle_constraints(Rows),
    term_variables(Rows, Vars),
    length(Vars, Count).

test(unequal_totals_need_no_search, fail) :-
    puzzle_constraints([[0,20,20,20,21],[20,_,_,_,_],[20,_,_,_,_],[20,_,_,_,_],[20,_,_,_,_]]).

:- end_tests(plain_header_grid).

:- begin_tests(plain_icosoku).

tetrahedron(Pegs, Stock, Pinned, Tiles,
            icosoku_solution(Pegs, [[a,b,c],[a,c,d],[a,d,b],[b,d,c]], Stock, Pinned, Tiles)).

counted(Goal, Count) :-
    member(Pegs-Pinned-Tiles-Count,
           [ [a-1,b-6,c-4,d-8]-[]-_-5,
             [d-8,c-_,b-6,a-1]-[]-_-5,
             [a-1,b-6,c-4,d-9]-[]-_-0,
             [a-1,b-6,c-4,d-8]-[[c,b,d]-[3,1,3]]-_-2,
             [a-1,b-6,c-4,d-8]-[[a,b,c]-[1,1,1]]-_-0,
             [a-1,b-6,c-4,d-8]-[]-[[0,3,1]|_]-3
           ]),
    tetrahedron(Pegs, [[0,1,3],[0,2,2],[0,3,1],[1,3,3]], Pinned, Tiles, Goal).
counted(Goal, 1) :-
    tetrahedron([a-6,b-6,c-6,d-6], [[2,2,2],[2,2,2],[2,2,2],[2,2,2]], [], _, Goal).
counted(icosoku_solution([a-3,b-2,c-4,d-0,e-2], [[a,b,c],[a,c,d],[a,d,b],[e,c,b],[e,d,c],[e,b,d]],
                         [[0,0,0],[0,0,1],[1,0,0],[0,1,2],[2,0,1],[0,2,1]], [], _), 67).

test(solutions, forall(counted(Goal, Count))) :-
    agrees(icosoku, Goal, Count).

test(toys, forall(between(1, 3, Seed))) :-
    numlist(1, 12, Numbers),
    set_random(seed(Seed)),
    random_permutation(Numbers, Pegs),
    within(20 000 000, icosoku_solution(Pegs, Tiles)),
    ground(Tiles),
    icosoku:icosoku_constraints(Pegs, Tiles).

test(constraints_do_not_search, Domains == [0..1, 0..2, 0..3]) :-
    icosoku_constraints([1,2,3,4,5,6,7,8,9,10,11,12], [Top|_]),
    maplist(fd_dom, Top, Domains).

test(one_dot_too_many_needs_no_search, fail) :-
    icosoku_constraints([2,2,3,4,5,6,7,8,9,10,11,12], _).

test(corners_by_demand, Corners == [C,E,A,B,D,F]) :-
    icosoku_corners([a-2,b-1,c-9,d-0], [[a,b,c],[a,c,d]], [[A,B,C],[D,E,F]], Corners).

:- end_tests(plain_icosoku).

:- begin_tests(plain_xoxo).

strings_rows(Strings, Rows) :- maplist(string_row, Strings, Rows).

string_row(String, Row) :-
    string_chars(String, Chars),
    maplist(char_cell, Chars, Row).

char_cell(Char, Cell) :- ( Char == '.' -> true ; Cell = Char ).

counted(["i...pppttt", "i...wppzt.", "i..wwzzzt.", "i.wwyz....", "i.yyyy...."], 1).
counted(["i...p..ttt", "i...w..zt.", "i....z..t.", "i...y.....", "i........."], 1).
counted(["illllppvvv", "ilnzzppptv", "innzwwtttv", "inzzywwutu", "inyyyywuuu"], 1).
counted([".pp.......", ".pp.......", ".p........", "..........", ".........."], 0).
counted(["i.........", "i........."], 0).

test(solutions, forall(counted(Strings, Count))) :-
    strings_rows(Strings, Rows),
    agrees(xoxo, xoxo_solution(Rows, _), Count).

test(placements_and_their_numbers) :-
    agrees(xoxo, xoxo_placement(_, _, _), 888).

test(constraints_do_not_search, Count-Corner == 7-y) :-
    strings_rows(["..........", "..........", "....pp....", "....ppl...", "iiiiipllll"], Rows),
    xoxo_constraints(Rows, Vars),
    term_variables(Vars, Open),
    length(Open, Count),
    Vars = [_,_,Y|_],
    once(xoxo_placement(Y, y, [0-0,1-0,2-0,3-0,1-1])),
    Rows = [[Corner|_]|_].

test(a_constraint_on_a_cell_holds, fail) :-
    once(counted(Strings, 1)),
    strings_rows(Strings, Rows),
    Rows = [[_,Cell|_]|_],
    dif(Cell, u),
    xoxo_solution(Rows).

:- end_tests(plain_xoxo).
