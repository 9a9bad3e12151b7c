:- module(icosoku_sums, [exact_sums/1]).
:- use_module(library(aggregate), [aggregate_all/3]).
:- use_module(library(apply), [foldl/4, maplist/2]).
:- use_module(library(lists), [member/2]).
:- use_module(library(pairs), [group_pairs_by_key/2]).
:- use_module(board).
:- set_prolog_flag(optimise, true).

/** <module> Domain consistency for the sum at each vertex

The board holds a vertex only to its bounds. That misses gaps: five corners
of 0, 1 or 10 dots cannot make 8. This is the dynamic program for subset
sums, with a set of sums as the bits of an integer.
*/

%!  exact_sums(+Board) is semidet.
%
%   Drop each turn with a corner that its vertex's other corners cannot complete.

exact_sums(Board) :-
    board_fits(Board, Fits),
    foldl(add_corners, Fits, Corners, []),
    keysort(Corners, Sorted),
    group_pairs_by_key(Sorted, Vertices),
    board_weights(Board, Weights),
    enough_odd_corners(Board, Vertices),
    maplist(exact_sum(Weights), Vertices),
    forward_check(Board).

% A corner's place is its argument in weight(W, As, Bs, Cs).
add_corners(Fit, [U-corner(2,Fit), V-corner(3,Fit), W-corner(4,Fit)|Corners], Corners) :-
    Fit = fit(_, face(X,Y,Z,_,_,_)),
    vertex_key(X, U), vertex_key(Y, V), vertex_key(Z, W).

vertex_key(vertex(needs(Least,Most,_,_,_,_,_), Number, _), Number-between(Least,Most)).

% No single sum shows that the vertices compete for the few odd corners of a stock.
enough_odd_corners(Board, Vertices) :-
    aggregate_all(count, ( member((_-between(N,N))-_, Vertices), N mod 2 =:= 1 ), Needed),
    board_kinds(Board, Kinds),
    aggregate_all(sum(Odd), ( member(Kind, Kinds), odd_corners(Board, Kind, Odd) ), Left),
    Needed =< Left.

odd_corners(Board, Kind, Odd) :-
    board_copies(Board, Kind, Copies),
    Bit is 3 * Kind,
    board_turn(Board, Bit, [A,B,C], _),
    Odd is Copies * (A mod 2 + B mod 2 + C mod 2).

exact_sum(Weights, (_-between(Least,Most))-Corners) :-
    (   Least =:= Most, Most < 4096     % Larger sets would cost more than they save.
    ->  completed(Corners, Weights, Most, 1, _)
    ;   true
    ).

% Before has the sums of the earlier corners, and Good those that Corners can bring to Need.
completed([], _, Need, _, Good) :-
    Good is 1 << Need.
completed([corner(Place,fit(Turns,Face))|Corners], Weights, Need, Before, Good) :-
    choices(Weights, Place, Turns, Need, Before, Choices, 0, After),
    completed(Corners, Weights, Need, After, Later),
    kept(Choices, Before, Later, 0, Kept, 0, Good),
    ignore(restrict(Face, Kept)).

choices([], _, _, _, _, [], After, After).
choices([Weight|Weights], Place, Turns, Need, Before, Choices0, After0, After) :-
    Weight = weight(Dots,_,_,_),
    arg(Place, Weight, Having),
    (   Dots =< Need, Having /\ Turns =\= 0
    ->  Choices0 = [Dots-Having|Choices],
        After1 is After0 \/ (Before << Dots)
    ;   Choices0 = Choices,
        After1 = After0
    ),
    choices(Weights, Place, Turns, Need, Before, Choices, After1, After).

kept([], _, _, Kept, Kept, Good, Good).
kept([Dots-Having|Choices], Before, Later, Kept0, Kept, Good0, Good) :-
    Sums is Before /\ (Later >> Dots),
    (   Sums =:= 0 -> Kept1 = Kept0 ; Kept1 is Kept0 \/ Having ),
    Good1 is Good0 \/ Sums,
    kept(Choices, Before, Later, Kept1, Kept, Good1, Good).
