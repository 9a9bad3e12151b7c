:- module(rules, [op(800, xfx, if), op(700, xfy, and), holds/1]).

user:term_expansion(Head if Condition, rule(Head, Condition)).

holds(A and B) :- !, holds(A), holds(B).
holds(Fact) :- user:fact(Fact) ; user:rule(Fact, Condition), holds(Condition).
