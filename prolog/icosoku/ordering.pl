:- module(icosoku_ordering, [most_constrained/3, by_constraint/3, ordered_turn/6]).
:- use_module(library(lists), [member/2]).
:- use_module(library(pairs), [map_list_to_pairs/3, pairs_values/2]).
:- use_module(board).
:- set_prolog_flag(optimise, true).

/** <module> Which face to fill next, and which turn to try first

A puzzle is easy to begin and hard to end: the last tiles must be just
what the last vertices need. So the search deals with whatever is unusual
first, and keeps average tiles for average vertices.

The constants only order the choices. They were fitted to random puzzles
of 20 to 5,120 faces. Scale is that of board_scale/2.
*/

%!  most_constrained(+Fits, +Scale, -Fit) is det.
%!  by_constraint(+Fits, +Scale, -Sorted) is det.
%
%   First comes the face with few turns, and with vertices far from the average.

most_constrained([First|Fits], scale(_, Unit), Fit) :-
    least_slack([First|Fits], Unit, inf, First, Fit).

least_slack([], _, _, Chosen, Chosen).
least_slack([Fit|Fits], Unit, Least, Best, Chosen) :-
    slack(Unit, Fit, Slack),
    (   Fit = fit(Turns, _), Turns /\ (Turns - 1) =:= 0
    ->  Chosen = Fit
    ;   Slack < Least
    ->  least_slack(Fits, Unit, Slack, Fit, Chosen)
    ;   least_slack(Fits, Unit, Least, Best, Chosen)
    ).

by_constraint(Fits, scale(_, Unit), Sorted) :-
    map_list_to_pairs(slack(Unit), Fits, Pairs),
    keysort(Pairs, Ascending),
    pairs_values(Ascending, Sorted).

% Faces at unknown pegs wait, and those at no known peg come last: almost anything will do there.
slack(Unit, fit(Turns, face(vertex(U,_,_), vertex(V,_,_), vertex(W,_,_), _, _, _)), Slack) :-
    U = needs(LeastU,MostU,_,SurplusU,_,_,_),
    V = needs(LeastV,MostV,_,SurplusV,_,_,_),
    W = needs(LeastW,MostW,_,SurplusW,_,_,_),
    (   LeastU == MostU, LeastV == MostV, LeastW == MostW
    ->  Delay = 0
    ;   LeastU < MostU, LeastV < MostV, LeastW < MostW
    ->  Delay = 1000
    ;   Delay = 4
    ),
    Slack is popcount(Turns) + Delay - 6*Unit*(abs(SurplusU) + abs(SurplusV) + abs(SurplusW)).

%!  ordered_turn(+Turns, +Face, +Scale, +Haste, +Board, -Turn) is multi.
%
%   Turn is each of Turns as [A,B,C], the most promising for Face first. Haste
%   is how much it matters to be rid of extreme tiles.

ordered_turn(Turns, _, _, _, Board, Turn) :-
    popcount(Turns) =:= 1,
    !,
    Bit is lsb(Turns),
    board_turn(Board, Bit, Turn, _).
ordered_turn(Turns, face(U,V,W,_,_,_), Scale, Haste, Board, Turn) :-
    Scale = scale(Mean, Unit),
    target(U, Scale, TargetU),
    target(V, Scale, TargetV),
    target(W, Scale, TargetW),
    Bonus is Haste * Unit * Unit,
    costs(Turns, targets(TargetU, TargetV, TargetW, Mean, Bonus), Board, Costs0),
    keysort(Costs0, Costs),
    pairs_values(Costs, Ordered),
    member(Turn, Ordered).

% The Ideal number of dots would leave the vertex needing average corners. A miss
% weighs the more, the fewer corners remain to make up for it.
target(vertex(needs(_,_,Open,Surplus,_,_,_), _, _), scale(Mean, Unit), Ideal-Weight) :-
    Ideal is Mean + Surplus,
    Weight is 9 * Unit * Unit / (Open - 0.2).

% A turn costs its squared distance from the targets. It is cheaper if it uses a tile
% that is far from average, has many copies, or cannot be turned to suit.
costs(0, _, _, []) :- !.
costs(Turns, Targets, Board, [Cost-Turn|Costs]) :-
    Targets = targets(U-WeightU, V-WeightV, W-WeightW, Mean, Bonus),
    Bit is lsb(Turns),
    board_turn(Board, Bit, Turn, Copies),
    Turn = [A,B,C],
    (   A == B, B == C -> Rigid = 3 ; Rigid = 0 ),
    Cost is WeightU*(A-U)*(A-U) + WeightV*(B-V)*(B-V) + WeightW*(C-W)*(C-W)
          - Bonus*((A-Mean)*(A-Mean) + (B-Mean)*(B-Mean) + (C-Mean)*(C-Mean))
          - 0.5*log(Copies) - Rigid + random_float,
    Rest is Turns /\ (Turns - 1),
    costs(Rest, Targets, Board, Costs).
