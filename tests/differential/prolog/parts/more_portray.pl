portray(code(_)) :- write('***').
