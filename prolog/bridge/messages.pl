:- module(bridge_messages,
          [ error_reply/2,              % ?Ball, -Reply
            has_load_errors/0
          ]).

/** <module> Warnings and errors, as Python is told them

A warning is sent at once. The errors met while loading are kept, and end the job together.
*/

:- use_module(library(apply), [maplist/3]).
:- use_module(library(lists), [append/3, member/2]).
:- use_module(python, [in_job/0, python/2, was_stopped/0]).
:- use_module(stopping, [halt_status/1]).
:- use_module(tokens, [terms_tokens/2]).

:- thread_local load_error/2.           % Text, Tokens

%!  has_load_errors is semidet.

has_load_errors :-
    \+ \+ load_error(_, _).

%!  error_reply(?Ball, -Reply) is det.
%
%   Reply is `[Status, Errors]`: that of halt/1 or else `none`, and a text and tokens for each error.

error_reply(Ball, [Status, Errors]) :-
    findall([Text, Tokens], retract(load_error(Text, Tokens)), Loading),
    (   halt_status(Status)
    ->  Errors = Loading
    ;   Status = none,
        findall([Text, Tokens], ( nonvar(Ball), ball_text(Ball, Text), ball_tokens(Ball, Tokens) ),
                Thrown),
        append(Loading, Thrown, Errors)
    ).

ball_tokens(Ball, Tokens) :-
    copy_term_nat(Ball, Plain),
    terms_tokens([Plain], Tokens).

ball_text(Ball, "Aborted") :-
    memberchk(Ball, ['$aborted', unwind(abort)]),
    !.
ball_text(error(Formal0, Context), Text) :-
    abridged(12, Formal0, Formal),
    catch(message_text(error(Formal, Context), Text), _, fail),
    !.
ball_text(Ball, Text) :-
    format(string(Text), "Unhandled exception: ~W", [Ball, [quoted(true), max_depth(20)]]).

abridged(Depth0, Term0, Term) :-
    (   \+ compound(Term0)
    ->  Term = Term0
    ;   ( Depth0 =:= 0 ; cyclic_term(Term0), Depth0 < 10 )
    ->  Term = '...'
    ;   is_list(Term0)
    ->  Depth is Depth0 - 1,
        maplist(abridged(Depth), Term0, Term)
    ;   Depth is Depth0 - 1,
        compound_name_arguments(Term0, Name, Arguments0),
        maplist(abridged(Depth), Arguments0, Arguments),
        compound_name_arguments(Term, Name, Arguments)
    ).

message_text(Message0, Text) :-
    without_our_callers(Message0, Message),
    message_to_string(Message, Text).

% "catch/3: Unknown procedure" would name a caller that the program does not have.
without_our_callers(error(Formal, context(Caller, More)), Message), is_our_caller(Caller) =>
    Message = error(Formal, context(_, More)).
without_our_callers(initialization_error(Goal, Ball0, Place), Message) =>
    without_our_callers(Ball0, Ball),
    Message = initialization_error(Goal, Ball, Place).
without_our_callers(Message0, Message) =>
    Message = Message0.

is_our_caller(Caller) :-
    ground(Caller),
    Caller = Module:Name/_,
    (   sub_atom(Module, 0, _, _, bridge_)
    ;   memberchk(Name, [catch, call_cleanup, setup_call_cleanup, '$run_init_goal', '<meta-call>'])
    ),
    !.

:- multifile user:message_hook/3.

user:message_hook(Message, Kind, Lines) :-
    in_job,
    \+ nb_current('$bridge_asks_hooks', true),
    is_reported(Kind, Message),
    (   ( was_stopped ; nb_current('$bridge_source', restoring(_)) )
    ->  true
    ;   b_setval('$bridge_asks_hooks', true),   % the program's own come first
        user:message_hook(Message, Kind, Lines)
    ->  b_setval('$bridge_asks_hooks', false)
    ;   message_text(Message, Told),
        with_location(Message, Told, Text),
        (   Kind == error
        ->  thrown(Message, Ball),
            ball_tokens(Ball, Tokens),
            assertz(load_error(Text, Tokens))
        ;   forall(Told \== "", python(tell(warning, Text), _))
        )
    ).

% An error that a running program prints is its own output; one met while loading is ours to raise.
is_reported(warning, _).
is_reported(error, Message) :-
    \+ is_test_report(Message),
    (   source_location(_, _)
    ->  true
    ;   is_located(Message)
    ).

% A program whose own tests fail has loaded all the same.
is_test_report(plunit(_)).

thrown(Message, Ball) :-
    (   member(Message, [initialization_error(_, Ball, _), unhandled_exception(Ball)])
    ->  true
    ;   Ball = Message
    ).

with_location(Message, Told, Text) :-
    (   \+ is_located(Message),
        source_location(File, Line)
    ->  format(string(Text), "~w:~d: ~s", [File, Line, Told])
    ;   Text = Told
    ).

is_located(Message) :-
    member(Form, [ error(syntax_error(_), file(_, _, _, _)),
                   error(syntax_error(_), stream(_, _, _, _)),
                   initialization_error(_, _, _),
                   initialization_failure(_, _),
                   init_goal(_, _, _)
                 ]),
    subsumes_term(Form, Message),
    !.
