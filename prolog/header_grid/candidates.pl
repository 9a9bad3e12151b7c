:- module(header_grid_candidates,
          [ size_shape/2,               % +Size, -Shape
            line_span/4,                % +Side, +Shape, +Index, -Span
            full_board/2,               % +Shape, -Board
            board_cell/3,               % +Board, +Index, -Set
            restrict_cell/4,            % +Index, +Set, +Board0, -Board
            restrict_line/5,            % +Span, +Must, +May, +Board0, -Board
            place_singles/4,            % +Shape, +Board0, -Board, -Supports
            line_view/4,                % +Span, +Board, +Supports, -View
            fits/2,                     % +View, +Set
            changed_cells/4,            % +Report, +Board0, +Board, -Cells
            first_fail_cell/3           % +Shape, +Board, -Index
          ]).
:- set_prolog_flag(optimise, true).

/** <module> The candidates of a whole grid, as one bit vector

Cells are numbered from 0, row by row, and cell K owns the ten bits from 10*K on: the set of its
candidate digits, and above it a _guard_ bit, which is 0 and catches carries. One arithmetic
operation thus works on every cell at once. Three idioms recur:

  - A _mask_ has the lowest bit of some cells set. `Set*Mask` puts a copy of Set in each of them.
  - Adding 511 to a cell sets its guard exactly if the cell is not empty,
  - and leaves the cell's value less 1 below it, so `X /\ (X+511)` drops its least candidate.

`X /\ (-1 - Y)` is X without Y. It avoids `\Y`, which is wrong for large Y in builds without GMP.

A board is board(Marks, Placed, RowNeeds, ColumnNeeds). Marks are the candidates, and Placed the
singles that have been removed from their peers. The digits that a line has to hold are in the
place of its first cell.
*/

%!  size_shape(+Size, -Shape) is det.
%
%   Shape is shape(Size, Every, Diagonal, Across, Down): the masks of all cells and of the
%   diagonal, and for each direction axis(Step, Mask), its step in bits and its first line.

size_shape(Size, shape(Size, Every, Diagonal, axis(10, Row), axis(Step, Column))) :-
    Step is 10*Size,
    mask(Size, 10, Row),
    mask(Size, Step, Column),
    mask(Size, Step+10, Diagonal),
    Every is Row*Column.

mask(Cells, Step, Mask) :-
    Mask is ((1 << (Cells*Step)) - 1) // ((1 << Step) - 1).

%!  line_span(+Side, +Shape, +Index, -Span) is det.
%
%   Span is span(Side, Index, Start, Mask), the place of row or column Index, counted from 1.

line_span(Side, shape(_, _, _, Across, Down), Index, span(Side, Index, Start, Mask)) :-
    (   Side == row
    ->  Across = axis(_, Mask),
        Down = axis(Step, _)
    ;   Across = axis(Step, _),
        Down = axis(_, Mask)
    ),
    Start is (Index-1)*Step.

%!  full_board(+Shape, -Board) is det.

full_board(shape(_, Every, _, _, _), board(Marks, 0, 0, 0)) :-
    Marks is 511*Every.

%!  board_cell(+Board, +Index, -Set) is det.

board_cell(board(Marks, _, _, _), Index, Set) :-
    Set is (Marks >> (10*Index)) /\ 511.

%!  restrict_cell(+Index, +Set, +Board0, -Board) is det.

restrict_cell(Index, Set, board(Marks0, Placed, Rs, Cs), board(Marks, Placed, Rs, Cs)) :-
    Marks is Marks0 /\ (-1 - ((511-Set) << (10*Index))).

%!  restrict_line(+Span, +Must, +May, +Board0, -Board) is det.
%
%   The line holds every digit of the set Must, and none outside May.

restrict_line(span(Side, _, Start, Mask), Must, May,
              board(Marks0, Placed, Rs0, Cs0), board(Marks, Placed, Rs, Cs)) :-
    Marks is Marks0 /\ (-1 - (((511-May)*Mask) << Start)),
    (   Side == row
    ->  Rs is Rs0 \/ (Must << Start),
        Cs = Cs0
    ;   Cs is Cs0 \/ (Must << Start),
        Rs = Rs0
    ).

%!  place_singles(+Shape, +Board0, -Board, -Supports) is semidet.
%
%   Places, as long as there is one, a cell's only candidate or a needed digit that has only one
%   cell in its line. Fails if either has none. Supports has, for each line, the digits that
%   some cell of it can still take.

place_singles(Shape, board(Marks0, Placed0, Rs, Cs), Board, Supports) :-
    Shape = shape(Size, _, _, Across, Down),
    share_diagonal(Shape, Marks0, Marks1),
    place_naked_singles(Shape, Marks1, Placed0, Marks2, Placed2),
    hidden_singles(Across, Size, Marks2, Rs, RowSupports, InRows),
    hidden_singles(Down, Size, Marks2, Cs, ColumnSupports, InColumns),
    Singles is (InRows \/ InColumns) /\ (Marks2 - Placed2),
    (   Singles =:= 0
    ->  Board = board(Marks2, Placed2, Rs, Cs),
        Supports = RowSupports-ColumnSupports
    ;   place(Singles, Shape, Marks2, Marks3),
        Placed3 is Placed2 \/ Singles,
        place_singles(Shape, board(Marks3, Placed3, Rs, Cs), Board, Supports)
    ).

share_diagonal(shape(Size, _, Diagonal, _, _), Marks0, Marks) :-
    (   popcount(Marks0 /\ (511*Diagonal)) =:= Size
    ->  Marks = Marks0
    ;   Step is 10*(Size+1),
        Struck is (511*Diagonal) /\ (-1 - Marks0),
        tally(Size, Step, Struck, Anywhere, _),
        Marks is Marks0 /\ (-1 - (Anywhere /\ 511)*Diagonal)
    ).

place_naked_singles(Shape, Marks0, Placed0, Marks, Placed) :-
    Shape = shape(_, Every, _, _, _),
    Full is 511*Every,
    ((Marks0 + Full) >> 9) /\ Every =:= Every,
    Undecided is (((Marks0 /\ (Marks0 + Full)) + Full) >> 9) /\ Every,
    Singles is Marks0 /\ (-1 - 511*Undecided),
    (   Singles =:= Placed0
    ->  Marks = Marks0,
        Placed = Placed0
    ;   New is Singles - Placed0,
        place(New, Shape, Marks0, Marks1),
        place_naked_singles(Shape, Marks1, Singles, Marks, Placed)
    ).

hidden_singles(axis(Step, Mask), Size, Marks, Needs, Once, Singles) :-
    tally(Size, Step, Marks, Once, Twice),
    Needs /\ Once =:= Needs,
    Singles is (Needs /\ (-1 - Twice)) * Mask.

%   Slides each line onto its first cell, to see which digits it has at least once and twice.

tally(Size, Step, Marks, Once, Twice) :-
    tally(Size, Step, Marks, Marks, 0, Once, Twice).

tally(1, _, _, Once, Twice, Once, Twice) :- !.
tally(Left0, Step, Marks0, Once0, Twice0, Once, Twice) :-
    Marks is Marks0 >> Step,
    Twice1 is Twice0 \/ (Once0 /\ Marks),
    Once1 is Once0 \/ Marks,
    Left is Left0 - 1,
    tally(Left, Step, Marks, Once1, Twice1, Once, Twice).

%   Removes what conflicts with each single: its digit in its row and column, its cell's others.

place(0, _, Marks, Marks) :- !.
place(Singles0, Shape, Marks0, Marks) :-
    Shape = shape(_, _, _, axis(_, Row), axis(Step, Column)),
    At is lsb(Singles0),
    getbit(Marks0, At) =:= 1,
    InCell is At mod 10,
    InRow is At mod Step,
    Conflicts is (Row << (At-InRow+InCell)) \/ (Column << InRow) \/ (511 << (At-InCell)),
    Single is 1 << At,
    Marks1 is (Marks0 /\ (-1 - Conflicts)) \/ Single,
    Singles is Singles0 - Single,
    place(Singles, Shape, Marks1, Marks).

%!  line_view(+Span, +Board, +Supports, -View) is det.
%
%   View is all that fits/2 needs to know of one line after place_singles/4.

line_view(span(Side, _, Start, Mask), board(Marks, _, _, _), RowSupports-ColumnSupports,
          view(Supported, Cells, Mask)) :-
    (   Side == row
    ->  Supported is (RowSupports >> Start) /\ 511
    ;   Supported is (ColumnSupports >> Start) /\ 511
    ),
    Cells is (Marks >> Start) /\ (511*Mask).

%!  fits(+View, +Set) is semidet.
%
%   Each digit of Set has a cell in the line, and each cell has a digit in Set.

fits(view(Supported, Cells, Mask), Set) :-
    Set /\ Supported =:= Set,
    (((Cells /\ (Set*Mask)) + 511*Mask) >> 9) /\ Mask =:= Mask.

%!  changed_cells(+Report, +Board0, +Board, -Cells) is det.
%
%   Cells has Index-Set for each cell that since Board0 got its `value`, or a smaller `domain`.

changed_cells(value, board(_, Placed0, _, _), board(_, Placed, _, _), Cells) :-
    Changes is Placed - Placed0,
    cells_at(Changes, Placed, Cells).
changed_cells(domain, board(Marks0, _, _, _), board(Marks, _, _, _), Cells) :-
    Changes is Marks0 - Marks,
    cells_at(Changes, Marks, Cells).

cells_at(0, _, []) :- !.
cells_at(Changes0, Marks, [Index-Set|Cells]) :-
    Index is msb(Changes0) // 10,
    Set is (Marks >> (10*Index)) /\ 511,
    Changes is Changes0 /\ ((1 << (10*Index)) - 1),
    cells_at(Changes, Marks, Cells).

%!  first_fail_cell(+Shape, +Board, -Index) is semidet.
%
%   Index is the first open cell with the fewest candidates. Fails on a full board.

first_fail_cell(shape(_, Every, _, _, _), board(Marks, Placed, _, _), Index) :-
    Open is Marks - Placed,
    Open > 0,
    Full is 511*Every,
    Guards is (Open + Full) /\ (-1 - Full),
    first_to_run_out(Open, Full, Guards, Index).

first_to_run_out(Marks0, Full, Guards, Index) :-
    Marks is Marks0 /\ (Marks0 + Full),
    Emptied is Guards /\ (-1 - (Marks + Full)),
    (   Emptied =:= 0
    ->  first_to_run_out(Marks, Full, Guards, Index)
    ;   Index is lsb(Emptied) // 10
    ).
