% These names are CLP(FD)'s, which this program does not load.
where(Thing, Place) :- in(Thing, Place).
in(key, box).
label(box, "fragile").

% ?- where(key, Place), label(Place, Text), writeln(in(key, Place)), Fact = in(a, b).
% ?- \+ retract(sum(_, _, _)), assertz(sum(1, 2, 3)), sum(A, B, C).
% ?- listing(where/2).
