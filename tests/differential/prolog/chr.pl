:- use_module(library(chr)).
:- chr_constraint gcd/1, leq/2.

gcd(0) <=> true.
gcd(N) \ gcd(M) <=> N =< M | R is M mod N, gcd(R).

leq(X, X) <=> true.
leq(X, Y), leq(Y, X) <=> X = Y.
leq(X, Y) \ leq(X, Y) <=> true.
leq(X, Y), leq(Y, Z) ==> leq(X, Z).

% ?- gcd(9), gcd(6), find_chr_constraint(gcd(G)).
% ?- \+ find_chr_constraint(gcd(_)).
% ?- leq(A, B), leq(B, C), leq(C, A), A = 1.
