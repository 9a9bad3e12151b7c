% In plain swipl: read a file's name and then queries, one to a line, and print what they give.
% Everything is in a module of its own, to leave `user` to the program.
:- module(reference, []).
:- set_module(base(system)).

main :-
    prompt(_, ''),
    set_prolog_flag(encoding, utf8),
    forall(stream_property(Stream, file_no(_)), set_stream(Stream, encoding(utf8))),
    read_line_to_string(user_input, File),
    consult(user:File),
    repeat,
    read_line_to_string(user_input, Text),
    (   Text == end_of_file
    ->  !
    ;   forall(member(Stream, [user_output, user_error]), set_stream(Stream, line_position(0))),
        catch(forall(answer(Text, Bindings), report(answer(Bindings))), Ball, report_ball(Ball)),
        fail
    ).

answer(Text, Bindings) :-
    term_string(Term, Text, [module(user), variable_names(Names)]),
    expand_goal(Term, Goal),
    call(user:Goal),
    exclude([Name=_]>>sub_atom(Name, 0, _, _, '_'), Names, Bindings).

report_ball(error(Formal, _)) :- !, report(error(Formal)).
report_ball(Ball) :- report(thrown(Ball)).

report(Term) :-
    copy_term_nat(Term, Plain),
    numbervars(Plain, 0, _),
    write_term(Plain, [quoted(true), ignore_ops(true), numbervars(true), nl(true)]).
