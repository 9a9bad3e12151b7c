% Who may do what to a document. The tables come from the database, and asks_at/1 from the request.

:- dynamic
    role/2,                             % User, Role
    document/3,                         % Document, Owner, the date when it is published or `never`
    asks_at/1.                          % Date

allowed(User, Action, Document) :-
    document(Document, _, _),
    permits(Action, User, Document),
    \+ role(User, suspended).

permits(_, User, _) :- role(User, admin).
permits(_, User, Document) :- document(Document, User, _).
permits(read, _, Document) :- is_published(Document).

is_published(Document) :-
    document(Document, _, Day),
    Day \== never,
    asks_at(Today),
    Day @=< Today.
