:- module(bridge, [open_task/5, next_reply/2, close_stream/1]).

/** <module> Answer streams for Python */

:- use_module(library(apply), [maplist/2, maplist/3]).

open_task(Name, Module, Text, Inputs, Seed) :-
    term_string(Goal, Text, [module(Module), variable_names(Names)]),
    maplist(bind(Names), Inputs),
    memberchk('Answer'=Answer, Names),
    engine_create(Reply, reply((set_random(seed(Seed)), Module:Goal), [Answer], Reply), _,
                  [alias(Name)]).

bind(Names, Name-Plain) :-
    memberchk(Name=Value, Names),
    plain_value(Plain, Value).

plain_value(@(none), _) :- !.
plain_value(Plains, Values) :- is_list(Plains), !, maplist(plain_value, Plains, Values).
plain_value(Value, Value).

reply(Goal, Answer, Reply) :-
    nb_setval(bridge_stream, true),
    set_prolog_flag(heartbeat, 50000),
    catch((Goal, Reply = Answer), Error, (message_to_string(Error, Text), Reply = error-Text)).

next_reply(Name, Reply) :-
    (   engine_next(Name, Reply0)
    ->  Reply = Reply0
    ;   Reply = done-''
    ).

close_stream(Name) :-
    (   is_engine(Name)
    ->  engine_destroy(Name)
    ;   true
    ).

:- multifile prolog:heartbeat/0.

prolog:heartbeat :-
    (   nb_current(bridge_stream, true)
    ->  catch(engine_yield(tick-''), error(permission_error(_,_,_),_), true)
    ;   true
    ).
