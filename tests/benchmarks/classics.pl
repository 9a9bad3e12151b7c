% Six classic models, written plainly. Each gives its variables, and a cost that may be constant.

:- use_module(library(clpfd)).

% A job is a list of [Machine, Duration].
job_shop(Jobs, Starts, Makespan) :-
    shop(Jobs, Timed, Starts, Makespan),
    maplist(in_order, Timed).

open_shop(Jobs, Starts, Makespan) :-
    shop(Jobs, Timed, Starts, Makespan),
    maplist(one_at_a_time, Timed).

shop(Jobs, Timed, Starts, Makespan) :-
    aggregate_all(sum(D), ( member(Job, Jobs), member([_, D], Job) ), Horizon),
    Makespan in 0..Horizon,
    maplist(maplist(timed(Makespan)), Jobs, Timed),
    append(Timed, Steps),
    maplist(arg(3), Steps, Own),
    append(Own, [Makespan], Starts),
    map_list_to_pairs(arg(1), Steps, Pairs),
    keysort(Pairs, Sorted),
    group_pairs_by_key(Sorted, ByMachine),
    pairs_values(ByMachine, Machines),
    maplist(one_at_a_time, Machines).

timed(Makespan, [Machine, Duration], step(Machine, Duration, Start)) :-
    Start #>= 0,
    Start + Duration #=< Makespan.

in_order([_]).
in_order([step(_, Duration, Start), Next|Steps]) :-
    arg(3, Next, Later),
    Start + Duration #=< Later,
    in_order([Next|Steps]).

one_at_a_time(Steps) :-
    maplist(arg(3), Steps, Starts),
    maplist(arg(2), Steps, Durations),
    serialized(Starts, Durations).

golomb(Count, Marks, Length) :-
    length(Marks, Count),
    Longest is Count * Count,
    Marks ins 0..Longest,
    Marks = [0|_],
    chain(Marks, #<),
    last(Marks, Length),
    distances(Marks, Distances),
    all_different(Distances).

distances([], []).
distances([Mark|Marks], All) :-
    maplist(distance(Mark), Marks, Own),
    distances(Marks, Others),
    append(Own, Others, All).

distance(From, To, Distance) :- Distance #= To - From.

magic_square(Order, Cells, 0) :-
    length(Rows, Order),
    maplist(same_length(Rows), Rows),
    append(Rows, Cells),
    Greatest is Order * Order,
    Cells ins 1..Greatest,
    all_different(Cells),
    transpose(Rows, Columns),
    numlist(1, Order, Places),
    reverse(Places, Backwards),
    maplist(nth1, Places, Rows, Diagonal),
    maplist(nth1, Backwards, Rows, Other),
    append([Rows, Columns, [Diagonal, Other]], Lines),
    Total is Order * (Greatest + 1) // 2,
    maplist(adds_up_to(Total), Lines).

adds_up_to(Total, Line) :- sum(Line, #=, Total).

% Bins hold 100.
bin_packing(Sizes, Vars, Used) :-
    same_length(Sizes, Bins),
    length(Sizes, Count),
    Used in 1..Count,
    Bins ins 1..Count,
    maplist(#>=(Used), Bins),
    numlist(1, Count, Numbers),
    maplist(within_capacity(Sizes, Bins), Numbers),
    append(Bins, [Used], Vars).

within_capacity(Sizes, Bins, Number) :-
    maplist(is_in(Number), Bins, Flags),
    scalar_product(Sizes, Flags, #=<, 100).

is_in(Number, Bin, Flag) :- Bin #= Number #<==> Flag.

tour(Distances, Successors, Length) :-
    same_length(Distances, Successors),
    circuit(Successors),
    maplist(element, Successors, Distances, Legs),
    sum(Legs, #=, Length).
