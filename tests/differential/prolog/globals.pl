:- nb_setval(total, 0).
:- set_random(seed(7)).
:- thread_local visited/1.

visited(start).
add(N) :- nb_getval(total, Old), New is Old + N, nb_setval(total, New).

% ?- forall(between(1, 4, N), add(N)), assertz(visited(next)).
% ?- nb_getval(total, Total), findall(Place, visited(Place), Places).
% ?- b_setval(brief, 1), b_getval(brief, Value).
% ?- add(5), throw(after_adding).
% ?- nb_getval(total, Total), random_between(1, 1000000, Drawn).
