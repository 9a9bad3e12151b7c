% A hub with five spokes needs four colours, so there is no answer.
node(0..5). colour(1..3).
edge(0,1..5).
edge(1,2; 2,3; 3,4; 4,5; 5,1).
