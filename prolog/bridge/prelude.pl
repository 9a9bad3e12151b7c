:- module(bridge_prelude, []).

/** <module> What every session inherits

A session cannot inherit from `user`, which inherits from it (see user.pl). This
module stands in that place: it has the operators of `user`, and passes on the
expansions that libraries keep in `user`. Any other predicate here would be
every session's too.
*/

:- use_module(qualified, []).

:- initialization(forall(current_op(Priority, Type, user:Name),
                         (   current_op(Priority, Type, bridge_prelude:Name)
                         ->  true
                         ;   op(Priority, Type, bridge_prelude:Name)
                         ))).

:- multifile term_expansion/2, term_expansion/4, goal_expansion/2, goal_expansion/4.
:- dynamic term_expansion/2, term_expansion/4, goal_expansion/2, goal_expansion/4.

:- initialization(
       forall(( ( Name = term_expansion ; Name = goal_expansion ),
                ( Arity = 2 ; Arity = 4 ),
                functor(Hook, Name, Arity)
              ),
              assertz((Hook :- bridge_qualified:expansion(Hook))))).
