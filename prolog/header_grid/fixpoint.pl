:- module(header_grid_fixpoint,
          [ fixpoint//3                 % +Shape, +State0, -State
          ]).
:- use_module(candidates, [fits/2, line_view/4, place_singles/4, restrict_line/5]).
:- use_module(lines, [balance/3, sets_line/4]).
:- set_prolog_flag(optimise, true).

/** <module> Sets narrow cells and cells narrow sets, until neither changes

A state is state(Board, Lines, Closed): the cells' candidates, the lines whose set is open, and the
tally of the other lines.
*/

%!  fixpoint(+Shape, +State0, -State)// is semidet.
%
%   State is State0 narrowed as far as it goes. The list has Set-Value for each line that closed.

fixpoint(Shape, state(Board0, [], Closed), state(Board, [], Closed)) -->
    !,
    { place_singles(Shape, Board0, Board, _) }.
fixpoint(Shape, state(Board0, Lines0, Closed0), State) -->
    { balance(Closed0, Lines0, Lines1) },
    impose(Lines1, Lines2, Board0, Board1, Closed0, Closed),
    { place_singles(Shape, Board1, Board, Supports),
      revise(Lines2, Board, Supports, Lines, Progress)
    },
    (   { Progress == true }
    ->  fixpoint(Shape, state(Board, Lines, Closed), State)
    ;   { State = state(Board, Lines, Closed) }
    ).

impose([], [], Board, Board, Closed, Closed) --> [].
impose([Line|Lines0], Lines, Board0, Board, Closed0, Closed) -->
    { Line = line(Set, Span, _, Must-May, Tally-_),
      restrict_line(Span, Must, May, Board0, Board1)
    },
    (   { Must =:= May }
    ->  [Set-Must],
        { Closed1 is Closed0 + Tally },
        impose(Lines0, Lines, Board1, Board, Closed1, Closed)
    ;   { Lines = [Line|Lines1] },
        impose(Lines0, Lines1, Board1, Board, Closed0, Closed)
    ).

%   Keeps the sets that fit the board. Progress is true if that moved the bounds of some line.

revise([], _, _, [], _).
revise([Line0|Lines0], Board, Supports, [Line|Lines], Progress) :-
    Line0 = line(Set, Span, Sets0, _, Bounds),
    line_view(Span, Board, Supports, View),
    fitting(Sets0, View, Sets),
    (   Sets == Sets0
    ->  Line = Line0
    ;   sets_line(Sets, Set, Span, Line),
        (   Line = line(_, _, _, _, Bounds)
        ->  true
        ;   Progress = true
        )
    ),
    revise(Lines0, Board, Supports, Lines, Progress).

fitting([], _, []).
fitting([Set|Sets0], View, Sets) :-
    (   fits(View, Set)
    ->  Sets = [Set|Sets1]
    ;   Sets = Sets1
    ),
    fitting(Sets0, View, Sets1).
