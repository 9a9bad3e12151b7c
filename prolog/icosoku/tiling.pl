:- module(icosoku_tiling, [tiling/7]).
:- use_module(library(clpfd)).
:- use_module(library(apply)).
:- use_module(library(lists)).
:- use_module(library(pairs)).
:- use_module(turns).
:- set_prolog_flag(optimise, true).

tiling(Pegs, Faces, Stock, Pins, Tiles, Narrow, Board) :-
    include(nonvar, Pins, PinnedKinds),
    stock_kinds(Stock, PinnedKinds, Kinds),
    kinds_turns(Kinds, Turns, Weights),
    pairs_values(Kinds, CopyList),
    Copies =.. [copies,_|CopyList],
    maplist(arg(1), Weights, Values),
    list_to_fdset(Values, Domain),
    Values = [Min|_], last(Values, Max),
    functor(Turns, _, N),
    All is (1 << N) - 1,
    Board = board(Records, All, Copies, tiles(Turns, Weights, Min, Max, Domain), Narrow, _),
    faces_slots(Faces, Pins, Kinds, Tiles, Records, Slots0),
    keysort(Slots0, Slots),
    group_pairs_by_key(Slots, Groups),
    keysort(Pegs, Sorted),
    maplist(peg_vertex(Board), Sorted, Groups),
    maplist(attach(Board, Domain), Records),
    maplist(revise(Board), Records),
    filter(Board).

peg_vertex(Board, V-Need, V-Slots) :-
    length(Slots, Open),
    arg(4, Board, Tiles),
    vertex_state(Need, Open, Tiles, State),
    maplist(=(vertex(State, _)), Slots).

faces_slots([], [], _, [], [], []).
faces_slots([[U,V,W]|Faces], [Pin|Pins], Kinds, [Tile|Tiles], [face(X,Y,Z,Own,Tile,_)|Records], [U-X,V-Y,W-Z|Slots]) :-
    Tile = [_,_,_],
    (   var(Pin) -> (memberchk(pinned(_)-_, Kinds) -> once(nth0(K, Kinds, pinned(_)-_)), Own is (1 << (3*K)) - 1 ; Own = -1)
    ;   once(nth0(K, Kinds, pinned(Pin)-_)), Own is 7 << (3*K)
    ),
    faces_slots(Faces, Pins, Kinds, Tiles, Records, Slots).

attach(Board, Domain, Face) :-
    Face = face(_,_,_,_,[A,B,C],State),
    A in_set Domain, B in_set Domain, C in_set Domain,
    clpfd:make_propagator(icosoku:x, P),
    clpfd:propagator_state(P, State),
    put_attr(State, icosoku_tiling, Board-Face),
    clpfd:init_propagator(A, P), clpfd:init_propagator(B, P), clpfd:init_propagator(C, P).

:- multifile clpfd:run_propagator/2.
clpfd:run_propagator(icosoku:x, State) :-
    get_attr(State, icosoku_tiling, Board-Face),
    revise(Board, Face),
    filter(Board).

revise(Board, Face) :-
    Face = face(X,Y,Z,Own,[A,B,C],State),
    (   integer(A), integer(B), integer(C)
    ->  del_attr(State, icosoku_tiling), clpfd:kill(State),
        Board = board(_, Available, Copies, Tiles, _, _),
        Tiles = tiles(_, Weights, _, _, _),
        memberchk(weight(A,As,_,_), Weights),
        memberchk(weight(B,_,Bs,_), Weights),
        memberchk(weight(C,_,_,Cs), Weights),
        Turn is Own /\ Available /\ As /\ Bs /\ Cs,
        Turn =\= 0,
        K is lsb(Turn) // 3,
        I is K + 2,
        arg(I, Copies, N0),
        N is N0 - 1,
        setarg(I, Copies, N),
        (   N =:= 0 -> Av is Available xor (7 << (3*K)), setarg(2, Board, Av) ; true ),
        add_dots(X, A, Tiles), add_dots(Y, B, Tiles), add_dots(Z, C, Tiles)
    ;   true
    ).

add_dots(Vertex, Dots, Tiles) :-
    Vertex = vertex(needs(Need0, Open0, _, _, _), _),
    Need is Need0 - Dots,
    Open is Open0 - 1,
    vertex_state(Need, Open, Tiles, State),
    setarg(1, Vertex, State).

vertex_state(Need, Open, tiles(_, Weights, Min, Max, _), needs(Need, Open, As, Bs, Cs)) :-
    (   Open =:= 0 -> Need =:= 0
    ;   Low is Need - (Open-1)*Max,
        High is Need - (Open-1)*Min,
        (   Low =< Min, High >= Max -> As = -1, Bs = -1, Cs = -1
        ;   weights_between(Weights, Low, High, As, Bs, Cs)
        )
    ).

filter(Board) :-
    Board = board(Faces0, Available, _, _, _, _),
    fitting(Faces0, Available, Faces, Fits, 0, Union),
    (Union \/ (Union >> 1) \/ (Union >> 2)) /\ (Available // 7) =:= Available // 7,
    setarg(1, Board, Faces),
    setarg(6, Board, Fits).

fitting([], _, [], [], Union, Union).
fitting([Face|Faces0], Available, Faces, Fits, Union0, Union) :-
    Face = face(vertex(needs(_,_,As,_,_),_), vertex(needs(_,_,_,Bs,_),_), vertex(needs(_,_,_,_,Cs),_), Own, _, State),
    (   var(State)
    ->  Fit is Own /\ Available /\ As /\ Bs /\ Cs,
        Fit =\= 0,
        Union1 is Union0 \/ Fit,
        Faces = [Face|Faces1], Fits = [Fit|Fits1],
        fitting(Faces0, Available, Faces1, Fits1, Union1, Union)
    ;   fitting(Faces0, Available, Faces, Fits, Union0, Union)
    ).
