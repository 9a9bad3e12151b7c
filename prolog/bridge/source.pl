:- module(bridge_source,
          [ start_memo/0,
            remembered/3,               % +Key, :Goal, -Value
            remember/2,                 % +Key, +Value
            recalled/2,                 % ?Key, -Value
            source_clause/4,            % +Clause, -Head, -Body, -Names
            clause_text/2,              % +Clause, -Written
            sited_query/3               % +Text, +Goal, -Body
          ]).

/** <module> A program's clauses as they were written

clause/2 will not do for an explanation. It shows constraints and grammar rules as they were
expanded, knows no line of a goal, and in 9.2 gives `t(X) :- X = 1, var(X)` as `t(1) :- var(_)`.

Here each goal of a body is wrapped as `'$site'(Site, Goal)`, and a grammar's with two more
arguments. A _site_ is `site(Clause, From, To)`: where the goal stands in the clause's text.
*/

:- use_module(library(lists), [member/2, nth1/3]).
:- use_module(library(occurs), [sub_term/2]).
:- use_module(program, [is_library/1, loaded_text/2, while_loading/1]).

:- meta_predicate remembered(+, 1, -).

%!  start_memo is det.
%
%   Begin a table for one explanation. Neither backtracking nor a snapshot undoes what it holds.

start_memo :-
    trie_new(Trie),
    b_setval('$bridge_memo', Trie).

remember(Key, Value) :-
    b_getval('$bridge_memo', Trie),
    trie_update(Trie, Key, value(Value)).

recalled(Key, Value) :-
    b_getval('$bridge_memo', Trie),
    ( ground(Key) -> trie_lookup(Trie, Key, Found) ; trie_gen(Trie, Key, Found) ),
    Found = value(Value).

remembered(Key, Goal, Value) :-
    (   recalled(Key, Found)
    ->  true
    ;   ( call(Goal, Found) -> true ; Found = none ),
        remember(Key, Found)
    ),
    Value = Found.

%!  source_clause(+Clause, -Head, -Body, -Names) is semidet.
%
%   Fails if what was loaded may be something else than the text.

source_clause(Clause, Head, Body, Names) :-
    remembered(source(Clause), sited_clause(Clause), clause(Head, Body, Names)).

%!  clause_text(+Clause, -Written) is det.
%
%   Written is `[File, Line, Text]`. An asserted clause has `none` for its file.

clause_text(Clause, Written) :-
    ignore(( Clause \== query, source_clause(Clause, _, _, _) )),
    ( recalled(text(Clause), Found) -> Written = Found ; Written = [none, 0, ""] ).

sited_clause(Clause, clause(Head, Body, Names)) :-
    (   written(Clause, File, Line, Read)
    ->  true
    ;   clause_property(Clause, predicate(Module:Name/Arity)),
        functor(Called, Name, Arity),
        ( clause_property(Clause, fact) ; predicate_property(Module:Called, dynamic) )
    ->  ( place(Clause, File, Line) -> true ; File-Line = none-0 ),
        decompiled(Clause, Read)
    ),
    Read = read(Term, Names, Layout, Text),
    remember(text(Clause), [File, Line, Text]),
    arg(1, Layout, Start),
    sited(Term, Layout, Clause-Start, Head, Body).

place(Clause, File, Line) :-
    clause_property(Clause, file(File)),
    clause_property(Clause, line_count(Line)).

decompiled(Clause, read(Term, Names, Layout, Text)) :-
    clause(_:Head, Qualified, Clause),
    strip_module(Qualified, Module, Body),
    (   ( Body == true ; Module == bridge_facts ) -> Term = Head
    ;   Module == user -> Term = (Head :- Body)
    ;   Term = (Head :- Qualified)
    ),
    \+ \+ ( numbervars(Term, 0, _, [singletons(true)]),
            format(string(Written), "~W.",
                   [Term, [quoted(true), numbervars(true), spacing(next_argument)]]),
            remember(written, Written)
          ),
    recalled(written, Text),
    term_string(Read, Text,
                [variable_names(Names), subterm_positions(Layout), syntax_errors(quiet)]),
    Read = Term.

% Of the clauses on one line, the N-th term for a predicate is its N-th clause there.
written(Clause, File, Line, Read) :-
    place(Clause, File, Line),
    clause_property(Clause, predicate(Module:Name/Arity)),
    \+ is_rewritten(Module, Clause),
    remembered(file(File), read_file(File, Module), read),
    findall(N-Each, recalled(term(File, Line, Name/Arity, N), Each), Numbered),
    keysort(Numbered, Terms),
    (   Terms = [_-Read]
    ->  true
    ;   clause_property(Clause, fact)
    ->  clause(_:Fact, true, Clause),
        once(( member(_-Read, Terms), arg(1, Read, Term), Term =@= Fact ))
    ;   functor(Head, Name, Arity),
        findall(Other, ( nth_clause(Module:Head, _, Other), place(Other, File, Line) ), Clauses),
        nth1(Place, Clauses, Clause),
        nth1(Place, Terms, _-Read)
    ),
    \+ has_dict_call(Read).

% By the program's own expansions, or as a lambda that was compiled.
is_rewritten(Module, _) :-
    member(Home, [user, Module]),
    member(Hook, [term_expansion(_, _), goal_expansion(_, _)]),
    current_predicate(_, Home:Hook),
    clause(Home:Hook, _, Expansion),
    clause_property(Expansion, file(File)),
    \+ is_library(File).
is_rewritten(_, Clause) :-
    clause(_, Body, Clause),
    sub_term(Term, Body),
    callable(Term),
    functor(Term, Name, _),
    sub_atom(Name, 0, _, _, '__aux_yall').

has_dict_call(Term) :-
    sub_term(Part, Term),
    compound(Part),
    compound_name_arity(Part, '.', 2).

read_file(File, Module, read) :-
    loaded_text(File, Text),
    setup_call_cleanup(open_string(Text, In),
                       while_loading(read_terms(In, File-Text, Module, string)),
                       close(In)).

read_terms(In, File-Text, Module, Quotes) :-
    (   read_term(In, Term, [ module(Module), double_quotes(Quotes), syntax_errors(quiet),
                              variable_names(Names), subterm_positions(Layout), term_position(Place)
                            ])
    ->  true
    ;   Term = (:- unread)
    ),
    (   Term == end_of_file
    ->  true
    ;   subsumes_term((:- set_prolog_flag(double_quotes, _)), Term)
    ->  Term = (:- set_prolog_flag(_, Next)),
        read_terms(In, File-Text, Module, Next)
    ;   forall(( nonvar(Layout), indicator(Term, Indicator) ),
               ( stream_position_data(line_count, Place, Line),
                 arg(1, Layout, From),
                 character_count(In, To),
                 Length is To - From,
                 sub_string(Text, From, Length, _, Written),
                 split_string(Written, "", " \t\r\n%", [Trimmed]),
                 remember(term(File, Line, Indicator, From), read(Term, Names, Layout, Trimmed))
               )),
        read_terms(In, File-Text, Module, Quotes)
    ).

indicator(((Head, _) --> _), Indicator) => indicator((Head --> []), Indicator).
indicator((Head --> _), Indicator) =>
    indicator(Head, Name/Written),
    Arity is Written + 2,
    Indicator = Name/Arity.
indicator((Head :- _), Indicator) => indicator(Head, Indicator).
indicator(Head, Indicator) => callable(Head), functor(Head, Name, Arity), Indicator = Name/Arity.

sited(Term, parentheses_term_position(_, _, Layout), Origin, Head, Body) =>
    sited(Term, Layout, Origin, Head, Body).
sited((Head0 :- Body0), term_position(_, _, _, _, [_, Layout]), Origin, Head, Body) =>
    Head = Head0,
    sited_body(Body0, Layout, Origin, Body).
sited((Head0 --> Body0), term_position(_, _, _, _, [_, Layout]), Origin, Head, Body) =>
    sited_body(Body0, Layout, grammar(Origin), Sited),
    dcg_translate_rule((Head0 --> Sited), (Head :- Body)).
sited(Fact, _, _, Head, Body) =>
    Head-Body = Fact-true.

% A condition is one site, since no part of it can be left out.
sited_body(Goal, parentheses_term_position(_, _, Layout), Origin, Body) =>
    sited_body(Goal, Layout, Origin, Body).
sited_body({Goal}, brace_term_position(_, _, Layout), grammar(Origin), Body) =>
    Body = {Sited},
    sited_body(Goal, Layout, Origin, Sited).
sited_body(Goal, term_position(_, _, _, _, [First, Second]), Origin, Body),
        Goal =.. [Control, Left0, Right0], memberchk(Control, [',', ;, '|', ->, *->]) =>
    (   memberchk(Control, [->, *->])
    ->  site(Left0, First, Origin, Left)
    ;   sited_body(Left0, First, Origin, Left)
    ),
    sited_body(Right0, Second, Origin, Right),
    ( Control == '|' -> Body = (Left ; Right) ; Body =.. [Control, Left, Right] ).
sited_body(Goal, Layout, Origin, Body) =>
    site(Goal, Layout, Origin, Body).

site(Goal, Layout, Origin, '$site'(Site, Called)) :-
    ( Origin = grammar(Clause-Start) -> Meta = phrase ; Origin = Clause-Start, Meta = call ),
    ( var(Goal) -> Called =.. [Meta, Goal] ; Called = Goal ),
    arg(1, Layout, From0),
    arg(2, Layout, To0),
    From is From0 - Start,
    To is To0 - Start,
    Site = site(Clause, From, To),
    remember(Site, site).

%!  sited_query(+Text, +Goal, -Body) is det.

sited_query(Text, Goal, Body) :-
    remember(text(query), ['<query>', 1, Text]),
    term_string(Term, Text, [module(user), subterm_positions(Whole)]),
    ( subsumes_term((?- _), Term) -> arg(5, Whole, [Layout]) ; Layout = Whole ),
    (   has_dict_call(Goal)
    ->  expand_goal(Goal, Expanded),
        site(Expanded, Layout, query-0, Body)
    ;   sited_body(Goal, Layout, query-0, Body)
    ).
