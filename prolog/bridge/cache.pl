:- module(bridge_cache, [load_program/2]).

/** <module> Load programs through quick-load files kept in a cache folder

qcompile/1 writes next to the source, where an installed package may not
write. This module gives load_files/2 another place. It is a worker's
init file, so that it serves janus too. It is itself loaded from source at every
start, so it is small and uses no library.

A damaged quick-load file can crash the loader. So only those are read that
Python has checked, and a new one is a draft until Python has sealed it.
*/

:- set_module(base(system)).

% A write past the limit on a file's size fails, which is error enough.
:- forall(current_prolog_flag(unix, true), on_signal(xfsz, _, ignore)).

:- thread_local
    cache/2,                            % Folder, Sealed
    room/1,                             % true or false
    draft/1.                            % Name-File

%!  load_program(+File, -Module) is det.
%
%   Load File and the modules that it uses, optimised, importing nothing.
%   Module holds its predicates.

load_program(File, Module) :-
    set_module(File:base(system)),      % where a file without a module header goes
    with_cache(File,
               ( ignore(load_once(File:File)),
                 load_files(File:File, [if(not_loaded), imports([]), encoding(utf8)])
               )),
    (   source_file_property(File, module(Module))
    ->  set_module(Module:base(system))     % even if a user's program has loaded it first
    ;   Module = File
    ).

% Sealed has a pair Name-Qlf for each file that is compiled already. The others are compiled into
% Folder, if it has room, and are paired likewise in Drafts.
with_cache(File, Load) :-
    current_prolog_flag(version, Version),
    current_prolog_flag(home, Home),
    janus_file(Janus),
    python(contents(File, Version, Home, Janus), Folder-Sealed),
    setup_call_cleanup(asserta(cache(Folder, Sealed), Ref), Load, erase(Ref)),
    retractall(room(_)),
    findall(Draft, retract(draft(Draft)), Drafts),
    python(keep(Folder, Drafts, Version, Home, Janus), _).

janus_file(File) :-
    (   module_property(janus, file(File))
    ->  true
    ;   absolute_file_name(library(janus), File, [extensions([pl]), access(read)])
    ).

% Janus defines py_call/2 before it loads its Prolog half.
python(Call, Result) :-
    Goal =.. [py_call, 'pylogic.prolog.cache':Call, Result],
    call(janus:Goal).

:- multifile system:term_expansion/2, user:prolog_load_file/2.

% Ours are libraries to a user's program: they take no operators or predicates from `user`,
% and the debugger does not enter them.
system:term_expansion((:- module(Name, Exports)),
                      [ (:- module(Name, Exports)),
                        (:- set_module(base(system))),
                        (:- set_module(class(library))),
                        (:- set_prolog_flag(generate_debug_info, false))
                      ]) :-
    cache(_, _).

% Having loaded the module, this fails: load_files/2 then goes on to import from it.
user:prolog_load_file(Source, Options) :-
    memberchk(must_be_module(true), Options),
    (   Source = _:library(janus),
        \+ module_property(janus, file(_))
    ->  janus_file(Janus),
        with_cache(Janus, ignore(load_once(user:Janus)))
    ;   load_once(Source)
    ),
    fail.

load_once(Module:Spec) :-
    cache(Folder, Sealed),
    absolute_file_name(Spec, File, [file_type(prolog), access(read), file_errors(fail)]),
    \+ source_file(File),
    variant_sha1(File, Name),
    Options = [encoding(utf8), imports([]), optimise(true)],
    (   memberchk(Name-Qlf, Sealed),
        catch(open(Qlf, read, In, [type(binary)]), error(_, _), fail)
    ->  call_cleanup(load_files(Module:File, [stream(In), format(qlf)|Options]), close(In))
    ;   current_prolog_flag(pid, Pid),
        atomic_list_concat([Folder, /, Name, -, Pid, '.draft'], Draft),
        has_room(Draft)
    ->  statistics(errors, Errors),
        save_option(Draft, Save),
        load_files(Module:File, [Save|Options]),
        % A file with errors is not kept, so that it complains again next time.
        forall(statistics(errors, Errors), assertz(draft(Name-Draft)))
    ),
    !.

% A write that fails breaks off the load, so try first with more than all programs take.
has_room(File) :-
    (   room(Room)
    ->  true
    ;   catch(( setup_call_cleanup(open(File, write, Out),
                                   ( format(Out, "~*c", [3_000_000, 0'x]), flush_output(Out) ),
                                   ( close(Out, [force(true)]), delete_file(File) )),
                Room = true
              ),
              error(_, _),
              Room = false),
        assertz(room(Room))
    ),
    Room == true.

% The undocumented option through which qcompile/1 names its output.
save_option(File, '$qlf'(File)).
