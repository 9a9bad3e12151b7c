% step(Job, I, Machine, Duration)
step(table,1,saw,3).   step(table,2,drill,2). step(table,3,brush,2).
step(shelf,1,saw,2).   step(shelf,2,brush,1). step(shelf,3,drill,3).
step(stool,1,drill,4). step(stool,2,brush,2). step(stool,3,saw,1).
