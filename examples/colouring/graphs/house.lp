% A square with a roof.
node(1..5). colour(1..3).
edge(1,2; 2,3; 3,4; 4,1; 1,5; 2,5).
