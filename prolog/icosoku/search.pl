:- module(icosoku_search, [label_tiles/1]).
:- use_module(library(lists), [member/2]).
:- use_module(board).
:- use_module(focus).
:- use_module(ordering).
:- use_module(relaxation).
:- use_module(sums).
:- set_prolog_flag(optimise, true).

/** <module> The tuned labeling

It binds the three corners of one face at a time, and leaves the rest to
the propagators. Two complete searches take turns:

  - The _greedy_ one follows ordering.pl. It solves most puzzles with
    hardly a failure.
  - The _priced_ one asks sums.pl and relaxation.pl before each step. That
    is twenty times slower, but it sees how distant faces compete for tiles.
    So it settles puzzles with many extreme pegs, where the first is lost.

A run that spends its budget is restarted with a larger one. The run that
finds a solution is never cut short: it goes on through its whole tree, so
that nothing is missed and nothing is repeated.
*/

%!  label_tiles(+Board) is nondet.
%
%   Bind every open face of Board, in each possible way once.

label_tiles(Board) :-
    open_count(Board, Faces),
    Failures is max(20, Faces),
    Due is Faces * Faces // 7,
    Effort is 5 * Faces * Faces,
    restarting(Board, Failures, Due, Effort).

% A priced run is Due once greedy ones have taken about as long as the last did.
restarting(Board, Failures, Due, Effort) :-
    More is Failures * 3 // 2,
    (   Failures >= Due
    ->  Greater is 3 * Effort,
        Next = within(Effort, priced(Board), restarting(Board, More, Effort, Greater))
    ;   Next = restarting(Board, More, Due, Effort)
    ),
    within(Failures, greedy(Board), Next).

within(Allowance, Search, Otherwise) :-
    Budget = budget(Allowance),
    catch(( call(Search, Budget),
            nb_setarg(1, Budget, unlimited)
          ),
          icosoku_restart,
          Otherwise).

spend(Budget, Amount) :-
    Budget = budget(Left0),
    (   Left0 == unlimited
    ->  true
    ;   Left0 >= Amount
    ->  Left is Left0 - Amount,
        nb_setarg(1, Budget, Left)
    ;   throw(icosoku_restart)
    ).

% The greedy search ----------------------------------------------------------------------

greedy(Board, Budget) :-
    board_scale(Board, Scale),
    (   is_large(Board)
    ->  neighbourhoods(Board, Around),
        rounds(Scale, Board, Around, Budget)
    ;   descend(Scale, Board, Budget)
    ).

is_large(Board) :- open_count(Board, Faces), Faces > 128.

descend(Scale, Board, Budget) :-
    board_fits(Board, Fits),
    (   most_constrained(Fits, Scale, Fit)
    ->  lay(Fit, Scale, 2.7, Board, Budget),
        descend(Scale, Board, Budget)
    ;   true
    ).

lay(fit(Turns, Face), Scale, Haste, Board, Budget) :-
    Face = face(_,_,_,_,Tile,_),
    ordered_turn(Turns, Face, Scale, Haste, Board, Turn),
    (   Tile = Turn
    *-> true
    ;   spend(Budget, 1),
        fail
    ).

rounds(Scale, Board, Around, Budget) :-
    (   is_large(Board)
    ->  board_fits(Board, All),
        focus(Board, Scale, Around, Steps, View),
        round(Steps, Scale, Board, View, Budget),
        (   look_at_all(Board, All)
        ->  rounds(Scale, Board, Around, Budget)
        ;   spend(Budget, Steps),
            fail
        )
    ;   ending(Scale, Board, 50, Budget)
    ).

% Nearly all failures come at the end, so that is restarted by itself first.
ending(Scale, Board, Failures, Budget) :-
    More is Failures * 3 // 2,
    within(Failures,
           descend(Scale, Board),
           ( spend(Budget, Failures), ending(Scale, Board, More, Budget) )).

round(Steps, Scale, Board, View, Budget) :-
    board_fits(Board, Fits),
    (   Steps > 0,
        most_constrained(Fits, Scale, Fit)
    ->  look_around(Board, View, Fit),
        lay(Fit, Scale, 6.0, Board, Budget),    % The end must not be left with extreme tiles.
        Left is Steps - 1,
        round(Left, Scale, Board, View, Budget)
    ;   true
    ).

% The priced search ----------------------------------------------------------------------

priced(Board, Budget) :-
    relaxation(Board, Relaxation),
    priced(40, Board, Relaxation, Budget).

% The prices of a parent need only a few Steps to suit its child. The last faces need none.
priced(Steps, Board, Relaxation, Budget) :-
    board_fits(Board, Fits),
    length(Fits, Open),
    (   Open =< 8
    ->  greedy(Board, Budget)
    ;   member(fit(Turns, Face), Fits),
        popcount(Turns) =:= 1
    ->  Bit is lsb(Turns),
        take(Board, Face, Bit),
        priced(Steps, Board, Relaxation, Budget)
    ;   spend(Budget, Open),
        exact_sums(Board),
        relax(Board, Relaxation, Steps, Face, Bit),
        (   take(Board, Face, Bit)
        ;   Others is \ (1 << Bit),
            restrict(Face, Others),
            forward_check(Board)
        ),
        priced(3, Board, Relaxation, Budget)
    ).

take(Board, face(_,_,_,_,Tile,_), Bit) :-
    board_turn(Board, Bit, Turn, _),
    Tile = Turn.
