write_file(File, Clause, Time) :-
    setup_call_cleanup(open(File, write, Out), portray_clause(Out, Clause), close(Out)),
    set_time_file(File, _, [modified(Time)]).

new_file(File) :- tmp_file(reloading, Base), file_name_extension(Base, pl, File), nb_setval(file, File).

% ?- set_prolog_flag(verbose, silent), new_file(_F), write_file(_F, p(1), 1.0e9), consult(_F), p(X).
% ?- nb_getval(file, _F), write_file(_F, p(2), 2.0e9), make, p(X).
% ?- nb_getval(file, _F), file_name_extension(_B, pl, _F), file_name_extension(_B, plt, _T), write_file(_T, q(3), 1.0e9), load_test_files([]), q(X), delete_file(_T).
% ?- nb_getval(file, _F), unload_file(_F), delete_file(_F), \+ catch(p(_), _, fail).
