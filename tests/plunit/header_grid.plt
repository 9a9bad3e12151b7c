:- use_module(library(clpfd)).
:- use_module(library(plunit)).
:- use_module('../../prolog/header_grid').
:- use_module('../../prolog/plain/header_grid', [puzzle_solution/1 as plain_solution]).

sixes([[0,6,6,6],[6,_,_,_],[6,_,_,_],[6,_,_,_]]).
twenties([[0,20,20,20,20],[20,1,_,_,_],[20,_,_,_,_],[20,_,_,_,_],[20,_,_,_,_]]).

cells([_|Lines], Cells) :-
    maplist([[_|Row], Row]>>true, Lines, Body),
    append(Body, Cells).

sorted_answers(Template, Goal, Sorted) :-
    findall(Template, Goal, Answers),
    msort(Answers, Sorted).

:- begin_tests(header_grid).

test(one_solution, all(Rows == [[[0,14,10,35],[14,7,2,1],[15,3,7,5],[28,4,1,7]]])) :-
    Rows = [[0,14,10,35],[14,_,_,_],[15,_,_,_],[28,_,1,_]],
    puzzle_solution(Rows).

test(one_cell, all(X == [7])) :-
    puzzle_solution([[_,7],[7,X]]).

test(sum_and_product_count_once, Count == 6) :-
    sixes(Rows),
    aggregate_all(count, puzzle_solution(Rows), Count).

test(not_square, fail) :-
    member(Rows, [[], [[0]], [[0,3,3],[3,_,_]], [[0,3,3],[3,_,_],[3,_]]]),
    puzzle_solution(Rows).

test(too_large, fail) :-
    length(Rows, 11),
    puzzle_solution(Rows).

test(no_digit, fail) :-
    puzzle_solution([[0,10],[10,_]]).

test(huge_header, fail) :-
    Header is 2^64 + 7,
    puzzle_solution([[0,Header],[7,_]]).

test(header_is_no_number, error(_)) :-
    puzzle_solution([[0,seven],[7,_]]).

test(unbound_header_is_sum_or_product, all(Header == [5,6])) :-
    puzzle_solution([[0,Header,5],[5,2,_],[5,_,_]]).

test(body_comes_once, all(Body == [[[2,3],[3,2]]])) :-
    puzzle_body([[0,_,_],[_,2,3],[5,_,_]], Body).

test(header_bound_later, A-B == 1-2) :-
    puzzle_constraints([[0,Header,_],[_,A,_],[_,B,_]]),
    A #< B,
    Header = 2.

test(each_size_in_turn, all(Length == [2,3,4,5,6,7,8,9,10])) :-
    puzzle_constraints(Rows),
    length(Rows, Length).

test(shared_variables, Count == 8) :-
    aggregate_all(count, puzzle_body([[0,_,_],[_,1,X],[_,X,_]], _), Count).

test(domains_follow_the_headers, Domains == [3\/7\/9, 3\/7\/9]) :-
    puzzle_constraints([[0,_,_,_],[189,A,B,_],[_,_,_,_],[_,_,_,_]]),
    maplist(fd_dom, [A,B], Domains).

test(domains_follow_later_constraints, Domain == 7\/9) :-
    puzzle_constraints([[0,_,_,_],[189,A,B,_],[_,_,_,_],[_,_,_,_]]),
    A #< 5,
    fd_dom(B, Domain).

test(constraints_do_not_search, Count == 7) :-
    sixes(Rows),
    puzzle_constraints(Rows),
    term_variables(Rows, Vars),
    length(Vars, Count).

test(residual_goals_post_the_puzzle_again,
     Count-Others == 6-[header_grid:puzzle_constraints(Copy)]) :-
    sixes(Rows),
    puzzle_constraints(Rows),
    copy_term(Rows, Copy, Goals),
    exclude([Goal]>>(Goal = clpfd:(_ in _)), Goals, Others),
    maplist(call, Goals),
    cells(Copy, Cells),
    aggregate_all(count, label(Cells), Count).

test(extra_constraint_and_plain_labeling, Labeled == Searched) :-
    twenties(Rows),
    cells(Rows, Cells),
    Cells = [_,B,C,_,E|_],
    Extra = (B + C #= E + 3),
    sorted_answers(Rows, (puzzle_constraints(Rows), Extra, labeling([ff], Cells)), Labeled),
    sorted_answers(Rows, (Extra, puzzle_solution(Rows)), Searched),
    sorted_answers(Rows, (puzzle_solution(Rows), Extra), Filtered),
    assertion(Searched == Filtered),
    assertion(Searched = [_,_|_]).

test(agrees_with_library_constraints, Tuned == Plain) :-
    Rows = [[0,12,_,15],[24,_,_,_],[12,_,_,_],[15,_,_,_]],
    sorted_answers(Rows, puzzle_solution(Rows), Tuned),
    sorted_answers(Rows, plain_solution(Rows), Plain),
    assertion(Plain = [_,_|_]).

test(seed_repeats_the_answer, First == Second) :-
    twenties(First),
    twenties(Second),
    set_random(seed(3)),
    once(puzzle_solution(First)),
    set_random(seed(3)),
    once(puzzle_solution(Second)).

test(prints_nothing, Output == "") :-
    sixes(Rows),
    with_output_to(string(Output), puzzle_solution(Rows)).

:- end_tests(header_grid).
