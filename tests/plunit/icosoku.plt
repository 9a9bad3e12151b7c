:- use_module(library(plunit)).
:- use_module(library(clpfd)).
:- use_module('../../prolog/icosoku').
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

settled_within(Inferences, Puzzle, Found) :-
    Settled = ( tuned(Puzzle, Tiles) -> Found = true ; Found = false ),
    call_with_inference_limit(Settled, Inferences, !),
    ( Found == true -> right(Puzzle, Tiles) ; true ).

% The toy, with each weight W made Step*W + Offset.
stretched(Step+Offset, Pegs, Faces, Stock) :-
    toy_puzzle([1,2,3,4,5,6,7,8,9,10,11,12], puzzle(Pegs0, Faces, Stock0, [])),
    findall(V-N, ( member(V-N0, Pegs0), N is Step*N0 + 5*Offset ), Pegs),
    maplist(maplist({Step,Offset}/[W0,W]>>(W is Step*W0 + Offset)), Stock0, Stock).

more_at(V-More, Pegs0, Pegs) :- selectchk(V-N0, Pegs0, V-N, Pegs), N is N0 + More.

searched(Search, puzzle(Pegs, Faces, Stock, Pinned), Tiles) :-
    icosoku:post(value, Pegs, Faces, Stock, Pinned, Tiles, Board),
    call(icosoku_search:Search, Board, budget(unlimited)).

torus(Height, Width, Faces) :-
    findall(Face,
            ( between(1, Height, I), between(1, Width, J),
              R is I mod Height, C is J mod Width, R0 is I - 1, C0 is J - 1,
              member(Face, [[R0-C0, R0-C, R-C], [R0-C0, R-C, R-C0]])
            ),
            Faces).

torus_inferences(Side, Inferences) :-
    set_random(seed(1)),
    torus(Side, Side, Faces),
    findall(T, ( member(_, Faces), findall(D, ( between(1, 3, _), D is random(4) ), T) ), Stock),
    maplist(append, [Faces, Stock], [Vertices, Dots]),
    pairs_keys_values(Corners, Vertices, Dots),
    findall(V-N, aggregate(sum(D), I^nth0(I, Corners, V-D), N), Pegs),
    call_time(once(tuned(puzzle(Pegs, Faces, Stock, []), Tiles)), Time),
    right(puzzle(Pegs, Faces, Stock, []), Tiles),
    get_dict(inferences, Time, Inferences).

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

test(extreme_pegs_take_little_search,
     [ forall(member(Pegs-Solvable, [ [11,8,0,9,0,8,10,9,12,1,10,0]-false,
                                      [3,0,8,14,1,1,11,7,5,11,4,13]-false,
                                      [12,6,5,3,0,4,13,3,9,9,13,1]-false,
                                      [13,12,3,8,5,10,3,3,14,1,4,2]-true
                                    ])),
       true(Found == Solvable)
     ]) :-
    toy_puzzle(Pegs, Puzzle),
    settled_within(1 000 000, Puzzle, Found).

test(pegs_between_the_multiples_of_a_step,
     [forall(member(Step+Offset, [2+0, 2+1, 3+0, 7+2])), true(Found == false)]) :-
    stretched(Step+Offset, Pegs0, Faces, Stock),
    foldl(more_at, [f-1, g-(-1)], Pegs0, Pegs),
    settled_within(5000, puzzle(Pegs, Faces, Stock, []), Found).

test(more_odd_pegs_than_odd_corners, true(Found == false)) :-
    stretched(2+0, Pegs0, Faces, [[0,0,0]|Stock]),
    foldl(more_at, [f-1, g-(-1), h-1], Pegs0, Pegs),
    settled_within(500 000, puzzle(Pegs, Faces, [[0,0,1]|Stock], []), Found).

test(a_peg_in_a_gap_between_the_sums, true(Found == false)) :-
    toy_puzzle([1,2,3,4,5,6,7,8,9,10,11,12], puzzle(_, Faces, Stock0, [])),
    maplist(maplist([W0,W]>>nth0(W0, [0,1,10,10], W)), Stock0, Stock),
    toy_puzzle([22,22,22,22,22,22,22,22,22,22,32,_], puzzle(Pegs0, _, _, [])),
    more_at(a-(-5), Pegs0, Pegs),
    settled_within(500 000, puzzle(Pegs, Faces, Stock, []), Found).

test(the_priced_search_loses_nothing, [forall(between(1, 3, Seed)), true(Priced == Greedy)]) :-
    set_random(seed(Seed)),
    toy_puzzle([13,12,3,8,5,10,3,3,14,1,4,2], puzzle(Pegs0, Faces, Stock, [])),
    once(tuned(puzzle(Pegs0, Faces, Stock, []), Solution)),
    length(Given, 8),
    append(Given, _, Solution),
    append(Given, _, Tiles),
    (   Seed mod 3 =:= 0
    ->  foldl([V,P0,P]>>selectchk(V-_, P0, V-_, P), [h,l], Pegs0, Pegs)
    ;   Moved is Seed mod 3 - 1,
        foldl(more_at, [h-Moved, i-(-Moved)], Pegs0, Pegs)
    ),
    all(Tiles, searched(greedy, puzzle(Pegs, Faces, Stock, []), Tiles), Greedy),
    all(Tiles, searched(priced, puzzle(Pegs, Faces, Stock, []), Tiles), Priced),
    assertion(Greedy \== []).

test(a_large_solid_takes_far_less_than_quadratic_work, true(Large < 6 * Small)) :-
    maplist(torus_inferences, [12, 24], [Small, Large]).

% Equal tiles everywhere but at a few faces leave few solutions, spread over several rounds.
test(a_large_solid_has_each_solution_once, true(Tuned == Plain)) :-
    torus(8, 10, Faces),
    findall([0,0,0], between(4, 160, _), Blank),
    Stock = [[0,0,1],[0,0,1],[0,0,2]|Blank],
    setof(V, F^( member(F, Faces), member(V, F) ), Vertices),
    findall(V-N, ( member(V, Vertices), ( memberchk(V, [0-0, 4-5]) -> N = 2 ; N = 0 ) ), Pegs),
    all(Tiles, tuned(puzzle(Pegs, Faces, Stock, []), Tiles), Tuned),
    sort(Tuned, Plain),
    length(Plain, 180).                 % 2 ways to share the tiles, 6 faces for one, 15 for two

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
