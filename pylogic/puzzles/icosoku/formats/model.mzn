% 3coSoKu: put a tile on each face so that the dots at each vertex add up to its peg.
%
%   minizinc --solver gecode FILE                     depth-first search
%   minizinc --solver gecode -D restarts=true FILE    random search with restarts
%   minizinc --solver gecode --all-solutions FILE     each solution once

include "table.mzn";

opt bool: restarts;

set of int: VERTEX = index_set(cap);
set of int: FACE = index_set(label);
set of int: TILE = FACE;
set of int: CORNER = 0..2;  % clockwise

array[int] of int: cap;
array[int] of string: label;
array[FACE, CORNER] of int: vrtx;
array[TILE, CORNER] of int: weight;
array[int, 1..4] of int: pinned;  % a face, and its tile in any turn
array[int, 1..4] of int: placed;  % a face, and its dots

% Tiles that are turns of each other are of one kind, known by the first of them.
test is_turn(int: t, int: a, int: b, int: c) =
  exists(r in CORNER)(
    weight[t, r] = a /\ weight[t, (r + 1) mod 3] = b /\ weight[t, (r + 2) mod 3] = c);
function int: kind_of(int: a, int: b, int: c) = min(t in TILE where is_turn(t, a, b, c))(t);

array[TILE] of int: tile_kind = [kind_of(weight[t, 0], weight[t, 1], weight[t, 2]) | t in TILE];
set of int: KIND = array2set(tile_kind);

% A row for each distinct turn of each kind: the kind, then the dots.
array[int] of int: entries =
  [ if c < 0 then k else weight[k, (r + c) mod 3] endif
  | k in KIND, r in CORNER where r = 0 \/ exists(i in 1..2)(weight[k, i] != weight[k, 0]),
    c in -1..2 ];
array[int, 1..4] of int: turns = array2d(1..length(entries) div 4, 1..4, entries);

array[FACE] of var KIND: kind;
array[FACE, CORNER] of var array2set(array1d(weight)): dots;

constraint forall(f in FACE)(table([kind[f], dots[f, 0], dots[f, 1], dots[f, 2]], turns));
% Not global_cardinality, with which Gecode 6.2 sometimes hangs.
constraint forall(k in KIND)(count(kind, k) = count(tile_kind, k));
constraint forall(v in VERTEX)(
  sum(f in FACE, c in CORNER where vrtx[f, c] = v)(dots[f, c]) = cap[v]);
constraint forall(i in index_set_1of2(pinned))(
  kind[pinned[i, 1]] = kind_of(pinned[i, 2], pinned[i, 3], pinned[i, 4]));
constraint forall(i in index_set_1of2(placed), c in CORNER)(
  dots[placed[i, 1], c] = placed[i, c + 2]);

% Implied by the rest, but search alone would take very long to find it false.
constraint sum(cap) = sum(weight);

solve
  :: if restarts default false
     then int_search(array1d(dots), dom_w_deg, indomain_random)
     else int_search(array1d(dots), dom_w_deg, indomain_min) endif
  :: if restarts default false then restart_luby(100) else restart_none endif
  satisfy;

output [label[f] ++ " = \(dots[f, 0]) \(dots[f, 1]) \(dots[f, 2])\n" | f in FACE];

% The instance.
