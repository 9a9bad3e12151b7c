#external off.
#external on. [true]
#external either(1..2). [free]
lit :- on, not off, either(1).
