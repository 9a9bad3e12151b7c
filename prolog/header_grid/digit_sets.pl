:- module(header_grid_digit_sets,
          [ header_set/3,               % +Size, ?Header, -Set
            set_digits/2                % +Set, -Digits
          ]).
:- use_module(library(apply), [foldl/4]).
:- use_module(library(clpfd)).
:- use_module(library(lists), [sum_list/2]).
:- use_module(library(when), [when/2]).
:- set_prolog_flag(optimise, true).

/** <module> Sets of digits, and the headers that they meet

A set of digits is an integer in which bit D-1 stands for the digit D: {1,2,4} is 0b1011. That
lets the set of a line be a finite-domain variable.

==
?- header_set(3, 14, Set), indomain(Set), set_digits(Set, Digits).
Set = 52, Digits = [3, 5, 6] ;
Set = 67, Digits = [1, 2, 7] ;
...
==
*/

%!  header_set(+Size, ?Header, -Set) is semidet.
%
%   Constrains Set to the sets of Size digits whose sum or product is Header.

header_set(Size, Header, Set) :-
    var(Header),
    !,
    size_domains(Size, Headers, Sets),
    Header in_set Headers,
    Set in_set Sets,
    when((nonvar(Header) ; nonvar(Set)), one_known(Size, Header, Set)).
header_set(Size, Header, Set) :-
    Header #> 0,
    header_domain(Header, Size, Sets),
    !,
    Set in_set Sets.

one_known(Size, Header, Set) :-
    (   integer(Set)
    ->  sum_product(Set, Sum, Product),
        Header in Sum \/ Product
    ;   header_set(Size, Header, Set)
    ).

%!  set_digits(+Set, -Digits) is det.
%
%   Digits are the members of Set in ascending order.

set_digits(0, []) :- !.
set_digits(Set, [Digit|Digits]) :-
    Digit is lsb(Set) + 1,
    Rest is Set /\ (Set-1),
    set_digits(Rest, Digits).

%   A set meets two headers: its sum and its product.

meets(Size, Header, Set) :-
    between(1, 0b111111111, Set),
    popcount(Set) =:= Size,
    sum_product(Set, Sum, Product),
    (   Header = Sum
    ;   Header = Product
    ).

sum_product(Set, Sum, Product) :-
    set_digits(Set, Digits),
    sum_list(Digits, Sum),
    foldl(times, Digits, 1, Product).

times(Digit, Product0, Product) :-
    Product is Product0 * Digit.

%   The compiler turns meets/3 into facts, with FD sets for domains:
%   header_domain(Header, Size, Sets) and size_domains(Size, Headers, Sets).

term_expansion(header_domains, Facts) :-
    findall(header_domain(Header, Size, Domain),
            (   between(1, 9, Size),
                setof(Set, meets(Size, Header, Set), Sets),
                list_to_fdset(Sets, Domain)
            ),
            Facts).
term_expansion(size_domains, Facts) :-
    findall(size_domains(Size, HeaderDomain, SetDomain),
            (   between(1, 9, Size),
                findall(Header, meets(Size, Header, _), Headers),
                findall(Set, meets(Size, _, Set), Sets),
                list_to_fdset(Headers, HeaderDomain),
                list_to_fdset(Sets, SetDomain)
            ),
            Facts).

header_domains.
size_domains.
