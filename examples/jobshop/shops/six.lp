% step(Job, I, Machine, Duration)
step(1,1,b,3). step(1,2,c,2). step(1,3,a,2). step(1,4,e,1). step(1,5,f,7). step(1,6,d,9).
step(2,1,c,3). step(2,2,a,2). step(2,3,b,5). step(2,4,f,4). step(2,5,d,1). step(2,6,e,5).
step(3,1,c,2). step(3,2,b,6). step(3,3,e,7). step(3,4,d,9). step(3,5,f,4). step(3,6,a,3).
step(4,1,b,5). step(4,2,d,5). step(4,3,c,9). step(4,4,a,4). step(4,5,f,7). step(4,6,e,7).
step(5,1,e,5). step(5,2,c,5). step(5,3,d,1). step(5,4,b,2). step(5,5,a,1). step(5,6,f,8).
step(6,1,f,4). step(6,2,c,2). step(6,3,d,7). step(6,4,e,4). step(6,5,b,8). step(6,6,a,5).
