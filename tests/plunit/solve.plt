:- use_module(library(plunit)).
:- use_module('../../prolog/solve').

:- begin_tests(solve).

test(prints_the_table, Lines == Expected) :-
    Puzzle = [[_,14,16,18],[189,_,_,_],[17,_,_,_],[60,_,_,_]],
    with_output_to(string(Output), puzzle_solution(Puzzle)),
    split_string(Output, "\n", "", Lines),
    Expected = [ "     | 14 | 16 | 18 |",
                 "-----+----+----+----+",
                 " 189 |  3 |  9 |  7 |",
                 "-----+----+----+----+",
                 "  17 |  6 |  3 |  8 |",
                 "-----+----+----+----+",
                 "  60 |  5 |  4 |  3 |",
                 "-----+----+----+----+",
                 ""
               ].

test(fails_silently, Output == "") :-
    with_output_to(string(Output),
                   (   \+ puzzle_solution([[0,3,3],[3,_,_]]),
                       \+ puzzle_solution([[0,3],[4,_]])
                   )).

:- end_tests(solve).
