:- module(bridge_cells, [cell_queries/2]).

/** <module> Find the queries in a notebook's cell, as Prolog's reader sees them */

%!  cell_queries(+Text, -Queries) is det.
%
%   Queries has `[From, To, Goal]` for each `?- Goal.` in Text, counting characters. Goal is
%   text without its comments. The last one may lack its full stop.

cell_queries(Text, Queries) :-
    string_concat(Text, "\n.", Closed),
    setup_call_cleanup(open_string(Closed, In),
                       findall(Query, query(In, Query), Queries),
                       close(In)).

% Reading raw text needs none of the operators that the cell is yet to declare.
query(In, [From, To, Goal]) :-
    repeat,
    character_count(In, From),
    (   at_end_of_stream(In)
    ->  !,
        fail
    ;   catch('$raw_read'(In, Goal), error(syntax_error(_), _), fail),
        sub_atom(Goal, 0, _, _, '?-'),
        character_count(In, To)
    ).
