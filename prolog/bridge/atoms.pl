/** <module> Reading a goal's answers as sets of atoms

A reading is a pair Atom-Condition. After each answer of the goal, every
way to meet Condition gives one instance of Atom:

    ?- answer_atoms(permutation([1,2], Qs), [queen(R,C)-nth1(R,Qs,C)], Atoms).
    Qs = [1, 2], Atoms = [queen(1, 1), queen(2, 2)] ;
    Qs = [2, 1], Atoms = [queen(1, 2), queen(2, 1)].
*/

:- module(bridge_atoms, [answer_atoms/3, guess_answer/3, variable_names/3]).

:- use_module(library(apply), [maplist/2]).
:- use_module(library(lists), [member/2]).
:- use_module('../satisfiable', [satisfiable/1]).
:- use_module(program, [read_in_user/3]).

:- meta_predicate
    answer_atoms(0, :, ?),
    guess_answer(0, :, +).

%!  answer_atoms(:Goal, :Readings, ?Atoms) is nondet.
%
%   Atoms is the ordered set that an answer of Goal stands for.

answer_atoms(Goal, Module:Readings, Atoms) :-
    holds(Goal),
    findall(Atom, (member(Atom-Condition, Readings), holds(Module:Condition)), Found),
    sort(Found, Atoms).

% Constraints may be pending on variables that no answer shows.
holds(Goal) :-
    call_residue_vars(Goal, Constrained),
    satisfiable(Constrained).

%!  variable_names(+Text, -Names, -Singletons) is det.

variable_names(Text, Names, Singletons) :-
    read_in_user(Text, Term, Bindings),
    term_singletons(Term, Once),
    findall(Name, member(Name=_, Bindings), Names),
    findall(Name, (member(Name=Var, Bindings), member(Other, Once), Other == Var), Singletons).

%!  guess_answer(:Goal, :Readings, +Atoms) is semidet.
%
%   Bind the variables of Goal by running the readings backwards, so
%   that Goal need only test Atoms rather than search for them. It is
%   only a guess: failure proves nothing about Goal.

guess_answer(Goal, Readings, Atoms) :-
    catch(( once(maplist(read_backwards(Goal, Readings), Atoms)),
            once(answer_atoms(Goal, Readings, Atoms))
          ),
          error(_, _),
          fail).

read_backwards(Goal, Module:Readings, Atom) :-
    member(Reading, Readings),
    % A fresh copy of the reading, but for the variables that it shares with Goal.
    copy_term_nat(Goal-Reading, Goal-(Atom-Condition)),
    call(Module:Condition).
