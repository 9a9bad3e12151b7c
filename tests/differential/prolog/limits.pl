down(0) :- write(.).
down(N) :- N > 0, M is N - 1, down(M).
spin :- spin.

% ?- between(1, 6, Limit), call_with_depth_limit(down(3), Limit, Result).
% ?- aggregate_all(count, (between(1, 3000, _), call_with_depth_limit(member(_, [a, b]), 2, _)), N).
% ?- call_with_inference_limit(down(5), 20, Result), call_with_inference_limit(spin, 9999, Other).
% ?- catch(call_with_time_limit(0.05, spin), _Ball, true), functor(_Ball, Name, _).
