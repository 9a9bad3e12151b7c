:- module(bridge_functions, [function_result/4]).

/** <module> Python's functions and generators as predicates

Python replies to a call, or to a request for a generator's next value, with one of these:

  | `value-Tokens`            | what it returned or yielded             |
  | `generator-Id`            | it is a generator, now open             |
  | `done`                    | the generator is exhausted, or closed   |
  | `raised-(Type-Tokens)`    | an exception                            |
  | `stop`                    | the time is up, or Ctrl-C was pressed   |
*/

:- use_module(running, [current_session/1, outside_session/1]).
:- use_module(tokens, [terms_tokens/2, tokens_terms/2]).
:- use_module(watch, [ask_python/2, give_up/0]).

%!  function_result(+Key, +Name, +Arguments, ?Result) is nondet.
%
%   Result is what the session's function Key returns for Arguments, or each value that it yields.

function_result(Key, Name, Arguments, Result) :-
    copy_term_nat(Arguments, Plain),
    terms_tokens(Plain, Tokens),
    length([Result|Arguments], Arity),
    Caller = Name/Arity,
    ask(Caller, call, [Key, Tokens], Reply),
    (   Reply = generator-Id
    ->  call_cleanup(yielded(Caller, Id, Value), ask(Caller, close, [Id], _))
    ;   Reply = value-Value
    ),
    tokens_terms(Value, [Result0]),
    Result = Result0.

yielded(Caller, Id, Value) :-
    repeat,
    ask(Caller, resume, [Id], Reply),
    (   Reply = value-Value
    ->  true
    ;   !,
        fail
    ).

ask(Caller, Request, Arguments, Reply) :-
    current_session(Session),
    outside_session(ask_python(serve(Session, Request, Arguments), Reply)),
    (   Reply = raised-(Type-Tokens)
    ->  tokens_terms(Tokens, [Exception]),
        throw(error(python_error(Type, Exception), context(Caller, _)))
    ;   Reply == stop,
        Request \== close               % the search may be unwinding already
    ->  give_up
    ;   true
    ).
