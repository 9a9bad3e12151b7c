:- module(bridge_tokens,
          [ terms_tokens/2,             % +Terms, -Tokens
            tokens_terms/2,             % +Tokens, -Terms
            plain_values/1              % @Terms
          ]).

/** <module> Any terms as a flat list that janus can carry

Janus refuses variables and compounds, confuses atoms with strings, and
crashes on deep or cyclic terms. Here terms are written in prefix order:

  | Integer, float, atom | itself                                          |
  | `plain-List`         | a list of those                                 |
  | `string-Text`        | a string                                        |
  | `var-I`              | the variable numbered I                         |
  | `list-N`             | the next N terms in a list                      |
  | `partial-N`          | N elements, then a tail (only to Python)        |
  | `term-(Name-N)`      | a compound of the next N terms                  |
  | `dict-N`             | a dict: its tag, then N keys, each with a value |
  | `rational-(N-D)`     | N/D                                             |
  | `set-N`              | the next N terms, sorted (only from Python)     |
  | `object-Box`         | the proxy of an object of the caller's          |
  | `object-Number`      | the same (towards Python)                       |
  | `pickled-Text`       | a value made by py_call/2 (only to Python)      |
  | `handle-(Text-Form)` | anything else: serialized, or else kept here    |
  | `shown-Text`         | a stand-in, to be printed (only from Python)    |

Towards Python each pair is a flat list instead, as janus 1.5 never frees the
members of a tuple that it makes.

==
?- terms_tokens([f(X, [a|X])], Tokens).
Tokens = [[term, f, 2], [var, 0], [partial, 1], a, [var, 0]].
==
*/

:- use_module(library(apply), [foldl/4, maplist/2, maplist/3]).
:- use_module(library(lists), [member/2]).
:- use_module(library(terms), [term_factorized/3]).
:- use_module(python, [janus/1, python/2]).

:- dynamic kept/2.                      % Number, Term

%!  plain_values(@Terms) is semidet.
%
%   Janus carries each of Terms as it is.

plain_values([]).
plain_values([Term|Terms]) :-
    (   integer(Term)
    ->  true
    ;   atom(Term)
    ->  true
    ;   float(Term)
    ),
    plain_values(Terms).

%!  terms_tokens(+Terms, -Tokens) is det.
%
%   The variables of Terms are numbered from 0 as they first appear. They
%   must have no attributes.

terms_tokens(Terms, Tokens) :-
    plain_values(Terms),
    !,
    Tokens = Terms.
terms_tokens(Terms, Tokens) :-
    foldl(whole_term, Terms, Tokens0, []),
    copy_term(Tokens0, Tokens1),
    foldl(number_variable, Tokens1, 0, _),
    maplist(without_pairs, Tokens1, Tokens).

without_pairs(Kind-(First-Second), [Kind, First, Second]) :- !.
without_pairs(Kind-Detail, [Kind, Detail]) :- !.
without_pairs(Plain, Plain).

number_variable(Token, N0, N) :-
    (   Token = var-Number,
        var(Number)
    ->  Number = N0,
        N is N0 + 1
    ;   N = N0
    ).

whole_term(Term) -->
    (   { acyclic_term(Term) }
    ->  term(Term)
    ;   handle(Term)
    ).

term(Term) --> { var(Term) }, !, [var-Term].
term(Term) --> { plain_values([Term]) }, !, [Term].
term(Term) --> { string(Term) }, !, [string-Term].
term(Term) --> { rational(Term, N, D) }, !, [rational-(N-D)].
term(Term) -->
    { is_list(Term) },
    !,
    (   { plain_values(Term) }
    ->  [plain-Term]
    ;   { length(Term, N) },
        [list-N],
        terms(Term)
    ).
term([Head|Tail]) --> !, [partial-N], cells([Head|Tail], 0, N).
term(Term) -->
    { is_dict(Term), !, dict_pairs(Term, Tag, Pairs), length(Pairs, N) },
    [dict-N],
    term(Tag),
    pairs(Pairs).
term(Term) -->
    { compound(Term), compound_name_arguments(Term, Name, [First|Rest]), atom(Name) },
    !,
    { length([First|Rest], N) },
    [term-(Name-N)],
    terms([First|Rest]).
term(Term) --> { is_python_object(Term), python(export(Term), [Kind, How]) }, !, [Kind-How].
term(Term) --> handle(Term).

% Asking about one that has been freed raises.
is_python_object(Term) :-
    blob(Term, _),
    catch(janus(py_is_object(Term)), error(existence_error(_, _), _), fail).

terms([]) --> [].
terms([Term|Terms]) --> term(Term), terms(Terms).

cells(List, N0, N) -->
    (   { nonvar(List), List = [Head|Tail] }
    ->  { N1 is N0 + 1 },
        term(Head),
        cells(Tail, N1, N)
    ;   { N = N0 },
        term(List)
    ).

pairs([]) --> [].
pairs([Key-Value|Pairs]) --> term(Key), term(Value), pairs(Pairs).

handle(Term) -->
    { format(string(Text), "~W", [Term, [quoted(true), cycles(true), max_depth(100)]]),
      (   catch(fast_term_serialized(Term, Form), error(_, _), fail)
      ->  true
      ;   flag('$bridge_handles', Form, Form + 1),
          term_factorized(Term, Skeleton, Parts),       % a clause cannot hold a cycle
          assertz(kept(Form, Skeleton-Parts))
      )
    },
    [handle-(Text-Form)].

%!  forget_handles(+Numbers) is det.

:- public forget_handles/1.

forget_handles(Numbers) :-
    forall(member(Number, Numbers), retractall(kept(Number, _))).

%!  tokens_terms(+Tokens, -Terms) is det.
%
%   The reverse.

tokens_terms(Tokens, Terms) :-
    length(Tokens, Most),
    compound_name_arity(Variables, variables, Most),
    all_terms(Tokens, Variables, Terms).

all_terms([], _, []).
all_terms([Token|Tokens0], Variables, [Term|Terms]) :-
    next_term(Variables, Term, [Token|Tokens0], Tokens),
    all_terms(Tokens, Variables, Terms).

next_term(Variables, Term) -->
    [Token],
    (   { Token = Kind-Detail }
    ->  built(Kind, Detail, Variables, Term)
    ;   { Term = Token }
    ).

built(plain, List, _, List) --> [].
built(string, Atom, _, String) --> { atom_string(Atom, String) }.
built(var, I, Variables, Variable) --> { Place is I + 1, arg(Place, Variables, Variable) }.
built(rational, N-D, _, Rational) --> { Rational is N rdiv D }.
built(handle, Form, _, Term) -->
    (   { integer(Form) }
    ->  { kept(Form, Term-Parts), maplist(call, Parts) }
    ;   { atom_string(Form, Bytes), fast_term_serialized(Term, Bytes) }
    ).
built(shown, Text, _, '$shown'(Text)) --> [].
built(object, Box, _, Object) --> { janus(py_call(Box:content, Object, [py_object(true)])) }.
built(list, N, Variables, List) -->
    { length(List, N) },
    foldl(next_term(Variables), List).
built(set, N, Variables, Set) -->
    built(list, N, Variables, List),
    { sort(List, Set) }.
built(term, Name-N, Variables, Term) -->
    built(list, N, Variables, Arguments),
    { compound_name_arguments(Term, Name, Arguments) }.
built(dict, N, Variables, Dict) -->
    next_term(Variables, Tag),
    { length(Pairs, N) },
    foldl(next_pair(Variables), Pairs),
    { dict_pairs(Dict, Tag, Pairs) }.

next_pair(Variables, Key-Value) -->
    next_term(Variables, Key),
    next_term(Variables, Value).
