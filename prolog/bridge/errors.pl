:- module(bridge_errors,
          [ error_reply/2,              % +Ball, -Reply
            ball_tokens/2               % +Ball, -Tokens
          ]).

/** <module> An exception, as Python is told it: in words, and as a term */

:- use_module(library(apply), [maplist/3]).
:- use_module(tokens, [terms_tokens/2]).

%!  error_reply(+Ball, -Reply) is det.

error_reply(Ball, [Text, Tokens]) :-
    ball_text(Ball, Text),
    ball_tokens(Ball, Tokens).

%!  ball_tokens(+Ball, -Tokens) is det.

ball_tokens(Ball, Tokens) :-
    copy_term_nat(Ball, Plain),
    terms_tokens([Plain], Tokens).

ball_text(Ball, "Aborted") :-
    memberchk(Ball, ['$aborted', unwind(abort)]),
    !.
ball_text(error(Formal0, Context), Text) :-
    abridged(12, Formal0, Formal),
    catch(message_to_string(error(Formal, Context), Text), _, fail),
    !.
ball_text(Ball, Text) :-
    format(string(Text), "Unhandled exception: ~W", [Ball, [quoted(true), max_depth(20)]]).

% Writing recurses in C, and a deep culprit would overflow the stack of the process.
abridged(Depth0, Term0, Term) :-
    (   \+ compound(Term0)
    ->  Term = Term0
    ;   ( Depth0 =:= 0 ; cyclic_term(Term0), Depth0 < 10 )
    ->  Term = '...'
    ;   is_list(Term0)
    ->  Depth is Depth0 - 1,
        maplist(abridged(Depth), Term0, Term)
    ;   Depth is Depth0 - 1,
        compound_name_arguments(Term0, Name, Arguments0),
        maplist(abridged(Depth), Arguments0, Arguments),
        compound_name_arguments(Term, Name, Arguments)
    ).
