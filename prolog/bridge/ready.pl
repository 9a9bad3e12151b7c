:- module(bridge_ready, []).

/** <module> What a program can call without loading anything, unless it is bare */

:- use_module(library(clpfd), []).
:- use_module('../header_grid', []).
:- use_module('../icosoku', []).
:- use_module('../xoxo', []).
:- use_module(program, [autoload_from/1]).

:- initialization(autoload_from([clpfd, header_grid, icosoku, xoxo])).

% Read the autoloader's index before the fork, and not in each worker.
:- initialization(ignore(predicate_property(user:last(_, _), autoload(_)))).
