:- module(icosoku_propagator, [watch_faces/4]).
:- use_module(library(apply), [maplist/2, maplist/3]).
:- use_module(library(clpfd), [(in_set)/2, fd_set/2, list_to_fdset/2, op(_,_,in_set)]).
:- use_module(board).
:- use_module(turns).
:- set_prolog_flag(optimise, true).

/** <module> A CLP(FD) propagator for each face

The propagator wakes when a domain of its three corners changes, tells
the board, and checks every open face again. It takes the place of
tuples_in/2 for the turns and global_cardinality/2 for the stock, which
say the same but take far longer.
*/

%!  watch_faces(+Goal, +Consistency, +Board, +Faces) is semidet.
%
%   Give Faces new variables, with domains and propagators. Goal posts the
%   whole puzzle, and is what shows as the residual goal. Consistency says
%   what becomes of a weight that no fitting turn has:
%
%     - domain: it leaves its corner's domain, as labeling/2 needs.
%     - value: it stays, for a search that reads the fitting turns.

watch_faces(Goal, Consistency, Board, Faces) :-
    board_weights(Board, Weights),
    maplist(arg(1), Weights, Values),
    list_to_fdset(Values, Domain),
    watched_face(Domain, Template),
    maplist(watch(Template, Goal, Consistency, Board), Faces, Propagators),
    (   Values = [_]                    % Then the corners are bound already.
    ->  maplist(clpfd:trigger_once, Propagators)
    ;   propagate(Consistency, Board)
    ).

% Every face starts alike, and copying constraints is quicker than posting them.
% The propagator's state variable carries its data, so that the residual goal
% need not. Killing the propagator binds it, which marks the face as placed.
watched_face(Domain, watched(State, Data, [A,B,C], Propagator)) :-
    Data = watching(_, _, _, Goal),
    put_attr(State, icosoku_propagator, Data),
    maplist(corner_in(Domain), [A,B,C]),
    clpfd:make_propagator(icosoku:Goal, Propagator),
    clpfd:propagator_state(Propagator, State),
    clpfd:init_propagator(A, Propagator),
    clpfd:init_propagator(B, Propagator),
    clpfd:init_propagator(C, Propagator).

corner_in(Domain, Corner) :- Corner in_set Domain.

watch(Template, Goal, Consistency, Board, Face, Propagator) :-
    copy_term(Template, watched(State, Data, Tile, Propagator)),
    Data = watching(Face, Consistency, Board, Goal),
    Face = face(_,_,_,_,Tile,State).

:- multifile clpfd:run_propagator/2.

clpfd:run_propagator(icosoku:icosoku_constraints(_,_,_,_,_), State) :-
    get_attr(State, icosoku_propagator, watching(Face, Consistency, Board, _)),
    Face = face(_,_,_,_,Tile,_),
    (   ground(Tile)
    ->  retire(State),
        place(Board, Face),
        propagate(Consistency, Board)
    ;   read_domains(Board, Face)
    ->  forward_check(Board),
        (   Consistency == domain
        ->  write_domains(Board, Face)
        ;   true
        )
    ;   true
    ).

retire(State) :-
    del_attr(State, icosoku_propagator),
    clpfd:kill(State).

propagate(value, Board) :-
    forward_check(Board).
propagate(domain, Board) :-
    forward_check(Board),
    board_fits(Board, Fits),
    maplist(tighten(Board), Fits).

tighten(Board, fit(Turns, Face)) :-
    (   restrict(Face, Turns)
    ->  write_domains(Board, Face)
    ;   true
    ).

% From domains to turns. Fails if they rule out nothing new.
read_domains(Board, Face) :-
    Face = face(_,_,_,_,[A,B,C],_),
    board_weights(Board, Weights),
    corner_turns(Weights, 1, A, As),
    corner_turns(Weights, 2, B, Bs),
    corner_turns(Weights, 3, C, Cs),
    Turns is As /\ Bs /\ Cs,
    restrict(Face, Turns).

corner_turns(Weights, Position, Corner, Turns) :-
    fd_set(Corner, Domain),
    domain_turns(Weights, Position, Domain, Turns).

% From turns to domains.
write_domains(Board, face(_,_,_,Turns,[A,B,C],_)) :-
    board_weights(Board, Weights),
    narrow(Weights, 1, Turns, A),
    narrow(Weights, 2, Turns, B),
    narrow(Weights, 3, Turns, C).

narrow(Weights, Position, Turns, Corner) :-
    turns_values(Weights, Position, Turns, Values),
    list_to_fdset(Values, Domain),
    fd_set(Corner, Current),
    (   Current == Domain
    ->  true
    ;   Corner in_set Domain
    ).

% One residual goal stands for all the faces. Retiring them, which copy_term/3
% undoes, keeps every other corner from repeating it.
attribute_goals(State) -->
    (   { get_attr(State, icosoku_propagator, watching(_, _, Board, Goal)) }
    ->  { board_fits(Board, Fits),
          maplist(retire_face, Fits)
        },
        [icosoku:Goal]
    ;   []
    ).

retire_face(fit(_, face(_,_,_,_,_,State))) :- retire(State).
