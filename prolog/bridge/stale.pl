:- module(bridge_stale,
          [ drop_stale_results/1,       % +Session
            expanded_goal/3             % +Text, +Goal0, -Goal
          ]).

/** <module> What an engine remembers only until the program changes

Its tables, so that facts added from Python count; and which goals need no
expansion, as finding that out takes longer than a small query.
*/

:- dynamic clock/0.

%!  drop_stale_results(+Session) is det.

drop_stale_results(Session) :-
    generation(Now),
    (   nb_current('$bridge_generation', Then)
    ->  true
    ;   Then = 0
    ),
    nb_setval('$bridge_generation', Now),
    (   Now - Then =:= 2                % the clock's own two changes
    ->  true
    ;   nb_setval('$bridge_unexpanded', []),
        (   '$tbl_local_variant_table'(Tables),
            once(trie_gen(Tables, _)),
            changed_since(Session, Then)
        ->  abolish_private_tables
        ;   true
        )
    ).

% The database counts its changes, and a change is the only way to read that count.
generation(Generation) :-
    assertz(clock, Clause),
    erase(Clause),
    '$get_predicate_attribute'(clock, last_modified_generation, Generation).

changed_since(Session, Generation) :-
    current_module(Module),
    module_property(Module, last_modified_generation(Modified)),
    Modified > Generation,
    (   Module == Session
    ;   module_property(Module, class(user)),
        default_module(Module, user)
    ),
    !.

%!  expanded_goal(+Text, +Goal0, -Goal) is det.
%
%   As expand_goal/2, where Goal0 was read from Text.

expanded_goal(Text, Goal0, Goal) :-
    nb_getval('$bridge_unexpanded', Texts),
    (   memberchk(Text, Texts)
    ->  Goal = Goal0
    ;   expand_goal(Goal0, Goal),
        (   Goal \== Goal0
        ->  true
        ;   length(Texts, 16)
        ->  nb_setval('$bridge_unexpanded', [Text])
        ;   nb_setval('$bridge_unexpanded', [Text|Texts])
        )
    ).
