:- module(bridge_sources,
          [ load_text/3,                % +Module, +Name, +Text
            unload_sources/1,           % +Module
            free_inherited_names/1      % +Module
          ]).

/** <module> Load the same file into many sessions

SWI-Prolog lets a file without a module header belong to one module only. So
each session loads it under a name of its own, `File#Module`. Loading that name
again replaces its clauses, as consulting does.
*/

:- dynamic session_source/2.            % Module, Id

%!  load_text(+Module, +Name, +Text) is det.
%
%   Load Text as if it were the file Name.

load_text(Module, Name, Text) :-
    setup_call_cleanup(
        open_string(Text, In),
        load_stream(Module, Name, In, [redefine_module(true)]),
        close(In)).

load_stream(Module, File, In, Options) :-
    source_id(Module, File, Id),
    (   session_source(Module, Id)
    ->  true
    ;   assertz(session_source(Module, Id))
    ),
    set_stream(In, file_name(Id)),
    free_inherited_names(Module),
    load_files(Module:Id, [stream(In)|Options]).

source_id(Module, File, Id) :-
    atomic_list_concat([File, Module], #, Id).

%!  unload_sources(+Module) is det.

unload_sources(Module) :-
    forall(retract(session_source(Module, Id)), '$unload_file'(Id)).

%!  free_inherited_names(+Module) is det.
%
%   Calling an inherited predicate imports it, after which it could no
%   longer be defined. Undo that: the next call inherits it afresh.

free_inherited_names(Module) :-
    forall(( '$c_current_predicate'(_, Module:Head),
             '$c_current_predicate'(_, bridge_prelude:Head),
             '$get_predicate_attribute'(Module:Head, imported, Home),
             '$get_predicate_attribute'(bridge_prelude:Head, imported, Home),
             Home \== system
           ),
           ( functor(Head, Name, Arity),
             abolish(Module:Name, Arity)
           )).

:- multifile user:prolog_load_file/2.

user:prolog_load_file(Module:Spec, Options) :-
    import_module(Module, bridge_prelude),
    \+ memberchk(must_be_module(true), Options),
    absolute_file_name(Spec, File, [file_type(prolog), access(read), file_errors(fail)]),
    \+ file_name_extension(_, qlf, File),
    free_inherited_names(Module),
    \+ with_source(File, is_module),
    (   memberchk(if(not_loaded), Options),
        source_id(Module, File, Id),
        session_source(Module, Id)
    ->  true
    ;   with_source(File, load_plain_file(Module, File))
    ).

load_plain_file(Module, File, In) :-
    load_stream(Module, File, In, []).

:- meta_predicate with_source(+, 1).

with_source(File, Goal) :-
    setup_call_cleanup(open(File, read, In, [encoding(utf8), bom(true)]), call(Goal, In), close(In)).

is_module(In) :-
    (   peek_char(In, #)
    ->  skip(In, 0'\n)
    ;   true
    ),
    read_term(In, Term, [syntax_errors(quiet)]),
    subsumes_term((:- _), Term),
    Term = (:- Directive),
    callable(Directive),
    (   Directive = encoding(Encoding)
    ->  set_stream(In, encoding(Encoding)),
        is_module(In)
    ;   functor(Directive, module, _)
    ).
