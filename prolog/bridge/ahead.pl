:- module(bridge_ahead,
          [ only_lists/1,               % :Goal
            batch/3                     % :Goal, ?Answer, -Answers
          ]).

/** <module> Fetch answers ahead of time, where no program can tell

Passing an answer to Python costs more than finding it, if the goal only runs
through numbers, a list or facts. Such a goal has no side effects, raises no
late error, soon finds its next answer, and sees the facts as they were when
it began. So its answers go in batches.
*/

:- use_module(library(lists), []).

:- meta_predicate
    only_lists(0),
    batch(0, ?, -).

%!  only_lists(:Goal) is semidet.

only_lists(Qualified) :-
    strip_module(Qualified, Module, Goal),
    callable(Goal),
    term_attvars(Goal, []),
    (   Goal = between(_, _, _),
        '$get_predicate_attribute'(Module:Goal, system, 1)
    ->  true
    ;   '$get_predicate_attribute'(Module:Goal, number_of_rules, 0)
    ->  '$get_predicate_attribute'(Module:Goal, foreign, 0),
        '$get_predicate_attribute'(Module:Goal, system, 0),
        \+ '$wrapped_predicate'(Module:Goal, _)     % as by tabling
    ;   Goal = member(_, List),
        is_list(List),
        predicate_property(Module:Goal, implementation_module(lists))
    ).

%!  batch(:Goal, ?Answer, -Answers) is nondet.
%
%   Answers is each next run of the instances of Answer. Runs grow slowly, so that a caller who
%   stops early has little wasted.

batch(Goal, Answer, Answers) :-
    Size = count(1),
    Sent = sent(0),
    findnsols(Size, Answer, Goal, Answers),
    Answers = [_|_],
    arg(1, Size, Length),
    arg(1, Sent, Before),
    Now is Before + Length,
    Next is max(1, min(256, Now // 16)),
    nb_setarg(1, Sent, Now),
    nb_setarg(1, Size, Next).
