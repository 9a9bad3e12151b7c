:- module(bridge_optimum, [improvements/6]).

/** <module> Ever better answers to a user's goal */

:- use_module(library(apply), [maplist/3]).
:- use_module(library(lists), [flatten/2]).
:- use_module('../branch_and_bound', [improvement/5]).
:- use_module('../bridge', [send_answer/1, send_answers/2]).
:- use_module(queries, [answering/5, bound_goal/5, goal_term/4]).

:- public posted/6.

%!  improvements(+Names, +Tokens, +Sign, +ObjectiveTexts, +LabelingTexts, -Result) is semidet.
%
%   Send a heading, and then each improvement as an answer with one more value, `cost`. Sign is -1
%   to maximize. The texts are over the goal's variables; for labeling, Vars and then the options.

improvements(Names, Tokens, Sign, ObjectiveTexts, LabelingTexts, _) :-
    bound_goal(Names, Tokens, Module:Goal, Bindings, Constraints),
    maplist(goal_term(Module, Bindings), ObjectiveTexts, Stated),
    maplist(goal_term(Module, Bindings), LabelingTexts, [Labeled|Options]),
    Posted = bridge_optimum:posted(Module:Goal, Labeled, Vars, Sign, Stated, Objectives),
    Search = pylogic_branch_and_bound:improvement(Posted, Options, Vars, Objectives, Costs),
    answering(Search, [cost=Costs|Bindings], Heading, Answer, Answering),
    send_answer(Heading),
    send_answers(( Constraints, Answering ), Answer).

% Only once Goal has run are its lists known.
posted(Goal, Labeled, Vars, Sign, Stated, Objectives) :-
    call(Goal),
    flatten(Labeled, Vars),
    flatten(Stated, Expressions),
    maplist(signed(Sign), Expressions, Objectives).

signed(1, Expression, Expression).
signed(-1, Expression, -Expression).
