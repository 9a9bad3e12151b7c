:- module(bridge_objects, [collect_objects/0, tidy/1]).

/** <module> Let go of the objects of Python's that no term refers to any more */

:- dynamic passing/0.

%!  collect_objects is det.

collect_objects :-
    assertz(passing, Clause),           % the clause erased last is kept until another change
    erase(Clause),
    garbage_collect_clauses,
    tidy(_),
    garbage_collect_atoms.

%!  tidy(-Reply) is det.
%
%   The job that drops what earlier ones have left behind. The collector of atoms spares the one
%   that was last let go of, and any that it sees a little way past the top of the stack.

tidy([]) :-
    atom_concat('$bridge', '_tidy', _),
    garbage_collect,
    overwrite_frames(500).

overwrite_frames(0) :- !.
overwrite_frames(Count) :-
    Fewer is Count - 1,
    overwrite_frames(Fewer),
    integer(Count).                     % keeps the frame
