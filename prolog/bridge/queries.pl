:- module(bridge_queries,
          [ bound_goal/5,               % +Names, +Tokens, -Goal, -Bindings, -Constraints
            answering/6,                % +Constraints, +Goal, +Bindings, -Heading, -Answer, -Run
            bind_inputs/4,              % +Names, +Terms, +Bindings, -Constraints
            goal_term/3,                % +Bindings, +Text, -Term
            goal_variable/2,            % +Bindings, ?Binding
            variable_domain/2,          % +Variable, -Domain
            text_goal/4,                % +Module, +Text, -Goal, -Bindings
            text_term/4                 % +Module, +Text, -Term, -Bindings
          ]).

/** <module> A user's goal, from its text to its answers

Tokens holds the goal's text, a value for each of Names, and a list of goals
that constrain those values. A _heading_ lists the goal's variables, those among
them that are not ground yet, and tokens for the values of the others. An
_answer_ is the values themselves if all are plain, or else `[[], Tokens]`.
*/

:- use_module(library(apply), [foldl/6, include/3, maplist/2, maplist/3]).
:- use_module(library(lists), [append/2, append/3, list_to_set/2, member/2, select/3]).
:- use_module(library(terms), [mapargs/3, term_factorized/3]).
:- use_module(program, [read_in_user/3, tell_operators/0]).
:- use_module(python, [ask_caller/2, python/2]).
:- use_module(tokens, [plain_values/1, terms_tokens/2, tokens_terms/2]).
:- use_module(tracer, [is_debugging/0, traceable/1]).

:- public
    answers/5, traced_answers/7, check_goal/5, answer_texts/4, function_result/4, live_objects/3,
    portrayed/2.

%!  answers(+Names, +Tokens, -Heading, -Answer, -Goal) is det.

answers(Names, Tokens, Heading, Answer, Answering) :-
    bound_goal(Names, Tokens, Goal, Bindings, Constraints),
    answering(Constraints, Goal, Bindings, Heading, Answer, Answering).

%!  traced_answers(+Names, +Tokens, +Key, +Limit, -Heading, -Answer, -Goal) is det.

traced_answers(Names, Tokens, Key, Limit, Heading, Answer, Answering) :-
    bound_goal(Names, Tokens, user:Goal, Bindings, Constraints),
    Traced = ( bridge_tracer:record_ports(Key, Limit, Bindings), Goal ),
    answering(Constraints, user:Traced, Bindings, Heading, Answer, Answering).

%!  check_goal(+Names, +Text, -Heading, -Kind, -Goal) is det.
%
%   Raise what is wrong with the text. Kind is `facts` if it calls a predicate without rules. That
%   has no side effects and sees the facts as they were when it began, so Python may read ahead.

check_goal(Names, Text, [], Kind, true) :-
    text_term(user, Text, Goal, Bindings),
    forall(member(Name, Names), goal_variable(Bindings, Name=_)),
    (   callable(Goal),
        '$get_predicate_attribute'(user:Goal, number_of_rules, 0),
        '$get_predicate_attribute'(user:Goal, foreign, 0),
        '$get_predicate_attribute'(user:Goal, system, 0),
        \+ '$wrapped_predicate'(user:Goal, _),     % as by tabling
        \+ is_debugging
    ->  Kind = facts
    ;   Kind = rules
    ).

%!  bound_goal(+Names, +Tokens, -Goal, -Bindings, -Constraints) is det.
%
%   Goal has its values from Python. Calling Constraints gives them back their constraints.

bound_goal(Names, Tokens, user:Goal, Bindings, bridge_queries:call_all(Goals)) :-
    tokens_terms(Tokens, [Text|Terms]),
    text_goal(user, Text, Goal, Bindings),
    bind_inputs(Names, Terms, Bindings, Goals).

%!  answering(+Constraints, +Goal, +Bindings, -Heading, -Answer, -Answering) is det.
%
%   Answering calls Constraints and Goal, and binds Answer for each of its solutions.

answering(Constraints, Goal, Bindings, [Shown, Open, GivenTokens], Answer,
          bridge_queries:solution(Constraints, Goal, Values, Answer)) :-
    heading(Bindings, Shown, Open, Values, Given),
    terms_tokens(Given, GivenTokens).

:- public call_all/1, solution/4.

heading([], [], [], [], []).
heading([Name=Value|Bindings], Shown0, Open0, Values0, Given0) :-
    (   sub_atom(Name, 0, 1, _, '_')
    ->  Shown0 = Shown, Open0 = Open, Values0 = Values, Given0 = Given
    ;   ground(Value)
    ->  Shown0 = [Name|Shown], Open0 = Open, Values0 = Values, Given0 = [Value|Given]
    ;   Shown0 = [Name|Shown], Open0 = [Name|Open], Values0 = [Value|Values], Given0 = Given
    ),
    heading(Bindings, Shown, Open, Values, Given).

% What is left after the inputs is their constraints.
bind_inputs([], [Goals], _, Goals).
bind_inputs([Name|Names], [Input|Terms], Bindings, Goals) :-
    goal_variable(Bindings, Name=Input),
    bind_inputs(Names, Terms, Bindings, Goals).

%!  goal_variable(+Bindings, ?Binding) is semidet.
%
%   Binding is `Name=Value` for a variable that the goal must have.

goal_variable(Bindings, Name=Input) :-
    (   memberchk(Name=Value, Bindings)
    ->  Value = Input
    ;   throw(error(format("The goal has no variable ~w", [Name]), _))
    ).

%!  goal_term(+Bindings, +Text, -Term) is det.
%
%   Text is over the variables of a goal, which are in Bindings.

goal_term(Bindings, Text, Term) :-
    text_goal(user, Text, Term, Used),
    maplist(goal_variable(Bindings), Used).

%!  text_goal(+Module, +Text, -Goal, -Bindings) is det.

text_goal(Module, Text, Goal, Bindings) :-
    text_term(Module, Text, Goal0, Bindings),
    expanded_goal(Text, Goal0, Goal).

text_term(Module, Text, Goal, Bindings) :-
    (   Module == user
    ->  read_in_user(Text, Term, Bindings)
    ;   term_string(Term, Text, [module(Module), variable_names(Bindings)])
    ),
    must_be_one_term(Module, Text, Term),
    (   subsumes_term((?- _), Term)
    ->  Term = (?- Goal)
    ;   Goal = Term
    ).

% Finding out that a goal needs no expansion takes longer than a small query.
expanded_goal(Text, Goal0, Goal) :-
    nb_getval('$bridge_unexpanded', Texts),
    (   memberchk(Text, Texts)
    ->  Goal = Goal0
    ;   expand_goal(Goal0, Goal),
        (   Goal \== Goal0
        ->  true
        ;   length(Texts, 16)
        ->  nb_setval('$bridge_unexpanded', [Text])
        ;   nb_setval('$bridge_unexpanded', [Text|Texts])
        )
    ).

% term_string/3 stops at the first full stop, and says nothing of the rest.
must_be_one_term(_, _, Term) :-
    Term == end_of_file,
    !,
    throw(error(format("The goal is empty", []), _)).
must_be_one_term(_, Text, _) :-
    \+ sub_atom(Text, _, _, _, '.'),
    !.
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

solution(Constraints, Goal, Values, Answer) :-
    (   '$toplevel':residual_goal_collector(_)
    ->  Stores = true
    ;   Stores = false
    ),
    call(Constraints),
    traceable(Goal),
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

call_all([]).
call_all([Goal|Goals]) :-
    call(user:Goal),
    call_all(Goals).

% The values, a list of the domains of the CLP(FD) variables, and the residual goals.
answer_tokens(Values0, Conditions0, Tokens) :-
    tell_operators,
    term_attvars(Values0, Attributed),
    include(has_domain, Attributed, Variables),
    maplist(variable_domain, Variables, Domains0),
    copy_term([Values0, Domains0, Conditions0], [Values, Domains, Conditions], Constraints),
    list_to_set(Constraints, Distinct), % a custom propagator is listed for each of its variables
    append(Distinct, Conditions, Goals),
    append(Values, [Domains|Goals], Terms),
    terms_tokens(Terms, Tokens).

has_domain(Variable) :- get_attr(Variable, clpfd, _).

variable_domain(Variable, [Variable|Intervals]) :-
    Get =.. [fd_dom, Variable, Domain], % the bridge itself does not load CLP(FD)
    call(clpfd:Get),
    phrase(intervals(Domain), Intervals).

intervals(Left \/ Right) --> !, intervals(Left), intervals(Right).
intervals('..'(Low, High)) --> !, [[Low, High]].
intervals(Value) --> [[Value, Value]].


                 /*******************************
                 *           PRINTING           *
                 *******************************/

%!  answer_texts(+Tokens, -Heading, -Texts, -Goal) is det.
%
%   Write an answer as the toplevel would. Tokens holds three lists: of `[Name, Value]` for the
%   bindings, of the residual goals, and of `[Name, Variable]` for the variables in both. Texts
%   holds two: a text for each binding, and one for each goal.

answer_texts(Tokens, [], [BindingTexts, GoalTexts], true) :-
    tokens_terms(Tokens, [Bindings, Goals, Named]),
    maplist(variable_name, Named, Names),
    Options = [ variable_names(Names), quoted(true), numbervars(false), cycles(true),
                spacing(next_argument), portray_goal(bridge_queries:portrayed)
              ],
    maplist(binding_text(Options), Bindings, BindingTexts),
    maplist(goal_text(Options), Goals, GoalTexts).

variable_name([Name, Variable], Name=Variable).

portrayed('$shown'(Text), _) => write(Text).
portrayed(Term, _) => user:portray(Term).

binding_text(Options0, [Name, Value], Text) :-
    cyclic_term(Value),
    !,
    term_factorized(Value, Skeleton, Equations0),
    (   select(Root=Body, Equations0, Equations),
        Root == Skeleton
    ->  Names0 = [Name=Root]
    ;   Body = Skeleton, Equations = Equations0, Names0 = []
    ),
    foldl(name_part, Equations, PartNames, Parts, 1, _),
    select(variable_names(Names1), Options0, Options),
    append([Names0, PartNames, Names1], Names),
    maplist(binding_text([variable_names(Names)|Options]), [[Name, Body]|Parts], Texts),
    atomic_list_concat(Texts, ',\n', Text).
binding_text(Options, [Name, Value], Text) :-
    term_text(Value, [priority(699)|Options], ValueText),
    format(string(Text), "~w = ~s", [Name, ValueText]).

name_part(Variable=Part, Name=Variable, [Name, Part], N0, N) :-
    atom_concat('_S', N0, Name),
    N is N0 + 1.

goal_text(Options, Goal0, Text) :-
    strip_module(user:Goal0, Home, Plain0),
    (   compound(Plain0)
    ->  mapargs(unqualified, Plain0, Plain)
    ;   Plain = Plain0
    ),
    (   callable(Plain),
        (   Home == user
        ;   predicate_property(user:Plain, imported_from(Home))
        )
    ->  Goal = Plain
    ;   Goal = Home:Plain
    ),
    term_text(Goal, [priority(999)|Options], Text).

unqualified(Term0, Term) :-
    (   subsumes_term(user:_, Term0)
    ->  Term0 = user:Term
    ;   Term = Term0
    ).

% Writing recurses in C, and would overflow its stack.
term_text(Term, Options, Text) :-
    (   acyclic_term(Term),
        deeper_than(200, Term)
    ->  Depth = 10
    ;   Depth = 0
    ),
    format(string(Text), "~W", [Term, [max_depth(Depth)|Options]]).

deeper_than(0, _) :- !.
deeper_than(Depth0, Term) :-
    compound(Term),
    Depth is Depth0 - 1,
    (   is_list(Term)
    ->  member(Part, Term)
    ;   arg(_, Term, Part)
    ),
    deeper_than(Depth, Part),
    !.


                 /*******************************
                 *     PYTHON AS PREDICATES     *
                 *******************************/

%!  function_result(+Key, +Name, +Arguments, ?Result) is nondet.
%
%   Result is what the caller's function Key returns for Arguments, or each value that it yields.
%   The caller replies `value-Tokens`, `generator-Id`, `done` or `raised-(Type-Tokens)`.

function_result(Key, Name, Arguments, Result) :-
    copy_term_nat(Arguments, Plain),
    terms_tokens(Plain, Tokens),
    length([Result|Arguments], Arity),
    Caller = Name/Arity,
    ask(Caller, [call, Key, Tokens], Reply),
    (   Reply = generator-Id
    ->  call_cleanup(yielded(Caller, Id, Value), ask(Caller, [close, Id], _))
    ;   Reply = value-Value
    ),
    tokens_terms(Value, [Result0]),
    Result = Result0.

yielded(Caller, Id, Value) :-
    repeat,
    ask(Caller, [resume, Id], Reply),
    (   Reply = value-Value
    ->  true
    ;   !,
        fail
    ).

ask(Caller, Request, Reply) :-
    notrace(ask_caller(Request, Reply)),
    (   Reply = raised-(Type-Tokens)
    ->  tokens_terms(Tokens, [Exception]),
        throw(error(python_error(Type, Exception), context(Caller, _)))
    ;   true
    ).

%!  live_objects(-Heading, -Numbers, -Goal) is det.
%
%   The caller's objects that Prolog still holds. It lets go only when it collects its atoms.

live_objects([], Numbers, true) :-
    assertz(passing, Clause),           % the clause erased last is kept until another change
    erase(Clause),
    garbage_collect_clauses,
    atom_concat('$bridge', '_tidy', _), % so is the atom that was last let go of
    garbage_collect,
    overwrite_frames(500),              % and any that lies a little way past the top of the stack
    garbage_collect_atoms,
    python(live_objects(), Numbers).

:- dynamic passing/0.

overwrite_frames(0) :- !.
overwrite_frames(Count) :-
    Fewer is Count - 1,
    overwrite_frames(Fewer),
    integer(Count).                     % keeps the frame
