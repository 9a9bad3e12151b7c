:- op(700, xfx, likes).
:- op(200, fy, very).

ann likes very tea.

% ?- term_to_atom(a likes b, Atom), term_to_atom(Back, 'x likes very y').
% ?- X likes Y, print(X likes Y), nl, writeq([X likes 'Y']), nl, write_canonical(X likes Y), nl.
% ?- format("~w ~q ~p~n", [a likes b, 'A' likes b, very very c]), portray_clause((X likes Y :- Y likes X)).
% ?- listing(likes/2), current_op(Priority, Type, likes).
% ?- op(700, xfx, hates), T =.. [hates, a, b], writeln(T).
% ?- op(0, xfx, likes), T =.. [likes, a, b], writeln(T).
