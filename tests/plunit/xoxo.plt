:- use_module(library(clpfd)).
:- use_module(library(plunit)).
:- use_module('../../prolog/xoxo').

% Rows from strings, in which a dot is a blank.
strings_rows(Strings, Rows) :- maplist(string_row, Strings, Rows).

string_row(String, Row) :-
    string_chars(String, Chars),
    maplist(char_cell, Chars, Row).

char_cell(Char, Cell) :- ( Char == '.' -> true ; Cell = Char ).

board(wizard, Rows) :-
    strings_rows(["..........", "...zz.....", "...z......", "..zz......", ".........."], Rows).
board(solved, Rows) :-
    strings_rows(["illllppvvv", "ilnzzppptv", "innzwwtttv", "inzzywwutu", "inyyyywuuu"], Rows).
board(i_upright, Rows) :-
    strings_rows(["i.........", "i.........", "i.........", "i.........", "i........."], Rows).
board(parts, Rows) :-
    strings_rows(["i........v", ".l........", "...z......", "..........", "..y......u"], Rows).
board(wrong_marks, Rows) :-
    strings_rows([".pp.......", ".pp.......", ".p........", "..........", ".........."], Rows).
board(walled_off, Rows) :-
    strings_rows([".l........", ".l........", ".l........", "ll........", ".........."], Rows).

sorted_answers(Template, Goal, Sorted) :-
    findall(Template, Goal, Answers),
    msort(Answers, Sorted).

% The V touches the top row. Vars are in the order i l y n v z t p w u.
v_at_the_top([_,_,_,_,V,_,_,_,_,_]) :-
    findall(N, ( xoxo_placement(N, v, Places), memberchk(0-_, Places) ), Ns),
    list_to_fdset(Ns, Set),
    V in_set Set.

:- begin_tests(xoxo_placement).

test(counts, Counts == [i-40,l-92,y-92,n-92,v-96,z-48,t-96,p-118,w-96,u-118]) :-
    findall(Piece, xoxo_placement(_, Piece, _), Pieces),
    clumped(Pieces, Counts).

test(first, Piece-Places == i-[0-0,1-0,2-0,3-0,4-0]) :-
    once(xoxo_placement(0, Piece, Places)).

:- end_tests(xoxo_placement).

:- begin_tests(xoxo_solution).

test(wizard, Found == [Solved]) :-
    board(wizard, Rows),
    board(solved, Solved),
    findall(Rows, xoxo_solution(Rows), Found).

test(mirroring_loses_and_repeats_nothing, Mirrored-Count == Searched-68) :-
    sorted_answers(Rows, xoxo_solution(Rows), Mirrored),
    sorted_answers(Rows, xoxo_solution(Rows, _), Searched),
    sort(Mirrored, Distinct),
    length(Distinct, Count).

test(parts_of_pieces, Found == Matching) :-
    board(parts, Rows),
    sorted_answers(Rows, xoxo_solution(Rows), Found),
    sorted_answers(Rows, ( xoxo_solution(Any), Any = Rows ), Matching),
    Found = [_|_].

test(constraint_on_a_cell_of_an_empty_board, Found == Matching) :-
    Rows = [[Corner|_]|_],
    sorted_answers(Rows, ( dif(Corner, i), xoxo_solution(Rows) ), Found),
    sorted_answers(Rows, ( xoxo_solution(Rows), Corner \== i ), Matching).

test(constraint_that_lays_pieces_during_the_search, Found == [Solved]) :-
    board(solved, Solved),
    once(xoxo_solution(Solved, [I0,L0,_,N0,V0,_,_,_,_,U0])),
    board(wizard, Rows),
    Vars = [I,L,_,N,V,_,_,_,_,U],
    I #= I0 #<==> L #= L0, L #= L0 #<==> N #= N0, V #= V0 #<==> U #= U0,
    findall(Rows, xoxo_solution(Rows, Vars), Found).

test(full_board, nondet) :-
    board(solved, Rows),
    xoxo_solution(Rows).

test(wrong_marks, fail) :-
    board(wrong_marks, Rows),
    xoxo_solution(Rows).

test(wrong_size, fail) :-
    xoxo_solution([_,_,_,_]).

test(not_a_piece, error(domain_error(_, 'Z'))) :-
    xoxo_solution([['Z'|_]|_]).

:- end_tests(xoxo_solution).

:- begin_tests(xoxo_constraints).

test(does_not_search) :-
    board(wizard, Rows),
    xoxo_constraints(Rows, Vars),
    term_variables(Vars, Open),
    length(Open, 9),
    maplist(fd_var, Open).

test(narrows_domains) :-
    xoxo_constraints(Rows, [I,L|_]),
    I #= 0,
    Rows = [[Corner|_]|_],
    Corner == i,
    forall(( indomain(L), xoxo_placement(L, l, Places) ), \+ memberchk(_-0, Places)),
    fd_size(L, Size),
    Size < 80.

test(sees_a_walled_off_region, fail) :-
    board(walled_off, Rows),
    xoxo_constraints(Rows, _).

test(cell_bound_afterwards, fail) :-
    board(solved, [_,_|Lower]),
    Rows = [[Corner|_],_|Lower],
    xoxo_constraints(Rows, Vars),
    Corner = p,
    label(Vars).

test(plain_labeling_agrees_under_a_constraint, Plain == Tuned) :-
    board(i_upright, Rows),
    Rows = [[_,l|_]|_],
    sorted_answers(Rows,
                   ( xoxo_constraints(Rows, Vars), v_at_the_top(Vars), labeling([ff], Vars) ),
                   Plain),
    sorted_answers(Rows, ( v_at_the_top(Vars), xoxo_solution(Rows, Vars) ), Tuned),
    aggregate_all(count, xoxo_solution(Rows), Unconstrained),
    length(Tuned, Count),
    0 < Count, Count < Unconstrained.

test(residual_goal_is_the_constraint_itself, Others = [xoxo:xoxo_constraints(_, _)]) :-
    xoxo_constraints(_, Vars),
    copy_term(Vars, _, Goals),
    exclude(subsumes_term(clpfd:_), Goals, Others).

:- end_tests(xoxo_constraints).
