:- module(icosoku_relaxation, [relaxation/2, relax/5]).
:- use_module(library(apply), [foldl/4, foldl/5, maplist/2, maplist/3]).
:- use_module(library(lists), [append/3, last/2]).
:- use_module(library(pairs), [pairs_values/2]).
:- use_module(board).
:- set_prolog_flag(optimise, true).

/** <module> The Lagrangian relaxation: proofs, pruning and guesses from prices

The pegs and the stock are linear constraints: so many dots at each
vertex, so many copies of each kind. Put a price, of either sign, on each
of these _rows_. A turn on a face is then worth its dots and its tile, and
every solution is worth the same: all that the rows need. Let each face
take its most valuable turn, and call the excess over that the _gap_.

  - With a gap below 0 there is no solution: the prices are the
    certificate of Farkas' lemma.
  - No solution has a turn that falls short of its face's best by more
    than the gap. This is reduced-cost fixing.

Both hold for any prices, so the rest of this file only looks for good
ones. Each face draws a turn with a chance proportional to exp(worth), and
the prices move until every row gets what it needs on average. That is the
distribution of maximum entropy, and its likeliest turn is a good guess. If
no mixture of turns suits the rows, the prices run away and the gap closes.
*/

%!  relaxation(+Board, -Relaxation) is det.
%
%   Every price is 0. A row is row(Price, LastMove, Mean, Variance), changed
%   by setarg/3. Rows pairs each with the vertex or the kind that it counts,
%   and the two terms hold the same rows by number.

relaxation(Board, relaxation(Rows, ByVertex, ByKind)) :-
    board_vertices(Board, Vertices),
    maplist(new_row, Vertices, VertexRows),
    board_kinds(Board, Kinds),
    maplist(new_row, Kinds, KindRows),
    append(VertexRows, KindRows, Rows),
    last(Vertices, vertex(_,Highest,_)),
    functor(ByVertex, rows, Highest),
    maplist(at_its_number(ByVertex), VertexRows),
    pairs_values(KindRows, InOrder),
    ByKind =.. [rows|InOrder].

new_row(Counted, Counted-Row) :- duplicate_term(row(0.0, 0.0, 0.0, 0.0), Row).

at_its_number(ByVertex, vertex(_,Number,_)-Row) :- arg(Number, ByVertex, Row).

%!  relax(+Board, +Relaxation, +Steps, -Face, -Bit) is semidet.
%
%   Improve the prices for at most Steps, and drop the turns that they rule
%   out. The turn with Bit on Face is the safest guess. Fails on a proof.

relax(Board, relaxation(Rows, ByVertex, ByKind), Steps, Face, Bit) :-
    board_fits(Board, Fits),
    maplist(face_columns(Board, ByVertex, ByKind), Fits, Faces),
    foldl(add_need(Board), Rows, Needs, []),
    adjust(Steps, Faces, Needs, Gap, Draws),
    foldl(fix(Gap), Draws, inf-none, _-(Face-Bit)),
    forward_check(Board).

% Each fitting turn of a face is a column, with dots in three rows and a tile in one.
face_columns(Board, ByVertex, ByKind, fit(Turns, Face), columns(Face, X, Y, Z, Columns)) :-
    Face = face(vertex(_,U,_), vertex(_,V,_), vertex(_,W,_), _, _, _),
    arg(U, ByVertex, X), arg(V, ByVertex, Y), arg(W, ByVertex, Z),
    columns(Turns, Board, ByKind, Columns).

columns(0, _, _, []) :- !.
columns(Turns, Board, ByKind, [column(A,B,C,Row,Bit)|Columns]) :-
    Bit is lsb(Turns),
    board_turn(Board, Bit, [A,B,C], _),
    K is Bit // 3 + 1,
    arg(K, ByKind, Row),
    Rest is Turns /\ (Turns - 1),
    columns(Rest, Board, ByKind, Columns).

% An unknown peg has no need, so its price stays 0.
add_need(Board, Counted-Row, Needs0, Needs) :-
    (   Counted = vertex(needs(Dots,Dots,_,_,_,_,_), _, _)
    ->  board_scale(Board, scale(_, Unit)),
        Damping is 0.002 / (Unit * Unit),
        Needs0 = [need(dots(Damping), Dots, Row)|Needs]
    ;   integer(Counted),
        board_copies(Board, Counted, Copies)
    ->  Needs0 = [need(copies, Copies, Row)|Needs]
    ;   Needs0 = Needs
    ).

adjust(Steps, Faces, Needs, Gap, Draws) :-
    foldl(draw, Faces, Draws0, 0.0, Best),
    move_prices(Needs, 0.0, Needed, 1.0, Size, 0.0, Miss),
    Gap0 is Best - Needed + 1.0e-9 * Size,      % Rounding must not pass for a proof.
    Gap0 >= 0,
    (   ( Steps =:= 0 ; Miss < 0.08 )
    ->  Gap = Gap0,
        Draws = Draws0
    ;   Left is Steps - 1,
        adjust(Left, Faces, Needs, Gap, Draws)
    ).

% Add to the rows what a random turn of this face brings them.
draw(columns(Face,X,Y,Z,Columns), draw(Face,Columns,Worths,Most,Total), Best0, Best) :-
    arg(1, X, PriceX), arg(1, Y, PriceY), arg(1, Z, PriceZ),
    worths(Columns, PriceX, PriceY, PriceZ, Worths, -inf, Most),
    odds(Worths, Most, Odds, 0.0, Total),
    moments(Columns, Odds, Total, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, X, Y, Z),
    Best is Best0 + Most.

worths([], _, _, _, [], Most, Most).
worths([column(A,B,C,row(Price,_,_,_),_)|Columns], X, Y, Z, [Worth|Worths], Most0, Most) :-
    Worth is A*X + B*Y + C*Z + Price,
    Most1 is max(Most0, Worth),
    worths(Columns, X, Y, Z, Worths, Most1, Most).

odds([], _, [], Total, Total).
odds([Worth|Worths], Most, [Odd|Odds], Total0, Total) :-
    Odd is exp(max(Worth - Most, -50.0)),
    Total1 is Total0 + Odd,
    odds(Worths, Most, Odds, Total1, Total).

% The means of the three corners, and of their squares.
moments([], [], _, A, B, C, AA, BB, CC, X, Y, Z) :-
    add_corner(X, A, AA), add_corner(Y, B, BB), add_corner(Z, C, CC).
moments([column(A,B,C,Kind,_)|Columns], [Odd|Odds], Total, A0, B0, C0, AA0, BB0, CC0, X, Y, Z) :-
    Chance is Odd / Total,
    Kind = row(_,_,Used0,_),
    Used is Used0 + Chance,
    setarg(3, Kind, Used),
    A1 is A0 + Chance*A, AA1 is AA0 + Chance*A*A,
    B1 is B0 + Chance*B, BB1 is BB0 + Chance*B*B,
    C1 is C0 + Chance*C, CC1 is CC0 + Chance*C*C,
    moments(Columns, Odds, Total, A1, B1, C1, AA1, BB1, CC1, X, Y, Z).

add_corner(Row, Dots, Square) :-
    Row = row(_,_,Mean0,Variance0),
    Mean is Mean0 + Dots,
    Variance is Variance0 + max(0.0, Square - Dots*Dots),
    setarg(3, Row, Mean),
    setarg(4, Row, Variance).

% Half of the step that would suit each row alone, with momentum. Needed is what the
% needs were worth before it, Size the same without signs, and Miss the worst error.
move_prices([], Needed, Needed, Size, Size, Miss, Miss).
move_prices([need(Unit,Need,Row)|Needs], Needed0, Needed, Size0, Size, Miss0, Miss) :-
    Row = row(Price0, Move0, Mean, Variance),
    (   Unit = dots(Damping)
    ->  Step is (Need - Mean) / (Variance + Damping)
    ;   Step is min(2.0, log(Need / Mean))
    ),
    Move is 0.5*Step + 0.6*Move0,
    Price is Price0 + Move,
    setarg(1, Row, Price), setarg(2, Row, Move), setarg(3, Row, 0.0), setarg(4, Row, 0.0),
    Needed1 is Needed0 + Need*Price0,
    Size1 is Size0 + abs(Need*Price0),
    Miss1 is max(Miss0, abs(Need - Mean)),
    move_prices(Needs, Needed1, Needed, Size1, Size, Miss1, Miss).

% The safest face has few turns left, and one of them far likelier than the others.
fix(Gap, draw(Face,Columns,Worths,Most,Total), Risk0-Guess0, Risk-Guess) :-
    Least is Most - Gap,
    affordable(Columns, Worths, Least, Most, 0, Turns, Bit),
    ignore(restrict(Face, Turns)),
    Risk1 is popcount(Turns) * Total,
    (   Risk1 < Risk0
    ->  Risk-Guess = Risk1-(Face-Bit)
    ;   Risk-Guess = Risk0-Guess0
    ).

affordable([], [], _, _, Turns, Turns, _).
affordable([column(_,_,_,_,Bit)|Columns], [Worth|Worths], Least, Most, Turns0, Turns, Best) :-
    (   Worth >= Least -> Turns1 is Turns0 \/ (1 << Bit) ; Turns1 = Turns0 ),
    (   Worth =:= Most, var(Best) -> Best = Bit ; true ),
    affordable(Columns, Worths, Least, Most, Turns1, Turns, Best).
