:- module(bridge_output,
          [ redirect_output/0,
            clear_output_errors/0,
            buffer_output/1             % +Mode
          ]).

/** <module> A user's program writes to Python's sys.stdout and sys.stderr

Its warnings, and the errors met while loading it, go to the watcher instead.
*/

:- use_module(library(lists), [member/2]).
:- use_module(library(prolog_stream), [open_prolog_stream/4]).
:- use_module(errors, [ball_tokens/2]).
:- use_module(running, [called_from/1, current_session/1, in_sessions/3]).
:- use_module(watch, [catch_anything/2, tell_python/1]).

:- public stream_write/2, stream_close/1.

:- dynamic python_stream/2.             % Name, Stream

%!  redirect_output is det.
%
%   Send the output of the calling engine to Python, starting in the first column.

redirect_output :-
    redirect(stdout, user_output),
    redirect(stderr, user_error).

redirect(Name, Alias) :-
    (   python_stream(Name, Stream)
    ->  true
    ;   open_prolog_stream(bridge_output, write, Stream, []),
        set_stream(Stream, buffer(false)),
        asserta(python_stream(Name, Stream))
    ),
    (   line_position(Stream, 0)
    ->  true
    ;   set_stream(Stream, line_position(0))
    ),
    (   stream_property(Stream, alias(Alias))
    ->  true
    ;   set_stream(Stream, alias(Alias)),
        forall(Alias == user_output, set_output(Stream))
    ).

%!  clear_output_errors is det.
%
%   A stream keeps an exception that ended its callback, and raises it at its next use.

clear_output_errors :-
    forall(python_stream(_, Stream), ignore(catch_anything(flush_output(Stream), _))).

%!  buffer_output(+Mode) is det.
%
%   With `full`, writing calls no Prolog until the mode is `false` again.

buffer_output(Mode) :-
    forall(python_stream(_, Stream), set_buffer(Stream, Mode)).

set_buffer(Stream, Mode) :-
    flush_output(Stream),
    set_stream(Stream, buffer(Mode)),
    forall(Mode == full, set_stream(Stream, buffer_size(1_000_000))),
    !.                                  % keeps the frame

:- initialization(in_sessions(set_stream(Stream, Setting), Set,
                              ( is_pythons_business(Stream, Setting) -> true ; Set ))).

% Scripts ask for UTF-8, or a buffer. But Python gets text, and at once.
is_pythons_business(Alias, Setting) :-
    nonvar(Setting),
    memberchk(Setting, [encoding(_), buffer(_)]),
    python_stream(_, Stream),
    ( Alias == Stream ; atom(Alias), stream_property(Stream, alias(Alias)) ),
    \+ called_from([bridge_output:set_buffer/2]).

% No signal is handled in here, since it may raise.
stream_write(Stream, Text) :-
    \+ \+ sig_atomic(pass_on(Stream, Text)).

pass_on(Stream, Text) :-
    b_setval('$bridge_writing', true),
    python_stream(Name, Stream),
    (   current_prolog_flag(debug, false)
    ->  tell_python(write(Name, Text))
    ;   notrace(tell_python(write(Name, Text)))
    ).

:- initialization('$set_predicate_attribute'(stream_write(_, _), sig_atomic, true)).

% In swipl, closing a standard stream does nothing.
stream_close(Stream) :-
    retractall(python_stream(_, Stream)),
    forall(current_session(_), redirect_output).

:- multifile user:message_hook/3.

user:message_hook(Message, Kind, Lines) :-
    current_session(_),
    reported(Kind, Message),
    with_output_to(string(Text), ( write_location(Message),
                                   print_message_lines(current_output, '', Lines)
                                 )),
    (   Kind == error
    ->  thrown(Message, Ball),
        ball_tokens(Ball, Tokens),
        tell_python(error(Text, Tokens))
    ;   forall(Lines \== [], tell_python(warning(Text)))
    ).

% An error that a running program prints is its own output; one met while loading is ours to raise.
reported(warning, _).
reported(error, Message) :-
    (   source_location(_, _)
    ->  true
    ;   located(Message)
    ).

thrown(Message, Ball) :-
    (   member(Message, [initialization_error(_, Ball, _), unhandled_exception(Ball)])
    ->  true
    ;   Ball = Message
    ).

write_location(Message) :-
    (   \+ located(Message),
        source_location(File, Line)
    ->  format("~w:~d: ", [File, Line])
    ;   true
    ).

located(Message) :-
    member(Form, [ error(syntax_error(_), file(_, _, _, _)),
                   error(syntax_error(_), stream(_, _, _, _)),
                   initialization_error(_, _, _),
                   initialization_failure(_, _),
                   init_goal(_, _, _)
                 ]),
    subsumes_term(Form, Message),
    !.
