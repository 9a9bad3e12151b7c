:- module(bridge_program,
          [ start_program/0,
            autoload_from/1,            % +Modules
            forget_autoloaded/1,        % ?Head
            read_in_user/3,             % +Text, -Term, -Bindings
            tell_operators/0,
            is_library/1,               % +File
            loaded_text/2,              % +File, -Text
            while_loading/1,            % :Goal
            is_loading_library/1,       % +Thread
            called_from/2               % +Levels, +Indicators
          ]).

/** <module> The user's program: loading it, and what comes ready

The predicates of janus, and unless the program is bare those of CLP(FD) and
the puzzles, are autoloaded: imported when they are first missed. So a program
may define any of those names for itself. Their operators are in a module that
`user` inherits from, for the same reason.
*/

:- use_module(library(lists), [member/2]).
:- use_module(messages, [has_load_errors/0]).
:- use_module(python, [python/2, wrap/3]).
:- use_module(tracer, [traceable/1]).

:- public
    consult_file/4, load_text/5, source_files/3, cell_queries/4,
    declare_operators/4, load_own_program/4, restore_source/4.

:- dynamic
    autoloads_from/1,                   % Module
    autoloaded/1,                       % Head
    has_used_clpfd/0,
    operators_told/1,
    loads_own_program/1,                % Thread
    last_good/3,                        % Source, Load, pairs File-Bytes
    last_read/2,                        % File, Bytes
    prolog:history/2.                   % make/0 would miss it

%!  start_program is det.

start_program :-
    forall(( current_predicate(_, user:Head),
             predicate_property(user:Head, imported_from(janus))
           ),
           forget_import(Head)),
    module_property(janus, exported_operators(Operators)),
    forall(member(op(_, Type, Name), Operators), op(0, Type, user:Name)),
    assertz(autoloads_from(janus)),
    wrap('$mt_load_file'(Spec, File, Module, Options), Usual,
         (   is_library(File)
         ->  Usual
         ;   while_loading(load_stoppably(Spec, File, Module, Options))
         )).


                 /*******************************
                 *         AUTOLOADING          *
                 *******************************/

%!  autoload_from(+Modules) is det.

autoload_from(Modules) :-
    forall(member(Module, Modules), assertz(autoloads_from(Module))),
    set_module(bridge_operators:base(system)),
    set_module(bridge_operators:class(library)),
    add_import_module(user, bridge_operators, start),
    forall(( autoloads_from(Module),
             module_property(Module, exported_operators(Operators)),
             member(op(Priority, Type, Name), Operators)
           ),
           op(Priority, Type, bridge_operators:Name)),
    op(200, fy, user:(@)),
    op(150, fx, user:(#)),
    clpfd_words(0).

:- multifile user:exception/3.
:- dynamic user:exception/3.

user:exception(undefined_predicate, Missed, retry) :-
    strip_module(user:Missed, Module, Name/Arity),
    functor(Head, Name, Arity),
    autoloads_from(Library),
    '$c_current_predicate'(_, Library:Head),
    '$get_predicate_attribute'(Library:Head, exported, 1),
    once(default_module(Module, user)),
    % An expansion asks where a goal comes from before the program has had its say.
    \+ called_from(60, [system:goal_expansion/2]),
    !,
    @(import(Library:Name/Arity), user),
    assertz(autoloaded(Head)),
    forall(Library \== janus, use_clpfd).

% What is imported can no longer be defined. The next call imports it again.
forget_autoloaded(Head) :-
    forall(( retract(autoloaded(Head)), '$get_predicate_attribute'(user:Head, imported, _) ),
           forget_import(Head)).

forget_import(Head) :-
    functor(Head, Name, Arity),
    current_prolog_flag(iso, Iso),
    setup_call_cleanup(set_prolog_flag(iso, false),
                       abolish(user:Name, Arity),
                       set_prolog_flag(iso, Iso)).

% A program that has not used CLP(FD) can read these, but writes `in(key, box)` as swipl would.
clpfd_words(Priority) :-
    (   autoloads_from(clpfd),
        \+ has_used_clpfd
    ->  op(Priority, xfx, bridge_operators:[in, ins, in_set])
    ;   true
    ).

use_clpfd :-
    clpfd_words(700),
    ( has_used_clpfd -> true ; assertz(has_used_clpfd) ).

%!  read_in_user(+Text, -Term, -Bindings) is det.
%
%   Whoever types `X in D` expects to see it written so.

read_in_user(Text, Term, Bindings) :-
    term_string(Term, Text, [module(user), variable_names(Bindings), syntax_errors(quiet)]),
    !.
read_in_user(Text, Term, Bindings) :-
    Read = term_string(Term, Text, [module(user), variable_names(Bindings)]),
    setup_call_cleanup(clpfd_words(700), Read, clpfd_words(0)),
    forall(autoloads_from(clpfd), use_clpfd).

%!  tell_operators is det.
%!  declare_operators(+Operators, -Heading, -Value, -Goal) is det.
%
%   Python keeps the operators, to print an answer when its program is gone.

tell_operators :-
    current_prolog_flag('$bridge_job', Job),
    (   nb_current('$bridge_operators', Job)
    ->  true
    ;   nb_setval('$bridge_operators', Job),
        findall([Priority, Type, Name], users_operator(Priority, Type, Name), Operators),
        (   operators_told(Operators)
        ->  true
        ;   retractall(operators_told(_)),
            assertz(operators_told(Operators)),
            python(tell(operators, Operators), _)
        )
    ).

users_operator(Priority, Type, Name) :-
    '$local_op'(Priority, Type, user:Name),
    atom(Name),
    \+ memberchk(Name, [@, #, $]).
users_operator(700, xfx, Name) :-
    has_used_clpfd,
    member(Name, [in, ins, in_set]).

declare_operators(Operators, [], [], true) :-
    forall(member([Priority, Type, Name], Operators), op(Priority, Type, user:Name)).

%!  called_from(+Levels, +Indicators) is semidet.
%
%   One of these predicates is among the nearest callers, even through calls from C.

called_from(Levels, Indicators) :-
    prolog_current_frame(Frame),
    called_from(Levels, Frame, Indicators).

called_from(Levels0, Frame, Indicators) :-
    prolog_frame_attribute(Frame, predicate_indicator, Running),
    strip_module(user:Running, Module, Indicator),
    (   memberchk(Module:Indicator, Indicators)
    ->  true
    ;   succ(Levels, Levels0),
        prolog_frame_attribute(Frame, parent, Parent),
        called_from(Levels, Parent, Indicators)
    ).


                 /*******************************
                 *           LOADING            *
                 *******************************/

%!  consult_file(+File, -Heading, -Value, -Goal) is det.
%!  load_text(+Name, +Text, -Heading, -Value, -Goal) is det.

consult_file(File, [], [], bridge_program:load_source(File, user:load_files(File, [expand(false)]))).

load_text(Name, Text, [], [], bridge_program:load_source(Name, load_text(Name, Text))).

:- public load_source/2.

% Keep what a good load has read, so that a bad one can be undone.
load_source(Source, Load) :-
    b_setval('$bridge_source', noting),
    traceable(Load),
    b_setval('$bridge_source', none),
    (   has_load_errors
    ->  true
    ;   findall(File-Bytes, ( part_of(Source, File), last_read(File, Bytes) ), Files),
        retractall(last_good(Source, _, _)),
        assertz(last_good(Source, Load, Files))
    ).

%!  restore_source(+Source, -Heading, -Value, -Goal) is det.
%
%   Load again what last loaded without an error, if anything did. Half of some rules can allow
%   what the whole forbids.

restore_source(Source, [], [], true) :-
    forall(( last_good(Source, Load, Files), ( Load = load_text(_, _) ; exists_file(Source) ) ),
           ( b_setval('$bridge_source', restoring(Files)), Load )).

:- multifile prolog:open_source_hook/3.

prolog:open_source_hook(File, In, _) :-
    nb_current('$bridge_source', Mode),
    \+ is_library(File),
    wanted_bytes(Mode, File, Bytes),
    retractall(last_read(File, _)),
    assertz(last_read(File, Bytes)),
    Mode = restoring(_),
    open_copy(File, Bytes, In).

wanted_bytes(noting, File, Bytes) :-
    exists_file(File),
    setup_call_cleanup(open(File, read, In, [type(binary)]), read_string(In, _, Bytes), close(In)).
wanted_bytes(restoring(Files), File, Bytes) :-
    memberchk(File-Bytes, Files).

:- multifile user:prolog_load_file/2.

% By themselves, use_module/1 and ensure_loaded/1 pass over a file that has been edited.
user:prolog_load_file(Module:Spec, Options) :-
    nb_current('$bridge_source', Mode),
    memberchk(if(When), Options),
    When == not_loaded,
    Spec \= library(_),
    absolute_file_name(Spec, File, [file_type(prolog), access(read), file_errors(fail)]),
    \+ system:'$loading_file'(File, _, _),
    part_of(File, Part),
    last_read(Part, Read),
    wanted_bytes(Mode, Part, Wanted),
    Read \== Wanted,
    !,
    load_files(Module:Spec, [if(true)|Options]).

% The source itself, and what it loads or includes, however indirectly.
part_of(Source, Part) :-
    parts([Source], [], Parts),
    member(Part, Parts).

parts([], Parts, Parts).
parts([Source|Sources], Seen, Parts) :-
    (   memberchk(Source, Seen)
    ->  parts(Sources, Seen, Parts)
    ;   findall(File, ( last_read(File, _), brings_in(Source, File) ), Next, Sources),
        parts(Next, [Source|Seen], Parts)
    ).

brings_in(Source, File) :-
    (   source_file_property(File, load_context(_, Source:_, _))
    ;   source_file_property(Source, includes(File, _))
    ),
    !.

open_copy(File, Bytes, In) :-
    tmp_file_stream(binary, Copy, Out),
    call_cleanup(write(Out, Bytes), close(Out)),
    open(Copy, read, In),
    set_stream(In, file_name(File)),
    catch(delete_file(Copy), error(_, _), true).    % Windows keeps it until it is closed

%!  loaded_text(+File, -Text) is semidet.
%
%   As it was when it was loaded, even if it has been edited since.

loaded_text(Name, Text) :-
    last_good(Name, load_text(_, Text), _),
    !.
loaded_text(File, Text) :-
    (   last_read(File, Bytes)
    ->  open_copy(File, Bytes, In)
    ;   source_file_property(File, modified(Loaded)),
        exists_file(File),
        time_file(File, Loaded),
        open(File, read, In)
    ),
    call_cleanup(read_string(In, _, Text), close(In)),
    \+ sub_string(Text, _, _, _, "encoding(iso").

:- public load_text/2.

load_text(Name, Text) :-
    setup_call_cleanup(
        open_string(Text, In),
        ( set_stream(In, file_name(Name)),
          while_loading(load_files(user:Name, [stream(In), redefine_module(true)]))
        ),
        close(In)).

:- meta_predicate while_loading(0).

while_loading(Load) :-
    forget_autoloaded(_),
    (   source_location(_, _)
    ->  call(Load)
    ;   setup_call_cleanup(clpfd_words(700), Load, clpfd_words(0))
    ).

% As '$mt_load_file'/4, but without sig_atomic/1, under which no directive could be stopped.
load_stoppably(Spec, File, Module, Options) :-
    setup_call_cleanup(with_mutex('$load_file', '$mt_start_load'(File, Loading, Options)),
                       '$mt_do_load'(Loading, Spec, File, Module, Options),
                       '$mt_end_load'(Loading)).

%!  is_library(+File) is semidet.
%
%   File comes with SWI-Prolog.

is_library(File) :-
    current_prolog_flag(home, Home),
    sub_atom(File, 0, _, _, Home).

%!  load_own_program(+Name, -Heading, -Module, -Goal) is det.
%!  is_loading_library(+Thread) is nondet.

load_own_program(Name, [], Module, true) :-
    thread_self(Me),
    sig_atomic(setup_call_cleanup(assertz(loads_own_program(Me), Clause),
                                  python(load_program(Name), Module),
                                  erase(Clause))).

is_loading_library(Thread) :-
    (   loads_own_program(Thread)
    ;   system:'$loading_file'(File, _, Thread),
        is_library(File)
    ).

%!  source_files(-Heading, -Files, -Goal) is det.
%
%   The files that the program has loaded or included.

source_files([], Files, true) :-
    findall(File,
            ( source_file(Loaded),
              \+ is_library(Loaded),
              \+ ( source_file_property(Loaded, module(Module)),
                   module_property(Module, class(library))
                 ),
              ( File = Loaded ; source_file_property(Loaded, includes(File, _)) )
            ),
            Files).

%!  cell_queries(+Text, -Heading, -Queries, -Goal) is det.
%
%   Queries has `[From, To, Goal]` for each `?- Goal.` in a notebook's cell, counting characters.
%   Goal is text without its comments. The last one may lack its full stop.

cell_queries(Text, [], Queries, true) :-
    string_concat(Text, "\n.", Closed),
    setup_call_cleanup(open_string(Closed, In),
                       findall(Query, cell_query(In, Query), Queries),
                       close(In)).

% Reading raw text needs none of the operators that the cell is yet to declare.
cell_query(In, [From, To, Goal]) :-
    repeat,
    character_count(In, From),
    (   at_end_of_stream(In)
    ->  !,
        fail
    ;   catch('$raw_read'(In, Goal), error(syntax_error(_), _), fail),
        sub_atom(Goal, 0, _, _, '?-'),
        character_count(In, To)
    ).
