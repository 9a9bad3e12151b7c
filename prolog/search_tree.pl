:- module(pylogic_search_tree, [search_node/5]).
:- use_module(library(apply), [include/3, maplist/2, maplist/3, partition/4]).
:- use_module(library(clpfd)).
:- use_module(library(error), [domain_error/2, must_be/2]).
:- use_module(library(lists), [member/2, subtract/3]).
:- use_module(library(pairs), [map_list_to_pairs/3, pairs_values/2]).

/** <module> The search of labeling/2, one node at a time

Labeling picks a variable, splits its domain into branches, and tries each in turn. After each
decision the constraints propagate: they fail, or fix every variable, or leave another choice.

==
?- use_module(library(clpfd)).
?- Goal = ( [X,Y] ins 1..3, X #\= Y, X + Y #= 4 ),
   forall(search_node(Goal, [down], [X,Y], ['X'=X, 'Y'=Y], Node), writeln(Node)).
node(0,root,choice(2))
node(1,X=3,solution)
node(1,X#\=3,choice(2))
node(2,X=2,failure)
node(2,X#\=2,solution)
==
*/

:- meta_predicate search_node(0, +, ?, ?, -).

%!  search_node(:Goal, +Options, ?Vars, ?Names, -Node) is multi.
%
%   Node is each node in the tree of `Goal, labeling(Options, Vars)`, depth first, with the
%   variables as they are at that node. It is `node(Depth, Decision, State)`, where State is
%   `failure`, `solution` or `choice(Branches)`. Each answer of Goal is a root. Names are pairs
%   `Name=Var`, by which the decisions are written.

search_node(Goal, Options, Vars, Names, Node) :-
    strategy(Options, Strategy, Objectives0),
    (   Goal
    *-> must_be(list, Vars),
        maplist(finite(Names), Vars, Named),
        maplist(objective(Names), Objectives0, Objectives),
        subtree(search(Strategy, Objectives, Named), 0, root, Node)
    ;   Node = node(0, root, failure)
    ).

% Decision has propagated without failing. Node is where it led, or a node below that.
subtree(Search, Depth, Decision, Node) :-
    next(Search, Next),
    (   Next = split(Name-X, How)
    ->  (   branches(How, X, Count),
            Node = node(Depth, Decision, choice(Count))
        ;   Below is Depth + 1,
            branch(How, X, Relation, Value),
            Branch =.. [Relation, Name, Value],
            (   decide(Relation, X, Value)
            *-> subtree(Search, Below, Branch, Node)
            ;   Node = node(Below, Branch, failure)
            )
        )
    ;   Node = node(Depth, Decision, Next)
    ).

decide(=,   X, Value) :- X = Value.
decide(#\=, X, Value) :- #(X) #\= Value.
decide(#=<, X, Value) :- #(X) #=< Value.
decide(#>,  X, Value) :- #(X) #> Value.

%!  next(+Search, -Next) is det.
%
%   Next is `split(Name-X, How)`, `solution` or `failure`. For min(Expr) and max(Expr), labeling/2
%   first finds the best value that is left, by searches of its own that are not in the tree.

next(search([Selection, Order, Branching], Objectives, Named), Next) :-
    include(undecided, Named, Open),
    (   member(Name-Objective, Objectives),
        arg(1, Objective, Cost),
        var(Cost)
    ->  pairs_values(Open, Vars),
        findall(Cost, once(labeling([Objective, Selection, Order, Branching], Vars)), Found),
        (   Found = [Best]
        ->  Next = split(Name-Cost, at(Best))
        ;   Next = failure
        )
    ;   map_list_to_pairs(rank(Selection), Open, Ranked),
        keysort(Ranked, [_-First|_])    % among equals, the leftmost stays first
    ->  Next = split(First, Branching-Order)
    ;   Next = solution
    ).

undecided(_-X) :- var(X).

%!  rank(+Selection, +Named, -Rank) is det.
%
%   The variable of the least Rank is labeled next.

rank(leftmost, _,   0).
rank(ff,       _-X, Size)      :- fd_size(X, Size).
rank(ffc,      _-X, Size-Rank) :- fd_size(X, Size), fd_degree(X, Constraints), Rank is -Constraints.
rank(min,      _-X, Low)       :- fd_inf(X, Low).
rank(max,      _-X, Rank)      :- fd_sup(X, High), Rank is -High.

%!  branch(+How, +X, -Relation, -Value) is multi.
%
%   The branches of X, in the order in which they are tried.

branch(at(Value), _, Relation, Value) :-
    member(Relation, [=, #\=]).
branch(step-Order, X, Relation, Value) :-
    once(value(Order, X, Value)),
    member(Relation, [=, #\=]).
branch(enum-Order, X, =, Value) :-
    value(Order, X, Value).
branch(bisect-Order, X, Relation, Middle) :-
    fd_inf(X, Low),
    fd_sup(X, High),
    Middle is min((Low + High) // 2, High - 1),
    (   Order == up
    ->  member(Relation, [#=<, #>])
    ;   member(Relation, [#>, #=<])
    ).

branches(How, X, Count) :-
    (   How = enum-_
    ->  fd_size(X, Count)
    ;   Count = 2
    ).

% A copy has the domain of X and none of its constraints.
value(Order, X, Value) :-
    fd_dom(X, Domain),
    Value in Domain,
    labeling([enum, Order], [Value]).

%!  strategy(+Options, -Strategy, -Objectives) is det.
%
%   Strategy has one option of each category. The first of a category is its default.

strategy(Options, Strategy, Objectives) :-
    must_be(list(nonvar), Options),
    partition(is_objective, Options, Objectives, Chosen),
    maplist(chosen(Chosen), [[leftmost,ff,ffc,min,max], [up,down], [step,enum,bisect]], Strategy),
    labeling(Chosen, []),               % refuses two of one category
    (   subtract(Chosen, Strategy, [Undocumented|_])
    ->  domain_error(labeling_option, Undocumented)
    ;   true
    ).

is_objective(min(_)).
is_objective(max(_)).

chosen(Options, Category, Option) :-
    (   member(Option, Category),
        memberchk(Option, Options)
    ->  true
    ;   Category = [Option|_]
    ).

objective(Names, Option, Name-Objective) :-
    Option =.. [Direction, Expr],
    written(Names, Expr, Name),
    #(Cost) #= Expr,
    Objective =.. [Direction, Cost].

finite(Names, X, Name-X) :-
    written(Names, X, Name),
    (   fd_size(X, sup)
    ->  format(atom(Why), "~w has no finite domain", [Name]),
        throw(error(instantiation_error, context(_, Why)))
    ;   true
    ).

written(Names, Term, Text) :-
    term_variables(Term, Vars),
    maplist(name_of(Names), Vars, Words),
    copy_term_nat(Vars-Term, Words-Named),
    format(atom(Text), "~w", [Named]).

name_of(Names, X, Name) :-
    (   member(Name=Y, Names),
        Y == X
    ->  true
    ;   Name = '_'
    ).
