:- module(header_grid_lines_hold,
          [ lines_hold/5,               % +Body, +RowSets, +ColumnSets, +Report, -Grid
            grid_shown_as/2,            % +Grid, +Goal
            open_lines/2,               % +Grid, -Lines
            diagonal_choice/3,          % +Grid, -Cell, -Digits
            cell_choice/3               % +Grid, -Cell, -Digits
          ]).
:- use_module(library(apply), [include/3, maplist/2]).
:- use_module(library(clpfd)).
:- use_module(library(lists), [append/2, append/3, select/4]).
:- use_module('../propagators', [domain_bits/2, narrow/2, propagator/3, shown_as/4]).
:- use_module(candidates,
              [ board_cell/3, changed_cells/4, first_fail_cell/3, full_board/2, line_span/4,
                restrict_cell/4, size_shape/2
              ]).
:- use_module(digit_sets, [set_digits/2]).
:- use_module(fixpoint, [fixpoint//3]).
:- use_module(lines, [sets_line/4]).
:- set_prolog_flag(optimise, true).

/** <module> A global constraint: each line holds exactly the digits of its set

This does the work of all_distinct/1 on every line, of the link between a line's cells and its
set, and of counting each digit over rows and columns. Built from library constraints, most of
the time would go into passing domains from one to the next.

A propagator on each variable copies any change of its domain into a shared state. fixpoint//3
narrows that state, and the changes are reported to the variables.
*/

%!  lines_hold(+Body, +RowSets, +ColumnSets, +Report, -Grid) is semidet.
%
%   The cells of each row and column of Body are the digits of its set, each once. The cells on
%   the diagonal must be one variable. Report is `domain` or `value`: see propagators.pl.

lines_hold(Body, RowSets, ColumnSets, Report, Grid) :-
    length(Body, Size),
    size_shape(Size, Shape),
    full_board(Shape, Board0),
    append(Body, CellList),
    Cells =.. [cells|CellList],
    Grid = grid(state(Board0, [], 0), Shape, Cells, Report, States-Sets),
    append(RowSets, ColumnSets, Sets),
    phrase(( watch_cells(CellList, 0, Grid, Board0, Board),
             watch_sets(RowSets, row, 1, Grid, Rows),
             watch_sets(ColumnSets, column, 1, Grid, Columns)
           ), States),
    append(Rows, Columns, Lines),
    propagate(Grid, state(Board, Lines, 0)).

watch_cells([], _, _, Board, Board) --> [].
watch_cells([Cell|Cells], Index, Grid, Board0, Board) -->
    watch(Cell, cell_changed(Cell, Index, Grid)),
    { cell_set(Cell, Set),
      restrict_cell(Index, Set, Board0, Board1),
      Next is Index + 1
    },
    watch_cells(Cells, Next, Grid, Board1, Board).

watch_sets([], _, _, _, []) --> [].
watch_sets([Set|Sets], Side, Index, Grid, [Line|Lines]) -->
    { Grid = grid(_, Shape, _, _, _),
      line_span(Side, Shape, Index, Span),
      fd_set(Set, Domain),
      fdset_to_list(Domain, Values),
      sets_line(Values, Set, Span, Line),
      Next is Index + 1
    },
    watch(Set, set_changed(Set, Span, Grid)),
    watch_sets(Sets, Side, Next, Grid, Lines).

watch(Value, _) -->
    { integer(Value) },
    !.
watch(Var, Goal) -->
    { propagator(Goal, [Var], State) },
    [State].

cell_set(Cell, Set) :-
    domain_bits(Cell, Bits),
    Set is Bits >> 1.

cell_changed(Cell, Index, Grid) :-
    Grid = grid(state(Board0, Lines, Closed), _, _, _, _),
    cell_set(Cell, Set),
    board_cell(Board0, Index, Known),
    (   Known /\ Set =:= Known
    ->  true
    ;   restrict_cell(Index, Set, Board0, Board),
        propagate(Grid, state(Board, Lines, Closed))
    ).

set_changed(Set, Span, Grid) :-
    Grid = grid(state(Board, Lines0, Closed), _, _, _, _),
    (   select(line(_, Span, Sets0, _, _), Lines0, Line, Lines)
    ->  still_possible(Set, Sets0, Sets),
        sets_line(Sets, Set, Span, Line),
        propagate(Grid, state(Board, Lines, Closed))
    ;   true
    ).

still_possible(Set, Sets0, Sets) :-
    (   integer(Set)
    ->  memberchk(Set, Sets0),
        Sets = [Set]
    ;   fd_set(Set, Domain),
        include(in_domain(Domain), Sets0, Sets)
    ).

in_domain(Domain, Set) :-
    fdset_member(Set, Domain).

%   The new state is stored first, so the propagators that the reports wake find nothing to do.

propagate(Grid, State0) :-
    Grid = grid(state(Board0, _, _), Shape, Cells, Report, _),
    phrase(fixpoint(Shape, State0, State), Decided),
    setarg(1, Grid, State),
    State = state(Board, _, _),
    changed_cells(Report, Board0, Board, Changed),
    maplist(report_set, Decided),
    maplist(report_cell(Cells), Changed).

report_set(Set-Set).

report_cell(Cells, Index-Set) :-
    cell(Cells, Index, Cell),
    set_digits(Set, Digits),
    narrow(Cell, Digits).

cell(Cells, Index, Cell) :-
    Argument is Index + 1,
    arg(Argument, Cells, Cell).

%!  open_lines(+Grid, -Lines) is det.
%
%   Lines are the lines whose set is still open, as sets_line/4 describes them.

open_lines(grid(state(_, Lines, _), _, _, _, _), Lines).

%!  diagonal_choice(+Grid, -Cell, -Digits) is semidet.
%!  cell_choice(+Grid, -Cell, -Digits) is semidet.
%
%   Cell is the diagonal, or a cell with the fewest candidates, and is open with Digits left.

diagonal_choice(Grid, Cell, Digits) :-
    open_cell(Grid, 0, Cell, Digits).

cell_choice(Grid, Cell, Digits) :-
    Grid = grid(state(Board, _, _), Shape, _, _, _),
    first_fail_cell(Shape, Board, Index),
    open_cell(Grid, Index, Cell, Digits).

open_cell(grid(state(Board, _, _), _, Cells, _, _), Index, Cell, Digits) :-
    cell(Cells, Index, Cell),
    var(Cell),
    board_cell(Board, Index, Set),
    set_digits(Set, Digits).

%!  grid_shown_as(+Grid, +Goal) is det.
%
%   Goal is the residual goal for the propagators of Grid and for its set variables.

grid_shown_as(grid(_, _, Cells, _, States-Sets), Goal) :-
    shown_as(Goal, States, Cells, Sets).
