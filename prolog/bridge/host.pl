:- module(bridge_host,
          [ host_guest_code/0,
            redirect_output/0
          ]).

/** <module> Keep a user's program from acting as if it owned the process

Inside a stream, output goes to Python's sys.stdout and sys.stderr, warnings
and load errors go to the watcher, halt/1 ends only the query, and sleep/1 can
be interrupted. Other users of janus in the process see no difference.
*/

:- use_module(library(lists), [member/2]).
:- use_module(library(prolog_stream), [open_prolog_stream/4]).
:- use_module(library(prolog_wrap), [wrap_predicate/4]).
:- use_module(watch, [current_stream/1, give_up/0, let_python_look/0, tell_python/1]).

:- public stream_write/2, stream_close/1, guarded_halt/2, sliced_sleep/2.

:- dynamic python_stream/2.             % Name, Stream

%!  host_guest_code is det.

host_guest_code :-
    wrap_predicate(system:halt(Status), pylogic, Halt, bridge_host:guarded_halt(Status, Halt)),
    wrap_predicate(system:sleep(Time), pylogic, Sleep, bridge_host:sliced_sleep(Time, Sleep)).

guarded_halt(Status, Halt) :-
    (   current_stream(_)
    ->  format(string(Text), "the program called halt(~q), which would end Python", [Status]),
        tell_python(halt(Text)),
        give_up
    ;   call(Halt)
    ).

sliced_sleep(Time, Sleep) :-
    (   current_stream(_),
        number(Time),
        Time > 0.02
    ->  get_time(Now),
        sleep_for(Time, Now)
    ;   call(Sleep),
        forall(current_stream(_), let_python_look)
    ).

sleep_for(Time, Start) :-
    get_time(Now),
    (   Now - Start < Time
    ->  Slice is min(0.02, Time - (Now - Start)),
        sleep(Slice),
        sleep_for(Time, Start)
    ;   true
    ).

%!  redirect_output is det.
%
%   Send the output of the calling engine to Python.

redirect_output :-
    with_mutex(bridge_host, ( stream_to(stdout, Output), stream_to(stderr, Errors) )),
    set_stream(Output, alias(user_output)),
    set_stream(Errors, alias(user_error)),
    set_output(Output).

stream_to(Name, Stream) :-
    python_stream(Name, Stream),
    stream_property(Stream, error(false)),  % broken for good, if its callback has ever raised
    !.
stream_to(Name, Stream) :-
    open_prolog_stream(bridge_host, write, Stream, []),
    set_stream(Stream, buffer(false)),
    asserta(python_stream(Name, Stream)).

stream_write(Stream, Text) :-
    \+ ( python_stream(Name, Stream),
         \+ sig_atomic(tell_python(write(Name, Text)))
       ).

stream_close(Stream) :-
    retractall(python_stream(_, Stream)).

:- multifile user:message_hook/3.

user:message_hook(Message, Kind, Lines) :-
    current_stream(_),
    reported(Kind, Message),
    with_output_to(string(Text), ( write_location(Message),
                                   print_message_lines(current_output, '', Lines)
                                 )),
    tell_python(message(Kind, Text)).

% An error that a running program prints is its own output; one met while loading is ours to raise.
reported(warning, _).
reported(error, Message) :-
    (   source_location(_, _)
    ->  true
    ;   located(Message)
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
