:- module(plain_xoxo, [xoxo_solution/1, xoxo_solution/2, xoxo_constraints/2, xoxo_placement/3]).
:- use_module(library(clpfd)).

/** <module> IQ XOXO

Fill a board of five rows and ten columns with ten pentominoes, so that the X and O on every piece
match the board's. A cell of Rows is the letter of its piece, or unbound.

==
?- Rows = [[_,_,_,_,_,_,_,_,_,_],
           [_,_,_,_,_,_,_,_,_,_],
           [_,_,_,_,p,p,_,_,_,_],
           [_,_,_,_,p,p,l,_,_,_],
           [i,i,i,i,i,p,l,l,l,l]], xoxo_solution(Rows), Rows = [Top|_].
Top = [y,t,t,t,n,n,n,v,v,v].

?- aggregate_all(count, xoxo_placement(_, z, _), Count).
Count = 48.
==
*/

%!  xoxo_constraints(?Rows, -Vars) is semidet.
%
%   The rules, without any search: an exact cover. Vars, the variables to label, hold the number
%   of a placement for each of the pieces `i l y n v z t p w u`.

xoxo_constraints(Rows, Vars) :-
    length(Rows, 5),
    maplist(same_length([_,_,_,_,_,_,_,_,_,_]), Rows),
    findall(P-(N-Places), ( xoxo_placement(N, P, Places), agrees(Rows, P, Places) ), Placements),
    group_pairs_by_key(Placements, Pieces),
    length(Vars, 10),
    maplist(piece_options(Rows), Pieces, Vars, PieceOptions),
    append(PieceOptions, Options),
    findall(Place, board(Place, _), Board),
    maplist(covered_once(Options), Board).

% A placement covers the cells that are given to its piece, and no other given cell.
agrees(Rows, Piece, Places) :-
    forall(( cell(Rows, Given, Place), nonvar(Given) ),
           ( memberchk(Place, Places) -> Given == Piece ; Given \== Piece )).

cell(Rows, Cell, R-C) :- nth0(R, Rows, Row), nth0(C, Row, Cell).

piece_options(Rows, Piece-Placements, Var, Options) :-
    pairs_keys(Placements, Numbers),
    list_to_fdset(Numbers, Domain),
    Var in_set Domain,
    maplist(reified(Var), Placements, Options),
    freeze(Var, ( memberchk(Var-Places, Placements), maplist(cell(Rows, Piece), Places) )).

reified(Var, Number-Places, Laid-Places) :- Laid #<==> Var #= Number.

covered_once(Options, Place) :- convlist(covers(Place), Options, Laids), sum(Laids, #=, 1).

covers(Place, Laid-Places, Laid) :- memberchk(Place, Places).

%!  xoxo_solution(?Rows) is nondet.
%!  xoxo_solution(?Rows, ?Vars) is nondet.

xoxo_solution(Rows) :- xoxo_solution(Rows, _).

xoxo_solution(Rows, Vars) :- xoxo_constraints(Rows, Vars), labeling([ff], Vars).

%!  xoxo_placement(?Number, ?Piece, ?Places) is nondet.
%
%   Placement Number lays Piece on Places: five pairs Row-Column, from 0, column by column.

xoxo_placement(Number, Piece, Places) :-
    findall(P-Ps, ( side(P, _), setof(Qs, lies_on(P, Qs), Ways), member(Ps, Ways) ), Placements),
    nth0(Number, Placements, Piece-Transposed),
    maplist(swapped, Transposed, Places).

swapped(C-R, R-C).

% Three mirrors make all eight poses, since two flips make a turn. A flip swaps X and O.
lies_on(Piece, Transposed) :-
    side(Piece, Side),
    foldl(maybe_flipped, [reverse, maplist(reverse), transpose], Side, Pose),
    board(Top-Left, _),
    findall(C-R, ( cell(Pose, Mark, I-J), R #= Top+I, C #= Left+J, board(R-C, Mark) ), Matching),
    length(Matching, 5),
    sort(Matching, Transposed).

maybe_flipped(_, Pose, Pose).
maybe_flipped(Mirror, Pose0, Pose) :- call(Mirror, Pose0, P), maplist(maplist(back), P, Pose).

back(x, o).  back(o, x).  back(-, -).

board(R-C, Mark) :- between(0, 4, R), between(0, 9, C), I #= (R+C) mod 2, nth0(I, [x,o], Mark).

side(i, [[x,o,x,o,x]]).
side(l, [[x,-], [o,-], [x,-], [o,x]]).
side(y, [[x,-], [o,-], [x,o], [o,-]]).
side(n, [[x,-], [o,x], [-,o], [-,x]]).
side(v, [[x,-,-], [o,-,-], [x,o,x]]).
side(z, [[x,o,-], [-,x,-], [-,o,x]]).
side(t, [[x,o,x], [-,x,-], [-,o,-]]).
side(p, [[-,x], [x,o], [o,x]]).
side(w, [[x,-,-], [o,x,-], [-,o,x]]).
side(u, [[x,o], [-,x], [x,o]]).
