:- module(icosoku_propagator, [watch_faces/4, open_faces/2]).
:- use_module(library(apply), [maplist/2, maplist/3]).
:- use_module(library(clpfd), [(in_set)/2, fd_set/2, list_to_fdset/2, op(_,_,in_set)]).
:- use_module('../propagators', [narrow/2, propagator/3, retire/1]).
:- use_module(board).
:- use_module(turns).
:- set_prolog_flag(optimise, true).

/** <module> A CLP(FD) propagator for each face

The propagator wakes when a domain of its three corners changes, tells
the board, and checks every open face again. It takes the place of
tuples_in/2 for the turns and global_cardinality/2 for the stock, which
plain/icosoku.pl uses: they say the same but take far longer.
*/

%!  watch_faces(+Report, +Board, +Faces, ?Tiles) is semidet.
%
%   Give Faces new variables, with domains and propagators, and unify them
%   with Tiles. Report is `domain` or `value`: see propagators.pl.

watch_faces(Report, Board, Faces, Tiles) :-
    board_weights(Board, Weights),
    maplist(arg(1), Weights, Values),
    list_to_fdset(Values, Domain),
    watched_face(Domain, Template),
    maplist(watch(Template, Report, Board), Faces),
    board_fits(Board, Fits),
    look_at_some(Board, []),            % One check will do for all the tiles that are given.
    (   Values = [_]                    % Then the corners are bound already.
    ->  maplist(face_changed(Report, Board), Faces)
    ;   true
    ),
    maplist(arg(5), Faces, Tiles0),
    Tiles = Tiles0,
    look_at_all(Board, Fits),
    report(Report, Board).

% Every face starts alike, and copying constraints is quicker than posting them.
watched_face(Domain, watched(Report, Board, Face, [A,B,C], State)) :-
    maplist(corner_in(Domain), [A,B,C]),
    propagator(face_changed(Report, Board, Face), [A,B,C], State).

corner_in(Domain, Corner) :- Corner in_set Domain.

% Retiring the propagator binds its State, which marks the face as placed.
watch(Template, Report, Board, Face) :-
    Face = face(_,_,_,_,Tile,State),
    copy_term(Template, watched(Report, Board, Face, Tile, State)).

face_changed(Report, Board, Face) :-
    Face = face(_,_,_,_,Tile,State),
    (   ground(Tile)
    ->  retire(State),
        place(Board, Face),
        forward_check(Board),
        report(Report, Board)
    ;   read_domains(Board, Face)
    ->  forward_check(Board),
        (   Report == domain
        ->  write_domains(Board, Face)
        ;   true
        )
    ;   true
    ).

report(value, _).
report(domain, Board) :-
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
    write_domain(Weights, 1, Turns, A),
    write_domain(Weights, 2, Turns, B),
    write_domain(Weights, 3, Turns, C).

write_domain(Weights, Position, Turns, Corner) :-
    turns_values(Weights, Position, Turns, Values),
    narrow(Corner, Values).

%!  open_faces(+Board, -States) is det.
%
%   States are those of the propagators whose faces are still open.

open_faces(Board, States) :-
    board_fits(Board, Fits),
    maplist(fit_state, Fits, States).

fit_state(fit(_, face(_,_,_,_,_,State)), State).
