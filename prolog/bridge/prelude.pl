:- module(bridge_prelude, []).

/** <module> What a user's program starts with

Each Prolog object in Python is a module that inherits from this one. Unlike an
import, an inherited predicate gives way silently to the user's own.
*/

:- use_module(library(clpfd)).
:- use_module('../puzzles').
