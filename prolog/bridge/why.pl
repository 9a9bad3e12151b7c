:- module(bridge_why, []).

/** <module> Why a goal holds, and why it does not

One meta-interpreter runs the clauses as they were written, in one of these modes:

  | `proof(Siblings)`     | builds the proof tree                                          |
  | `slice(Kept, Posted)` | runs only the goals that are kept, and refuses impure ones     |
  | `failures`            | notes the calls that fail                                      |

Striking goals out while the query still fails is failure slicing, as in Ulrich Neumerkel's GUPU.
*/

:- use_module(library(apply), [foldl/5, include/3, maplist/2, maplist/3, maplist/4, partition/4]).
:- use_module(library(assoc), [empty_assoc/1, get_assoc/3, list_to_assoc/2, put_assoc/4]).
:- use_module(library(lists), [append/3, member/2, reverse/2]).
:- use_module(library(ordsets), [ord_subtract/3]).
:- use_module(library(terms), [term_size/2]).
:- use_module(labeling, [variable_places/2]).
:- use_module(queries, [answering/6, bind_inputs/4, text_term/4]).
:- use_module(source).
:- use_module(tasks, [value_tokens/2]).
:- use_module(tokens, [tokens_terms/2]).

:- public proofs/5, failures/5.
:- public portrayed/2, proof/3, explained_failure/4.
:- public closure/4, closure/5, closure/6, closure/7, closure/8, closure/9, closure/10.

query(Names, Tokens, Goal, Body, Bindings, bridge_queries:call_all(Constraints)) :-
    start_memo,
    tokens_terms(Tokens, [Text|Terms]),
    text_term(user, Text, Goal, Bindings),
    sited_query(Text, Goal, Body),
    b_setval('$bridge_names', Bindings),
    bind_inputs(Names, Terms, Bindings, Constraints).


                 /*******************************
                 *        THE INTERPRETER       *
                 *******************************/

% A context is context(Mode, Site, Depth). A cut in Goal goes no further.
opaque(Goal, Module, Context) :-
    prolog_current_choice(Cut),
    solve(Goal, Module, Cut, Context).

solve(Goal, _, _, _), var(Goal) => call(Goal).
solve(true, _, _, _) => true.
solve(Module:Goal, _, Cut, Context), atom(Module) => solve(Goal, Module, Cut, Context).
solve((A, B), Module, Cut, Context) =>
    solve(A, Module, Cut, Context),
    solve(B, Module, Cut, Context).
solve((If -> Then ; Else), Module, Cut, Context) =>
    (   condition(If, Module, Context)
    ->  solve(Then, Module, Cut, Context)
    ;   otherwise(If, Else, Module, Cut, Context)
    ).
solve((If *-> Then ; Else), Module, Cut, Context) =>
    (   condition(If, Module, Context)
    *-> solve(Then, Module, Cut, Context)
    ;   otherwise(If, Else, Module, Cut, Context)
    ).
solve((A ; B), Module, Cut, Context) =>
    ( solve(A, Module, Cut, Context) ; solve(B, Module, Cut, Context) ).
solve((If -> Then), Module, Cut, Context) => solve((If -> Then ; fail), Module, Cut, Context).
solve((If *-> Then), Module, Cut, Context) => solve((If *-> Then ; fail), Module, Cut, Context).
solve(!, _, Cut, context(Mode, Site, _)) =>
    ( Mode = slice(_, _) -> throw(impure(Site)) ; prolog_cut_to(Cut) ).
solve('$site'(Site, Goal), Module, Cut, Context) => solve_at(Site, Goal, Module, Cut, Context).
solve('$site'(Site, Body, S0, S), Module, Cut, Context) =>
    grammar_goal(Body, S0, S, Goal),
    solve_at(Site, Goal, Module, Cut, Context).
solve(Goal, Module, _, Context), callable(Goal) =>
    functor(Goal, Name, Arity),
    remembered(kind(Module:Name/Arity), kind(Module:Goal), Kind),
    step(Context, Kind, Module:Goal).
solve(Goal, _, _, _) => call(Goal).

solve_at(Site, Goal, Module, Cut, context(Mode, _, Depth)) :-
    ( is_struck(Mode, Site) -> true ; solve(Goal, Module, Cut, context(Mode, Site, Depth)) ).

grammar_goal(Body, S0, S, Goal) :-
    dcg_translate_rule((rule --> Body), (rule(Before, After) :- Translated)),
    ( Before == After -> Goal = (Translated, S0 = S) ; Before-After-Goal = S0-S-Translated ).

condition(If, Module, context(Mode, Outer, Depth)) :-
    (   Mode = proof(_)
    ->  opaque(If, Module, context(Mode, Outer, Depth))
    ;   unsited(If, Outer, Site, Goal),
        forall(Mode = slice(_, _), ( remember(test(Site), ran), must_be_ground(Goal, Site) )),
        call(Module:Goal)
    ).

otherwise(If, Else, Module, Cut, Context) :-
    Else \== fail,
    (   Context = context(proof(Siblings), _, _)
    ->  unsited(If, _, _, Goal),
        add_node(Siblings, node(Module:(\+ Goal), built_in, children([])))
    ;   true
    ),
    solve(Else, Module, Cut, Context).

unsited('$site'(At, Called), _, Site, Goal) => Site-Goal = At-Called.
unsited('$site'(At, Body, S0, S), _, Site, Goal) => Site-Goal = At-phrase(Body, S0, S).
unsited(Called, Outer, Site, Goal) => Site-Goal = Outer-Called.

%   kind(+Goal, -Kind): how to run it.

kind(Module:Goal, Kind) :-
    ignore(predicate_property(Module:Goal, defined)),   % autoloads it
    predicate_property(Module:Goal, implementation_module(Home)),
    functor(Goal, Name, Arity),
    functor(Head, Name, Arity),
    (   module_property(Home, class(user)),
        predicate_property(Home:Head, number_of_clauses(_))
    ->  (   is_opaque(Home:Head)
        ->  Kind = opaque(Home)
        ;   predicate_property(Home:Head, tabled)
        ->  Kind = tabled(Home)
        ;   Kind = clauses(Home)
        )
    ;   memberchk(Name, [call, phrase, once, ignore, catch]), Home \== user
    ->  Kind = control
    ;   Home == apply
    ->  Kind = higher_order
    ;   Kind = built_in(Home)
    ).

is_opaque(Head) :-
    (   predicate_property(Head, ssu)
    ;   predicate_property(Head, transparent),
        \+ predicate_property(Head, meta_predicate(_))
    ;   is_moded(Head)
    ;   predicate_property(Head, number_of_clauses(1)),
        clause(Head, bridge_queries:_)      % a function of Python's
    ;   \+ predicate_property(Head, dynamic),
        \+ predicate_property(Head, number_of_rules(0)),
        nth_clause(Head, _, Clause),
        \+ source_clause(Clause, _, _, _)
    ),
    !.

is_moded(Module:Head) :-
    current_predicate(Module:'$table_mode'/3),
    Module:'$table_mode'(Head, Variant, _),
    Variant \=@= Head.

step(context(proof(Siblings), Site, Depth), Kind, Goal),
        ( Kind == control ; is_plumbing(Site, Goal) ) =>
    run(Kind, Goal, _, context(proof(Siblings), Site, Depth)).
step(context(proof(Siblings), _, _), Kind, Goal) =>
    Children = children([]),
    add_node(Siblings, node(Goal, How, Children)),
    run(Kind, Goal, How, context(proof(Children), inside, 0)).
step(context(failures, Site, Depth), Kind, Goal) =>
    noting_failure(run(Kind, Goal, _, context(failures, Site, Depth)), Site, Depth, Kind-Goal).
step(context(slice(Kept, Posted), Site, Depth), Kind, Goal) =>
    Context = context(slice(Kept, Posted), Site, Depth),
    noting_failure(sliced(Kind, Goal, Context), Site, Depth, Kind-Goal).

% The unifications that a grammar rule is translated to.
is_plumbing(none, _:(_ = _)).
is_plumbing(site(Clause, From, _), _:(_ = _)) :-
    clause_text(Clause, [_, _, Text]),
    sub_string(Text, _, _, _, "-->"),
    sub_string(Text, From, 1, _, First),
    memberchk(First, ["[", "\"", "`", "!"]).

add_node(Siblings, Node) :-
    arg(1, Siblings, Nodes),
    setarg(1, Siblings, [Node|Nodes]).

run(clauses(Home), Module:Goal0, clause(Clause, Names), context(Mode, _, Depth0)) :-
    qualified(Home, Module:Goal0, Goal),
    Depth is Depth0 + 1,
    prolog_current_choice(Cut),
    program_clause(Home:Goal, Clause, Body, Names),
    solve(Body, Home, Cut, context(Mode, none, Depth)).
run(tabled(Home), _:Goal, table(Home:Call, Home:Answer), _) :-
    copy_term_nat(Goal, Call),
    call(Home:Goal),
    copy_term_nat(Goal, Answer).
run(opaque(_), Goal, opaque, _) :- call(Goal).
run(built_in(_), Goal, built_in, _) :- call(Goal).
run(control, Module:Goal, built_in, Context) :- control(Goal, Module, Context).
run(higher_order, Module:Goal, built_in, Context) :-
    Goal =.. [Name, Closure|Arguments],
    Wrapped =.. [Name, bridge_why:closure(Context, Module, Closure)|Arguments],
    call(apply:Wrapped).

program_clause(Module:Goal, Clause, Body, Names) :-
    (   (   predicate_property(Module:Goal, dynamic)
        ;   predicate_property(Module:Goal, number_of_rules(0))
        )
    ->  clause(Module:Goal, Compiled, Clause),
        (   Compiled = bridge_facts:_         % it links to the question's own facts
        ->  call(Compiled),
            Body-Names = true-[]
        ;   \+ clause_property(Clause, fact), source_clause(Clause, Head, Body, Names)
        ->  Head = Goal
        ;   Body-Names = Compiled-[]
        )
    ;   nth_clause(Module:Goal, _, Clause),
        source_clause(Clause, Goal, Body, Names)
    ).

% A meta-predicate's arguments belong to the caller's module.
qualified(Home, Module:Goal0, Goal) :-
    (   predicate_property(Home:Goal0, meta_predicate(Declared))
    ->  Goal0 =.. [Name|Arguments0],
        Declared =.. [_|Modes],
        maplist(qualified_argument(Module), Modes, Arguments0, Arguments),
        Goal =.. [Name|Arguments]
    ;   Goal = Goal0
    ).

qualified_argument(Module, Mode, Plain, Argument) :-
    (   ( integer(Mode) ; memberchk(Mode, [:, ^, //]) )
    ->  strip_module(Module:Plain, Home, Term),
        Argument = Home:Term
    ;   Argument = Plain
    ).

control(once(Goal), Module, Context) => once(opaque(Goal, Module, Context)).
control(ignore(Goal), Module, Context) => opaque((Goal -> true ; true), Module, Context).
control(catch(Goal, Ball, Recovery), Module, Context) =>
    catch(opaque(Goal, Module, Context), Ball, opaque(Recovery, Module, Context)).
control(phrase(Body, List), Module, Context) => control(phrase(Body, List, []), Module, Context).
control(phrase(Body, S0, S), Module, Context), nonvar(Body) =>
    phrase([], S0, _),                  % raises as phrase/3 would
    grammar_goal(Body, S0, S, Goal),
    opaque(Goal, Module, Context).
control(Call, Module, Context), Call =.. [call, Closure|More] =>
    applied(Context, Module, Closure, More).
control(Goal, Module, _) => call(Module:Goal).

closure(C, M, G, A) :- applied(C, M, G, [A]).
closure(C, M, G, A, B) :- applied(C, M, G, [A, B]).
closure(C, M, G, A, B, D) :- applied(C, M, G, [A, B, D]).
closure(C, M, G, A, B, D, E) :- applied(C, M, G, [A, B, D, E]).
closure(C, M, G, A, B, D, E, F) :- applied(C, M, G, [A, B, D, E, F]).
closure(C, M, G, A, B, D, E, F, H) :- applied(C, M, G, [A, B, D, E, F, H]).
closure(C, M, G, A, B, D, E, F, H, I) :- applied(C, M, G, [A, B, D, E, F, H, I]).

applied(Context, Module0, Closure0, More) :-
    strip_module(Module0:Closure0, Module, Closure),
    (   callable(Closure)
    ->  Closure =.. Parts0,
        append(Parts0, More, Parts),
        Goal =.. Parts
    ;   Goal = Closure                  % which raises the error
    ),
    opaque(Goal, Module, Context).

goal_text(Qualified, Text) :-
    strip_module(Qualified, Module, Goal),
    ( callable(Goal), predicate_property(clpfd:Goal, exported) -> Home = clpfd ; Home = Module ),
    Options = [ quoted(true), numbervars(true), spacing(next_argument), max_depth(20), module(Home),
                portray_goal(bridge_why:portrayed)
              ],
    b_getval('$bridge_names', Bindings),
    include(is_unbound, Bindings, Unbound),
    copy_term_nat(Goal-Unbound, Shown-Names),
    maplist(name_variable, Names),
    term_variables(Shown, Vars),
    maplist(=('$VAR'('_')), Vars),
    format(string(Text), "~W", [Shown, Options]).

is_unbound(_=Value) :- var(Value).

name_variable(Name=Value) :- ignore(( var(Value), Value = '$shown'(Name) )).

portrayed('$shown'(Name), _) :- write(Name).


                 /*******************************
                 *            PROOFS            *
                 *******************************/

%!  proofs(+Names, +Tokens, -Heading, -Answer, -Goal) is det.
%
%   Each answer has one more value, `proof`. That lists the nodes, each after its children, as
%   `[Goal, Text, Rule, Bindings, Remark, Children]`. A child is its place in that list.

proofs(Names, Tokens, Heading, Answer, Answering) :-
    query(Names, Tokens, Goal, Body, Bindings, Constraints),
    Proving = bridge_why:proof(Goal, Body, Nodes),
    answering(Constraints, Proving, [proof=Nodes|Bindings], Heading, Answer, Answering).

proof(Goal, Body, Nodes) :-
    Top = children([]),
    opaque(Body, user, context(proof(Top), none, 0)),
    (   Top = children([Root]), Root = node(_:Same, _, _), Same == Goal
    ->  true
    ;   Root = node(user:Goal, built_in, Top)
    ),
    listed(Root, _, list([], 0, 2_000_000), list(Reversed, _, _)),
    reverse(Reversed, Attributed),
    copy_term_nat(Attributed, Nodes).

% Room is what is left of the cells that the goals may take, since each is sent whole.
listed(node(_, table(_, Answer), _), Place, List, List) :-
    variant_sha1(Answer, Key),
    recalled(listed(Key), Place),
    !.
listed(node(Goal, table(Call, Answer), _), Place, List0, List) :-
    !,
    variant_sha1(Answer, Key),
    ( table_proof(Call, Key, Node) -> true ; Node = node(Goal, opaque, children([])) ),
    listed(Node, Place, List0, List),
    remember(listed(Key), Place).
listed(node(Module:Goal, How, children(Reversed)), Place, list(Nodes0, Count0, Room0), List) :-
    term_size(Goal, Size),
    Room1 is Room0 - Size - 40,
    ( Room1 > 0 -> reverse(Reversed, Children) ; Children = [] ),
    foldl(listed, Children, Places, list(Nodes0, Count0, Room1), list(Nodes, Place, Room)),
    ( How = clause(Clause, Names) -> clause_text(Clause, Rule) ; Rule-Names = []-[] ),
    (   Children == [], Reversed \== []
    ->  Remark = 'too large to go on'
    ;   ( How == opaque -> Remark = 'not looked into' ; Remark = '' )
    ),
    goal_text(Module:Goal, Text),
    Count is Place + 1,
    List = list([[Goal, Text, Rule, Names, Remark, Places]|Nodes], Count, Room).

% Each clause runs once on the complete tables. An answer's proof is then the first that rests on
% answers which have one already.
table_proof(Call, Key, Node) :-
    (   recalled(proven(Key), Node)
    ->  true
    ;   explore(Call),
        saturate,
        recalled(proven(Key), Node)
    ).

explore(Home:Call) :-
    variant_sha1(Home:Call, Table),
    (   recalled(explored(Table), _)
    ->  true
    ;   remember(explored(Table), true),
        Children = children([]),
        findall(node(Home:Answer, How, Children),
                ( run(clauses(Home), Home:Call, How, context(proof(Children), none, 0)),
                  Answer = Call
                ),
                Found),
        copy_term_nat(Found, Nodes),
        maplist(derivation, Nodes, Derivations, Calls),
        ( recalled(pending, Pending0) -> true ; Pending0 = [] ),
        append(Pending0, Derivations, Pending),
        remember(pending, Pending),
        forall(( member(Some, Calls), member(Next, Some) ), explore(Next))
    ).

derivation(Node, derivation(Key, Needed, Node), Calls) :-
    arg(1, Node, Answer),
    variant_sha1(Answer, Key),
    findall(Call, table_leaf(Node, Call, _), Calls),
    findall(Need, ( table_leaf(Node, _, Used), variant_sha1(Used, Need) ), Needed).

table_leaf(node(_, How, children(Children)), Call, Answer) :-
    ( How = table(Call, Answer) ; member(Child, Children), table_leaf(Child, Call, Answer) ).

saturate :-
    recalled(pending, Pending),
    reverse(Pending, Deepest),
    saturate(Deepest).

saturate(Pending) :-
    partition(is_settled, Pending, Settled, Open),
    reverse(Open, Again),
    ( Settled == [] -> remember(pending, Open) ; saturate(Again) ).

is_settled(derivation(Key, Needed, Node)) :-
    (   recalled(proven(Key), _)
    ->  true
    ;   forall(member(Need, Needed), recalled(proven(Need), _)),
        remember(proven(Key), Node)
    ).


                 /*******************************
                 *           FAILURES           *
                 *******************************/

%!  failures(+Names, +Tokens, -Heading, -Reply, -Goal) is det.
%
%   There is no reply if the query succeeds. Otherwise each is `[Status, Goals]`, and improves on the
%   one before. Status is `shrinking`, `minimal` or `impure`. Goals has
%   `[Clause, From, To, State, Details]`, where State is `kept`, `struck`, `impure` or `failed`.

failures(Names, Tokens, [], Reply,
         bridge_why:explained_failure(Goal, Body-Bindings, Constraints, Reply)) :-
    query(Names, Tokens, Goal, Body, Bindings, Constraints).

explained_failure(Goal, Query, Constraints, Reply) :-
    call(Constraints),
    expand_goal(Goal, Expanded),
    \+ snapshot(user:Expanded),
    statistics(inferences, Before),
    catch(( \+ trial(Query, slice(all, posted(_))) -> Blame = pure ; Blame = none ),
          impure(Blame), true),
    statistics(inferences, After),
    Limit is 20 * (After - Before) + 300_000,
    (   Blame == pure
    ->  failure_slice(Query, Limit, Status, Goals)
    ;   impure_failure(Query, Blame, Goals),
        Status = impure
    ),
    value_tokens([Status, Goals], Reply).

% It leaves no trace in the program.
trial(Body-_, Mode) :-
    ( Mode = slice(_, Posted) -> empty_assoc(None), arg(1, Posted, None) ; true ),
    \+ \+ snapshot(with_output_to(string(_), opaque(Body, user, context(Mode, none, 0)))).

impure_failure(Query, Blame, Goals) :-
    remember(notes, failures),
    ignore(\+ trial(Query, failures)),
    findall(Depth-Site, recalled(failed(Site), Depth-_), Failed),
    sort(0, @>=, Failed, Sorted),
    findall(Goal,
            (   Blame = site(_, _, _), told(Blame, impure, [], Goal)
            ;   Sorted = [Deepest-_|_],
                reverse(Sorted, InOrder),
                member(Deepest-Site, InOrder),
                failure_note(Site, Notes),
                told(Site, failed, Notes, Goal)
            ),
            Goals).

noting_failure(Run, Site, Depth, Kind-Goal) :-
    (   recalled(notes, failures), Site = site(_, _, _)
    ->  (   call(Run)
        *-> true
        ;   \+ ( recalled(failed(Site), Deeper-_), Deeper >= Depth ),
            \+ fails_further_in(Kind, Goal),
            goal_text(Goal, Text),
            remember(failed(Site), Depth-Text),
            fail
        )
    ;   call(Run)
    ).

fails_further_in(clauses(Home), _:Goal) :- program_clause(Home:Goal, _, Body, _), Body \== true.
fails_further_in(control, _).

failure_note(Site, Notes) :-
    findall(Note, ( recalled(failed(Site), _-Text), string_concat(Text, " fails", Note) ), Notes).

told(site(Clause, From, To), State, Details, [Written, From, To, State, Details]) :-
    clause_text(Clause, Written).

% First the goals go. Then, where one posts many constraints, each of those on its own.
failure_slice(Query, Limit, Status, Goals) :-
    findall(Site-all, recalled(ran(Site), _), Ran),
    sort(Ran, Sites),
    smaller(still_fails(Query, Limit, []), Sites, Kept, IsLast),
    (   Status = shrinking,
        slice_goals(Kept, [], Goals)
    ;   IsLast == true,
        Status = minimal,
        least_constraints(Query, Limit, Kept, Fewest),
        remember(notes, failures),
        still_fails(Query, Limit, [], Fewest),
        constraint_texts(Query, Limit, Fewest, Texts),
        slice_goals(Fewest, Texts, Goals)
    ).

least_constraints(Query, Limit, Kept, Fewest) :-
    still_fails(Query, Limit, [], Kept),
    partition(posts, Kept, Posting, Others),
    findall(Site-Number,
            ( member(Site-_, Posting), recalled(posts(Site), Most), between(1, Most, Number) ),
            Constraints),
    once(smaller(still_fails(Query, Limit, Others), Constraints, Needed, true)),
    append(Others, Needed, Fewest).

posts(Site-_) :- recalled(posts(Site), _), \+ recalled(frame(Site), _).

still_fails(Query, Limit, Fixed, Kept) :-
    append(Fixed, Kept, All),
    slice_mode(All, posted(_), Mode),
    within(Limit, \+ trial(Query, Mode)).

% It fails on an error too. The limit's own exception may be caught, so each site looks again.
within(Limit, Goal) :-
    statistics(inferences, Now),
    Until is Now + Limit,
    remember(until, Until),
    catch(call_with_inference_limit(Goal, Limit, Result), Ball, ( is_stop(Ball), throw(Ball) )),
    Result \== inference_limit_exceeded.

is_stop(Ball) :- memberchk(Ball, ['$aborted', unwind(_)]).

slice_mode(Kept, Posted, slice(Set, Posted)) :-
    findall(Key-true, ( member(Site-Which, Kept), member(Key, [Site, Site-Which]) ), Pairs),
    sort(Pairs, Sorted),
    list_to_assoc(Sorted, Set).

%   smaller(:Fails, +Kept0, -Kept, -IsLast): ever smaller sets, until no single goal can go.
%   Domains and labeling go last, since without them a conflict may only seem to vanish.

smaller(Fails, Kept0, Kept, IsLast) :-
    partition(is_frame, Kept0, Frame, Rest),
    (   Kept-IsLast = Kept0-false
    ;   smaller(Fails, [Rest, Frame], Kept0, Kept0, Kept, IsLast)
    ).

smaller(Fails, [], Before, Now, Kept, IsLast) :-
    ( Before == Now -> Kept-IsLast = Now-true ; smaller(Fails, Now, Kept, IsLast) ).
smaller(Fails, [Part|Parts], Before, Now, Kept, IsLast) :-
    ord_subtract(Now, Part, Fewer),
    (   Part \== [],
        call(Fails, Fewer)
    ->  ( Kept-IsLast = Fewer-false ; smaller(Fails, Parts, Before, Fewer, Kept, IsLast) )
    ;   length(Part, Size),
        Half is Size // 2,
        length(First, Half),
        append(First, Second, Part),
        ( Half > 0 -> Next = [Second, First|Parts] ; Next = Parts ),
        smaller(Fails, Next, Before, Now, Kept, IsLast)
    ).

is_frame(Site-_) :- recalled(frame(Site), _).

is_struck(slice(all, _), Site) :-
    !,
    remember(ran(Site), true),
    fail.
is_struck(slice(Kept, _), Site) :-
    statistics(inferences, Now),
    recalled(until, Until),
    ( Now > Until -> throw(too_long) ; \+ get_assoc(Site, Kept, _) ).

sliced(built_in(clpfd), Module:Goal, context(slice(Kept, Posted), Site, _)) :-
    functor(Goal, Name, _),
    \+ sub_atom(Name, 0, _, _, fd_),
    !,
    forall(memberchk(Name, [in, ins, label, labeling, indomain]), remember(frame(Site), true)),
    arg(1, Posted, Counts0),
    ( get_assoc(Site, Counts0, Count0) -> Count is Count0 + 1 ; Count = 1 ),
    put_assoc(Site, Counts0, Count, Counts),
    setarg(1, Posted, Counts),
    ( recalled(posts(Site), Most), Most >= Count -> true ; remember(posts(Site), Count) ),
    (   Kept \== all, \+ get_assoc(Site-all, Kept, _), \+ get_assoc(Site-Count, Kept, _)
    ->  true
    ;   Posted = listing(_, Listed), \+ recalled(frame(Site), _)
    ->  setarg(2, Posted, [Site-Goal|Listed])
    ;   Posted = listing(_, _), memberchk(Name, [label, labeling, indomain])
    ->  true
    ;   call(Module:Goal)
    ).
sliced(Kind, Module:Goal, Context) :-
    functor(Goal, Name, _),
    Context = context(slice(Kept, _), Site, _),
    (   (   Kind = clauses(_)
        ;   is_pure(Name), Kind \= opaque(_), Kind \= tabled(_)
        ;   Kind = built_in(pylogic_problems)
        )
    ->  run(Kind, Module:Goal, _, Context)
    ;   memberchk(Name, [write, writeln, print, writeq, nl, format, tab, portray_clause]),
        Goal \= format(_, _, _)
    ->  true
    ;   changes_state(Name)
    ->  throw(impure(Site))
    ;   ( is_test(Name) -> must_be_ground(Goal, Site) ; as_before(Kept, Goal, Site) ),
        call(Module:Goal)
    ).

% With fewer bindings each of these has more answers, or raises an error.
is_pure(Name) :-
    memberchk(Name, [ =, dif, fail, false, is, <, >, =<, >=, =:=, =\=, succ, plus, between, length,
                      append, member, select, nth0, nth1, last, reverse, permutation, nextto, numlist,
                      same_length, sum_list, sumlist, max_list, min_list, pairs_keys_values, functor,
                      arg, =.., call, phrase, maplist, foldl
                    ]).

is_test(Name) :-
    memberchk(Name, [ \+, not, \=, ==, \==, @<, @>, @=<, @>=, compare, var, nonvar, ground, atom,
                      atomic, number, integer, float, compound, callable, is_list, once, ignore, forall
                    ]).

changes_state(Name) :-
    member(Start, [assert, retract, abolish, record, erase, nb_, b_, setarg, flag, random, read, get_]),
    sub_atom(Name, 0, _, _, Start),
    !.

must_be_ground(Goal, Site) :- ( ground(Goal) -> true ; throw(impure(Site)) ).

% Such as findall/3: it is safe while striking out has not changed what it is given.
as_before(Kept, Goal, Site) :-
    copy_term_nat(Goal, Plain),
    variant_sha1(Plain, Key),
    (   Kept == all
    ->  remember(called(Key), true)
    ;   recalled(called(Key), _)
    ->  true
    ;   must_be_ground(Goal, Site)
    ).

% With none of them posted, the constraints still show the query's variables.
constraint_texts(Body-Bindings, Limit, Kept, Texts) :-
    remember(notes, none),
    empty_assoc(None),
    Listing = listing(None, []),
    slice_mode(Kept, Listing, Mode),
    Run = once(( opaque(Body, user, context(Mode, none, 0)),
                 arg(2, Listing, Reversed),
                 Reversed \== []
               )),
    findall(Site-Text,
            ( within(Limit, snapshot(Run)),
              copy_term_nat(Bindings-Reversed, Named-Plain),
              variable_places(Named, Places),
              maplist(name_variable, Places),
              numbervars(Plain, 0, _),
              reverse(Plain, Posted),
              member(Site-Constraint, Posted),
              goal_text(user:Constraint, Text)
            ),
            Texts).

slice_goals(Kept, Texts, Goals) :-
    findall(Site, ( member(Site-_, Kept) ; recalled(test(Site), _), Site = site(_, _, _) ), Sites),
    findall(Clause, member(site(Clause, _, _), Sites), Clauses0),
    sort(Clauses0, Clauses),
    findall(Goal,
            ( member(Clause, Clauses),
              Site = site(Clause, _, _),
              recalled(Site, _),
              findall(Text, member(Site-Text, Texts), Posted),
              ( Posted == [] -> failure_note(Site, Details) ; Details = Posted ),
              (   memberchk(Site, Sites)
              ->  told(Site, kept, Details, Goal)
              ;   told(Site, struck, [], Goal)
              )
            ),
            Goals).
