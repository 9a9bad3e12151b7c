% Petersen's graph (2 points)
node(1..10). colour(1..3).
edge(1,2; 2,3; 3,4; 4,5; 5,1).
edge(1,6; 2,7; 3,8; 4,9; 5,10).
edge(6,8; 8,10; 10,7; 7,9; 9,6).
