:- module(icosoku_focus, [neighbourhoods/2, focus/5, look_around/3]).
:- use_module(library(apply), [foldl/4]).
:- use_module(library(assoc), [get_assoc/3, list_to_assoc/2]).
:- use_module(library(lists), [append/3, member/2]).
:- use_module(library(pairs), [group_pairs_by_key/2]).
:- use_module(board).
:- use_module(ordering).
:- set_prolog_flag(optimise, true).

/** <module> Looking at a part of a large solid

To check and rank every open face at every step takes quadratic time, though
a tile changes little beyond its own vertices. So the search of a large
solid goes in _rounds_. Each begins with a look at all faces, and keeps only
the most constrained in view. Their neighbours join them as tiles are laid.
*/

%!  neighbourhoods(+Board, -Around) is det.
%
%   Around maps the number of a vertex to its faces, each as seen(Fit, Round).
%   Round, changed by setarg/3, is the last in which that face was in view.

neighbourhoods(Board, Around) :-
    board_fits(Board, Fits),
    foldl(add_corners, Fits, Corners, []),
    keysort(Corners, Sorted),
    group_pairs_by_key(Sorted, Groups),
    list_to_assoc(Groups, Around).

add_corners(Fit, [U-Seen, V-Seen, W-Seen|Corners], Corners) :-
    fit_vertices(Fit, [U,V,W]),
    Seen = seen(Fit, never).

fit_vertices(fit(_, face(vertex(_,U,_), vertex(_,V,_), vertex(_,W,_), _, _, _)), [U,V,W]).

%!  focus(+Board, +Scale, +Around, -Steps, -View) is det.
%
%   Begin a round of so many Steps: enough to be worth its look at all faces.

focus(Board, Scale, Around, Steps, View) :-
    board_fits(Board, Fits),
    length(Fits, Round),
    Steps is round(sqrt(Round) / 2),
    View = view(Around, Round),
    by_constraint(Fits, Scale, Sorted),
    length(First, Steps),
    append(First, _, Sorted),
    foldl(add_face(View), First, Near, []),
    look_at_some(Board, Near).

add_face(view(Around, Round), Fit, [Fit|Fits], Fits) :-
    fit_vertices(Fit, [U,_,_]),
    get_assoc(U, Around, Faces),
    Fit = fit(_, Face),
    once(( member(Seen, Faces), Seen = seen(fit(_, Same), _), same_term(Same, Face) )),
    setarg(2, Seen, Round).

%!  look_around(+Board, +View, +Fit) is det.
%
%   The faces that share a vertex with that of Fit are in view.

look_around(Board, View, Fit) :-
    board_fits(Board, Fits0),
    fit_vertices(Fit, Vertices),
    foldl(add_neighbours(View), Vertices, Fits0, Fits),
    look_at_some(Board, Fits).

add_neighbours(view(Around, Round), Vertex, Fits0, Fits) :-
    get_assoc(Vertex, Around, Faces),
    foldl(add_unseen(Round), Faces, Fits0, Fits).

add_unseen(Round, Seen, Fits0, Fits) :-
    (   Seen = seen(_, Round)
    ->  Fits = Fits0
    ;   Seen = seen(Fit, _),
        setarg(2, Seen, Round),
        Fits = [Fit|Fits0]
    ).
