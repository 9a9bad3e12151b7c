#script (python)
from clingo import Number, String

print("loading", __name__)

def divisors(n):
    print("divisors of", n)
    return [Number(d) for d in range(2, n.number) if n.number % d == 0]

def shout(word):
    return String(word.name.upper() + "é")
#end.

{ pick(@divisors(12)) } = 2.
said(@shout(hello)).
