:- module(bridge_queries,
          [ all_answers/3,              % +Names, +Tokens, -Result
            first_answer/3,             % +Names, +Tokens, -Result
            bound_goal/5,               % +Names, +Tokens, -Goal, -Bindings, -Constraints
            answering/5,                % +Goal, +Bindings, -Heading, -Answer, -Answering
            goal_term/4,                % +Module, +Bindings, +Text, -Term
            goal_variable/2,            % +Bindings, ?Binding
            text_goal/4                 % +Module, +Text, -Goal, -Bindings
          ]).

/** <module> A user's goal, from its text to its answers

Tokens holds the goal's text, a value for each of Names, and a list of goals
that constrain those values. A _heading_ lists the goal's variables, those among
them that are not ground yet, and tokens for the values of the others. An
_answer_ is the values themselves if all are plain, or else `[[], Tokens]`.
*/

:- use_module(library(apply), [exclude/3, maplist/2, maplist/3]).
:- use_module(library(clpfd), [fd_dom/2, fd_var/1]).
:- use_module(library(lists), [append/3, list_to_set/2]).
:- use_module('../bridge', [send_answer/1, send_answers/2]).
:- use_module(ahead, [batch/3, only_lists/1]).
:- use_module(counting, [start_counting/0]).
:- use_module(running, [current_session/1]).
:- use_module(stale, [expanded_goal/3]).
:- use_module(tokens, [plain_values/1, terms_tokens/2, tokens_terms/2]).
:- use_module(tracer, [is_debugging/0, traceable/1]).
:- use_module(user, [show_all_operators/1, writing_module/1]).

%!  all_answers(+Names, +Tokens, -Result) is semidet.
%
%   Send the heading, after `single` or `batches`, and then the answers in that way.

all_answers(Names, Tokens, _) :-
    bound_goal(Names, Tokens, Goal, Bindings, Constraints),
    answering(Goal, Bindings, Heading, Answer, Answering),
    (   Constraints = _:call_in([], _),
        only_lists(Goal),
        \+ is_debugging
    ->  send_answer([batches|Heading]),
        send_answers(batch(Answering, Answer, Answers), Answers)
    ;   send_answer([single|Heading]),
        send_answers(( Constraints, Answering ), Answer)
    ).

%!  first_answer(+Names, +Tokens, -Result) is semidet.

first_answer(Names, Tokens, [Heading, Answer]) :-
    bound_goal(Names, Tokens, Goal, Bindings, Constraints),
    answering(Goal, Bindings, Heading, Answer, Answering),
    call(Constraints),
    call(Answering),
    !.

%!  bound_goal(+Names, +Tokens, -Goal, -Bindings, -Constraints) is det.
%
%   Goal has its values from Python. Calling Constraints gives them back their constraints.

bound_goal(Names, Tokens, Module:Goal, Bindings, bridge_queries:call_in(Goals, Module)) :-
    current_session(Module),
    tokens_terms(Tokens, [Text|Terms]),
    text_goal(Module, Text, Goal, Bindings),
    bind_inputs(Names, Terms, Bindings, Goals).

%!  answering(+Goal, +Bindings, -Heading, -Answer, -Answering) is det.
%
%   Answering calls Goal, and binds Answer for each of its solutions.

answering(Goal, Bindings, [Shown, Open, GivenTokens], Answer,
          bridge_queries:solution(Goal, Values, Answer)) :-
    heading(Bindings, Shown, Open, Values, Given),
    terms_tokens(Given, GivenTokens).

:- public call_in/2, solution/3.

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

%!  goal_term(+Module, +Bindings, +Text, -Term) is det.
%
%   Text is over the variables of a goal, which are in Bindings.

goal_term(Module, Bindings, Text, Term) :-
    text_goal(Module, Text, Term, Used),
    maplist(goal_variable(Bindings), Used).

%!  text_goal(+Module, +Text, -Goal, -Bindings) is det.

text_goal(Module, Text, Goal, Bindings) :-
    term_string(Term, Text, [module(Module), variable_names(Bindings)]),
    show_operators_of(Module, Text),
    must_be_one_term(Module, Text, Term),
    (   subsumes_term((?- _), Term)
    ->  Term = (?- Goal0)
    ;   Goal0 = Term
    ),
    expanded_goal(Text, Goal0, Goal).

% Whoever types `X in D` expects to see it written so.
show_operators_of(Module, Text) :-
    (   sub_atom(Text, _, _, _, in),
        writing_module(Writing),
        \+ term_string(_, Text, [module(Writing), syntax_errors(quiet)])
    ->  show_all_operators(Module)
    ;   true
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

solution(Goal, Values, Answer) :-
    (   '$toplevel':residual_goal_collector(_)
    ->  Stores = true
    ;   Stores = false
    ),
    start_counting,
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

call_in([], _).
call_in([Goal|Goals], Module) :-
    call(Module:Goal),
    call_in(Goals, Module).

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
