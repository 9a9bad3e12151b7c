:- module(bridge_python,
          [ python/2,                   % +Call, -Result
            janus/1,                    % +Goal
            ask_caller/2,               % +Request, -Reply
            give_up/0,
            was_stopped/0,
            start_streams/0,
            reset_streams/0,
            flush_to_python/0,
            clear_stream_errors/0,
            wrap/3                      % +Head, -Usual, :Instead
          ]).

/** <module> Calling Python, and the standard streams, which are the caller's

Output is buffered. It is flushed before every message to the caller, and while
the caller waits. Standard error is not buffered, and flushes the output first.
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
:- dynamic python_stream/2.             % Alias, Stream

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

%!  was_stopped is semidet.

was_stopped :-
    nb_current('$bridge_stopping', true).

%!  wrap(+Head, -Usual, :Instead) is det.
%
%   The built-in Head does Instead, which may call Usual for the original.

wrap(Head, Usual, Instead) :-
    predicate_property(system:Head, implementation_module(Module)),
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
    forall(member(Alias, [user_input, user_output, user_error]), open_stream(Alias)),
    reset_streams,
    wrap(set_stream(Stream, Setting), Set, ( is_pythons_business(Stream, Setting) -> true ; Set )).

open_stream(Alias) :-
    stream_settings(Alias, Mode, Settings),
    open_prolog_stream(bridge_python, Mode, Stream, []),
    forall(member(Setting, Settings), set_stream(Stream, Setting)),
    asserta(python_stream(Alias, Stream)),
    flag('$bridge_streams', Opened, Opened + 1).

stream_settings(user_input, read, [eof_action(reset)]).
stream_settings(user_output, write, [buffer(full), buffer_size(65536)]).
stream_settings(user_error, write, [buffer(false)]).

% Scripts ask for UTF-8, or for another buffer. But Python gets text, and in time.
is_pythons_business(Alias, Setting) :-
    nonvar(Setting),
    memberchk(Setting, [encoding(_), buffer(_)]),
    python_stream(_, Stream),
    ( Alias == Stream ; atom(Alias), stream_property(Stream, alias(Alias)) ).

%!  reset_streams is det.
%
%   Make them this thread's, if they are new to it. As at the toplevel, output starts in the first
%   column.

reset_streams :-
    get_flag('$bridge_streams', Opened),
    (   nb_current('$bridge_streams', Opened)
    ->  true
    ;   adopt_streams,
        nb_setval('$bridge_streams', Opened)
    ),
    start_line(user_output),
    start_line(user_error).

start_line(Alias) :-
    (   python_stream(Alias, Stream),
        \+ line_position(Stream, 0)
    ->  set_stream(Stream, line_position(0))
    ;   true
    ).

adopt_streams :-
    forall(python_stream(Alias, Stream), adopt_stream(Alias, Stream)).

adopt_stream(Alias, Stream) :-
    (   nb_current('$bridge_streams', _),
        stream_property(Stream, alias(Alias))
    ->  true
    ;   set_stream(Stream, alias(Alias)),
        forall(Alias == user_output, set_output(Stream)),
        forall(Alias == user_input, set_input(Stream))
    ).

%!  flush_to_python is det.

flush_to_python :-
    (   python_stream(user_output, Stream)
    ->  flush_output(Stream)
    ;   true
    ).

%!  clear_stream_errors is det.
%
%   A stream keeps an exception that ended its callback, and raises it at its next use.

clear_stream_errors :-
    (   nb_current('$bridge_reading', true)
    ->  nb_setval('$bridge_reading', false),
        retractall(python_stream(user_input, _)),
        open_stream(user_input)
    ;   true
    ),
    forall(( python_stream(Alias, Stream), Alias \== user_input ), flush_output(Stream)).

stream_read(_, Text) :-
    nb_setval('$bridge_reading', true),
    notrace(ask_caller([read], Text)),
    nb_setval('$bridge_reading', false).

% No signal is handled in here, since it may raise.
stream_write(Stream, Text) :-
    \+ \+ sig_atomic(notrace(pass_on(Stream, Text))).

:- initialization('$set_predicate_attribute'(stream_write(_, _), sig_atomic, true)).

pass_on(Stream, Text) :-
    b_setval('$bridge_writing', true),
    (   python_stream(user_error, Stream)
    ->  flush_to_python,
        python(tell(stderr, Text), _)
    ;   python(tell(stdout, Text), _)
    ).

% In swipl, closing a standard stream does nothing.
stream_close(Stream) :-
    forall(retract(python_stream(Alias, Stream)), open_stream(Alias)),
    adopt_streams.
