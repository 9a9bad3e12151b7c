:- module(pylogic_propagators,
          [ propagator/3,               % :Goal, +Vars, -State
            retire/1,                   % ?State
            domain_bits/2,              % ?Var, -Bits
            narrow/2,                   % ?Var, +Values
            shown_as/4                  % +Goal, +States, +Vars, +Hidden
          ]).
:- use_module(library(apply), [foldl/4, maplist/2]).
:- use_module(library(clpfd),
              [op(_, _, ..), op(_, _, in_set), (in_set)/2, fd_dom/2, fd_set/2, list_to_fdset/2]).
:- use_module(library(lists), [append/3]).
:- set_prolog_flag(optimise, true).

/** <module> Custom propagators for library(clpfd)

The tuned programs touch clpfd's internals only here. This module is not public.

Each of them has one global constraint, whose propagators share a state of bit sets. Copying that
state to the variables' domains costs more than the propagation itself. So each constraint takes a
_report_ level, which says how much of what it finds reaches the variables:

  - domain: every value that it rules out leaves its domain, where labeling/2 and other
    constraints see it. The `*_constraints` predicates use this.
  - value: the domains are not narrowed, though a variable may be bound. The `*_solution`
    predicates use this, since their searches read the state itself.

The solutions are the same at both levels.
*/

:- meta_predicate propagator(0, +, -).

%!  propagator(:Goal, +Vars, -State) is det.
%
%   Calls Goal whenever the domain of one of Vars changes, but not now. State is unbound until the
%   propagator is retired.

propagator(Goal, Vars, State) :-
    clpfd:make_propagator(pylogic_propagator(Goal), Propagator),
    clpfd:propagator_state(Propagator, State),
    attach(Vars, Propagator).

attach([], _).
attach([Var|Vars], Propagator) :-
    clpfd:init_propagator(Var, Propagator),
    attach(Vars, Propagator).

:- multifile clpfd:run_propagator/2.

clpfd:run_propagator(pylogic_propagator(Goal), _) :- call(Goal).

%!  retire(?State) is det.
%
%   The propagator with State is neither called nor shown again.

retire(State) :- clpfd:kill(State).

%!  domain_bits(?Var, -Bits) is det.
%
%   Bit N of Bits is set for each N in the domain of Var, which is finite and not negative.

domain_bits(Var, Bits) :-
    (   integer(Var)
    ->  Bits is 1 << Var
    ;   fd_dom(Var, Domain),
        ranges_bits(Domain, Bits)
    ).

ranges_bits(Low..High, Bits) :-
    !,
    Bits is (2 << High) - (1 << Low).
ranges_bits(Left \/ Right, Bits) :-
    !,
    ranges_bits(Left, LeftBits),
    ranges_bits(Right, RightBits),
    Bits is LeftBits \/ RightBits.
ranges_bits(N, Bits) :-
    Bits is 1 << N.

%!  narrow(?Var, +Values) is semidet.
%
%   Var is one of Values.

narrow(Var, [Value]) :-
    !,
    Var = Value.
narrow(Var, Values) :-
    list_to_fdset(Values, Domain),
    (   fd_set(Var, Current),
        Current == Domain
    ->  true
    ;   Var in_set Domain
    ).

%!  shown_as(+Goal, +States, +Vars, +Hidden) is det.
%
%   The toplevel and copy_term/3 give Goal, once, in place of the propagators with States. These
%   watch the variables in the terms Vars and Hidden. The domains of Hidden are left out too.

shown_as(Goal, States, Vars, Hidden) :-
    term_variables(Vars-Hidden, Watched),
    maplist(put_first([shown(Goal, States, Hidden)]), Watched).

% Attributes are shown in their order, and ours must come before clpfd's.
put_first(New, Var) :-
    get_attrs(Var, Attributes0),
    (   Attributes0 = att(pylogic_propagators, Old, Attributes)
    ->  append(New, Old, All)
    ;   Attributes = Attributes0,
        All = New
    ),
    put_attrs(Var, att(pylogic_propagators, All, Attributes)).

attr_unify_hook(Shown, Other) :-
    (   attvar(Other)
    ->  put_first(Shown, Other)
    ;   true
    ).

attribute_goals(Var) -->
    { get_attr(Var, pylogic_propagators, All) },
    foldl(shown_once, All).

% copy_term/3 undoes the retiring and the hiding.
shown_once(shown(Goal, States, Hidden)) -->
    (   { ground(States) }
    ->  []
    ;   { maplist(retire, States),
          maplist(hide_domain, Hidden)
        },
        [Goal]
    ).

hide_domain(Var) :- del_attr(Var, clpfd).
