% No edges, so any colouring will do.
node(1..3). colour(1..2).
