:- module(bridge_facts,
          [ lend_facts/2,               % +Job, +Tables
            take_back_facts/2,          % +Job, +Tables
            forget_readers/1            % +Jobs
          ]).

/** <module> Facts from Python: added, replaced at one stroke, or lent to one job

A _table_ is `[Name, Arity, Rows]`. Rows is `tuples-Tuples`, as janus reads Python's, or
`tokens-Tokens` for a list for each row. Arity is `any` if there is no row to tell it.

A transaction cannot give a query its own view: when another thread erases clauses and an index is
rebuilt, a query in a transaction finds neither the old ones nor the new. And a clause that is added
while another thread builds an index can enter it twice, so Python lets running queries end first.
*/

:- use_module(library(lists), [member/2]).
:- use_module(program, [forget_autoloaded/1]).
:- use_module(state, [distrust_tables/0]).
:- use_module(tokens, [tokens_terms/2]).

:- public add_facts/4, replace_facts/5, arities/4, reads/1, old/2, lent/1, spares/3.

:- dynamic
    reader/2,                           % Version, Job
    redirection/2,                      % Version, Clause
    old/2,                              % Version, Fact
    borrower/3,                         % Job, Fact, its own rows
    link_clause/2.                      % Own rows, Clause

%!  add_facts(+Table, -Heading, -Value, -Goal) is det.

add_facts(Table, [], [], true) :-
    table_rows(Table, Fact, Row, Rows),
    sig_atomic(forall(member(Row, Rows), assertz(Fact))).

table_rows([Named, Arity, Form-Data], Module:Head, Row, Rows) :-
    qualified(Named, Module, Name),
    length(Arguments, Arity),
    Head =.. [Name|Arguments],
    with_mutex(bridge_facts, ( forget_autoloaded(Head), make_dynamic(Named, Module:Head) )),
    (   Form == tuples
    ->  compound_name_arguments(Row, -, Arguments),
        Rows = Data
    ;   Row = Arguments,
        tokens_terms(Data, Rows)
    ).

%!  replace_facts(+Table, +Readers, -Heading, -Value, -Goal) is det.
%
%   Readers are the jobs that have begun and not ended. Until they end, a first clause sends them to
%   a copy of the old clauses, so that two calls in one query cannot disagree.

replace_facts([Named, Arity, Data], Readers, [], [], true) :-
    ( Arity == any -> arities(Named, _, [_, _, Arities], _) ; Arities = [Arity] ),
    findall(Fact, ( member(Each, Arities), table_rows([Named, Each, tuples-[]], Fact, _, _) ), Old),
    ( Arity == any -> Rows = [] ; table_rows([Named, Arity, Data], New, Row, Rows) ),
    sig_atomic(( forall(member(Fact, Old), with_mutex(bridge_facts, redirect(Fact, Readers))),
                 transaction(( forall(( member(Fact, Old), retract(Fact) ), true),
                               forall(member(Row, Rows), assertz(New))
                             ))
               )).

redirect(Fact, Readers) :-
    own_rows(Fact, Home:Head, Own),
    findall(Job, ( member(Job, Readers), \+ has_version(Job, Home:Head) ), Jobs),
    (   Jobs == []
    ->  true
    ;   flag('$bridge_version', Version, Version + 1),
        forall(member(Job, Jobs), assertz(reader(Version, Job))),
        forall(( clause(Home:Head, Body, Clause),
                 \+ link_clause(_, Clause),
                 \+ redirection(_, Clause)
               ),
               assertz(( old(Version, Head) :- Home:Body ))),
        assertz(( old(Version, Head) :- lent(Own) )),
        Redirection = ( Head :- bridge_facts:reads(Version), !, bridge_facts:old(Version, Head) ),
        asserta(Home:Redirection, First),
        assertz(redirection(Version, First))
    ).

has_version(Job, Fact) :-
    reader(Version, Job),
    redirection(Version, Clause),
    clause(Fact, _, Clause).

reads(Version) :-
    current_job(Job),
    reader(Version, Job),
    !,
    distrust_tables.

% A thread that a job starts inherits only the flag.
current_job(Job) :-
    ( nb_current('$bridge_job', Job) -> true ; current_prolog_flag('$bridge_job', Job) ).

%!  forget_readers(+Jobs) is det.

forget_readers([]) :- !.
forget_readers(Jobs) :-
    sig_atomic(( forall(member(Job, Jobs), retractall(reader(_, Job))),
                 forall(( redirection(Version, Clause),
                          \+ reader(Version, _),
                          retract(redirection(Version, Clause))
                        ),
                        ( erase_if_there(Clause), retractall(old(Version, _)) ))
               )).

erase_if_there(Clause) :- ignore(catch(erase(Clause), error(existence_error(_, _), _), true)).

%!  lend_facts(+Job, +Tables) is det.
%!  take_back_facts(+Job, +Tables) is det.
%
%   The rows are kept apart, under the job's number. While any job has some, a last clause of the
%   predicate links to them.

lend_facts(_, []) :- !.
lend_facts(Job, Tables) :-
    distrust_tables,
    findall(Named, member([Named, any, _], Tables), Empty),
    b_setval('$bridge_lending', Empty),
    forall(( member(Table, Tables), Table \= [_, any, _] ),
           sig_atomic(( table_rows(Table, Fact, Row, Rows),
                        with_mutex(bridge_facts, link(Job, Fact, Stored)),
                        forall(member(Row, Rows), assertz(Stored))
                      ))).

link(Job, Fact, Store:Own) :-
    own_rows(Fact, Home:Head, Own),
    (   link_clause(Own, Clause),
        \+ clause_property(Clause, erased)      % as when the predicate is defined anew
    ->  true
    ;   assertz(Home:( Head :- bridge_facts:lent(Own) ), Clause),
        assertz(link_clause(Own, Clause)),
        clause_property(Clause, predicate(Indicator)),
        prolog_listen(Indicator, spares(Clause))
    ),
    arg(1, Own, Job),
    thread_store(Store),
    functor(Own, Name, Arity),
    dynamic(Store:Name/Arity),
    assertz(borrower(Job, Home:Head, Store:Own)).

% No other job reads this module, so none builds an index while rows are added.
thread_store(Store) :-
    thread_self(Me),
    thread_property(Me, id(Id)),
    atom_concat('$bridge_rows_', Id, Store).

% By failing, it keeps another query's retractall/1 from removing the link.
spares(Link, Event, Clause) :- Event-Clause \== retract-Link.

lent(Own) :-
    current_job(Job),
    once(borrower(Job, _, Store:Own)),
    call(Store:Own).

own_rows(Module:Head, Home:Head, Own) :-
    predicate_property(Module:Head, implementation_module(Home)),
    Head =.. [Name|Arguments],
    atomic_list_concat([Home, Name], :, Qualified),
    Own =.. [Qualified, _Job|Arguments].

take_back_facts(_, []) :- !.
take_back_facts(Job, _) :-
    with_mutex(bridge_facts,
               forall(retract(borrower(Job, Fact, Store:Own)),
                      ( retractall(Store:Own),
                        ( borrower(_, Fact, _) -> true ; unlink(Fact, Own) )
                      ))),
    distrust_tables.

unlink(Home:Head, Own) :-
    functor(Head, Name, Arity),
    forall(retract(link_clause(Own, Clause)),
           ( prolog_unlisten(Home:Name/Arity, spares(Clause)), erase_if_there(Clause) )).

:- multifile user:exception/3.

% A table without rows is false, whatever arity it is called with.
user:exception(undefined_predicate, Missed, retry) :-
    nb_current('$bridge_lending', Empty),
    strip_module(user:Missed, Module, Name/Arity),
    member(Named, Empty),
    qualified(Named, _, Name),
    !,
    dynamic(Module:Name/Arity).

% A name such as 'policy:banned' is that of a module's predicate.
qualified(Named, Module, Name) :-
    (   once(sub_atom(Named, Before, 1, After, :)),
        Before > 0,
        After > 0
    ->  sub_atom(Named, 0, Before, _, Module),
        sub_atom(Named, _, After, 0, Name),
        (   current_module(Module)
        ->  true
        ;   throw(error(format("There is no module ~q. If the colon is part of the name, write \c
                                \"user:~w\"", [Module, Named]), _))
        )
    ;   Module = user,
        Name = Named
    ).

make_dynamic(_, _:Head) :-
    functor(Head, Name, _),
    memberchk(Name, [(:-), (=>), (:)]),     % assertz/1 would take these apart
    !,
    throw(error(permission_error(create, facts, Name), _)).
make_dynamic(Named, Module:Head) :-
    functor(Head, Name, Arity),
    (   '$c_current_predicate'(_, Module:Head),
        '$get_predicate_attribute'(Module:Head, imported, Home),
        module_property(Home, class(user))
    ->  (   predicate_property(Module:Head, dynamic)
        ->  true
        ;   dynamic(Home:Name/Arity)
        )
    ;   Named == Name,
        \+ defines(user, Head),
        module_property(Home, class(user)),
        defines(Home, Head)
    ->  throw(error(format("~q is private to the module ~q: name it \"~w:~w\", or \"user:~w\" \c
                            for another predicate", [Name/Arity, Home, Home, Name, Name]), _))
    ;   dynamic(Module:Name/Arity)
    ).

defines(Module, Head) :-
    '$c_current_predicate'(_, Module:Head),
    '$get_predicate_attribute'(Module:Head, defined, 1),
    \+ '$get_predicate_attribute'(Module:Head, imported, _).

%!  arities(+Named, -Heading, -Found, -Goal) is det.
%
%   Found has the module, the name, and in order the arities of the program's predicates of that
%   name. A library's do not count.

arities(Named, [], [Module, Name, Arities], true) :-
    qualified(Named, Module, Name),
    findall(Arity,
            ( current_predicate(Name, Module:Head),
              predicate_property(Module:Head, implementation_module(Home)),
              module_property(Home, class(user)),
              functor(Head, _, Arity)
            ),
            Found),
    sort(Found, Arities).
