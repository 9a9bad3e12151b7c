:- module(header_grid_labeling,
          [ label_grid/1                % +Grid
          ]).
:- use_module(library(apply), [maplist/3]).
:- use_module(library(lists), [member/2]).
:- use_module(library(random), [random_permutation/2]).
:- use_module(lines_hold, [cell_choice/3, diagonal_choice/3, open_lines/2]).
:- set_prolog_flag(optimise, true).

/** <module> The search for a header grid

It labels the diagonal, which every line shares, then the lines' sets, then the cells. Once the
sets balance, the cells nearly always follow without a failure.

Values are tried in random order. An unlucky early choice can take long to refute, so a run that
fails too often before its first solution is restarted, with twice the cutoff. The run that finds
a solution goes on to the end. So the search is complete, and since the runs before it found
nothing, no solution comes twice.
*/

%!  label_grid(+Grid) is nondet.
%
%   Labels the cells and sets of a grid from lines_hold/5.

label_grid(Grid) :-
    Weights = weights(rows(1,1,1,1,1,1,1,1,1), columns(1,1,1,1,1,1,1,1,1)),
    runs(Grid, Weights, 50).

runs(Grid, Weights, Cutoff) :-
    Budget = budget(Cutoff),
    catch(( run(Grid, Weights, Budget),
            nb_setarg(1, Budget, unlimited)
          ),
          header_grid_restart,
          ( More is 2*Cutoff,
            runs(Grid, Weights, More)
          )).

run(Grid, Weights, Budget) :-
    (   choice(Grid, Weights, choice(Var, Values, Span))
    ->  random_permutation(Values, Shuffled),
        member(Value, Shuffled),
        (   Var = Value
        *-> run(Grid, Weights, Budget)
        ;   bump_weight(Span, Weights),
            count_failure(Budget),
            fail
        )
    ;   true
    ).

choice(Grid, _, choice(Cell, Digits, none)) :-
    diagonal_choice(Grid, Cell, Digits).
choice(Grid, Weights, Choice) :-
    open_lines(Grid, Lines),
    maplist(rated_choice(Weights), Lines, Rated),
    keysort(Rated, [_-Choice|_]),
    Choice = choice(_, Sets, _),
    few(Sets).
choice(Grid, _, choice(Cell, Digits, none)) :-
    cell_choice(Grid, Cell, Digits).

%   No header leaves more sets than this. A line without one is better filled cell by cell.

few(Sets) :-
    length(Sets, Count),
    Count =< 14.

%   The dom/wdeg heuristic: a line with few sets, and many failures so far, goes first.

rated_choice(Weights, line(Set, Span, Sets, _, _), Rating-choice(Set, Sets, Span)) :-
    span_weights(Span, Weights, Index, Side),
    arg(Index, Side, Weight),
    length(Sets, Count),
    Rating is Count / float(Weight).

bump_weight(none, _) :- !.
bump_weight(Span, Weights) :-
    span_weights(Span, Weights, Index, Side),
    arg(Index, Side, Weight0),
    Weight is Weight0 + 1,
    nb_setarg(Index, Side, Weight).

span_weights(span(Side, Index, _, _), weights(Rows, Columns), Index, Weights) :-
    (   Side == row
    ->  Weights = Rows
    ;   Weights = Columns
    ).

count_failure(budget(unlimited)) :- !.
count_failure(budget(0)) :-
    throw(header_grid_restart).
count_failure(Budget) :-
    Budget = budget(Left0),
    Left is Left0 - 1,
    nb_setarg(1, Budget, Left).
