{ v(-1; 2; 4) }.
stats(C,S,P,L,H) :- C = #count { X : v(X) }, S = #sum { X : v(X) }, P = #sum+ { X : v(X) },
                    L = #min { X : v(X) }, H = #max { X : v(X) }.
even :- X \ 2 = 0 : v(X).
