a ; b ; c.
a :- b.
b :- a.
d(X) : X = 1..2 :- c.
