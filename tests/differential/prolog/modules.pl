:- use_module(parts/helper).
:- dynamic seen/1.

hi :- writeln(hi).
parent(ann, bob).
parent(bob, cy).
grandparent(A, C) :- parent(A, B), parent(B, C).

% ?- run(hi), user:hi, helper:hi.
% ?- note(seen(1)), assertz(seen(2)), note(fresh(3)), findall(N, (seen(N) ; fresh(N)), Ns).
% ?- retract(user:seen(N)).
% ?- solve(grandparent(ann, Who)).
% ?- show(hi), context_module(Module), strip_module(hi, Home, _).
% ?- current_predicate(user:hi/0), predicate_property(user:parent(_, _), number_of_clauses(N)).
