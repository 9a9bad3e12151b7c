:- module(xoxo_sets,
          [ list_set/2,                 % +Numbers, -Set
            set_list/2,                 % +Set, -Numbers
            board_cells/1,              % -Cells
            border/2,                   % +Cells, -Border
            regions_of_fives/1          % +Cells
          ]).

/** <module> Sets of cells and of placements, as integers

N is in a set when bit N is 1. A set of cells fits a machine word. A set of
placements takes 888 bits, and one `/\` still intersects two of them.

The difference of two sets of placements is written `A - (A /\ B)`, since `\B`
is wrong for large integers in SWI-Prolog's WebAssembly build.
*/

:- use_module(library(apply), [foldl/4]).

:- set_prolog_flag(optimise, true).

%!  list_set(+Numbers, -Set) is det.

list_set(Numbers, Set) :-
    foldl(add, Numbers, 0, Set).

add(N, Set0, Set) :- Set is Set0 \/ 1 << N.

%!  set_list(+Set, -Numbers) is det.
%
%   Numbers are the members of Set, in ascending order.

set_list(0, []) :- !.
set_list(Set0, [N|Ns]) :-
    N is lsb(Set0),
    Set is Set0 /\ (Set0 - 1),
    set_list(Set, Ns).

%!  board_cells(-Cells) is det.
%
%   The set of the cells 1 to 50.

board_cells(Cells) :-
    Cells is (1 << 51) - 2.

%!  border(+Cells, -Border) is det.
%
%   Border is the set of the other cells that share an edge with one of Cells.
%   Cells are numbered column by column, so a step down is a shift by 1, unless
%   it wraps into the top row, and a step to the right is a shift by 5.

border(Cells, Border) :-
    TopRow = 0b00001_00001_00001_00001_00001_00001_00001_00001_00001_00001_0,
    Up is (Cells /\ \TopRow) >> 1,
    Down is (Cells << 1) /\ \TopRow,
    Left is Cells >> 5,
    Right is Cells << 5,
    board_cells(Board),
    Border is (Up \/ Down \/ Left \/ Right) /\ (Board - Cells).

%!  regions_of_fives(+Cells) is semidet.
%
%   Every connected region of the set Cells has room for whole pieces only.

regions_of_fives(0) :- !.
regions_of_fives(Cells0) :-
    Seed is 1 << lsb(Cells0),
    flooded(Cells0, Seed, Region),
    popcount(Region) mod 5 =:= 0,
    Cells is Cells0 xor Region,
    regions_of_fives(Cells).

flooded(Cells, Region0, Region) :-
    border(Region0, Border),
    Region1 is Region0 \/ (Border /\ Cells),
    (   Region1 =:= Region0
    ->  Region = Region0
    ;   flooded(Cells, Region1, Region)
    ).
