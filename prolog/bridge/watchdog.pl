:- module(bridge_watchdog,
          [ rouse/1,                    % +Engines
            inferences/2,               % +Engines, -Counts
            set_tripwires/0
          ]).

/** <module> What Python's watchdog thread does to a search that has fallen silent */

:- use_module(tripwires, [set_tripwire/2, users_predicate/1]).
:- use_module(watch, [ask_python/2, poll/0]).

%!  rouse(+Engines) is det.
%!  inferences(+Engines, -Counts) is det.
%
%   Make the running Engines poll, or count their work; and likewise for the
%   engines that their programs have created and are running.

rouse(Engines) :-
    forall(busy(Engines, Engine), ignore(unless_gone(thread_signal(Engine, roused)))).

inferences(Engines, Counts) :-
    findall(Count,
            ( busy(Engines, Engine), unless_gone(thread_statistics(Engine, inferences, Count)) ),
            Counts).

busy(Engines, Engine) :-
    current_engine(Engine),
    (   memberchk(Engine, Engines)
    ->  true
    ;   unless_gone(thread_property(Engine, status(running)))
    ).

unless_gone(Goal) :-
    catch(Goal, error(existence_error(_, _), _), fail).

% A signal's handler cannot yield. For a pause, the predicate that it interrupted has to.
roused :-
    poll,
    prolog_current_frame(Frame),
    notrace(forall(( nb_current('$bridge_stoppable', true),
                     ask_python(wants_pause, @(true)),
                     interrupted(Frame, Head)
                   ),
                   set_tripwire(Head, poll))).

interrupted(Frame, Head) :-
    prolog_frame_attribute(Frame, parent, Parent),
    (   prolog_frame_attribute(Frame, predicate_indicator, system:'$c_call_prolog'/0)
    ->  prolog_frame_attribute(Parent, goal, Goal),
        strip_module(user:Goal, Module, Plain),
        functor(Plain, Name, Arity),
        functor(General, Name, Arity),
        Head = Module:General
    ;   interrupted(Parent, Head)
    ).

%!  set_tripwires is det.
%
%   The next call of any predicate of any user's program polls.

set_tripwires :-
    forall(users_predicate(Head), set_tripwire(Head, poll)).
