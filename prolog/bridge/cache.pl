:- module(bridge_cache, [load_compiled/2]).

/** <module> Load programs through quick-load files kept in a cache folder

qcompile/1 writes next to the source, where an installed package may not
write. This module gives load_files/2 another place. It is itself loaded
from source at every start, so it is small and uses no library.
*/

:- thread_local cache_folder/1.

%!  load_compiled(+File, +Folder) is det.
%
%   Load the module in File and the modules that it uses, optimised,
%   importing nothing. Each is read from its .qlf file in Folder, or else
%   compiled and, if Folder can be written, saved there. The caller picks
%   a Folder whose name changes with the sources.

load_compiled(File, Folder) :-
    setup_call_cleanup(
        asserta(cache_folder(Folder), Ref),
        load_files(File, [if(not_loaded), must_be_module(true), imports([]), optimise(true)]),
        erase(Ref)).

:- multifile user:prolog_load_file/2.

% Having loaded the module, this fails: load_files/2 then goes on to import from it.
user:prolog_load_file(Module:Spec, Options) :-
    cache_folder(Folder),
    memberchk(must_be_module(true), Options),
    absolute_file_name(Spec, File, [file_type(prolog), access(read), file_errors(fail)]),
    \+ source_file(File),
    variant_sha1(File, Name),
    atomic_list_concat([Folder, /, Name, '.qlf'], Qlf),
    once(load_through(Qlf, Module:File, [encoding(utf8), imports([]), optimise(true)])),
    fail.

load_through(Qlf, Source, Options) :-
    access_file(Qlf, read),
    !,
    setup_call_cleanup(
        open(Qlf, read, In, [type(binary)]),
        load_files(Source, [stream(In), format(qlf)|Options]),
        close(In)).
load_through(Qlf, Source, Options) :-
    access_file(Qlf, write),
    current_prolog_flag(pid, Pid),
    atomic_list_concat([Qlf, Pid], '.', Draft),
    statistics(errors, Errors),
    save_option(Draft, Save),
    load_files(Source, [Save|Options]),
    exists_file(Draft),
    (   statistics(errors, Errors)
    ->  rename_file(Draft, Qlf)
    ;   delete_file(Draft)              % so that it complains again next time
    ).

% The undocumented option through which qcompile/1 names its output.
save_option(File, '$qlf'(File)).
