:- module(xoxo_sets,
          [ list_set/2,                 % +Numbers, -Set
            set_list/2,                 % +Set, -Numbers
            board_cells/1,              % -Cells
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
    TopRow = 0b00001_00001_00001_00001_00001_00001_00001_00001_00001_00001_0,
    Above is (Region0 /\ \TopRow) >> 1,
    Below is (Region0 << 1) /\ \TopRow,
    Region1 is Cells /\ (Region0 \/ Above \/ Below \/ Region0 >> 5 \/ Region0 << 5),
    (   Region1 =:= Region0
    ->  Region = Region0
    ;   flooded(Cells, Region1, Region)
    ).
