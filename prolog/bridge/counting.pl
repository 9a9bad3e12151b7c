:- module(bridge_counting,
          [ start_counting/0,
            inferences_so_far/2         % +Engine, -Count
          ]).

/** <module> How many inferences a search has made

The count at its start is kept in a flag, which other threads can read.
*/

%!  start_counting is det.

start_counting :-
    thread_self(Engine),
    statistics(inferences, Now),
    set_flag(Engine, Now).

%!  inferences_so_far(+Engine, -Count) is det.

inferences_so_far(Engine, Count) :-
    thread_statistics(Engine, inferences, Now),
    get_flag(Engine, Start),
    Count is Now - Start.
