:- module(icosoku_board,
          [ empty_board/4,
            board_vertex/5,
            board_face/5,
            board_weights/2,
            board_scale/2,
            board_turn/4,
            board_fits/2,
          board_vertices/2,
          board_kinds/2,
          board_copies/3,
          open_count/2,
          look_at_some/2,
          look_at_all/2,
            place/2,
            restrict/2,
            forward_check/1
          ]).
:- use_module(library(apply), [foldl/4]).
:- use_module(library(lists), [last/2, nth0/3, numlist/3]).
:- use_module(library(pairs), [pairs_values/2]).
:- use_module(turns).
:- set_prolog_flag(optimise, true).

/** <module> What the propagators of one puzzle know, and what follows from it

A turn _fits_ an open face if a copy of its kind is left, the face allows
it, and each of its three vertices could still be completed afterwards.
All five conditions are sets of turns, so one intersection per face
decides every turn at once.

The terms below change through setarg/3, which backtracking undoes. Each
holds a variable, since copy_term/2 would share a ground term.

  - board(Fits, Available, Copies, Stock, Elsewhere)
    Fits has a term fit(Turns, Face) for each open face in view, and
    Elsewhere is the turns that may fit the others. Available is the
    turns of the kinds that are left, and Copies counts each kind.
    Stock holds what never changes: the tables of turns.pl, the least,
    greatest and mean weight, and the set of all turns.
  - face(U, V, W, Allowed, Tile, Placed)
    U, V and W are vertices, and Tile is their three variables. Allowed
    is the turns that its pin and domains permit. Placed gets bound.
  - vertex(needs(Least, Most, Open, Surplus, As, Bs, Cs), Number, _)
    Its Open corners must bring Least to Most dots: the same number,
    unless the peg is unknown. That is likely to be Surplus more than
    average corners would. As, Bs and Cs are the turns that may bring
    their first, second and third corner here. With no corner open, the
    needs are `complete`.
*/

%!  empty_board(+Stock, +Pins, +Mean, -Board) is semidet.
%
%   Board has all of Stock left, with the kinds in Pins set aside. Mean is
%   the average weight of a corner.

empty_board(Stock, Pins, Mean, board([], Available, Copies, Fixed, 0)) :-
    stock_kinds(Stock, Pins, Kinds),
    kinds_turns(Kinds, Turns, Weights),
    Weights = [weight(Min,_,_,_)|_],
    last(Weights, weight(Max,_,_,_)),
    weights_between(Weights, Min, Max, All, _, _),
    Fixed = stock(Weights, Min, Max, Mean, Kinds, Turns, All),
    pairs_values(Kinds, Counts),
    Copies =.. [copies, _|Counts],
    functor(Turns, _, Bits),
    Available is (1 << Bits) - 1.

%!  board_vertex(+Board, +Number, +Dots, +Corners, -Vertex) is semidet.
%
%   Vertex needs Dots from its number of Corners: dots(Least, Most, Likely).

board_vertex(Board, Number, dots(Least, Most, Likely), Corners, vertex(Needs, Number, _)) :-
    Board = board(_,_,_,Stock,_),
    Stock = stock(_,_,_,Mean,_,_,_),
    Surplus is Likely - Corners*Mean,
    needs(Corners, Least, Most, Surplus, Stock, Needs).

%!  board_face(+Board, +Vertices, ?Pin, ?Tile, -Face) is det.
%
%   Add an open Face to Board. Pin is its kind of tile, or else unbound.

board_face(Board, [U,V,W], Pin, Tile, Face) :-
    Board = board(Fits, _, _, stock(_,_,_,_,Kinds,_,All), _),
    (   nonvar(Pin)
    ->  once(nth0(K, Kinds, pinned(Pin)-_)),
        kind_turns(K, Kind),
        Allowed is All /\ Kind
    ;   memberchk(pinned(_)-_, Kinds)
    ->  once(nth0(Loose, Kinds, pinned(_)-_)),
        Allowed is All /\ ((1 << (3*Loose)) - 1)
    ;   Allowed = All
    ),
    Face = face(U, V, W, Allowed, Tile, _),
    setarg(1, Board, [fit(Allowed, Face)|Fits]).

%!  board_weights(+Board, -Weights) is det.
%!  board_scale(+Board, -Scale) is det.
%!  board_turn(+Board, +Bit, -Turn, -Copies) is det.
%!  board_fits(+Board, -Fits) is det.
%!  open_count(+Board, -Count) is det.
%
%   Read the table of kinds_turns/3; scale(Mean, Unit), the mean weight and one
%   over their range; a turn, with the copies left of its kind; and the open faces.

board_weights(board(_,_,_,stock(Weights,_,_,_,_,_,_),_), Weights).

board_scale(board(_,_,_,stock(_,Min,Max,Mean,_,_,_),_), scale(Mean, Unit)) :-
    Unit is 1.0 / max(Max - Min, 1).

board_turn(board(_,_,Copies,stock(_,_,_,_,_,Turns,_),_), Bit, Turn, Count) :-
    I is Bit + 1,
    arg(I, Turns, Turn),
    J is Bit // 3 + 2,
    arg(J, Copies, Count).

board_fits(board(Fits,_,_,_,_), Fits).

open_count(board(Fits,_,_,_,_), Count) :- length(Fits, Count).

%!  board_vertices(+Board, -Vertices) is det.
%!  board_kinds(+Board, -Kinds) is det.
%!  board_copies(+Board, +Kind, -Count) is semidet.
%
%   The vertices of the open faces, in order; the numbers of all kinds; and how
%   many are left of a kind, if any.

board_vertices(board(Fits,_,_,_,_), Vertices) :-
    foldl(add_vertices, Fits, All, []),
    sort(2, @<, All, Vertices).

add_vertices(fit(_, face(U,V,W,_,_,_)), [U,V,W|Vertices], Vertices).

board_kinds(board(_,_,Copies,_,_), Kinds) :-
    functor(Copies, _, Arity),
    Last is Arity - 2,
    numlist(0, Last, Kinds).

board_copies(board(_,Available,Copies,_,_), Kind, Count) :-
    getbit(Available, 3*Kind) =:= 1,
    I is Kind + 2,
    arg(I, Copies, Count).

%!  look_at_some(+Board, +Fits) is det.
%!  look_at_all(+Board, +Fits) is semidet.
%
%   From now on, check only the faces of Fits. Or check them now, as all there are.

look_at_some(Board, Fits) :-
    setarg(1, Board, Fits),
    setarg(5, Board, -1).

look_at_all(Board, Fits) :-
    setarg(1, Board, Fits),
    setarg(5, Board, 0),
    forward_check(Board).

%!  place(+Board, +Face) is semidet.
%
%   Take the tile on Face, now known, from the stock, and count its dots.

place(Board, face(U, V, W, Allowed, [A,B,C], _)) :-
    Board = board(_, _, _, Stock, _),
    Stock = stock(Weights,_,_,_,_,_,_),
    memberchk(weight(A,As,_,_), Weights),
    memberchk(weight(B,_,Bs,_), Weights),
    memberchk(weight(C,_,_,Cs), Weights),
    Turn is Allowed /\ As /\ Bs /\ Cs,
    take_tile(Board, Turn),
    bring(A, U, Stock),
    bring(B, V, Stock),
    bring(C, W, Stock).

take_tile(Board, Turn) :-
    Board = board(_, Available0, Copies, _, _),
    Turn /\ Available0 =\= 0,
    K is lsb(Turn) // 3,
    I is K + 2,
    arg(I, Copies, Count0),
    (   Count0 =:= 1
    ->  kind_turns(K, Kind),
        Available is Available0 xor Kind,
        setarg(2, Board, Available)
    ;   Count is Count0 - 1,
        setarg(I, Copies, Count)
    ).

bring(Dots, Vertex, Stock) :-
    Vertex = vertex(needs(Least0, Most0, Open0, Surplus0, _, _, _), _, _),
    Stock = stock(_,_,_,Mean,_,_,_),
    Least is Least0 - Dots,
    Most is Most0 - Dots,
    Open is Open0 - 1,
    Surplus is Surplus0 - Dots + Mean,
    needs(Open, Least, Most, Surplus, Stock, Needs),
    setarg(1, Vertex, Needs).

needs(0, Least, Most, _, _, complete) :- !,
    Least =< 0,
    Most >= 0.
needs(Open, Least, Most, Surplus, stock(Weights,Min,Max,_,_,_,_), Needs) :-
    Needs = needs(Least, Most, Open, Surplus, As, Bs, Cs),
    Low is Least - (Open-1)*Max,
    High is Most - (Open-1)*Min,
    (   Low =< Min, High >= Max
    ->  As = -1, Bs = -1, Cs = -1
    ;   weights_between(Weights, Low, High, As, Bs, Cs)
    ).

%!  restrict(+Face, +Turns) is semidet.
%
%   Allow only Turns on Face. Fails if that is nothing new.

restrict(Face, Turns) :-
    arg(4, Face, Allowed0),
    Allowed is Allowed0 /\ Turns,
    Allowed =\= Allowed0,
    setarg(4, Face, Allowed).

%!  forward_check(+Board) is semidet.
%
%   Some turn fits each open face, and each tile that is left fits some face.

forward_check(Board) :-
    Board = board(Fits0, Available, _, _, Elsewhere),
    fits(Fits0, Available, Fits, Elsewhere, Anywhere),
    every_kind_in(Available, Anywhere),
    setarg(1, Board, Fits).

fits([], _, [], Anywhere, Anywhere).
fits([Fit|Fits0], Available, Fits, Anywhere0, Anywhere) :-
    Fit = fit(Before, Face),
    Face = face(vertex(U,_,_), vertex(V,_,_), vertex(W,_,_), Allowed, _, Placed),
    (   var(Placed)
    ->  U = needs(_,_,_,_,As,_,_),
        V = needs(_,_,_,_,_,Bs,_),
        W = needs(_,_,_,_,_,_,Cs),
        Turns is Allowed /\ Available /\ As /\ Bs /\ Cs,
        Turns =\= 0,
        Anywhere1 is Anywhere0 \/ Turns,
        (   Turns =:= Before            % Each level of the search keeps its list.
        ->  Fits = [Fit|Fits1]
        ;   Fits = [fit(Turns, Face)|Fits1]
        ),
        fits(Fits0, Available, Fits1, Anywhere1, Anywhere)
    ;   fits(Fits0, Available, Fits, Anywhere0, Anywhere)
    ).
