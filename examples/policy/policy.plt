% pytest runs these, after consulting policy.pl.

:- assertz(role(root, admin)).
:- assertz(role(eve, suspended)).
:- assertz(document(plan, ann, date(2030, 6, 1))).
:- assertz(document(diary, eve, never)).
:- assertz(asks_at(date(2030, 6, 1))).

:- begin_tests(policy).

test(owner_writes, nondet) :- allowed(ann, write, plan).
test(others_do_not_write, fail) :- allowed(bob, write, plan).
test(read_once_published, all(Document == [plan])) :- allowed(bob, read, Document).
test(admin_writes_all, set(Document == [diary, plan])) :- allowed(root, write, Document).
test(suspended_owner, fail) :- allowed(eve, _, diary).

:- end_tests(policy).
