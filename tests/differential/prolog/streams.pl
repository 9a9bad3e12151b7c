:- set_stream(user_output, encoding(utf8)).
:- set_stream(user_output, buffer(full)).

% ?- tmp_file(a, _F), tell(_F), print(f('A')), writeln(.), told, see(_F), read(T), seen, writeln(back).
% ?- told, writeln(still), close(user_output), writeln(here).
% ?- with_output_to(string(S), forall(member(X, [é, 'b c']), writeq(X))), format(user_error, "to ~s~n", [S]).
% ?- format(atom(A), "~8|~w~t~20|~D", [x, 1234567]), tab(2), put_char(x), nl.
