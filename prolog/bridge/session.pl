:- module(bridge_session,
          [ create_session/1,           % +Module
            clear_session/1,            % +Module
            query/3,                    % +Module, +Names, +Tokens
            add_facts/3                 % +Module, +Name, +Rows
          ]).

/** <module> Users' queries

A session is the module behind one Prolog object in Python. Each of its queries
has an engine to itself, so what a toplevel would remember from one query to
the next, global variables and flags, is handed on here.
*/

:- use_module(library(apply), [exclude/3, maplist/2, maplist/3, maplist/4, partition/4]).
:- use_module(library(clpfd), [fd_dom/2, fd_var/1]).
:- use_module(library(lists), [append/3, list_to_set/2, member/2]).
:- use_module('../bridge', [send_answer/1, send_answers/2]).
:- use_module(host, [host_guest_code/0, redirect_output/0]).
:- use_module(prelude, []).
:- use_module(sources, [free_inherited_names/1, unload_sources/1]).
:- use_module(tokens, [plain_values/1, terms_tokens/2, tokens_terms/2]).
:- use_module(toplevel, []).

:- meta_predicate in_session(+, 0).

:- dynamic remembered/2.                % Module, Key-Value

%!  create_session(+Module) is det.

create_session(Module) :-
    host_guest_code,
    set_module(Module:base(bridge_prelude)).

%!  clear_session(+Module) is det.
%
%   Free the clauses of a session that is no longer used.

clear_session(Module) :-
    retractall(remembered(Module, _)),
    forall(( current_predicate(_, Module:Head),
             \+ predicate_property(Module:Head, imported_from(_))
           ),
           remove_clauses(Module:Head)),
    unload_sources(Module).

remove_clauses(Module:Head) :-
    (   predicate_property(Module:Head, dynamic)
    ->  retractall(Module:Head)
    ;   functor(Head, Name, Arity),
        abolish(Module:Name, Arity)
    ).

%!  add_facts(+Module, +Name, +Rows) is det.
%
%   Rows holds a list of arguments for each fact, all of one length.

add_facts(_, Name, _) :-
    memberchk(Name, [(:-), (=>), (:)]),     % assertz/1 would take these apart
    !,
    throw(error(permission_error(create, facts, Name), _)).
add_facts(Module, Name, Rows) :-
    free_inherited_names(Module),
    Rows = [First|_],
    length(First, Arity),
    dynamic(Module:Name/Arity),
    forall(member(Row, Rows),
           ( Head =.. [Name|Row],
             assertz(Module:Head)
           )).

%!  query(+Module, +Names, +Tokens) is det.
%
%   The job that answers a goal. Tokens holds its text, a value for each of
%   Names, and a list of goals that constrain those values. The first
%   reply lists the goal's variables, those among them that are not ground
%   yet, and tokens for the values of the others. Each later reply is an
%   answer: the values themselves if all are plain, or else `[[], Tokens]`.

query(Module, Names, Tokens) :-
    in_session(Module, answer_query(Module, Names, Tokens)).

answer_query(Module, Names, Tokens) :-
    tokens_terms(Tokens, [Text|Terms]),
    text_goal(Module, Text, Goal, Bindings0),
    once(append(Inputs, [Constraints], Terms)),
    maplist(bind_input(Bindings0), Names, Inputs),
    exclude(hidden, Bindings0, Bindings),
    partition(settled, Bindings, Settled, Open),
    maplist(binding_name_value, Settled, _, Given),
    maplist(binding_name_value, Bindings, Shown, _),
    maplist(binding_name_value, Open, OpenNames, Values),
    terms_tokens(Given, GivenTokens),
    send_answer([Shown, OpenNames, GivenTokens]),
    maplist(call_in(Module), Constraints),
    send_answers(solution(Module:Goal, Values, Answer), Answer).

binding_name_value(Name=Value, Name, Value).

hidden(Name=_) :- sub_atom(Name, 0, _, _, '_').

settled(_=Value) :- ground(Value).

bind_input(Bindings, Name, Input) :-
    (   memberchk(Name=Value, Bindings)
    ->  Value = Input
    ;   throw(error(format("The goal has no variable ~w", [Name]), _))
    ).

text_goal(Module, Text, Goal, Bindings) :-
    term_string(Term, Text, [module(Module), variable_names(Bindings)]),
    must_be_one_term(Module, Text, Term),
    (   subsumes_term((?- _), Term)
    ->  Term = (?- Goal0)
    ;   Goal0 = Term
    ),
    '$set_source_module'(Module),
    expand_goal(Goal0, Goal).

% term_string/3 stops at the first full stop, and says nothing of the rest.
must_be_one_term(_, _, Term) :-
    Term == end_of_file,
    !,
    throw(error(format("The goal is empty", []), _)).
must_be_one_term(Module, Text, _) :-
    setup_call_cleanup(open_string(Text, In), more_terms(Module, In, More), close(In)),
    (   More == false
    ->  true
    ;   throw(error(format("Text follows the goal's full stop: join goals with a comma", []), _))
    ).

more_terms(Module, In, More) :-
    (   read_term(In, _, [module(Module), syntax_errors(quiet)]),
        \+ read_term(In, end_of_file, [syntax_errors(quiet)])
    ->  More = true
    ;   More = false
    ).

solution(Goal, Values, Answer) :-
    (   '$toplevel':residual_goal_collector(_)
    ->  Stores = true
    ;   Stores = false
    ),
    call(Goal),
    '$tbl_delay_list'(Delays),
    (   Stores == false,
        Delays == [],
        plain_values(Values)
    ->  Answer = Values
    ;   phrase(conditions(Delays), Conditions),
        answer_tokens(Values, Conditions, Tokens),
        Answer = [[], Tokens]
    ).

% What an answer rests on besides attributes: stores such as CHR's, and tabled negation.
conditions([]) --> !, prolog:residual_goals.
conditions(_) --> prolog:residual_goals, [undefined].

call_in(Module, Goal) :-
    call(Module:Goal).

% The values, a list of the domains of the CLP(FD) variables, and the residual goals.
answer_tokens(Values0, Conditions0, Tokens) :-
    term_attvars(Values0, Attributed),
    exclude(not_finite_domain, Attributed, Variables),
    maplist(variable_domain, Variables, Domains0),
    copy_term([Values0, Domains0, Conditions0], [Values, Domains, Conditions], Constraints),
    list_to_set(Constraints, Distinct), % a custom propagator is listed for each of its variables
    append(Distinct, Conditions, Goals),
    append(Values, [Domains|Goals], Terms),
    terms_tokens(Terms, Tokens).

not_finite_domain(Variable) :- \+ fd_var(Variable).

variable_domain(Variable, [Variable|Intervals]) :-
    fd_dom(Variable, Domain),
    phrase(intervals(Domain), Intervals).

intervals(Left \/ Right) --> !, intervals(Left), intervals(Right).
intervals('..'(Low, High)) --> !, [[Low, High]].
intervals(Value) --> [[Value, Value]].

% Backtracking first leaves only the global variables that are meant to last.
in_session(Module, Goal) :-
    redirect_output,
    '$set_typein_module'(Module),
    forall(remembered(Module, Setting), restore(Setting)),
    findall(Setting, setting(Setting), Before),
    \+ \+ ignore(Goal),
    forall(( setting(Setting),
             \+ ( member(Old, Before), Old =@= Setting )
           ),
           remember(Module, Setting)).

setting(global(Key)-Value) :-
    nb_current(Key, Value),
    \+ sub_atom(Key, 0, _, _, $).
setting(flag(Flag)-Value) :-
    member(Flag, [ occurs_check, prefer_rationals, iso, stack_limit, table_space, float_overflow,
                   float_zero_div, float_undefined, float_rounding, clpfd_monotonic,
                   clpfd_propagation
                 ]),
    current_prolog_flag(Flag, Value).

remember(Module, Key-Value) :-
    retractall(remembered(Module, Key-_)),
    assertz(remembered(Module, Key-Value)).

restore(global(Key)-Value) :- nb_setval(Key, Value).
restore(flag(Flag)-Value) :- set_prolog_flag(Flag, Value).
