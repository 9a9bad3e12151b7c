:- module(icosoku_prices, [priced_out/2]).
:- use_module(library(apply), [foldl/4, foldl/5, maplist/2]).
:- use_module(library(lists), [member/2]).
:- use_module(board).
:- set_prolog_flag(optimise, true).

/** <module> A proof by prices that the pegs ask too much of the tiles

Put any price, even a negative one, on a dot at each vertex and on each
kind of tile. Every solution delivers what the pegs need and uses the
whole stock, so all solutions are worth the same known sum. If the dearest
fitting turn on every face still falls short of it, there is no solution.

That settles puzzles with many extreme pegs, where no few faces are to
blame and a search would be endless. The prices come from haggling: what
the dearest turns deliver too little of gets dearer. This is the
perceptron rule, looking for the certificate of Farkas' lemma.
*/

%!  priced_out(+Board, +Rounds) is semidet.
%
%   Within Rounds of haggling, prices turn up which prove that Board cannot
%   be completed. Failing proves nothing.

priced_out(Board, Rounds) :-
    board_fits(Board, Fits),
    foldl(face_offers(Board), Fits, Offers, [], Goods),
    haggle(Rounds, Offers, Goods).

% A good is a vertex's dots or a kind of tile: good(Least, Most, Price, Delivered).
% Each face offers, for each fitting turn, dots of three goods and one tile.
face_offers(Board, fit(Turns, face(U,V,W,_,_,_)), offers(X,Y,Z,Offers), Goods0, Goods) :-
    foldl(vertex_good, [U,V,W], [X,Y,Z], Goods0, Goods1),
    findall(Bit, ( Last is msb(Turns), between(0, Last, Bit), getbit(Turns, Bit) =:= 1 ), Bits),
    foldl(turn_offer(Board), Bits, Offers, Goods1, Goods).

vertex_good(vertex(needs(Least,Most,_,_,_,_,_), Name), Good, Goods0, Goods) :-
    named_good(Name, Least, Most, Good, Goods0, Goods).

turn_offer(Board, Bit, offer(A,B,C,Good), Goods0, Goods) :-
    board_turn(Board, Bit, [A,B,C], Copies),
    Kind is Bit // 3,
    named_good(Kind, Copies, Copies, Good, Goods0, Goods).

named_good(Name, Least, Most, Good, Goods0, Goods) :-
    (   member(Known-Good, Goods0), Known == Name
    ->  Goods = Goods0
    ;   Good = good(Least, Most, 0, 0),
        Goods = [Name-Good|Goods0]
    ).

haggle(Rounds, Offers, Goods) :-
    between(1, Rounds, _),
    maplist(deliver_dearest, Offers),
    foldl(reprice, Goods, 0, Shortfall),
    Shortfall > 0,
    !.

deliver_dearest(offers(X, Y, Z, Offers)) :-
    arg(3, X, PX), arg(3, Y, PY), arg(3, Z, PZ),
    dearest(Offers, PX, PY, PZ, -inf, _, offer(A,B,C,Kind)),
    deliver(A, X), deliver(B, Y), deliver(C, Z), deliver(1, Kind).

dearest([], _, _, _, _, Dearest, Dearest).
dearest([Offer|Offers], PX, PY, PZ, Most, Best, Dearest) :-
    Offer = offer(A, B, C, good(_,_,Price,_)),
    Worth is A*PX + B*PY + C*PZ + Price,
    (   Worth > Most
    ->  dearest(Offers, PX, PY, PZ, Worth, Offer, Dearest)
    ;   dearest(Offers, PX, PY, PZ, Most, Best, Dearest)
    ).

deliver(Amount, Good) :-
    arg(4, Good, Delivered0),
    Delivered is Delivered0 + Amount,
    nb_setarg(4, Good, Delivered).

reprice(_-Good, Shortfall0, Shortfall) :-
    Good = good(Least, Most, Price0, Delivered),
    (   Least =:= Most
    ->  Wanted = Least
    ;   Wanted = Delivered              % Dots at an unknown peg stay free of charge.
    ),
    Shortfall is Shortfall0 + Price0 * (Wanted - Delivered),
    Price is Price0 + Wanted - Delivered,
    nb_setarg(3, Good, Price),
    nb_setarg(4, Good, 0).
