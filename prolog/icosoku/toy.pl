:- module(icosoku_toy, [toy/4]).
:- use_module(library(error), [domain_error/2]).
:- use_module(library(pairs), [pairs_keys_values/3]).

/** <module> The IcoSoKu toy as a 3coSoKu instance

Vertex a is on top, b to f are the upper ring, g to k the lower ring and
l is at the bottom. Faces and tiles are read clockwise from outside.
*/

%!  toy(?Capacities, -Pegs, -Faces, -Stock) is det.
%
%   Capacities are the twelve pegs on the vertices a to l.

toy(Capacities, Pegs, Faces, Stock) :-
    (   pairs_keys_values(Pegs, [a,b,c,d,e,f,g,h,i,j,k,l], Capacities)
    ->  true
    ;   domain_error(twelve_pegs, Capacities)
    ),
    Faces = [[a,b,c], [a,c,d], [a,d,e], [a,e,f], [a,f,b],
             [b,f,k], [b,g,c], [b,k,g], [c,g,h], [c,h,d],
             [d,h,i], [d,i,e], [e,i,j], [e,j,f], [f,j,k],
             [g,k,l], [g,l,h], [h,l,i], [i,l,j], [j,l,k]],
    Stock = [[0,0,0], [0,0,1], [0,0,2], [0,0,3], [0,1,1],
             [0,1,2], [0,1,2], [0,1,2], [0,2,1], [0,2,1],
             [0,2,1], [0,2,2], [0,3,3], [1,1,1], [1,2,3],
             [1,2,3], [1,3,2], [1,3,2], [2,2,2], [3,3,3]].
