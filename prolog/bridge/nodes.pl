:- module(bridge_nodes, [tree_nodes/4]).

/** <module> The nodes of a search tree, for a user's goal */

:- use_module(library(apply), [maplist/2, maplist/4]).
:- use_module(library(lists), [append/3, flatten/2]).
:- use_module('../bridge', [send_answers/2]).
:- use_module('../search_tree', [search_node/5]).
:- use_module(queries, [bound_goal/5, goal_variable/2, text_goal/4]).
:- use_module(tokens, [terms_tokens/2]).

%!  tree_nodes(+Names, +Tokens, +Texts, -Result) is det.
%
%   Send `[Depth, Decision, State, Detail]` for each node. Detail is the number of a choice's
%   branches, or the tokens of a solution. Texts are over the goal's variables: what to label,
%   what to send of a solution, and the options.

tree_nodes(Names, Tokens, Texts, _) :-
    bound_goal(Names, Tokens, Module:Goal, Bindings, Constraints),
    maplist(term_over(Module, Bindings), Texts, [Labeled, Shown|Options], [Lists|_]),
    Posting = ( Constraints, Module:Goal, to_label(Labeled, Lists, Bindings, Vars, AllNames) ),
    send_answers(( search_node(Posting, Options, Vars, AllNames, Node),
                   node_reply(Node, Shown, Reply)
                 ),
                 Reply).

term_over(Module, Bindings, Text, Term, Used) :-
    text_goal(Module, Text, Term, Used),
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
    copy_term_nat(Shown, Plain),
    terms_tokens([Plain], Tokens).
