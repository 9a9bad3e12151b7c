:- module(bridge_labeling, []).

/** <module> The jobs that label a user's variables: optimising, search trees, and puzzles' relations

Their texts are over the variables of the user's goal.
*/

:- use_module(library(apply), [maplist/2, maplist/3, maplist/4]).
:- use_module(library(clpfd), [labeling/2]).
:- use_module(library(lists), [append/3, flatten/2, member/2]).
:- use_module('../branch_and_bound', [improvement/5]).
:- use_module('../search_tree', [search_node/5]).
:- use_module(queries, [answering/6, bound_goal/5, goal_term/3, goal_variable/2, text_goal/4]).
:- use_module(tokens, [terms_tokens/2, tokens_terms/2]).

:- public improvements/8, tree_nodes/6, relation_answers/4.
:- public improved/6, tree_node/6, relation_answer/3.

%!  improvements(+Names, +Tokens, +Sign, +Objectives, +Labeling, -Heading, -Answer, -Goal) is det.
%
%   Each improvement is an answer with one more value, `cost`. Sign is -1 to maximize. Labeling has
%   the text of the variables, and then those of the options.

improvements(Names, Tokens, Sign, ObjectiveTexts, LabelingTexts, Heading, Answer, Answering) :-
    bound_goal(Names, Tokens, Goal, Bindings, Constraints),
    maplist(goal_term(Bindings), ObjectiveTexts, Stated),
    maplist(goal_term(Bindings), LabelingTexts, [Labeled|Options]),
    Search = bridge_labeling:improved(Goal, Labeled, Options, Sign, Stated, Costs),
    answering(Constraints, Search, [cost=Costs|Bindings], Heading, Answer, Answering).

improved(Goal, Labeled, Options, Sign, Stated, Costs) :-
    Posted = posted(Goal, Labeled, Vars, Sign, Stated, Objectives),
    improvement(Posted, Options, Vars, Objectives, Costs).

% Only once Goal has run are its lists known.
posted(Goal, Labeled, Vars, Sign, Stated, Objectives) :-
    call(Goal),
    flatten(Labeled, Vars),
    flatten(Stated, Expressions),
    maplist(signed(Sign), Expressions, Objectives).

signed(1, Expression, Expression).
signed(-1, Expression, -Expression).


                 /*******************************
                 *         SEARCH TREES         *
                 *******************************/

%!  tree_nodes(+Names, +Tokens, +Texts, -Heading, -Reply, -Goal) is det.
%
%   Reply is `[Depth, Decision, State, Detail]` for each node. Detail is the number of a choice's
%   branches, or the tokens of a solution. Texts are what to label, what to send of a solution, and
%   the options.

tree_nodes(Names, Tokens, Texts, [], Reply,
           bridge_labeling:tree_node(Posting, Options, Vars, AllNames, Shown, Reply)) :-
    bound_goal(Names, Tokens, Goal, Bindings, Constraints),
    maplist(term_over(Bindings), Texts, [Labeled, Shown|Options], [Lists|_]),
    Posting = ( Constraints, Goal, to_label(Labeled, Lists, Bindings, Vars, AllNames) ).

tree_node(Posting, Options, Vars, Names, Shown, Reply) :-
    search_node(Posting, Options, Vars, Names, Node),
    node_reply(Node, Shown, Reply).

:- public to_label/5.

term_over(Bindings, Text, Term, Used) :-
    text_goal(user, Text, Term, Used),
    maplist(goal_variable(Bindings), Used).

% A variable without a name of its own is called after its place, as in Rows[2][1].
to_label(Labeled, Lists, Bindings, Vars, Names) :-
    flatten(Labeled, Vars),
    phrase(places(Lists), Places),
    append(Bindings, Places, Names).

places([]) --> [].
places([Name=Value|Bindings]) --> place(Name, Value), places(Bindings).

place(Name, Value) --> { var(Value) }, !, [Name=Value].
place(Name, Value) --> elements(Value, Name, 1).

elements(List, Name, I) -->
    (   { nonvar(List), List = [Value|Values] }
    ->  { format(atom(Place), "~w[~d]", [Name, I]), J is I + 1 },
        place(Place, Value),
        elements(Values, Name, J)
    ;   []
    ).

node_reply(node(Depth, Decision, State), Shown, [Depth, Text, Kind, Detail]) :-
    (   Decision =.. [Relation, Name, Value]
    ->  format(string(Text), "~w ~w ~w", [Name, Relation, Value])
    ;   Text = ""
    ),
    state_detail(State, Shown, Kind, Detail).

state_detail(choice(Branches), _, choice, Branches).
state_detail(failure, _, failure, 0).
state_detail(solution, Shown, solution, Tokens) :-
    value_tokens(Shown, Tokens).


                 /*******************************
                 *     A PUZZLE'S RELATION      *
                 *******************************/

:- initialization(bridge_where:use_module(library(clpfd))).

%!  relation_answers(+Tokens, -Heading, -Reply, -Goal) is det.
%
%   Call a puzzle's documented predicate in anybody's program. Goals come as text, over the
%   variables that Bindings names. Where is read and called beside CLP(FD), whether or not the
%   program has imported that. Of Calls, the first that Module defines is called. Afterwards says
%   what to send for each of its solutions:
%
%     - value(Answer): the variable of that name.
%     - labeled(Answer, Variables, Options): the same, once the goal Variables
%       has bound `Vars` and these are labeled.
%     - marks(Reader, Goal): each `Mark` of Goal, in the module Reader.

relation_answers(Tokens, [], Reply,
                 bridge_labeling:relation_answer(( Constraint, Goal, Rest ), Value, Reply)) :-
    tokens_terms(Tokens, [Module, Calls, Bindings0, Where, Afterwards, Seed]),
    Bindings = ['Vars'=_|Bindings0],
    maplist(goal(Module, Bindings), Calls, Goals),
    defined_goal(Goals, Goal),
    append(Bindings, _, Named),         % options such as min(A) may name variables of Where
    goal(bridge_where, Named, Where, Constraint),
    afterwards(Afterwards, Module, Bindings, Named, Rest, Value),
    set_random(seed(Seed)).

relation_answer(Goal, Value, Reply) :-
    call(Goal),
    value_tokens(Value, Reply).

afterwards(value(Answer), _, Bindings, _, true, Value) :-
    memberchk(Answer=Value, Bindings).
afterwards(labeled(Answer, Variables, Options), Module, Bindings, Named, Search, Value) :-
    goal(Module, Bindings, Variables, Collect),
    format(string(Listed), "[~w]", [Options]),
    goal(bridge_where, Named, Listed, _:Nested),
    flatten(Nested, Labeling),
    memberchk('Vars'=Vars, Bindings),
    Search = ( Collect, labeling(Labeling, Vars) ),
    memberchk(Answer=Value, Bindings).
afterwards(marks(Reader, Text), Module, Bindings, _, Read, Marks) :-
    goal(Reader, ['Program'=Module, 'Mark'=Mark|Bindings], Text, Goal),
    Read = ( findall(Mark, Goal, Repeated), sort(Repeated, Marks) ).

goal(Module, Bindings, Text, Module:Goal) :-
    text_goal(Module, Text, Goal, Names),
    maplist(shared(Bindings), Names).

shared(Bindings, Name=Variable) :-
    ignore(memberchk(Name=Variable, Bindings)).

defined_goal(Goals, Goal) :-
    member(Goal, Goals),
    predicate_property(Goal, defined),
    !.
defined_goal([Module:Goal|_], _) :-
    functor(Goal, Name, Arity),
    (   source_file(Other:Goal, _),
        module_property(Other, class(user)),
        Other \== Module
    ->  Verb = export
    ;   Verb = define
    ),
    throw(error(format("it does not ~w ~q/~d", [Verb, Name, Arity]), _)).

value_tokens(Value, Tokens) :-
    copy_term_nat(Value, Plain),
    terms_tokens([Plain], Tokens).
