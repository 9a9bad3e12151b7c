:- module(icosoku_search, [label_tiles/1]).
:- use_module(library(lists), [member/2]).
:- use_module(board).
:- use_module(prices).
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

% A run that meets too many dead ends starts over, with other random choices and
% more patience. The run that finds a solution is never cut short: it goes on
% through its whole tree, so that nothing is missed and nothing is repeated.
restarting(Scale, Board, DeadEnds) :-
    Patience = patience(DeadEnds),
    catch(( descend(Scale, Board, Patience),
            nb_setarg(1, Patience, endless)
          ),
          icosoku_restart,
          ( \+ hopeless(Board, DeadEnds),
            More is DeadEnds * 3 // 2,
            restarting(Scale, Board, More)
          )).

% Between long runs, spend a part of their effort on looking for a short proof.
hopeless(Board, DeadEnds) :-
    board_fits(Board, Fits),
    length(Fits, Faces),
    Rounds is 3 * DeadEnds // Faces,
    between(40, 2000, Rounds),
    priced_out(Board, Rounds).

descend(Scale, Board, Patience) :-
    board_fits(Board, Fits),
    (   Fits = [First|_]
    ->  Scale = scale(_, Unit),
        tightest(Fits, Unit, inf, First, fit(Turns, Face)),
        Face = face(_,_,_,_,Tile,_),
        promising_turn(Turns, Face, Scale, Board, Turn),
        (   Tile = Turn
        *-> descend(Scale, Board, Patience)
        ;   dead_end(Patience)
        )
    ;   true
    ).

dead_end(Patience) :-
    Patience = patience(Left0),
    integer(Left0),
    (   Left0 =:= 0
    ->  throw(icosoku_restart)
    ;   Left is Left0 - 1,
        nb_setarg(1, Patience, Left),
        fail
    ).

% The face with few turns, and with vertices far from the average. Faces at unknown
% pegs wait, and those at no known peg come last: almost anything will do there.
tightest([], _, _, Tightest, Tightest).
tightest([Fit|Fits], Unit, Least, Best, Tightest) :-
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
    Freedom is Size + Delay - 6*Unit*(abs(SurplusU) + abs(SurplusV) + abs(SurplusW)),
    (   Size =:= 1
    ->  Tightest = Fit
    ;   Freedom < Least
    ->  tightest(Fits, Unit, Freedom, Fit, Tightest)
    ;   tightest(Fits, Unit, Least, Best, Tightest)
    ).

promising_turn(Turns, _, _, Board, Turn) :-
    popcount(Turns) =:= 1,
    !,
    Bit is lsb(Turns),
    board_turn(Board, Bit, Turn, _).
promising_turn(Turns, face(U,V,W,_,_,_), Scale, Board, Turn) :-
    Scale = scale(Mean, Unit),
    wish(U, Scale, WishU),
    wish(V, Scale, WishV),
    wish(W, Scale, WishW),
    Thrift is 2.7 * Unit * Unit,
    costs(Turns, wishes(WishU, WishV, WishW, Mean, Thrift), Board, Costs0),
    keysort(Costs0, Costs),
    member(_-Turn, Costs).

% The Ideal number of dots would leave the vertex needing average corners. A miss
% matters the more, the fewer corners remain to make up for it.
wish(vertex(needs(_,_,Open,Surplus,_,_,_), _), scale(Mean, Unit), Ideal-Urgency) :-
    Ideal is Mean + Surplus,
    Urgency is 9 * Unit * Unit / (Open - 0.2).

% A turn costs what it misses the wishes by. It is cheaper if it gets rid of a tile
% that is far from average, has many copies, or cannot be turned to suit.
costs(0, _, _, []) :- !.
costs(Turns, Wishes, Board, [Cost-Turn|Costs]) :-
    Wishes = wishes(U-UrgencyU, V-UrgencyV, W-UrgencyW, Mean, Thrift),
    Bit is lsb(Turns),
    board_turn(Board, Bit, Turn, Copies),
    Turn = [A,B,C],
    (   A == B, B == C -> Rigid = 3 ; Rigid = 0 ),
    Cost is UrgencyU*(A-U)*(A-U) + UrgencyV*(B-V)*(B-V) + UrgencyW*(C-W)*(C-W)
          - Thrift*((A-Mean)*(A-Mean) + (B-Mean)*(B-Mean) + (C-Mean)*(C-Mean))
          - 0.5*log(Copies) - Rigid + random_float,
    Rest is Turns /\ (Turns - 1),
    costs(Rest, Wishes, Board, Costs).
