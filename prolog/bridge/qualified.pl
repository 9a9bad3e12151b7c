:- module(bridge_qualified, [session_hook/1]).

/** <module> What a program defines or changes as `user:Something` is its own

Calls need nothing, as `user` inherits from the running session. But inheritance
does not reach clause heads, nor the built-ins that change the database. Those
are redirected here, where `user:` stands in the text.

A file with a module header is shared by all sessions, and so is what its
clauses and directives put into `user`.
*/

:- use_module(library(lists), [member/2]).
:- use_module(running, [current_session/1]).

:- public expansion/1, redirected/2.

%!  session_hook(?Head) is nondet.
%
%   SWI-Prolog calls user:Head, and a session's own definition must answer too.

session_hook(portray(_)).
session_hook(message_hook(_, _, _)).
session_hook(message_property(_, _)).
session_hook(exception(_, _, _)).
session_hook(file_search_path(_, _)).
session_hook(library_directory(_)).
session_hook(prolog_load_file(_, _)).
session_hook(prolog_trace_interception(_, _, _, _)).

%!  expansion(+Hook) is semidet.
%
%   The prelude's definition of term_expansion/2,4 and goal_expansion/2,4.

expansion(Hook) :-
    '$current_source_module'(Module),
    \+ default_module(Module, user),
    user:Hook,
    !.
expansion(term_expansion(Clause0, Clause)) :-
    '$current_source_module'(Module),
    current_session(Module),
    (   own_clause(Clause0, Clause)
    ->  declare_hook(Module, Clause)
    ;   declare_hook(Module, Clause0),
        fail
    ).
expansion(goal_expansion(Goal, bridge_qualified:redirected(Module, Goal))) :-
    compound(Goal),
    compound_name_arguments(Goal, Name, [Subject|Others]),
    length([_|Others], Arity),
    database_goal(Name/Arity),
    '$current_source_module'(Module),
    requalified(anybody, Module:Subject, Changed),
    Changed \== Module:Subject,
    \+ shared_directive.

own_clause(Clause0, Clause) :-
    (   subsumes_term(user:_, Clause0)
    ->  Clause0 = user:Clause
    ;   compound(Clause0),
        compound_name_arguments(Clause0, Neck, [Head0, Body]),
        memberchk(Neck, [(:-), (-->), (=>)]),
        subsumes_term(user:_, Head0),
        Head0 = user:Head,
        compound_name_arguments(Clause, Neck, [Head, Body])
    ).

% As in `user`, any number of files may add to a hook.
declare_hook(Session, Clause) :-
    (   ( subsumes_term((_ :- _), Clause) -> arg(1, Clause, Head) ; Head = Clause ),
        compound(Head),
        compound_name_arity(Head, Name, Arity),
        compound_name_arity(Hook, Name, Arity),
        ( session_hook(Hook) ; memberchk(Name/Arity, [term_expansion/2, goal_expansion/2]) )
    ->  dynamic(Session:Name/Arity),
        multifile(Session:Name/Arity)
    ;   true
    ).

database_goal(Indicator) :-
    memberchk(Indicator,
              [ assert/1, assert/2, asserta/1, asserta/2, assertz/1, assertz/2, retract/1,
                retractall/1, abolish/1, (dynamic)/1, (discontiguous)/1, (multifile)/1,
                (thread_local)/1, listing/1, current_predicate/1, spy/1, nospy/1
              ]).

shared_directive :-
    prolog_load_context(term, (:- _)),
    prolog_load_context(source, File),
    source_file_property(File, module(_)).

redirected(Module, Goal0) :-
    (   current_session(Session)
    ->  Goal0 =.. [Name, Subject0|Others],
        requalified(Session, Module:Subject0, Subject),
        Goal =.. [Name, Subject|Others],
        call(Module:Goal)
    ;   call(Module:Goal0)
    ).

% Subject is a clause, or predicate indicators.
requalified(Session, Subject0, Subject) :-
    (   \+ compound(Subject0)
    ->  Subject = Subject0
    ;   Subject0 = Module0:Inner0
    ->  (   Module0 == user,
            \+ shared(Inner0)
        ->  Module = Session
        ;   Module = Module0
        ),
        requalified(Session, Inner0, Inner),
        Subject = Module:Inner
    ;   compound_name_arguments(Subject0, Name, [Left0, Right0]),
        member(Name-Sides, [(:-)-left, (/)-left, (//)-left, (',')-both, '[|]'-both])
    ->  requalified(Session, Left0, Left),
        (   Sides == both
        ->  requalified(Session, Right0, Right)
        ;   Right = Right0
        ),
        compound_name_arguments(Subject, Name, [Left, Right])
    ;   Subject = Subject0
    ).

% A module or plain janus has defined it in the real `user`.
shared(Clause) :-
    callable(Clause),
    (   Clause = (Head :- _)
    ->  shared(Head)
    ;   \+ session_hook(Clause),
        '$get_predicate_attribute'(user:Clause, defined, 1),
        \+ '$get_predicate_attribute'(user:Clause, imported, _)
    ).
