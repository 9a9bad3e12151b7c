:- use_module(library(plunit)).
:- use_module(library(clpfd)).
:- use_module('../../prolog/icosoku').
:- use_module('../../prolog/icosoku/relaxation').
:- use_module('../../prolog/icosoku/toy').

tetrahedron([[a,b,c], [a,c,d], [a,d,b], [b,d,c]]).
bipyramid([[a,b,c], [a,c,d], [a,d,b], [e,c,b], [e,d,c], [e,b,d]]).

% puzzle(Pegs, Faces, Stock, Pinned), with its number of solutions.
counted(puzzle([a-1,b-6,c-4,d-8], F, [[0,1,3],[0,2,2],[0,3,1],[1,3,3]], []), 5) :-
    tetrahedron(F).
counted(puzzle([a-1323,b-1136,c-1762,d-675], F,
               [[1,928,22],[16,511,780],[94,340,624],[494,565,521]], []), 1) :-
    tetrahedron(F).
counted(puzzle([a-3,b-2,c-4,d-0,e-2], F,
               [[0,0,0],[0,0,1],[0,0,1],[0,1,2],[0,1,2],[0,2,1]], []), 67) :-
    bipyramid(F).
counted(puzzle([a-6,b-6,c-6,d-6], F, [[2,2,2],[2,2,2],[2,2,2],[2,2,2]], []), 1) :-
    tetrahedron(F).
counted(puzzle([a-5,b-7,c-6,d-6], F, [[2,2,2],[2,2,2],[2,2,2],[2,2,2]], []), 0) :-
    tetrahedron(F).

tuned(puzzle(Pegs, Faces, Stock, Pinned), Tiles) :-
    icosoku_solution(Pegs, Faces, Stock, Pinned, Tiles).

posted(puzzle(Pegs, Faces, Stock, Pinned), Tiles) :-
    icosoku_constraints(Pegs, Faces, Stock, Pinned, Tiles).

labeled(Tiles) :- append(Tiles, Corners), labeling([ff], Corners).

plain(Puzzle, Tiles) :- posted(Puzzle, Tiles), labeled(Tiles).

% Sorted, with any repeats kept.
all(Template, Goal, Sorted) :- findall(Template, Goal, List), msort(List, Sorted).

% The rules once more, as generate and test.
right(puzzle(Pegs, Faces, Stock, _), Tiles) :-
    foldl([Tile, S0, S]>>once(( turn(Tile, T), selectchk(T, S0, S) )), Tiles, Stock, []),
    append(Faces, Vertices),
    append(Tiles, Corners),
    pairs_keys_values(Pairs, Vertices, Corners),
    forall(member(V-Peg, Pegs), aggregate_all(sum(D), member(V-D, Pairs), Peg)).

turn([A,B,C], Turn) :- member(Turn, [[A,B,C], [B,C,A], [C,A,B]]).

toy_puzzle(Capacities, puzzle(Pegs, Faces, Stock, [])) :- toy(Capacities, Pegs, Faces, Stock).

% The toy with all but the first Open tiles of a solution placed.
endgame(Open, Puzzle, Tiles) :-
    toy_puzzle([12,5,11,2,10,3,4,9,8,7,6,1], Puzzle),
    set_random(seed(1)),
    once(tuned(Puzzle, Solution)),
    length(Taken, Open),
    append(Taken, Placed, Solution),
    length(Blanks, Open),
    append(Blanks, Placed, Tiles).

:- begin_tests(icosoku).

test(toy) :-
    numlist(1, 12, Pegs),
    once(icosoku_solution(Pegs, Tiles)),
    toy_puzzle(Pegs, Puzzle),
    right(Puzzle, Tiles).

test(counts, [forall(counted(Puzzle, Count)), true(Tuned == Plain)]) :-
    all(Tiles, tuned(Puzzle, Tiles), Tuned),
    all(Tiles, plain(Puzzle, Tiles), Plain),
    length(Tuned, Count),
    is_set(Tuned),
    maplist(right(Puzzle), Tuned).

test(every_seed_lists_the_same_solutions, [forall(between(1, 6, Seed)), true(Found == First)]) :-
    endgame(8, Puzzle, Tiles),
    all(Tiles, tuned(Puzzle, Tiles), First),
    set_random(seed(Seed)),
    all(Tiles, tuned(Puzzle, Tiles), Found),
    is_set(Found).

test(extra_constraint, [true(Tuned == Expected), true(Plain == Expected)]) :-
    endgame(8, Puzzle, Tiles),
    Tiles = [_, _, _, _, _, [_,_,B], [D,_,_], [E,_,_]|_],
    all(Tiles, tuned(Puzzle, Tiles), Every),
    all(Tiles, ( member(Tiles, Every), B + D > E + 1 ), Expected),
    assertion(( Expected \== [], Expected \== Every )),
    all(Tiles, ( B + D #> E + 1, tuned(Puzzle, Tiles) ), Tuned),
    all(Tiles, ( posted(Puzzle, Tiles), B + D #> E + 1, labeled(Tiles) ), Plain).

test(posted_on_variables_with_wider_domains,
     [forall(( member(Domain, [inf..sup, -5..9, 0..2]), member(Solver, [tuned, plain]) ))]) :-
    once(counted(Puzzle, 67)),
    length(Tiles, 6),
    maplist({Domain}/[[A,B,C]]>>([A,B,C] ins Domain), Tiles),
    Tiles = [_, _, [_,_,0]|_],
    aggregate_all(count, call(Solver, Puzzle, Tiles), Count),
    aggregate_all(count, tuned(Puzzle, [_, _, [_,_,0]|_]), Count).

test(posted_twice) :-
    once(counted(Puzzle, 67)),
    posted(Puzzle, Tiles),
    aggregate_all(count, plain(Puzzle, Tiles), 67),
    aggregate_all(count, tuned(Puzzle, Tiles), 67).

test(corners_made_equal, true(Plain == Tuned)) :-
    once(counted(Puzzle, 67)),
    Tiles = [[X,_,_], [_,_,_], [_,_,_], [X,_,_], _, _],
    all(Tiles, tuned(Puzzle, Tiles), Tuned),
    all(Ts, ( posted(Puzzle, Ts), Ts = Tiles, labeled(Ts) ), Plain),
    Tuned = [_|_].

test(constraints_narrow_without_searching, Domains == [0..1, 0..2, 0..3]) :-
    numlist(1, 12, Pegs),
    icosoku_constraints(Pegs, [Top|_]),
    maplist(fd_dom, Top, Domains).

test(a_tile_is_used_once, fail) :-
    numlist(1, 12, Pegs),
    icosoku_constraints(Pegs, [[0,0,0], [0,0,0]|_]).

test(a_used_tile_leaves_the_other_faces, C == 2) :-
    numlist(1, 12, Pegs),
    icosoku_constraints(Pegs, Tiles),
    Tiles = [_, _, _, _, _, _, [0,1,C], _, _, _, [0,1,1], [1,0,0]|_].

test(plain_labeling_solves_the_whole_toy) :-
    numlist(1, 12, Pegs),
    icosoku_constraints(Pegs, Tiles),
    Tiles = [Top|_],
    sum(Top, #=, 0),
    call_with_inference_limit(once(labeled(Tiles)), 1 000 000, !),
    toy_puzzle(Pegs, Puzzle),
    right(Puzzle, Tiles).

test(two_corners_decide_the_third, C == 1) :-
    numlist(1, 12, Pegs),
    icosoku_constraints(Pegs, Tiles),
    last(Tiles, [3,2,C]).

test(residual_goals_post_the_same_puzzle, true(Copied == Original)) :-
    once(counted(Puzzle, 67)),
    posted(Puzzle, Tiles),
    copy_term(Tiles, Copy, Goals),
    include([Goal]>>(Goal = icosoku:_), Goals, [_]),
    maplist(call, Goals),
    all(Copy, labeled(Copy), Copied),
    all(Tiles, labeled(Tiles), Original).

test(a_copy_is_independent) :-
    once(counted(Puzzle, 67)),
    posted(Puzzle, Tiles),
    copy_term(Tiles, Copy),
    once(labeled(Copy)),
    aggregate_all(count, labeled(Tiles), 67).

test(pinned, [true(Tuned == Expected), true(Plain == Expected)]) :-
    once(counted(puzzle(Pegs, Faces, Stock, []), 67)),
    all([T|Ts], ( tuned(puzzle(Pegs, Faces, Stock, []), [T|Ts]), turn([0,1,2], T) ), Expected),
    Expected = [_|_],
    Puzzle = puzzle(Pegs, Faces, Stock, [[b,c,a]-[2,0,1]]),
    all(Tiles, tuned(Puzzle, Tiles), Tuned),
    all(Tiles, plain(Puzzle, Tiles), Plain).

test(pinned_tile_not_in_stock, fail) :-
    once(counted(puzzle(Pegs, Faces, Stock, []), 67)),
    tuned(puzzle(Pegs, Faces, Stock, [[a,b,c]-[1,1,1]]), _).

test(unknown_pegs, [true(Tuned == Expected), true(Plain == Expected)]) :-
    once(counted(puzzle(_, Faces, Stock, []), 5)),
    Puzzle = puzzle([a-1, b-6, c-C, d-D], Faces, Stock, []),
    all(C-D-Ts, ( between(0, 12, C), D is 12 - C, tuned(Puzzle, Ts) ), Expected),
    all(C-D-Ts, tuned(Puzzle, Ts), Tuned),
    all(C-D-Ts, plain(Puzzle, Ts), Plain).

test(faces_at_known_pegs_go_first) :-
    toy_puzzle([_,_,_,_,_,_,_,_,_,_,_,11], puzzle(Pegs, Faces, Stock, [])),
    Puzzle = puzzle(Pegs, Faces, Stock, [[j,l,k]-[1,1,1]]),
    call_with_inference_limit(once(tuned(Puzzle, Tiles)), 200 000, !),
    right(Puzzle, Tiles).

test(weights_beyond_64_bits) :-
    once(counted(puzzle(Pegs0, Faces, Stock0, []), 5)),
    Scale is 10^30,
    findall(V-N, ( member(V-N0, Pegs0), N is N0*Scale ), Pegs),
    maplist(maplist({Scale}/[W0,W]>>(W is W0*Scale)), Stock0, Stock),
    aggregate_all(count, tuned(puzzle(Pegs, Faces, Stock, []), _), 5).

test(one_dot_too_many_needs_no_search, fail) :-
    icosoku_constraints([2,2,3,4,5,6,7,8,9,10,11,12], _).

test(extreme_pegs_are_refuted, fail) :-
    icosoku_solution([11,8,0,9,0,8,10,9,12,1,10,0], _).

test(the_relaxation_spares_a_solvable_puzzle,
     [ forall(member(Pegs, [[1,2,3,4,5,6,7,8,9,10,11,12], [_,_,0,9,0,8,10,9,12,_,_,_]])),
       fail
     ]) :-
    toy_puzzle(Pegs, Puzzle),
    assertion(tuned(Puzzle, _)),
    Puzzle = puzzle(Named, Faces, Stock, []),
    icosoku:post(value, Named, Faces, Stock, [], _, Board),
    refuted(Board, 200).

test(eleven_pegs, error(domain_error(twelve_pegs, _))) :-
    icosoku_solution([1,2,3,4,5,6,7,8,9,10,11], _).

test(malformed, [forall(malformed(Puzzle, What)), error(domain_error(What, _))]) :-
    tuned(Puzzle, _).

malformed(puzzle(Pegs, Faces, Stock, Pinned), What) :-
    once(counted(puzzle(P, F, S, []), 5)),
    S = [_|Ts],
    F = [_|Fs],
    member(What-Pegs-Faces-Stock-Pinned,
           [ one_tile_for_each_face-P-F-Ts-[],
             tile-P-F-[[1,3]|Ts]-[],
             tile-P-F-[[-1,2,3]|Ts]-[],
             face-P-[[a,b]|Fs]-S-[],
             one_peg_for_each_vertex-[a-1,b-6,c-4,e-8]-F-S-[],
             tile_pinned_to_a_face-P-F-S-[[a,c,b]-[0,1,3]]
           ]).

:- end_tests(icosoku).
