:- consult(parts/more_portray).

portray(secret(_)) :- write('<hidden>').

message_hook(hush, _, _) :- writeln(hushed).
exception(undefined_predicate, late/1, retry) :- assertz(late(1)).

% ?- late(X), print(code(7)), nl.
% ?- print([secret(1), open(2)]), nl, format("~p and ~w~n", [secret(1), secret(2)]).
% ?- print_message(warning, hush).
