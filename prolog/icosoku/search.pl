:- module(icosoku_search, [label_tiles/1]).
:- use_module(library(lists), [member/2]).
:- use_module(board).
:- use_module(relaxation).
:- set_prolog_flag(optimise, true).

/** <module> The tuned labeling

It binds the three corners of one face at a time, and leaves the rest to
the propagators. A puzzle is easy to begin and hard to end: the last
tiles must be just what the last vertices need. So the search deals with
whatever is unusual first, and keeps average tiles for average vertices.

The constants only order the choices. They were fitted to random puzzles
of 20, 80 and 320 faces.
*/

%!  label_tiles(+Board) is nondet.
%
%   Bind every open face of Board, in each possible way once.

label_tiles(Board) :-
    board_scale(Board, Mean, Range),
    Unit is 1.0 / max(Range, 1),
    restarting(scale(Mean, Unit), Board, 20).

% A run that fails too often is restarted, with other random choices and a higher
% cutoff. The run that finds a solution is never cut short: it goes on through its
% whole tree, so that nothing is missed and nothing is repeated.
restarting(Scale, Board, Cutoff) :-
    Budget = budget(Cutoff),
    catch(( descend(Scale, Board, Budget),
            nb_setarg(1, Budget, unlimited)
          ),
          icosoku_restart,
          ( \+ refuted_between_runs(Board, Cutoff),
            More is Cutoff * 3 // 2,
            restarting(Scale, Board, More)
          )).

% Between long runs, spend a part of their effort on looking for a short proof.
refuted_between_runs(Board, Cutoff) :-
    board_fits(Board, Fits),
    length(Fits, Faces),
    Steps is 3 * Cutoff // Faces,
    between(40, 2000, Steps),
    refuted(Board, Steps).

descend(Scale, Board, Budget) :-
    board_fits(Board, Fits),
    (   Fits = [First|_]
    ->  Scale = scale(_, Unit),
        most_constrained(Fits, Unit, inf, First, fit(Turns, Face)),
        Face = face(_,_,_,_,Tile,_),
        ordered_turn(Turns, Face, Scale, Board, Turn),
        (   Tile = Turn
        *-> descend(Scale, Board, Budget)
        ;   count_failure(Budget)
        )
    ;   true
    ).

count_failure(Budget) :-
    Budget = budget(Left0),
    integer(Left0),
    (   Left0 =:= 0
    ->  throw(icosoku_restart)
    ;   Left is Left0 - 1,
        nb_setarg(1, Budget, Left),
        fail
    ).

% The face with few turns, and with vertices far from the average. Faces at unknown
% pegs wait, and those at no known peg come last: almost anything will do there.
most_constrained([], _, _, Chosen, Chosen).
most_constrained([Fit|Fits], Unit, Least, Best, Chosen) :-
    Fit = fit(Turns, face(vertex(U,_), vertex(V,_), vertex(W,_), _, _, _)),
    U = needs(LeastU,MostU,_,SurplusU,_,_,_),
    V = needs(LeastV,MostV,_,SurplusV,_,_,_),
    W = needs(LeastW,MostW,_,SurplusW,_,_,_),
    Size is popcount(Turns),
    (   LeastU == MostU, LeastV == MostV, LeastW == MostW
    ->  Delay = 0
    ;   LeastU < MostU, LeastV < MostV, LeastW < MostW
    ->  Delay = 1000
    ;   Delay = 4
    ),
    Score is Size + Delay - 6*Unit*(abs(SurplusU) + abs(SurplusV) + abs(SurplusW)),
    (   Size =:= 1
    ->  Chosen = Fit
    ;   Score < Least
    ->  most_constrained(Fits, Unit, Score, Fit, Chosen)
    ;   most_constrained(Fits, Unit, Least, Best, Chosen)
    ).

ordered_turn(Turns, _, _, Board, Turn) :-
    popcount(Turns) =:= 1,
    !,
    Bit is lsb(Turns),
    board_turn(Board, Bit, Turn, _).
ordered_turn(Turns, face(U,V,W,_,_,_), Scale, Board, Turn) :-
    Scale = scale(Mean, Unit),
    target(U, Scale, TargetU),
    target(V, Scale, TargetV),
    target(W, Scale, TargetW),
    Bonus is 2.7 * Unit * Unit,
    costs(Turns, targets(TargetU, TargetV, TargetW, Mean, Bonus), Board, Costs0),
    keysort(Costs0, Costs),
    member(_-Turn, Costs).

% The Ideal number of dots would leave the vertex needing average corners. A miss
% weighs the more, the fewer corners remain to make up for it.
target(vertex(needs(_,_,Open,Surplus,_,_,_), _), scale(Mean, Unit), Ideal-Weight) :-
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
