:- set_prolog_flag(double_quotes, codes).
:- set_prolog_flag(occurs_check, true).
:- set_prolog_flag(prefer_rationals, true).
:- create_prolog_flag(differential_level, 1, []).

word("ab").

% ?- word(Codes), \+ X = f(X), Third is 1 / 3.
% ?- set_prolog_flag(differential_level, 2), set_prolog_flag(float_zero_div, infinity).
% ?- current_prolog_flag(differential_level, Level), X is 1 / 0.0.
