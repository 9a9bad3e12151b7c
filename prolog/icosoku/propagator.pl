:- module(icosoku_propagator, [watch_faces/4]).
:- use_module(library(apply), [convlist/3, foldl/4, maplist/2, maplist/3]).
:- use_module(library(clpfd),
              [ (in_set)/2, fd_set/2, fdset_member/2, list_to_fdset/2,
                op(_,_,in_set)
              ]).
:- use_module(board).
:- set_prolog_flag(optimise, true).

/** <module> A CLP(FD) propagator for each face

The propagator wakes when a domain of its three corners changes, tells
the board, and checks every open face again. It takes the place of
tuples_in/2 for the turns and global_cardinality/2 for the stock, which
say the same but take far longer.
*/

%!  watch_faces(+Goal, +Consistency, +Board, +Faces) is semidet.
%
%   Give the corners of Faces their domains and propagators. Goal posts
%   the whole puzzle, and is what shows as the residual goal. Consistency
%   says what becomes of a weight that no fitting turn has:
%
%     - domain: it leaves its corner's domain, as labeling/2 needs.
%     - value: it stays, for a search that reads the fitting turns.

watch_faces(Goal, Consistency, Board, Faces) :-
    board_weights(Board, Weights),
    maplist(arg(1), Weights, Values),
    list_to_fdset(Values, Domain),
    maplist(corners_in(Domain), Faces),
    maplist(watch(Goal, Consistency, Board), Faces),
    maplist(read_face(Domain, Board), Faces),
    propagate(Consistency, Board).

corners_in(Domain, face(_,_,_,_,[A,B,C],_)) :-
    A in_set Domain,
    B in_set Domain,
    C in_set Domain.

% The propagator's state variable carries its data, so that the residual goal
% need not. Killing the propagator binds it, which marks the face as placed.
watch(Goal, Consistency, Board, Face) :-
    Face = face(_,_,_,_,[A,B,C],State),
    clpfd:make_propagator(Goal, Propagator),
    clpfd:propagator_state(Propagator, State),
    put_attr(State, icosoku_propagator, watching(Face, Consistency, Board)),
    clpfd:init_propagator(A, Propagator),
    clpfd:init_propagator(B, Propagator),
    clpfd:init_propagator(C, Propagator).

% What was known before the puzzle was posted.
read_face(Domain, Board, Face) :-
    Face = face(_,_,_,_,Tile,State),
    (   ground(Tile)
    ->  retire(State),
        place(Board, Face)
    ;   Tile = [A,B,C],
        fd_set(A, Domain), fd_set(B, Domain), fd_set(C, Domain)
    ->  true
    ;   ignore(read_domains(Board, Face))
    ).

:- multifile clpfd:run_propagator/2.

clpfd:run_propagator(icosoku:_, State) :-
    get_attr(State, icosoku_propagator, watching(Face, Consistency, Board)),
    Face = face(_,_,_,_,Tile,_),
    (   ground(Tile)
    ->  retire(State),
        place(Board, Face),
        propagate(Consistency, Board)
    ;   read_domains(Board, Face)
    ->  propagate(Consistency, Board)
    ;   true
    ).

retire(State) :-
    del_attr(State, icosoku_propagator),
    clpfd:kill(State).

propagate(value, Board) :-
    forward_check(Board, _).
propagate(domain, Board) :-
    forward_check(Board, Fits),
    board_weights(Board, Weights),
    maplist(write_domains(Weights), Fits).

% From domains to turns. Fails if they rule out nothing new.
read_domains(Board, Face) :-
    Face = face(_,_,_,_,[A,B,C],_),
    board_weights(Board, Weights),
    corner_turns(Weights, 2, A, As),
    corner_turns(Weights, 3, B, Bs),
    corner_turns(Weights, 4, C, Cs),
    Turns is As /\ Bs /\ Cs,
    restrict(Face, Turns).

corner_turns(Weights, Column, Corner, Turns) :-
    fd_set(Corner, Domain),
    foldl(add_turns(Column, Domain), Weights, 0, Turns).

add_turns(Column, Domain, Weight, Turns0, Turns) :-
    (   arg(1, Weight, Value),
        fdset_member(Value, Domain)
    ->  arg(Column, Weight, More),
        Turns is Turns0 \/ More
    ;   Turns = Turns0
    ).

% From turns to domains.
write_domains(Weights, fit(Turns, Face)) :-
    (   restrict(Face, Turns)
    ->  Face = face(_,_,_,_,[A,B,C],_),
        narrow(Weights, 2, Turns, A),
        narrow(Weights, 3, Turns, B),
        narrow(Weights, 4, Turns, C)
    ;   true
    ).

narrow(Weights, Column, Turns, Corner) :-
    convlist(supported(Column, Turns), Weights, Values),
    list_to_fdset(Values, Domain),
    Corner in_set Domain.

supported(Column, Turns, Weight, Value) :-
    arg(Column, Weight, Having),
    Having /\ Turns =\= 0,
    arg(1, Weight, Value).

% A state is reached through a corner that has just shown the residual goal.
% Retiring all, which copy_term/3 undoes, keeps the others from repeating it.
attribute_goals(State) -->
    (   { get_attr(State, icosoku_propagator, watching(_, _, Board)) }
    ->  { board_fits(Board, Fits),
          maplist(retire_face, Fits)
        }
    ;   []
    ).

retire_face(fit(_, face(_,_,_,_,_,State))) :- retire(State).
