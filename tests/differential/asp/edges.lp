{ arc(X,Y) } :- X = 1..3, Y = 1..3, X != Y.
#edge (X,Y) : arc(X,Y).
