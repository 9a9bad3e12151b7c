static(1).
half(N, Half), N mod 2 =:= 0 => Half is N // 2.
twice(X) :- $member(X, [1, 2]).

% ?- catch(twice(_), error(determinism_error(_, Expected, Found, _), _), true).
% ?- catch(missing(1), error(existence_error(procedure, Name/Arity), _), true).
% ?- catch(assertz(static(2)), error(Formal, _), (print(Formal), nl)).
% ?- catch(half(3, _), error(Formal, _), true).
% ?- setup_call_cleanup(write(in), member(X, [1, 2]), writeln(out)).
% ?- catch(call_cleanup(throw(first), writeln(cleaned)), first, throw(second(_, "text", [1.5]))).
% ?- atom_length(_, _).
