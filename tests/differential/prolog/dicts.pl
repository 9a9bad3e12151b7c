area(Shape, Area) :- Area is Shape.width * Shape.height.

% ?- area(box{width: 2, height: 3}, Area).
% ?- foldl([X, A, B]>>(B is A + X), [1, 2, 3], 0, Sum), string_concat("a", b, S).
% ?- bagof(V, member(K-V, [a-1, b-2, a-3]), Vs).
