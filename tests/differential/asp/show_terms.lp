{ p(1..2) }.
#show.
#show (X,X*X) : p(X).
#show "none" : not p(1), not p(2).
#show -X : p(X).
#show top(#sup,()) : p(2).
