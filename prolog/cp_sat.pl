:- module(pylogic_cp_sat, [posted_for_cp_sat/1, cp_sat_labeling/3, cp_sat_improvement/4]).
:- use_module(library(apply), [foldl/4, include/3, maplist/2, maplist/3, partition/4]).
:- use_module(library(clpfd)).
:- use_module(library(error), [must_be/2]).
:- use_module(library(lists), [append/3, max_list/2, member/2, min_list/2, nth0/3]).
:- use_module(library(prolog_wrap), [wrap_predicate/4]).
:- use_module(library(when), [when/2]).
:- use_module(bridge/python, [janus/1]).
:- use_module(satisfiable, [satisfiable/1]).

/** <module> Let CP-SAT label what a goal has constrained

The pending constraints go to pylogic/prolog/cp_sat.py. Each solution that comes back is unified
here, so the constraints themselves have the last word. That is why one which CP-SAT does not get,
such as dif/2 or a propagator of your own, costs time and never an answer.
*/

:- meta_predicate posted_for_cp_sat(0).
:- public checked/1.

%!  posted_for_cp_sat(:Goal) is nondet.
%
%   CLP(FD) breaks some global constraints into thousands of small ones. Inside Goal they stay
%   whole, and wait until they can be checked.

posted_for_cp_sat(Goal) :-
    defer_globals,
    deferring(true, Goal).

deferring(Mode, Goal) :-
    ( nb_current('$cp_sat_defers', Before) -> true ; Before = false ),
    b_setval('$cp_sat_defers', Mode),
    call(Goal),
    b_setval('$cp_sat_defers', Before).

defer_globals :-
    forall(( member(Head, [cumulative(_, _), disjoint2(_), element(_, _, _)]),
             \+ predicate_property(clpfd:Head, wrapped(_))
           ),
           wrap_predicate(clpfd:Head, cp_sat, Usual, pylogic_cp_sat:global(Head, Usual))).

:- public global/2.

global(Constraint, Usual) :-
    (   nb_current('$cp_sat_defers', true),
        can_wait(Constraint, Numbers, Bounds)
    ->  call(Bounds),
        when(ground(Numbers), checked(Constraint))
    ;   call(Usual)
    ).

checked(Constraint) :- deferring(false, clpfd:Constraint).

% Bounds is the cheap part of the constraint, on which the domains of other variables may depend.
can_wait(cumulative(Tasks, Options), Numbers, maplist(task_bounds, Numbers)) :-
    ground(Options),
    memberchk(Options, [[], [limit(_)]]),
    is_list(Tasks),
    maplist(task_numbers, Tasks, Numbers).
can_wait(disjoint2(Rectangles), Numbers, true) :-
    is_list(Rectangles),
    maplist(rectangle_numbers, Rectangles, Numbers).
can_wait(element(Index, List, Value), Index, ( Index in 1..Length, Value in Domain )) :-
    is_list(List),
    length(List, Length),
    maplist(fd_dom, List, [First|Domains]),
    foldl(union, Domains, First, Domain).

task_numbers(Task, [Start, Duration, End, Use]) :-
    nonvar(Task),
    Task = task(Start, Duration, End, Use, _).

task_bounds([Start, Duration, End, Use]) :-
    #(Duration) #> 0,
    #(End) #= #(Start) + #(Duration),
    #(Use) #>= 0.

rectangle_numbers(Rectangle, [X, Width, Y, Height]) :-
    compound(Rectangle),
    Rectangle =.. [_, X, Width, Y, Height],
    forall(member(Size, [Width, Height]), ( fd_inf(Size, Least), integer(Least), Least >= 0 )).

union(Domain, Others, Others \/ Domain).

%!  cp_sat_labeling(+Options, +Vars, +Others) is nondet.
%
%   Each solution once. Of labeling/2's options, only min/1 and max/1 have a meaning here. Others
%   holds the variables that must have a solution too.

cp_sat_labeling(Options, Vars, Others) :-
    must_be(list, Options),
    partition(is_order, Options, Orders, Heuristics),
    labeling(Heuristics, []),           % refuses what is no option
    in_order(Orders, Vars, Others).

is_order(Option) :- nonvar(Option), memberchk(Option, [min(_), max(_)]).

in_order([], Vars, Others) :-
    solution(Vars, [], Others).
in_order([Order|Orders], Vars, Others) :-
    ( Order = min(Wanted) -> #(Cost) #= Wanted ; Order = max(Wanted), #(Cost) #= -Wanted ),
    findall(Cost, solution(Vars, [Cost], Others), Costs),
    min_list(Costs, Least),
    (   Cost = Least,
        in_order(Orders, Vars, Others)
    ;   #(Cost) #> Least,
        in_order([Order|Orders], Vars, Others)
    ).

%!  cp_sat_improvement(+Options, +Vars, +Costs, +Others) is nondet.
%
%   Ever cheaper solutions. The last is optimal.

cp_sat_improvement(Options, Vars, Costs, Others) :-
    labeling(Options, []),
    solution(Vars, Costs, Others).

solution(Vars, Costs, Others) :-
    must_be(list, Vars),
    forall(member(Var, Vars), ( var(Var) ; must_be(integer, Var) )),
    term_variables(Vars-Costs, Shown),
    term_attvars(Shown-Others, Attributed),
    include(fd_var, Attributed, Constrained),
    term_variables(Shown-Constrained, All),
    (   All == []
    ->  true
    ;   append(Shown, Hidden, All),
        findall(Model, model(All, Hidden, Costs, Model), [[Domains, Constraints, Objectives]]),
        length(Shown, Count),
        ( nb_current('$bridge_seed', Seed-_) -> true ; Seed = 0 ),
        setup_call_cleanup(python('Search'(Domains, Constraints, Count, Objectives, Seed), Search),
                           accepted(Search, Shown, Hidden),
                           ( janus(py_call(Search:close())), janus(py_free(Search)) ))
    ).

% Waiting is done here, in short steps, so that the query can be stopped.
accepted(Search, Shown, Hidden) :-
    Last = last(accepted),
    repeat,
    arg(1, Last, Verdict),
    janus(py_call(Search:next(Verdict), Reply)),
    (   Reply == done
    ->  !,
        fail
    ;   Reply = error-Message
    ->  throw(error(format("~w", [Message]), _))
    ;   Reply = values-Values,
        nb_setarg(1, Last, rejected),
        same_start(Shown, Values, Rest),
        ( \+ \+ Hidden = Rest -> true ; satisfiable(Hidden) ),
        nb_setarg(1, Last, accepted)
    ).

% Binding all at once is quicker, but CLP(FD) then rejects some powers of negative numbers.
same_start(Vars, Values, Rest) :-
    length(Vars, Count),
    length(Start, Count),
    append(Start, Rest, Values),
    ( Vars = Start *-> true ; maplist(=, Vars, Start) ).

python(Call, Result) :- janus(py_call('pylogic.prolog.cp_sat':Call, Result, [py_object(true)])).

% In the lists that Python gets, a variable is [v, Place] and a term is [Name|Arguments].
model(Vars, Hidden, Costs, [Domains, Constraints, Objectives]) :-
    bound_results(Vars),
    maplist(fix_if_unused, Hidden),
    maplist(intervals, Vars, Domains),
    copy_term(Vars-Costs, Places-Numbered, Goals),
    foldl(place, Places, 0, _),
    findall(Constraint,
            ( member(Goal, Goals), constraint(Goal, Term), listed(Term, Constraint) ),
            Constraints),
    maplist(listed, Numbered, Objectives).

% CLP(FD) leaves such variables behind when it drops a part of a reified constraint.
fix_if_unused(Var) :-
    (   fd_size(Var, sup),
        fd_degree(Var, 0)
    ->  fd_dom(Var, Domain),
        phrase(ranges(Domain), Ranges),
        ( member(Range, Ranges), member(End, Range), integer(End) -> Var = End ; Var = 0 )
    ;   true
    ).

place(Var, Place, Next) :-
    ignore(Var = '$place'(Place)),
    Next is Place + 1.

constraint(clpfd:Goal, Goal) :- Goal \= (_ in _).
constraint(when(_, _:checked(Goal)), Plain) :-
    (   Goal = cumulative(Tasks, Options)
    ->  maplist(task_numbers, Tasks, Numbers),
        ( Options = [limit(Limit)] -> true ; Limit = 1 ),
        Plain = cumulative(Numbers, Limit)
    ;   Plain = Goal
    ).
constraint(dif(A, B), A #\= B) :-
    forall(member(Side, [A, B]), ( integer(Side) ; subsumes_term('$place'(_), Side) )).

listed(Term, _), var(Term) => fail.
listed('$place'(Place), List) => List = [v, Place].
listed(#(Term), List) => listed(Term, List).
listed(?(Term), List) => listed(Term, List).
listed(A + B, List) =>
    List = [+|Terms],
    summands(A + B, Summands, []),
    maplist(listed, Summands, Terms).
listed(Term in Domain, List) =>
    List = [in, Var, Intervals],
    listed(Term, Var),
    phrase(ranges(Domain), Intervals).
listed(Term, List), is_list(Term) => List = [list|Items], maplist(listed, Term, Items).
listed(Term, List), compound(Term) =>
    Term =.. [Name|Arguments],
    List = [Name|Items],
    maplist(listed, Arguments, Items).
listed(Term, List) => List = Term.

summands(A + B, List0, List) => summands(A, List0, [B|List]).
summands(A, List0, List) => List0 = [A|List].

intervals(Var, Intervals) :-
    fd_size(Var, Size),
    (   integer(Size)
    ->  fd_dom(Var, Domain),
        phrase(ranges(Domain), Intervals)
    ;   fd_dom(Var, Domain),
        throw(error(format("CP-SAT needs a finite domain for every variable, and one is in ~W",
                           [Domain, [module(clpfd)]]), _))
    ).

ranges(Left \/ Right) --> !, ranges(Left), ranges(Right).
ranges(Low..High) --> !, [[Low, High]].
ranges(Value) --> [[Value, Value]].

% CLP(FD) gives some results no bounds until their arguments are known. These hold for them all.
bound_results(Vars) :-
    (   once(( member(Open, Vars), fd_size(Open, sup) )),
        copy_term(Vars, Copies, Goals),
        Copies = Vars,
        findall(Place-Domain,
                ( member(clpfd:Goal, Goals),
                  result_domain(Goal, Result, Domain),
                  place_of(Result, Vars, Place)
                ),
                Domains),
        Domains \== []
    ->  maplist(bound(Vars), Domains),
        bound_results(Vars)
    ;   true
    ).

place_of(Result, Vars, Place) :-
    var(Result),
    fd_size(Result, sup),
    once(( nth0(Place, Vars, Var), Var == Result )).

bound(Vars, Place-Domain) :-
    nth0(Place, Vars, Var),
    Var in Domain.

% A reified division has a flag that says whether it has a result.
result_domain(Flag #= 1 #==> Goal, Result, Domain) =>
    ( bare(Flag, Result), Domain = 0..1 ; result_domain(Goal, Result, Domain) ).
result_domain(_ #<==> Flag, Result, Domain) =>
    bare(Flag, Result),
    Domain = 0..1.
result_domain(Left #= Right, Result, Domain) =>
    member(Side-Operation, [Left-Right, Right-Left]),
    bare(Side, Result),
    var(Result),
    compound(Operation),
    Operation =.. [Name|Operands],
    maplist(magnitude, Operands, Sizes),
    greatest(Name, Sizes, Most),
    Least is -Most,
    Domain = Least..Most.
result_domain(_, _, _) => fail.

bare(Term, Bare) :-
    ( nonvar(Term), memberchk(Term, [#(Inner), ?(Inner)]) -> Bare = Inner ; Bare = Term ).

magnitude(Operand, Size) :-
    bare(Operand, Var),
    \+ compound(Var),
    fd_inf(Var, Low),
    fd_sup(Var, High),
    maplist(integer, [Low, High]),
    Size is max(abs(Low), abs(High)).

greatest(Name, [A, B], Most), memberchk(Name, [<<, >>]) => B < 64, Most is A << B.
greatest(^, [A, B], Most) => ( A =< 1 -> Most = 1 ; B < 64, Most is A ^ B ).
greatest(Name, Sizes, Most) =>
    memberchk(Name, [//, div, rdiv, mod, rem, /\, \/, xor, \, msb, lsb, popcount, min, max]),
    max_list(Sizes, Greatest),
    Most is 2 * Greatest + 1.
