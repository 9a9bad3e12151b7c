:- module(bridge_state,
          [ begin_query/0,
            can_nest/0,
            take_over/1,                % +Sharing
            distrust_tables/0,
            drop_stale_tables/0
          ]).

/** <module> What one query leaves to the next

SWI-Prolog keeps global variables, flags, thread-local clauses, the random
generator and the current streams for each thread. Nearly all queries run in
the main thread, and share them as at the toplevel. When Python turns to another
thread, it asks the last one to _publish_ what it has changed, and the next one
_takes over_ those changes.

What b_setval/2 sets belongs to its query. Nothing tells such a value from one
of nb_setval/2, so the calls of b_setval/2 are noted as the program is compiled.
*/

:- use_module(library(apply), [maplist/2]).
:- use_module(library(lists), [member/2]).
:- use_module(stopping, [thread_name/2]).

:- public ask_to_publish/2, publish/2.

:- dynamic
    backtrackable/1,                    % Name, which is unbound if the program computes it
    latest/3,                           % Key, Value, Thread
    changed_in_place/1,                 % Name: by nb_setarg/3
    published/2,                        % Thread, Ticket
    has_copied_random/1,                % Thread
    clock/0.
:- thread_local seen/2.                 % Key, Value: as this thread last published or took it

:- multifile system:goal_expansion/2.

system:goal_expansion(b_setval(Name, _), _) :-
    prolog_load_context(module, Module),
    module_property(Module, class(user)),
    \+ ( backtrackable(Known), Known =@= Name ),
    assertz(backtrackable(Name)),
    fail.

%!  begin_query is det.
%
%   Until the query is over, other threads see the backtrackable variables as they are now.

begin_query :-
    (   \+ backtrackable(_)
    ->  Before = []
    ;   findall(Name-Value, ( users_global(Name, Value), \+ \+ backtrackable(Name) ), Before)
    ),
    b_setval('$bridge_query', open(Before)).

%!  can_nest is semidet.
%
%   A query that ran in this thread now would see nothing that belongs to the open one.

can_nest :-
    \+ ( backtrackable(Name), nonvar(Name) ),
    '$tbl_delay_list'([]),
    \+ nb_current('$bridge_lending', _),
    \+ current_module(chr_runtime).


                 /*******************************
                 *        A THREAD'S STATE      *
                 *******************************/

% A value is `is(Term)`, `absent`, or `unshared(Reason)`.
state(global(Name), Value) :-
    users_global(Name, Now),
    (   nb_current('$bridge_query', open(Before)),
        \+ \+ backtrackable(Name)
    ->  (   memberchk(Name-Then, Before)
        ->  copyable(Then, Old)
        ;   Old = absent
        ),
        (   ( Old =@= is(Now) ; is_backtracked(Name) )
        ->  Value = Old
        ;   Value = unshared("b_setval/2 may have set it")
        )
    ;   copyable(Now, Value)
    ).
state(flag(Name), is(Value)) :-
    current_prolog_flag(Name, Value),
    \+ memberchk(Name, ['$bridge_job', break_level, debug, system_thread_id]).
state(clauses(Module:Name/Arity), is(Clauses)) :-
    module_property(Module, class(user)),
    '$c_current_predicate'(_, Module:Head),
    '$get_predicate_attribute'(Module:Head, (thread_local), 1),
    \+ '$get_predicate_attribute'(Module:Head, imported, _),
    functor(Head, Name, Arity),
    findall((Head :- Body), clause(Module:Head, Body), Clauses).
state(random, is(State)) :-
    random_property(state(State)).
state(output, is(Stream)) :-
    current_output(Stream).
state(input, is(Stream)) :-
    current_input(Stream).

% A library makes its own variables in each thread.
users_global(Name, Value) :-
    nb_current(Name, Value),
    \+ ( member(Prefix, ['$', chr_]), sub_atom(Name, 0, _, _, Prefix) ).

copyable(Term, Value) :-
    (   acyclic_term(Term),
        term_attvars(Term, [])
    ->  Value = is(Term)
    ;   Value = unshared("it is cyclic, or has constraints")
    ).

set_state(Key, unshared(Reason)) :-
    !,
    arg(1, Key, Name),
    throw(error(format("The state of ~q cannot be shared between open queries: ~s. \c
                        Finish the other query first, as with all()", [Name, Reason]), _)).
set_state(global(Name), absent) :-
    nb_delete(Name).
set_state(global(Name), is(Value)) :-
    (   changed_in_place(Name),         % so an open query that holds the term must see it change
        nb_current(Name, Old),
        compound(Old),
        compound_name_arity(Old, Functor, Arity),
        compound_name_arity(Value, Functor, Arity)
    ->  forall(arg(Place, Value, Argument), nb_setarg(Place, Old, Argument))
    ;   nb_setval(Name, Value)
    ).
set_state(flag(Name), is(Value)) :-
    (   current_prolog_flag(Name, _)
    ->  catch(set_prolog_flag(Name, Value), error(_, _), true)  % a read-only one is the thread's
    ;   create_prolog_flag(Name, Value, [])
    ).
set_state(clauses(Module:Name/Arity), is(Clauses)) :-
    functor(Head, Name, Arity),
    retractall(Module:Head),
    forall(member(Clause, Clauses), assertz(Module:Clause)).
set_state(random, is(State)) :-
    set_random(state(State)).
set_state(output, is(Stream)) :-
    catch(set_output(Stream), error(existence_error(_, _), _), set_output(user_output)).
set_state(input, is(Stream)) :-
    catch(set_input(Stream), error(existence_error(_, _), _), set_input(user_input)).


                 /*******************************
                 *           SHARING            *
                 *******************************/

%!  ask_to_publish(+Number, +Ticket) is det.
%!  publish(+Ticket, +When) is det.
%
%   A thread that runs is asked by a signal, and one that waits for Python by a message. When is
%   `between_answers` or `in_goal`.

ask_to_publish(Number, Ticket) :-
    thread_name(Number, Thread),
    catch(thread_signal(Thread, notrace(publish(Ticket, in_goal))), error(_, _), true).

publish(Ticket, When) :-
    thread_self(Me),
    (   has_published(Me, Ticket)
    ->  true
    ;   sig_atomic(with_mutex(bridge_state, publish_changes(Me, Ticket, When)))
    ).

publish_changes(Me, Ticket, When) :-
    start_sharing(Me),
    forall(change(When, Key, Value),
           catch(note_latest(Key, Value, Me), error(_, _),
                 note_latest(Key, unshared("it is too large"), Me))),
    retractall(published(Me, _)),
    assertz(published(Me, Ticket)).

% A new thread has changed nothing yet. All of the main thread's state is news to the others.
start_sharing(Me) :-
    (   ( Me == main ; seen(_, _) )
    ->  true
    ;   forall(state(Key, Value), assertz(seen(Key, Value)))
    ).

has_published(Thread, Ticket) :-
    published(Thread, Latest),
    Latest >= Ticket.

change(When, Key, Value) :-
    state(Key, Value),
    \+ is_seen(Key, Value),
    % with_output_to/2 and load_files/2 will soon close theirs.
    \+ ( When == in_goal,
         memberchk(Key, [input, output]),
         Value = is(Stream),
         ( source_location(_, _) ; \+ stream_property(Stream, file_no(_)) )
       ).
change(_, global(Name), absent) :-
    seen(global(Name), Value),
    Value \== absent,
    \+ nb_current(Name, _).

is_seen(Key, Value) :-
    seen(Key, Old),
    Old =@= Value.

note_seen(Key, Value) :-
    retractall(seen(Key, _)),
    assertz(seen(Key, Value)),
    forall(global_term(Key, Link, Term), nb_linkval(Link, Term)).

% Link names another variable, which keeps the very term that was last seen.
global_term(global(Name), Link, Term) :-
    \+ backtrackable(Name),
    nb_current(Name, Term),
    compound(Term),
    atom_concat('$bridge_seen_', Name, Link).

note_latest(Key, Value, Thread) :-
    (   Key = global(Name)
    ->  retractall(changed_in_place(Name)),
        forall(( global_term(Key, Link, Term), nb_current(Link, Old), same_term(Term, Old) ),
               assertz(changed_in_place(Name)))
    ;   true
    ),
    note_seen(Key, Value),
    retractall(latest(Key, _, _)),
    assertz(latest(Key, Value, Thread)).

%!  take_over(+Sharing) is det.
%
%   Sharing is `[]` if no other thread has run since this one did. Otherwise it is
%   `[Company|Asked]`, where Asked has a thread and a ticket for each publication to wait for.
%   Company is `alone`, or `parallel` while other queries are running. Those must not draw the
%   same random numbers, nor write into each other's files.

take_over([]).
take_over([Company|Asked]) :-
    maplist(await, Asked),
    thread_self(Me),
    sig_atomic(with_mutex(bridge_state, take_news(Me, Company))),
    (   Company == parallel,
        retract(has_copied_random(Me))
    ->  set_random(seed(random)),
        forall(state(random, Fresh), note_seen(random, Fresh))
    ;   true
    ).

% Inside thread_wait/2, being asked to publish would deadlock.
await([Number, Ticket]) :-
    thread_name(Number, Thread),
    between(1, inf, Tries),
    (   has_published(Thread, Ticket)
    ->  !
    ;   Seconds is min(0.005, Tries * 0.00002),
        sleep(Seconds),
        fail
    ).

take_news(Me, Company) :-
    start_sharing(Me),
    forall(news(Me, Company, Key, Value, From), take(Key, Value, From)).

news(Me, Company, Key, Value, From) :-
    latest(Key, Value, From),
    From \== Me,
    \+ is_seen(Key, Value),
    \+ ( Company == parallel, memberchk(Key, [random, input, output]) ),
    \+ ( Key = global(Name), nb_current('$bridge_query', open(_)), is_backtracked(Name) ).

is_backtracked(Name) :-
    backtrackable(Known),
    Known == Name.

take(Key, Value, From) :-
    set_state(Key, Value),
    note_seen(Key, Value),
    thread_self(Me),
    forall(( Key == random, member(Thread, [Me, From]), \+ has_copied_random(Thread) ),
           assertz(has_copied_random(Thread))).


                 /*******************************
                 *            TABLES            *
                 *******************************/

%!  drop_stale_tables is det.
%
%   Tables last only until the program changes, so that facts added from Python count. The same
%   goes for the list of goals that need no expansion.

drop_stale_tables :-
    generation(Now),
    (   nb_current('$bridge_generation', Then)
    ->  true
    ;   Then = 0
    ),
    nb_setval('$bridge_generation', Now),
    (   Now - Then =:= 2                % the clock's own two changes
    ->  true
    ;   nb_setval('$bridge_unexpanded', []),
        (   ( '$tbl_local_variant_table'(Tables) ; '$tbl_global_variant_table'(Tables) ),
            trie_gen(Tables, _)
        ->  forall(changed_since(Then), abolish_all_tables)
        ;   true
        )
    ).

%!  distrust_tables is det.
%
%   This thread's tables may rest on facts that its next job does not see.

distrust_tables :- nb_setval('$bridge_generation', 0).

% The database counts its changes, and a change is the only way to read that count.
generation(Generation) :-
    assertz(clock, Clause),
    erase(Clause),
    '$get_predicate_attribute'(clock, last_modified_generation, Generation).

changed_since(Generation) :-
    module_property(Module, class(user)),
    module_property(Module, last_modified_generation(Modified)),
    Modified > Generation,
    !.
