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
:- use_module(running, [current_session/1]).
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
    set_stream(Stream, line_position(0)),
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
    forall(python_stream(_, Stream),
           ( flush_output(Stream),
             set_stream(Stream, buffer(Mode)),
             forall(Mode == full, set_stream(Stream, buffer_size(1_000_000)))
           )).

% No signal is handled in here, since it may raise. The cut keeps the frame, by which a poll
% knows where it is.
stream_write(Stream, Text) :-
    sig_atomic(notrace(forall(python_stream(Name, Stream), tell_python(write(Name, Text))))),
    !.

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
    ;   tell_python(warning(Text))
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
