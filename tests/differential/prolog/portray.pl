portray(secret(_)) :- write('<hidden>').

message_hook(hush, _, _) :- writeln(hushed).

% ?- print([secret(1), open(2)]), nl, format("~p and ~w~n", [secret(1), secret(2)]).
% ?- print_message(warning, hush).
