:- module(bridge_toplevel, [answer_texts/2]).

/** <module> Write an answer as the toplevel would */

:- use_module(library(apply), [foldl/6, maplist/3]).
:- use_module(library(lists), [append/2, member/2, select/3]).
:- use_module(library(terms), [mapargs/3, term_factorized/3]).
:- use_module(running, [current_session/1]).
:- use_module(tokens, [tokens_terms/2]).

%!  answer_texts(+Tokens, -Texts) is det.
%
%   Tokens holds three lists: of `[Name, Value]` for the bindings, of the
%   residual goals, and of `[Name, Variable]` for the variables in both.
%   Texts holds two: a text for each binding, and one for each goal.

answer_texts(Tokens, [BindingTexts, GoalTexts]) :-
    tokens_terms(Tokens, [Bindings, Goals, Named]),
    maplist(variable_name, Named, Names),
    Options = [ variable_names(Names), quoted(true), portray(true), numbervars(false),
                cycles(true), spacing(next_argument)
              ],
    maplist(binding_text(Options), Bindings, BindingTexts),
    maplist(goal_text(Options), Goals, GoalTexts).

variable_name([Name, Variable], Name=Variable).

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
        ;   current_session(Session),
            predicate_property(Session:Plain, imported_from(Home))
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

% Writing recurses in C, and would overflow the stack of the process.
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
