:- module(bridge_facts,
          [ add_facts/4,                % +Name, +Arity, +Rows, -Result
            arities/2                   % +Name, -Arities
          ]).

/** <module> Rows from Python as facts of the running session */

:- use_module(library(lists), [member/2]).
:- use_module(loans, [take_back_loans/1]).
:- use_module(running, [current_session/1]).
:- use_module(tokens, [tokens_terms/2]).

%!  add_facts(+Name, +Arity, +Rows, -Result) is det.
%
%   Rows is `tuples-Tuples`, as janus reads Python's, or `tokens-Tokens` for a list for each row.

add_facts(Name, _, _, _) :-
    memberchk(Name, [(:-), (=>), (:)]),     % assertz/1 would take these apart
    !,
    throw(error(permission_error(create, facts, Name), _)).
add_facts(Name, Arity, Form-Data, _) :-
    current_session(Session),
    take_back_loans(Session),
    dynamic(Session:Name/Arity),
    length(Arguments, Arity),
    Head =.. [Name|Arguments],
    (   Form == tuples
    ->  compound_name_arguments(Row, -, Arguments),
        Rows = Data
    ;   Row = Arguments,
        tokens_terms(Data, Rows)
    ),
    Fact = Session:Head,
    forall(member(Row, Rows), assertz(Fact)).

%!  arities(+Name, -Arities) is det.
%
%   Those of the program's predicates of that name, in order. A library's do not count.

arities(Name, Arities) :-
    current_session(Session),
    findall(Arity,
            ( current_predicate(Name, Session:Head),
              predicate_property(Session:Head, implementation_module(Module)),
              module_property(Module, class(user)),
              functor(Head, _, Arity)
            ),
            Found),
    sort(Found, Arities).
