:- module(bridge_sources,
          [ consult_file/1,             % +File
            load_text/2,                % +Name, +Text
            users_source/2,             % +Session, -File
            close_sources/1             % +Session
          ]).

/** <module> Load the same file into many sessions

SWI-Prolog lets a file without a module header belong to one module only. So
each session loads it under a name of its own, `File#Session`. Loading that name
again replaces its clauses, as consulting does.

A file with a module header is shared by the sessions that use it. Once they are
all gone, the next session that asks for that module loads it afresh.
*/

:- use_module(loans, [take_back_loans/1]).
:- use_module(running, [current_session/1]).
:- use_module(user, [unlink/1]).
:- use_module(watch, [tell_python/1]).

:- dynamic
    closed/1,                           % Session
    session_source/2.                   % Session, Id

%!  consult_file(+File) is det.

consult_file(File) :-
    current_session(Session),
    % Prolog would expand wildcards and variables in the name.
    load_files(Session:File, [expand(false), encoding(utf8)]).

%!  load_text(+Name, +Text) is det.
%
%   Load Text as if it were the file Name.

load_text(Name, Text) :-
    current_session(Session),
    setup_call_cleanup(
        open_string(Text, In),
        load_stream(Session, Name, [redefine_module(true)], In),
        close(In)).

load_stream(Session, File, Options, In) :-
    source_id(Session, File, Id),
    (   session_source(Session, Id)
    ->  true
    ;   assertz(session_source(Session, Id))
    ),
    set_stream(In, file_name(Id)),
    take_back_loans(Session),
    load_files(Session:Id, [stream(In)|Options]).

source_id(Session, File, Id) :-
    atomic_list_concat([File, Session], #, Id).

%!  users_source(+Session, -File) is nondet.
%
%   Session has loaded or included File, or File holds a module that is no library.

users_source(Session, File) :-
    (   session_source(Session, Id),
        source_id(Session, '', Ending),
        atom_concat(Loaded, Ending, Id)
    ;   source_file_property(Id, module(Module)),
        module_property(Module, class(user)),
        Id \== [],                      % compiled without its source
        Loaded = Id
    ),
    ( File = Loaded ; source_file_property(Id, includes(File, _)) ).

:- multifile prolog_clause:open_source/2.

% listing/1 reads the names of variables from the source.
prolog_clause:open_source(Id, In) :-
    session_source(Session, Id),
    source_id(Session, '', Ending),
    atom_concat(File, Ending, Id),
    exists_file(File),
    open(File, read, In, [encoding(utf8), bom(true)]).

%!  close_sources(+Session) is det.
%
%   Free the clauses of a session that is no longer used.

close_sources(Session) :-
    assertz(closed(Session)),
    take_back_loans(Session),
    remove_clauses(Session),
    forall(retract(session_source(Session, Id)), '$unload_file'(Id)).

remove_clauses(Module) :-
    forall(( current_predicate(_, Module:Head),
             \+ '$get_predicate_attribute'(Module:Head, imported, _)
           ),
           (   '$get_predicate_attribute'(Module:Head, dynamic, 1)
           ->  retractall(Module:Head)
           ;   unlink(Module:Head)
           )).

:- multifile user:prolog_load_file/2.

user:prolog_load_file(Module:Spec, Options) :-
    current_session(Session),
    (   Module == user
    ->  load_files(Session:Spec, Options)
    ;   module_property(Module, class(user)),
        \+ memberchk(stream(_), Options),
        absolute_file_name(Spec, File, [file_type(prolog), access(read), file_errors(fail)]),
        \+ file_name_extension(_, qlf, File),
        load_users_file(Session, Module, File, Options)
    ).

% Failing leaves the file to load_files/2.
load_users_file(Session, Module, File, Options) :-
    setup_call_cleanup('$push_input_context'(header),       % reading moves the source location
                       with_source(File, declared_module(Name)),
                       '$pop_input_context'),
    !,
    take_back_loans(Session),
    unload_abandoned(Name, File),
    with_source(File, load_again(Module:File, Options)).
load_users_file(Session, Session, File, Options) :-
    \+ memberchk(must_be_module(true), Options),
    (   memberchk(if(not_loaded), Options),
        source_id(Session, File, Id),
        session_source(Session, Id)
    ->  true
    ;   with_source(File, load_stream(Session, File, []))
    ).

:- meta_predicate with_source(+, 1).

with_source(File, Goal) :-
    setup_call_cleanup(open(File, read, In, [encoding(utf8), bom(true)]), call(Goal, In), close(In)).

declared_module(Name, In) :-
    (   peek_char(In, #)
    ->  skip(In, 0'\n)
    ;   true
    ),
    read_term(In, Term, [syntax_errors(quiet)]),
    subsumes_term((:- _), Term),
    Term = (:- Directive),
    compound(Directive),
    (   Directive = encoding(Encoding)
    ->  set_stream(In, encoding(Encoding)),
        declared_module(Name, In)
    ;   functor(Directive, module, _),
        arg(1, Directive, Name)
    ).

unload_abandoned(Module, NewFile) :-
    atom(Module),
    current_module(Module),
    module_property(Module, file(File)),
    % Its name is wanted, and its user may be an object that only a cycle keeps alive.
    forall(File \== NewFile, tell_python(collect_garbage)),
    \+ in_use(Module, []),
    remove_clauses(Module),
    unload_file(File),
    retractall(system:'$load_context_module'(File, _, _)).

% By its name, load_files/2 would take the file to be loaded still.
load_again(Module:File, Options, In) :-
    load_files(Module:File, [stream(In), if(true)|Options]).

in_use(Module, Seen) :-
    \+ memberchk(Module, Seen),
    (   module_property(Module, file(File)),
        import_module(Module, user)
    ->  (   session_source(_, File)
        ;   source_file_property(File, load_context(User, _, _)),
            in_use(User, [Module|Seen])
        )
    ;   \+ closed(Module)
    ).
