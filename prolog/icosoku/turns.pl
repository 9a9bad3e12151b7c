:- module(icosoku_turns,
          [ tile_kind/2,
            stock_kinds/3,
            kinds_turns/3,
            weights_between/6,
            domain_turns/4,
            turns_values/4,
            kind_turns/2,
            every_kind_in/2
          ]).
:- use_module(library(apply), [foldl/4, maplist/3]).
:- use_module(library(clpfd), [fdset_member/2]).
:- use_module(library(lists), [clumped/2, selectchk/3]).
:- set_prolog_flag(optimise, true).

/** <module> The kinds of tile in a stock, and sets of their turns

Equal tiles are one _kind_ with several copies, so that swapping them
never makes a second solution. A _turn_ is a kind lying one of its three
ways. A set of turns is an integer, in which kind K (from 0) has the bits
3K, 3K+1 and 3K+2. A tile such as [1,1,1] has one turn, and uses one bit.
*/

%!  tile_kind(+Tile, -Kind) is det.
%
%   Kind is the least of the three turns of Tile.

tile_kind([A,B,C], Kind) :-
    msort([[A,B,C], [B,C,A], [C,A,B]], [Kind|_]).

%!  stock_kinds(+Stock, +Pins, -Kinds) is semidet.
%
%   Kinds is a list of Use-Copies. Use is pinned(Kind) for the kinds in
%   Pins, which are set aside for their faces, and loose(Kind) for the
%   rest of Stock, which come first. Fails if Stock lacks a pinned tile.

stock_kinds(Stock, Pins, Kinds) :-
    maplist(loose_kind, Stock, Loose),
    foldl(set_aside, Pins, Loose, Uses0),
    msort(Uses0, Uses),
    clumped(Uses, Kinds).

loose_kind(Tile, loose(Kind)) :- tile_kind(Tile, Kind).

set_aside(Kind, Uses0, [pinned(Kind)|Uses]) :- selectchk(loose(Kind), Uses0, Uses).

%!  kinds_turns(+Kinds, -Turns, -Weights) is det.
%
%   Argument I+1 of the term Turns is the turn with bit I, as [A,B,C].
%   Weights has, in ascending order, weight(W, As, Bs, Cs) for each weight
%   W: the sets of turns with W in their first, second and third corner.

kinds_turns(Kinds, Turns, Weights) :-
    kinds_corners(Kinds, 1, TurnList, Corners0),
    Turns =.. [turns|TurnList],
    msort(Corners0, Corners),
    corners_weights(Corners, Weights).

kinds_corners([], _, [], []).
kinds_corners([Use-_|Kinds], X, [[A,B,C],[B,C,A],[C,A,B]|Turns], Corners0) :-
    arg(1, Use, [A,B,C]),
    (   A == B, B == C
    ->  Corners0 = [weight(A,X,X,X)|Corners]
    ;   Y is X << 1,
        Z is X << 2,
        Corners0 = [weight(A,X,Z,Y), weight(B,Y,X,Z), weight(C,Z,Y,X)|Corners]
    ),
    Next is X << 3,
    kinds_corners(Kinds, Next, Turns, Corners).

corners_weights([], []).
corners_weights([weight(W,As,Bs,Cs)|Corners], Weights) :-
    united(Corners, W, As, Bs, Cs, Weights).

united([weight(W,A,B,C)|Corners], W, As0, Bs0, Cs0, Weights) :-
    !,
    As is As0 \/ A,
    Bs is Bs0 \/ B,
    Cs is Cs0 \/ C,
    united(Corners, W, As, Bs, Cs, Weights).
united(Corners, W, As, Bs, Cs, [weight(W,As,Bs,Cs)|Weights]) :-
    corners_weights(Corners, Weights).

%!  weights_between(+Weights, +Low, +High, -As, -Bs, -Cs) is det.
%
%   As, Bs and Cs are the turns whose first, second and third corner
%   lies in Low..High.

weights_between([], _, _, 0, 0, 0).
weights_between([weight(W,A,B,C)|Weights], Low, High, As, Bs, Cs) :-
    (   W > High
    ->  As = 0, Bs = 0, Cs = 0
    ;   W < Low
    ->  weights_between(Weights, Low, High, As, Bs, Cs)
    ;   weights_between(Weights, Low, High, As0, Bs0, Cs0),
        As is As0 \/ A,
        Bs is Bs0 \/ B,
        Cs is Cs0 \/ C
    ).

%!  domain_turns(+Weights, +Position, +Domain, -Turns) is det.
%!  turns_values(+Weights, +Position, +Turns, -Values) is det.
%
%   From the domain of the corner at Position, 1 to 3, to the turns that it
%   permits; and from turns to the values that they have there.

domain_turns([], _, _, 0).
domain_turns([Weight|Weights], Position, Domain, Turns) :-
    domain_turns(Weights, Position, Domain, Turns0),
    weight_turns(Position, Weight, Value, Having),
    (   fdset_member(Value, Domain)
    ->  Turns is Turns0 \/ Having
    ;   Turns = Turns0
    ).

turns_values([], _, _, []).
turns_values([Weight|Weights], Position, Turns, Values0) :-
    weight_turns(Position, Weight, Value, Having),
    (   Having /\ Turns =:= 0
    ->  Values0 = Values
    ;   Values0 = [Value|Values]
    ),
    turns_values(Weights, Position, Turns, Values).

weight_turns(1, weight(W,As,_,_), W, As).
weight_turns(2, weight(W,_,Bs,_), W, Bs).
weight_turns(3, weight(W,_,_,Cs), W, Cs).

%!  kind_turns(+K, -Turns) is det.
%
%   Turns are the three bits of kind K.

kind_turns(K, Turns) :- Turns is 7 << (3*K).

%!  every_kind_in(+Kinds, +Turns) is semidet.
%
%   Each kind whose three bits are in Kinds has a turn in Turns.

every_kind_in(Kinds, Turns) :-
    FirstBits is Kinds // 7,
    (Turns \/ (Turns >> 1) \/ (Turns >> 2)) /\ FirstBits =:= FirstBits.
