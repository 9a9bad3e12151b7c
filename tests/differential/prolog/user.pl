% The program is in the real `user`.
where(Module) :- context_module(Module).

% ?- where(M), atom_length(M, Length), M == user, writeln(pylogic_session_7).
% ?- M = user, assertz(M:secret(1)), secret(X), predicate_property(secret(_), dynamic).
% ?- flag(f, Old, 5), flag(f, New, New), recorda(k, v), recorded(k, V).
% ?- source_file(where(_), _File), file_base_name(_File, Name), thread_self(Thread).
% ?- \+ current_predicate(key/2), assertz(items(a, b)), items(A, B).
