moon(mars, phobos).
:- prolog_load_context(directory, Folder), file_base_name(Folder, Name), writeln(Name).
