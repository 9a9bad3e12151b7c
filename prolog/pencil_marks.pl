:- module(pencil_marks, [grid_mark/2, icosoku_mark/5, xoxo_mark/4]).
:- use_module(library(apply), [maplist/3]).
:- use_module(library(clpfd), [fd_set/2, fd_var/1, fdset_member/2]).
:- use_module(library(error), [domain_error/2]).
:- use_module(library(lists), [clumped/2, member/2, nth0/3, nth1/3]).
:- use_module(library(pairs), [pairs_keys_values/3]).

/** <module> What propagation has left

After `*_constraints`, these predicates read the domains and bind no variable,
so they add nothing to what the model has worked out. Each _mark_ is a value
that one place may still take, written as the atom that the ASP encodings show.
So the marks of a model can be set beside the brave consequences.

==
?- Rows = [[0,5,5],[5,_,_],[5,_,_]], puzzle_constraints(Rows),
   findall(D, grid_mark(Rows, digit(1,1,D)), Ds).
Ds = [1, 2, 3, 4, 5].
==
*/

:- meta_predicate xoxo_mark(+, +, 3, -).

can_be(Var, Value) :-
    (   fd_var(Var)
    ->  fd_set(Var, Domain),
        fdset_member(Value, Domain)
    ;   var(Var)
    ->  true
    ;   Var == Value
    ).

%!  grid_mark(+Rows, ?Mark) is nondet.
%
%   Mark is digit(Row, Column, Digit).

grid_mark([_|Lines], digit(I,J,Digit)) :-
    nth1(I, Lines, [_|Cells]),
    nth1(J, Cells, Cell),
    (   nonvar(Cell)
    ->  Digit = Cell
    ;   between(1, 9, Digit),
        can_be(Cell, Digit)
    ).

%!  icosoku_mark(+Faces, +Stock, +Pinned, +Tiles, ?Mark) is nondet.
%
%   Mark is dots(U,V,W,A,B,C). A turn fits a face if the domains of the corners
%   allow it, and its tile is pinned there or is still in the box.

icosoku_mark(Faces, Stock, Pinned, Tiles, dots(U,V,W,A,B,C)) :-
    pairs_keys_values(Laid, Faces, Tiles),
    in_box(Stock, Pinned, Laid, Spare),
    member([U,V,W]-[X,Y,Z], Laid),
    (   ground([X,Y,Z])
    ->  [A,B,C] = [X,Y,Z]
    ;   (   memberchk([U,V,W]-Tile, Pinned)
        ->  true
        ;   member(Tile, Spare)
        ),
        turns(Tile, Turns),
        member([A,B,C], Turns),
        can_be(X, A), can_be(Y, B), can_be(Z, C)
    ).

in_box(Stock, Pinned, Laid, Spare) :-
    findall(Tile, ( member(Face-Dots, Laid), taken(Pinned, Face, Dots, Tile) ), Taken),
    copies(Stock, Owned),
    copies(Taken, Used),
    findall(Tile, ( member(Tile-N, Owned), \+ ( memberchk(Tile-M, Used), M >= N ) ), Spare).

taken(Pinned, Face, Dots, Tile) :-
    (   ground(Dots)
    ->  Tile = Dots
    ;   memberchk(Face-Tile, Pinned)
    ).

copies(Tiles, Copies) :-
    maplist(least_turn, Tiles, Least),
    msort(Least, Sorted),
    clumped(Sorted, Copies).

least_turn(Tile, Least) :- turns(Tile, [Least|_]).

turns([A,B,C], Turns) :- sort([[A,B,C], [B,C,A], [C,A,B]], Turns).

%!  xoxo_mark(+Rows, +Vars, :Placement, ?Mark) is nondet.
%
%   Mark is cell(Row, Column, Piece), once for each placement that says so.
%   Placement is the model's own xoxo_placement/3.

xoxo_mark(Rows, Vars, Placement, cell(R,C,Piece)) :-
    (   pairs_keys_values(Pieces, [i,l,y,n,v,z,t,p,w,u], Vars)
    ->  true
    ;   length(Vars, Count),
        domain_error(a_variable_for_each_of_ten_pieces, Count)
    ),
    call(Placement, Number, Piece, Places),
    memberchk(Piece-Var, Pieces),
    can_be(Var, Number),
    member(R-C, Places),
    nth0(R, Rows, Row),
    nth0(C, Row, Cell),
    (   var(Cell)
    ->  true
    ;   Cell == Piece
    ).
