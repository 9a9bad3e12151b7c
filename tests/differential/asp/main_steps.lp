#script (python)
from clingo import Function, Number

def main(control):
    control.ground([("base", [])])
    for size in range(1, 9):
        control.ground([("grow", [Number(size)])])
        control.assign_external(Function("last", [Number(size)]), True)
        result = control.solve()
        print(size, result)
        if result.satisfiable:
            return
        control.release_external(Function("last", [Number(size)]))
#end.

#show coin/1.
#program grow(n).
#external last(n).
{ coin(n) }.
:- last(n), #sum { C : coin(C) } != 7.
