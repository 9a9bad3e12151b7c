:- module(supervisor, [load_problems/2, outcome/3]).
:- set_module(base(system)).            % A user's own member/2 must not become ours.
:- use_module(library(apply), [maplist/3]).
:- use_module(library(lists), [member/2]).
:- use_module(library(prolog_stack), [get_prolog_backtrace/3, prolog_stack_frame_property/2]).
:- use_module(library(prolog_wrap), [wrap_predicate/4]).

/** <module> Runs a program that may do anything, and tells the page only of texts and numbers

A problem is a list [Severity,Line,Text], with 0 for an unknown line.
*/

:- dynamic watched/1, problem/1, prolog:prolog_exception_hook/5.
:- multifile user:message_hook/3, user:prolog_trace_interception/4, prolog:prolog_exception_hook/5.

%!  load_problems(+File, -Problems) is det.

load_problems(File, Problems) :-
    set_prolog_flag(stack_limit, 268 435 456),
    set_prolog_flag(last_call_optimisation, false), % or the clause at fault may leave no frame
    wrap_predicate(system:halt(_), supervisor, _, throw(halted)),
    set_prolog_flag(backtrace, false),              % or a traced error drags our frames along
    wrap_predicate(wasm:file_url(_, _), supervisor, _, fail), % or a file is sought on the web
    stay_stoppable,
    nb_setval(thrown_at, 0),
    assertz(watched(File)),
    catch(load_files(user:File, []), Ball, ( thrown(Ball, File, Fatal), assertz(problem(Fatal)) )),
    findall(Problem, retract(problem(Problem)), Problems).

% WebKit ends a stopped worker only once it runs JavaScript, which reading the clock does.
% library(wasm) defines the hook, and a second clause would leave a choice point at every beat.
stay_stoppable :-
    wrap_predicate(prolog:heartbeat, supervisor, _, get_time(_)),
    set_prolog_flag(heartbeat, 10000).

user:message_hook(Term, Severity, _) :-
    memberchk(Severity, [error,warning]),
    watched(File),
    message_line(Term, File, Line),
    words(Term, Text),
    assertz(problem([Severity,Line,Text])),
    fail.

message_line(error(syntax_error(_), Place), _, Line) :-
    compound(Place), arg(2, Place, Line), integer(Line), Line > 0,
    !.
message_line(initialization_error(_, _, File:Line), File, Line) :- !.
message_line(_, File, Line) :- source_location(File, Line), !.
message_line(_, _, 0).

% The tracer has no keyboard to wait for. It shows the program's own goals, not a library's insides,
% and ends where the page stops keeping what is printed.
user:prolog_trace_interception(Port, Frame, _, Action) :-
    watched(File),
    functor(Port, Name, _),
    prolog_frame_attribute(Frame, goal, Goal),
    (   is_own(Frame, File)
    ->  Step = continue, show_port(Name, Frame, Goal)
    ;   library_step(Name, Goal, Step),
        ignore(( prolog_frame_attribute(Frame, parent, Parent), is_own(Parent, File),
                 show_port(Name, Frame, Goal) ))
    ),
    flag(traced, Lines, Lines),
    ( Lines < 2000 -> Action = Step ; Action = nodebug ).

is_own(Frame, File) :-
    prolog_frame_attribute(Frame, goal, Goal),
    predicate_property(user:Goal, file(File)).

library_step(call, Goal, skip) :- \+ predicate_property(user:Goal, meta_predicate(_)), !.
library_step(_, _, continue).

show_port(Port, Frame, Goal) :-
    memberchk(Port-Label, [call-'Call', exit-'Exit', redo-'Redo', fail-'Fail', exception-'Exception']),
    !,
    flag(traced, Lines, Lines+1),
    prolog_frame_attribute(Frame, level, Level),
    strip_module(Goal, _, Plain),
    Options = [quoted(true),max_depth(10),attributes(ignore),module(clpfd)],
    format(user_error, "~N~w: (~d) ~W~n", [Label, Level, Plain, Options]).
show_port(_, _, _).

%!  outcome(+File, +Query, -Outcome) is nondet.
%
%   Outcome is [answer,Rows] for each value of `Answer` in the text Query, and a problem if that
%   throws. Rows has each cell as text, `_` if it is unbound.

outcome(File, Query, Outcome) :-
    (   source_file_property(File, module(Module))
    ->  true
    ;   Module = user
    ),
    term_string(Goal, Query, [variable_names(Names)]),
    memberchk('Answer'=Answer, Names),
    catch(( Module:Goal, rows(Answer, Rows), Outcome = [answer,Rows] ),
          Ball,
          thrown(Ball, File, Outcome)).

rows(Answer, Rows) :- maplist(maplist(cell_text), Answer, Rows).

cell_text(Cell, '_') :- var(Cell), !.
cell_text(Cell, Text) :-
    copy_term_nat(Cell, Plain),
    format(atom(Text), "~W", [Plain, [quoted(true),max_depth(4)]]).

thrown(Ball, File, [error,Line,Text]) :-
    ball_line(Ball, File, Line),
    words(unhandled_exception(Ball), Text).

% An overflow leaves no room for the hook below, but names the predicates on the stack.
ball_line(error(_, Overflow), File, Line) :-
    is_dict(Overflow, stack_overflow),
    member(Key, [cycle,non_terminating,stack]),
    get_dict(Key, Overflow, Frames),
    member(frame(_, Head, _), Frames),
    predicate_property(Head, file(File)),
    predicate_property(Head, line_count(Line)),
    !.
ball_line(_, _, Line) :- nb_getval(thrown_at, Line).

prolog:prolog_exception_hook(Ball, _, Frame, _, _) :-
    watched(File),
    Ball \= error(resource_error(_), _),
    (   get_prolog_backtrace(200, Frames, [frame(Frame),goal_term_depth(0)]),
        member(Each, Frames),
        prolog_stack_frame_property(Each, location(File:Line))
    ->  nb_setval(thrown_at, Line)
    ;   source_location(File, Line)
    ->  nb_setval(thrown_at, Line)
    ),
    fail.

words(initialization_error(_, Ball, _), Text) => words(unhandled_exception(Ball), Text).
words(unhandled_exception(error(Error, Context)), Text) => words(error(Error, Context), Text).
words(unhandled_exception(halted), Text) => Text = 'halt would end Prolog before the page has its answers'.
words(unhandled_exception(Ball), Text) =>
    format(atom(Text), "Unhandled exception: ~W", [Ball, [quoted(true),max_depth(8)]]).
words(error(resource_error(_), _), Text) => Text = 'Out of memory, as after an endless recursion'.
words(error(existence_error(procedure, Which), _), Text) =>
    strip_module(Which, _, Indicator),
    format(atom(Text), "Unknown procedure: ~q", [Indicator]).
words(error(existence_error(source_sink, Name), _), Text), Name \= library(_) =>
    format(atom(Text), "There is no file ~q here: put all your rules into this one", [Name]).
words(error(assertion_error(_, _:Goal), _), Text) => format(atom(Text), "Assertion failed: ~q", [Goal]).
words(error(syntax_error(What), _), Text) => translated(error(syntax_error(What), _), Text).
words(Term, Text) => translated(Term, Text).

translated(Term, Text) :-
    phrase(prolog:translate_message(Term), Lines),
    with_output_to(atom(Text), print_message_lines(current_output, '', Lines)).
