% step(Job, I, Machine, Duration)
step(table,1,saw,3). step(table,2,drill,2).
step(shelf,1,drill,2). step(shelf,2,saw,1).
