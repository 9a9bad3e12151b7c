#include "prices.lp".
{ order(D) : price(D,_) }.
:- #sum { P,D : order(D), price(D,P) } > purse.
