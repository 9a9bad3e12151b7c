:- include(parts/planets).
:- ensure_loaded(parts/moons).
:- ensure_loaded(parts/moons).
:- prolog_load_context(directory, Folder), asserta(user:file_search_path(here, Folder)).
:- if(exists_source(here(parts/planets))).
found(yes).
:- else.
found(no).
:- endif.

% ?- planet(Planet), \+ moon(Planet, _), found(Found).
