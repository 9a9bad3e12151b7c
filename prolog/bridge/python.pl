:- module(bridge_python,
          [ python/2,                   % +Call, -Result
            janus/1,                    % +Goal
            ask_caller/2,               % +Request, -Reply
            give_up/0,
            in_job/0,
            was_stopped/0,
            start_streams/0,
            start_lines/0,
            flush_to_python/0,
            clear_stream_errors/0,
            wrap/3                      % +Head, -Usual, :Instead
          ]).

/** <module> Calling Python, and the standard streams, which are the caller's

Standard output is the process's own, which Python relays. It is flushed before
every message to the caller. Standard input and error call Python, so that they
stay in order with it.
*/

:- use_module(library(lists), [member/2]).
:- use_module(library(prolog_stream), [open_prolog_stream/4]).

:- meta_predicate wrap(+, -, 0).
:- public stream_read/2, stream_write/2, stream_close/1.

%!  python(+Call, -Result) is det.
%!  janus(+Goal) is semidet.
%
%   Call a function of the worker's Python module, or a predicate of janus.
%   Python asserts the clauses, so that the bridge also loads without janus.

:- dynamic python/2, janus/1.
:- dynamic
    python_stream/2,                    % Alias, Stream
    replaced/2.                         % Alias, the process's own stream

%!  ask_caller(+Request, -Reply) is det.

ask_caller(Request, Reply) :-
    flush_to_python,
    python(call(Request), Replies),
    (   Replies = [Reply0]
    ->  Reply = Reply0
    ;   give_up
    ).

%!  give_up is det.
%
%   End the job, or else the thread, that is running. This is an abort, for which the program's
%   catch/3 does not get to run its recovery goal. Cleanup handlers do run.

give_up :-
    nb_setval('$bridge_stopping', true),
    current_prolog_flag(version, Version),
    (   Version >= 90308
    ->  throw(unwind(abort))
    ;   throw('$aborted')
    ).

%!  in_job is semidet.
%
%   False in the threads that a program starts.

in_job :-
    nb_current('$bridge_job', Job),
    integer(Job).

%!  was_stopped is semidet.

was_stopped :-
    nb_current('$bridge_stopping', true).

%!  wrap(+Head, -Usual, :Instead) is det.
%
%   The built-in Head does Instead, which may call Usual for the original.

wrap(BuiltIn, Usual, Instead) :-
    strip_module(system:BuiltIn, Home, Head),
    predicate_property(Home:Head, implementation_module(Module)),
    Usual = @(Original, Caller),
    % wrap_predicate/4 would lose the caller's module.
    @('$wrap_predicate'(Head, pylogic, _, Original, (context_module(Caller), Instead)), Module),
    Head =.. [Name|Arguments],
    atom_concat('$wrap$', Name, WrapperName),
    Wrapper =.. [WrapperName|Arguments],
    % The debugger is to show how the call ends, but not what it calls.
    '$set_predicate_attribute'(Module:Wrapper, trace, true),
    '$set_predicate_attribute'(Module:Wrapper, hide_childs, true).


                 /*******************************
                 *           STREAMS            *
                 *******************************/

%!  start_streams is det.

start_streams :-
    stream_property(Output, alias(user_output)),
    assertz(python_stream(user_output, Output)),
    forall(member(Setting, [encoding(utf8), newline(posix), buffer(line), tty(false)]),
           set_stream(Output, Setting)),
    replace_stream(user_input, read, eof_action(reset)),
    replace_stream(user_error, write, buffer(false)),
    wrap(set_stream(Stream, Setting), Set, ( is_pythons_business(Stream, Setting) -> true ; Set )),
    forall(member(Close, [close(Stream), close(Stream, _)]),
           wrap(Close, Usual, ( is_pythons(Stream) -> true ; Usual, adopt_streams ))),
    wrap(seen, Seen, ( leave(user_input, current_input, set_input), Seen, adopt_streams )),
    wrap(told, Told, ( leave(user_error, current_output, set_output), Told )).

replace_stream(Alias, Mode, Setting) :-
    stream_property(Old, alias(Alias)),
    assertz(replaced(Alias, Old)),
    open_prolog_stream(bridge_python, Mode, Stream, []),
    set_stream(Stream, Setting),
    assertz(python_stream(Alias, Stream)),
    adopt_streams.

% When a thread's stream is closed, Prolog falls back on the process's own.
adopt_streams :-
    forall(( replaced(Alias, Old), stream_property(Old, alias(Alias)), python_stream(Alias, New) ),
           set_stream(New, alias(Alias))),
    forall(( replaced(user_input, Old), current_input(Now), Now == Old ), set_input(user_input)).

% Closing a standard stream does nothing, but Prolog knows that only of the process's own.
leave(Alias, Get, Set) :-
    call(Get, Stream),
    forall(( python_stream(Alias, Stream), replaced(Alias, Old) ), call(Set, Old)).

is_pythons(Alias) :-
    python_stream(_, Stream),
    ( Alias == Stream ; atom(Alias), stream_property(Stream, alias(Alias)) ),
    !.

% Scripts ask for an encoding or a buffer. But Python gets text, and in time.
is_pythons_business(Stream, Setting) :-
    nonvar(Setting),
    memberchk(Setting, [encoding(_), buffer(_)]),
    is_pythons(Stream).

%!  start_lines is det.
%
%   As at the toplevel, a query's output starts in the first column.

start_lines :-
    (   python_stream(Alias, Stream),
        Alias \== user_input,
        \+ line_position(Stream, 0),
        set_stream(Stream, line_position(0)),
        fail
    ;   true
    ).

%!  flush_to_python is det.

flush_to_python :-
    python_stream(user_output, Stream),
    !,
    flush_output(Stream).

%!  clear_stream_errors is det.
%
%   A stream keeps an exception that ended its use, and raises it at the next.

clear_stream_errors :-
    forall(( python_stream(Alias, Stream), Alias \== user_input ), flush_output(Stream)).

% No signal is handled in these, since a stream would keep the exception.
stream_read(_, Text) :-
    sig_atomic(notrace(callers_line(Text))).

callers_line(Text) :-
    in_callback(call([read]), Replies),
    ( Replies = [Line] -> Text = Line ; Text = "" ).

stream_write(_, Text) :-
    \+ \+ sig_atomic(notrace(in_callback(tell(stderr, Text), _))).

stream_close(_).

:- initialization(forall(member(Head, [stream_read(_, _), stream_write(_, _)]),
                         '$set_predicate_attribute'(Head, sig_atomic, true))).

in_callback(Call, Result) :-
    b_setval('$bridge_in_callback', true),
    flush_to_python,
    python(Call, Result).
