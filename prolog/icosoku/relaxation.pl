:- module(icosoku_relaxation, [refuted/2]).
:- use_module(library(apply), [foldl/4, foldl/5, maplist/2]).
:- use_module(library(lists), [member/2]).
:- use_module(board).
:- set_prolog_flag(optimise, true).

/** <module> A proof by Lagrangian relaxation that there is no solution

The pegs and the stock are linear constraints: so many dots at each
vertex, so many copies of each kind. Give each one a multiplier, of
either sign. The weighted sum of their left-hand sides is then the same,
known number in every solution. If it stays below that even when each
face takes its best fitting turn, there is no solution: the multipliers
are the certificate of Farkas' lemma.

That refutes puzzles with many extreme pegs, where no few faces conflict
and a search would take long. The multipliers come from the subgradient
method: each moves by what the best turns leave its constraint short.
*/

%!  refuted(+Board, +Steps) is semidet.
%
%   Within Steps of the subgradient method, multipliers turn up which prove
%   that Board cannot be completed. Failing proves nothing.

refuted(Board, Steps) :-
    board_fits(Board, Fits),
    foldl(face_columns(Board), Fits, Columns, [], Rows),
    subgradient(Steps, Columns, Rows).

% The constraint of a vertex or of a kind is row(Least, Most, Multiplier, Activity).
% Each fitting turn of a face is a column, with dots in three rows and a tile in one.
face_columns(Board, fit(Turns, face(U,V,W,_,_,_)), columns(X,Y,Z,Columns), Rows0, Rows) :-
    foldl(vertex_row, [U,V,W], [X,Y,Z], Rows0, Rows1),
    findall(Bit, ( Last is msb(Turns), between(0, Last, Bit), getbit(Turns, Bit) =:= 1 ), Bits),
    foldl(turn_column(Board), Bits, Columns, Rows1, Rows).

vertex_row(vertex(needs(Least,Most,_,_,_,_,_), Name), Row, Rows0, Rows) :-
    named_row(Name, Least, Most, Row, Rows0, Rows).

turn_column(Board, Bit, column(A,B,C,Row), Rows0, Rows) :-
    board_turn(Board, Bit, [A,B,C], Copies),
    Kind is Bit // 3,
    named_row(Kind, Copies, Copies, Row, Rows0, Rows).

named_row(Name, Least, Most, Row, Rows0, Rows) :-
    (   member(Known-Row, Rows0), Known == Name
    ->  Rows = Rows0
    ;   Row = row(Least, Most, 0, 0),
        Rows = [Name-Row|Rows0]
    ).

subgradient(Steps, Columns, Rows) :-
    between(1, Steps, _),
    maplist(add_best, Columns),
    foldl(update_multiplier, Rows, 0, Shortfall),
    Shortfall > 0,
    !.

add_best(columns(X, Y, Z, Columns)) :-
    arg(3, X, MX), arg(3, Y, MY), arg(3, Z, MZ),
    best(Columns, MX, MY, MZ, -inf, _, column(A,B,C,Kind)),
    add_activity(A, X), add_activity(B, Y), add_activity(C, Z), add_activity(1, Kind).

best([], _, _, _, _, Best, Best).
best([Column|Columns], MX, MY, MZ, Most, Best0, Best) :-
    Column = column(A, B, C, row(_,_,Multiplier,_)),
    Value is A*MX + B*MY + C*MZ + Multiplier,
    (   Value > Most
    ->  best(Columns, MX, MY, MZ, Value, Column, Best)
    ;   best(Columns, MX, MY, MZ, Most, Best0, Best)
    ).

add_activity(Amount, Row) :-
    arg(4, Row, Activity0),
    Activity is Activity0 + Amount,
    nb_setarg(4, Row, Activity).

update_multiplier(_-Row, Shortfall0, Shortfall) :-
    Row = row(Least, Most, Multiplier0, Activity),
    (   Least =:= Most
    ->  Target = Least
    ;   Target = Activity               % The multiplier of an unknown peg stays 0.
    ),
    Shortfall is Shortfall0 + Multiplier0 * (Target - Activity),
    Multiplier is Multiplier0 + Target - Activity,
    nb_setarg(3, Row, Multiplier),
    nb_setarg(4, Row, 0).
