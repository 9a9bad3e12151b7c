:- module(header_grid_lines,
          [ sets_line/4,                % +Sets, ?Set, +Span, -Line
            balance/3                   % +Closed, +Lines0, -Lines
          ]).
:- use_module(library(aggregate), [aggregate_all/3]).
:- use_module(library(apply), [include/3, maplist/3]).
:- use_module(library(lists), [member/2, sum_list/2]).
:- use_module(digit_sets, [set_digits/2]).
:- set_prolog_flag(optimise, true).

/** <module> The digit sets that are left to each line, and how rows balance columns

Rows and columns cover the same cells. So each digit is in as many row sets as column sets, and
both have the same total. This constraint is redundant, but it lets the search decide the sets
without trying any cell.

A _tally_ is an integer with a count for each digit, five bits each, and the total above them.
Rows add their tallies and columns subtract theirs, and the result has to be 0.
*/

%!  sets_line(+Sets, ?Set, +Span, -Line) is semidet.
%
%   Line is line(Set, Span, Sets, Must-May, Low-High), for a line whose variable Set has Sets
%   left. Must has the digits in all of them and May those in any. Low and High bound the line's
%   share of the tally. Fails if no set is left.

sets_line([First|Rest], Set, Span, line(Set, Span, [First|Rest], Must-May, Low-High)) :-
    set_counts_sum(First, _, Sum),
    bounds(Rest, First, First, Sum, Sum, Must, May, Least, Most),
    set_counts_sum(Must, Fewest, _),
    set_counts_sum(May, Utmost, _),
    (   Span = span(row, _, _, _)
    ->  Low is Fewest + (Least << 45),
        High is Utmost + (Most << 45)
    ;   Low is -(Utmost + (Most << 45)),
        High is -(Fewest + (Least << 45))
    ).

bounds([], Must, May, Least, Most, Must, May, Least, Most).
bounds([Set|Sets], Must0, May0, Least0, Most0, Must, May, Least, Most) :-
    set_counts_sum(Set, _, Sum),
    Must1 is Must0 /\ Set,
    May1 is May0 \/ Set,
    Least1 is min(Least0, Sum),
    Most1 is max(Most0, Sum),
    bounds(Sets, Must1, May1, Least1, Most1, Must, May, Least, Most).

%!  balance(+Closed, +Lines0, -Lines) is semidet.
%
%   Drops the sets with which the tally cannot reach 0. Closed is the tally of all other lines.

balance(Closed, Lines0, Lines) :-
    tally_bounds(Lines0, Closed, Closed, Low, High),
    without_slack(High, RowsShort),
    without_slack(-Low, ColumnsShort),
    (   RowsShort =:= ColumnsShort
    ->  Lines = Lines0
    ;   maplist(force_digits(RowsShort, ColumnsShort), Lines0, Lines1),
        balance(Closed, Lines1, Lines)
    ).

tally_bounds([], Low, High, Low, High).
tally_bounds([line(_, _, _, _, LineLow-LineHigh)|Lines], Low0, High0, Low, High) :-
    Low1 is Low0 + LineLow,
    High1 is High0 + LineHigh,
    tally_bounds(Lines, Low1, High1, Low, High).

%   No count in Slack is negative, nor is its total, and Set has the digits whose count is 0.
%   Counts lie within -9..9, so with 16 added the top bit of each tells its sign.

without_slack(Slack, Set) :-
    set_counts_sum(0b111111111, Ones, _),
    Raised is Slack + 16*Ones,
    Raised >= 0,
    (Raised >> 4) /\ Ones =:= Ones,
    Zeros is Ones /\ \ ((Raised - Ones) >> 4),
    once(set_counts_sum(Set, Zeros, _)).

%   Where one side is short of a digit, its lines take it if they can, and the others leave it.

force_digits(RowsShort, ColumnsShort, Line0, Line) :-
    Line0 = line(Set, Span, Sets0, Must-May, _),
    Forced is (May - Must) /\ (RowsShort \/ ColumnsShort),
    (   Forced =:= 0
    ->  Line = Line0
    ;   (   Span = span(row, _, _, _)
        ->  Taken is Forced /\ RowsShort
        ;   Taken is Forced /\ ColumnsShort
        ),
        include(takes(Forced, Taken), Sets0, Sets),
        sets_line(Sets, Set, Span, Line)
    ).

takes(Forced, Taken, Set) :-
    Set /\ Forced =:= Taken.

term_expansion(sets_counts_sums, Facts) :-
    findall(set_counts_sum(Set, Counts, Sum),
            (   between(0, 0b111111111, Set),
                set_digits(Set, Digits),
                aggregate_all(sum(1 << (5*(Digit-1))), member(Digit, Digits), Counts),
                sum_list(Digits, Sum)
            ),
            Facts).

sets_counts_sums.
