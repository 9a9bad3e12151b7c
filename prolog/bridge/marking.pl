:- module(bridge_marking, []).

/** <module> The jobs that test a program with queries or with plunit

An answer's _key_ is a text that two answers share just when they are equal up to the names of their
variables. Variables with a finite domain are labeled first, so that `X in 1..2` equals two answers.
*/

:- use_module(library(apply), [exclude/3, foldl/4, include/3, maplist/2, maplist/3]).
:- use_module(library(clpfd), [label/1]).
:- use_module(library(gensym), [gensym/2]).
:- use_module(library(lists), [append/3, member/2]).
:- use_module(library(occurs), [sub_term/2]).
:- use_module(library(prolog_wrap), [unwrap_predicate/2, wrap_predicate/4]).
:- use_module(library(solution_sequences), [limit/2]).
:- use_module('../satisfiable', [has_finite_domain/1, satisfiable/1]).
:- use_module(queries, [text_term/4]).

:- public
    load_tests/6, query_answers/4, has_answers/5, query_subject/4, before_unit_tests/3,
    require_own/4, unit_tests/3, run_unit_test/5, run_unit_test/6.
:- public query_answer/3, has_answer/2.

:- dynamic
    reference/1,                        % File
    none_passed/0,
    report/1.                           % a message of plunit's

%!  load_tests(+File, +Text, +Reference, -Heading, -Value, -Goal) is det.
%
%   A file of tests may load the reference. That must not replace the program under test.

load_tests(File, Text, Reference, [], [], true) :-
    forall(current_module(plunit), plunit(set_test_options([load(always)]))),
    setup_call_cleanup(assertz(reference(Reference), Clause),
                       bridge_program:load_text(File, Text),
                       erase(Clause)).

:- multifile user:prolog_load_file/2.

user:prolog_load_file(_:Spec, _) :-
    reference(Reference),
    absolute_file_name(Spec, File, [file_type(prolog), access(read), file_errors(fail)]),
    same_file(File, Reference).


                 /*******************************
                 *           QUERIES            *
                 *******************************/

%!  query_answers(+Query, -Heading, -Reply, -Goal) is det.
%
%   Reply has an answer's key, its text, and `choice` or `last` for whether it left a choice point.

query_answers(Query, [], [Key, Text, Exit],
              bridge_marking:( query_answer(Query, Answer, Exit), texts(Answer, Key, Text) )).

query_answer(Query, Shown-Goals, Exit) :-
    query(Query, Goal, Bindings),
    call_residue_vars(( call_cleanup(Goal, Done = true), exit(Done, Exit) ), Constrained),
    term_variables(Bindings, Vars),
    include(has_finite_domain, Vars, Finite),
    label(Finite),
    satisfiable(Constrained),
    copy_term(Bindings, Shown, Pending),
    maplist(unqualified, Pending, Goals).

query(Query, user:Goal, Bindings) :-
    text_term(user, Query, Goal, Named),
    exclude(is_hidden, Named, Bindings).

is_hidden(Name=_) :- sub_atom(Name, 0, _, _, '_').

exit(Done, Exit) :- ( Done == true -> Exit = last ; Exit = choice ).

unqualified(Qualified, Goal) :- strip_module(Qualified, _, Goal).

:- public texts/3.

texts(Bindings-Pending, Key, Text) :-
    term_variables(Bindings-Pending, Vars),
    foldl(name_variable, Vars, 0, _),
    maplist(oriented, Pending, Oriented),
    sort(Oriented, Goals),
    Options = [quoted(true), numbervars(true), cycles(true)],
    format(string(Key), "~W", [Bindings-Goals, [ignore_ops(true), module(system)|Options]]),
    Written = [priority(699), spacing(next_argument), max_depth(40)|Options],
    findall(Part,
            (   member(Name=Value, Bindings),
                format(string(Part), "~w = ~W", [Name, Value, Written])
            ;   member(Goal, Goals),
                format(string(Part), "~W", [Goal, [priority(999), module(clpfd)|Options]])
            ),
            Parts),
    ( Parts == [] -> Text = true ; atomic_list_concat(Parts, ', ', Text) ).

name_variable('$VAR'(Name), N0, N) :-
    format(atom(Name), "_~W", ['$VAR'(N0), [numbervars(true)]]),
    N is N0 + 1.

oriented(Goal0, Goal) :-
    ( Goal0 = dif(A, B), B @< A -> Goal = dif(B, A) ; Goal = Goal0 ).

%!  has_answers(+Query, +Keys, -Heading, -Reply, -Goal) is det.
%
%   Reply is 1 or 0 for each key in turn. This is for endless answers, whose order is the program's
%   own affair: first the query is called with the answer put in, and only then is it looked for.

has_answers(Query, Keys, [], Reply,
            bridge_marking:( lists:member(Key, Keys),
                             ( has_answer(Query, Key) -> Reply = 1 ; Reply = 0 )
                           )).

has_answer(Query, Key) :-
    member(Search, [proves(Query, Key), lists(Query, Key)]),
    \+ \+ ( catch(call_with_inference_limit(Search, 3_000_000, Result), error(_, _), fail),
            Result \== inference_limit_exceeded
          ).

:- public proves/2, lists/2.

% A variable in an answer stands for any value, so it is tried with one that no program knows.
proves(Query, Key) :-
    term_string(Bindings-_, Key),
    term_variables(Bindings, Vars),
    maplist(gensym('any value '), Vars),
    query(Query, Goal, Bindings),
    call(Goal).

lists(Query, Key) :-
    limit(1000, query_answer(Query, Answer, _)),
    texts(Answer, Found, _),
    atom_string(Key, Found).

%!  query_subject(+Query, -Heading, -Subject, -Goal) is det.
%
%   Subject is 1 if it is a negation or else 0, followed by `[Name, Arity]` for each of the
%   program's own predicates that it mentions.

query_subject(Query, [], Subject, true) :-
    query(Query, _:Goal, _),
    subject(Goal, Subject).

subject(Qualified, [IsNegation|Names]) :-
    strip_module(Qualified, _, Goal),
    ( nonvar(Goal), memberchk(Goal, [\+ _, not(_)]) -> IsNegation = 1 ; IsNegation = 0 ),
    findall([Name, Arity],
            ( sub_term(Call, Goal),
              callable(Call),
              functor(Call, Name, Arity),
              current_predicate(Module:Name/Arity),
              module_property(Module, class(user)),
              \+ predicate_property(Module:Call, imported_from(_))
            ),
            Names).

%!  require_own(+Predicates, -Heading, -Value, -Goal) is det.
%
%   A program that lacks its own last/2 must not pass on the library's.

require_own(Predicates, [], [], true) :-
    forall(( member([Name, Arity], Predicates),
             functor(Head, Name, Arity),
             predicate_property(user:Head, implementation_module(Home)),
             \+ module_property(Home, class(user))
           ),
           throw(error(format("it does not define ~q/~d itself", [Name, Arity]), _))).


                 /*******************************
                 *            PLUNIT            *
                 *******************************/

%!  before_unit_tests(-Heading, -Value, -Goal) is det.
%
%   The program's own tests are left out, since they may use the same names as ours.

before_unit_tests([], [], true) :-
    use_module(library(plunit), []),
    plunit(set_test_options([load(never)])).

%!  unit_tests(-Heading, -Test, -Goal) is det.
%
%   Test is `[Unit, Name, File, Line, State|Subject]`, where State is `blocked` or `runs`.

unit_tests([], Test, bridge_marking:unit_test(Test)).

:- public unit_test/1.

unit_test([Unit, Name, File, Line, State, IsNegation|Names]) :-
    plunit(current_test(Unit, Test, Line, Module:Body, Options)),
    plunit(current_test_unit(Unit, UnitOptions)),
    format(atom(Name), "~q", [Test]),
    once(( clause(Module:Body, Goal, Clause), clause_property(Clause, file(File)) )),
    append(Options, UnitOptions, All),
    ( member(Why, [blocked(_), fixme(_)]), memberchk(Why, All) -> State = blocked ; State = runs ),
    ( memberchk(fail, Options) -> Claim = (\+ Goal) ; Goal = (!, Claim) -> true ; Claim = Goal ),
    subject(Claim, [IsNegation|Names]).

%!  run_unit_test(+Unit, +Name, -Heading, -Result, -Goal) is det.
%
%   Result has `passed`, `failed`, `wrong` or `error`; `choice` or `last`; and plunit's words.

run_unit_test(Unit, Name, [], [Status, Exit, Text], true) :-
    term_to_atom(Test, Name),
    retractall(report(_)),
    Hook = ( user:thread_message_hook(Message, Kind, _) :- noted(Message, Kind) ),
    setup_call_cleanup(asserta(Hook, Clause),
                       ( plunit(run_tests(Unit:Test)) -> Passed = true ; Passed = false ),
                       erase(Clause)),
    ( report(plunit(nondet(_, _, _))) -> Exit = choice ; Exit = last ),
    findall(Told, ( report(Report), complaint(Report, Told) ), Complaints),
    atomic_list_concat(Complaints, '\n', Text),
    ( Passed == true, Complaints == [] -> Status = passed ; failure_status(Status) ).

%!  run_unit_test(+Unit, +Name, +Line, -Heading, -Result, -Goal) is det.
%
%   Of the tests with that name, only the one on this line. It is `skipped` if it has not run.

run_unit_test(Unit, Name, Line, [], [Status, Exit, Text], true) :-
    retractall(none_passed),
    setup_call_cleanup(wrap_predicate(plunit:current_test(_, _, Own, _, _), line, Usual,
                                      ( Own = Line, Usual )),
                       run_unit_test(Unit, Name, _, [Found, Exit, Text], _),
                       unwrap_predicate(plunit:current_test/5, line)),
    ( Found == passed, none_passed -> Status = skipped ; Status = Found ).

complaint(Report, Text) :-
    Report \= plunit(nondet(_, _, _)),
    message_to_string(Report, Text).

% It has `failed` if it has given no answer.
failure_status(Status) :-
    report(plunit(failed(_, _, _, Failure, _, _))),
    member(Form-Status, [throw(_)-error, wrong_answer(_, [])-failed, failed-failed]),
    sub_term(Part, Failure),
    subsumes_term(Form, Part),
    !.
failure_status(wrong).

:- public noted/2.

noted(plunit(Report), Kind) :-
    (   memberchk(Kind, [warning, error]),
        compound(Report),
        \+ memberchk(Report, [failed(_), timeout(_), fixme(_)])   % the totals
    ->  copy_term_nat(Report, Plain),
        assertz(report(plunit(Plain)))
    ;   is_dict(Report),
        get_dict(passed, Report, 0)
    ->  assertz(none_passed)
    ;   true
    ).

% It is loaded only where it is needed.
plunit(Goal) :- call(plunit:Goal).
