#script (python)
from clingo import Function, Number

def main(control):
    control.ground([("base", [])])
    with control.solve(yield_=True) as search:
        print(sorted(len(model.symbols(shown=True)) for model in search))
    seen = []

    def look(model):
        seen.append(str(model))
        model.extend([Function("size", [Number(len(model.symbols(shown=True)))])])

    with control.solve([(Function("lamp", [Number(1)]), True)], look, async_=True) as search:
        print(search.get(), sorted(seen))
#end.

{ lamp(1..3) }.
