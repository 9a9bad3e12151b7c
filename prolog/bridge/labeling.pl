:- module(bridge_labeling, [variable_places/2]).

/** <module> The jobs that label a user's variables: optimising, search trees, and pencil marks

Their texts are over the variables of the user's goal.
*/

:- use_module(library(apply), [maplist/2, maplist/3, maplist/4]).
:- use_module(library(clpfd), []).
:- use_module(library(lists), [append/3, flatten/2, member/2, nth1/3]).
:- use_module('../branch_and_bound', [improvement/6, labeled/4]).
:- use_module('../search_tree', [search_node/5]).
:- use_module(queries,
              [answering/6, bound_goal/5, goal_term/3, goal_variable/2, text_goal/4,
               variable_domain/2]).
:- use_module(tasks, [value_tokens/2]).

:- initialization(bridge_where:use_module(library(clpfd))).

:- public marks/4, domains/6, improvements/9, labelings/7, tree_nodes/6.
:- public load_cp_sat/3, improved/7, tree_node/6.

%!  improvements(+Names, +Tokens, +Solver, +Sign, +Objectives, +Labeling, -Heading, -Answer, -Goal)
%
%   Each improvement is an answer with one more value, `cost`. Sign is -1 to maximize. Labeling has
%   the text of the variables, and then those of the options.

improvements(Names, Tokens, Solver, Sign, ObjectiveTexts, LabelingTexts, Heading, Answer,
             Answering) :-
    bound_goal(Names, Tokens, Goal, Bindings, Constraints),
    maplist(goal_term(Bindings), ObjectiveTexts, Stated),
    maplist(goal_term(Bindings), LabelingTexts, [Labeled|Options]),
    Search = bridge_labeling:improved(Solver, Goal, Labeled, Options, Sign, Stated, Costs),
    answering(Constraints, Search, [cost=Costs|Bindings], Heading, Answer, Answering).

improved(Solver, Goal, Labeled, Options, Sign, Stated, Costs) :-
    Posted = posted(Goal, Labeled, Vars, Sign, Stated, Objectives),
    improvement(Solver, Posted, Options, Vars, Objectives, Costs).

%!  labelings(+Names, +Tokens, +Solver, +Labeling, -Heading, -Answer, -Goal) is det.

labelings(Names, Tokens, Solver, LabelingTexts, Heading, Answer, Answering) :-
    bound_goal(Names, Tokens, Goal, Bindings, Constraints),
    maplist(goal_term(Bindings), LabelingTexts, [Labeled|Options]),
    Search = bridge_labeling:labeled(Solver, ( Goal, flatten(Labeled, Vars) ), Options, Vars),
    answering(Constraints, Search, Bindings, Heading, Answer, Answering).

load_cp_sat([], [], true) :- bridge_python:janus(py_call('pylogic.prolog.cp_sat':load(), _)).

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
    variable_places(Lists, Places),
    append(Bindings, Places, Names).

variable_places(Bindings, Places) :- phrase(places(Bindings), Places).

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
                 *         PENCIL MARKS         *
                 *******************************/

%!  domains(+Names, +Tokens, +Text, -Heading, -Reply, -Goal) is det.
%
%   Reply has `[Place, Kind, Value]` for each of the variables in Text. Place is `[Row, Column]` or a
%   name. Kind is `domain` with its intervals, `free`, or `other` with the text of a value.

domains(Names, Tokens, Text, [], Reply,
        ( Constraints, Goal, bridge_labeling:marks(Marked, Cells, Places, Reply) )) :-
    bound_goal(Names, Tokens, Goal, Bindings, Constraints),
    term_over(Bindings, Text, Marked, _),
    term_string(Cells, Text, [variable_names(Places)]).

% Written is the same term as Marked, with its variables still unbound.
marks(Marked, Written, Names, Reply) :-
    findall([Place|Mark],
            ( cell(Marked, Written, Names, Place, Cell), once(cell_mark(Cell, Mark)) ),
            Marks),
    value_tokens(Marks, Reply).

cell(Rows, _, _, [I, J], Cell) :-
    is_list(Rows),
    maplist(is_list, Rows),
    !,
    nth1(I, Rows, Row),
    nth1(J, Row, Cell).
cell(Marked, Written, Names, Place, Cell) :-
    copy_term(Written-Names, Marked-Bindings),
    member(Name=Value, Bindings),
    part(Name, Value, Place, Cell).

part(Name, Value, Place, Cell) :-
    (   is_list(Value)
    ->  nth1(I, Value, Element),
        format(atom(Inner), "~w[~d]", [Name, I]),
        part(Inner, Element, Place, Cell)
    ;   Place-Cell = Name-Value
    ).

cell_mark(Cell, [domain, [[Cell, Cell]]]) :- integer(Cell).
cell_mark(Cell, [domain, Intervals]) :- clpfd:fd_var(Cell), variable_domain(Cell, [_|Intervals]).
cell_mark(Cell, [free, 0]) :- var(Cell).
cell_mark(Cell, [other, Value]) :- ( atomic(Cell) -> Value = Cell ; term_to_atom(Cell, Value) ).
