"""The statements of aspif, clingo's format for ground programs, in which atoms are numbers."""

from __future__ import annotations

from collections.abc import Iterable
from typing import NamedTuple

RULE, OUTPUT, EXTERNAL, HEURISTIC = b"1 ", b"4 ", b"5 ", b"7 "
FALSE_BY_DEFAULT = b" 2"
HEADER, END = b"asp 1 0 0\n", b"0\n"
_PLACE = b" %d"


class Numbering(dict[int, int]):
    """A new number for each literal. An atom gets the next one when it is first looked up."""

    def __init__(self, first: int) -> None:
        self.unused = first

    def __missing__(self, literal: int) -> int:
        number = self.unused if literal > 0 else -self.unused
        self[literal], self[-literal] = number, -number
        self.unused += 1
        return number


class Template(NamedTuple):
    """Statements with a `%d` in the place of each of their literals."""

    text: bytes
    literals: list[int]

    def fill(self, numbers: Numbering) -> bytes:
        return self.text % tuple(map(numbers.__getitem__, self.literals))

    def fill_known(self, numbers: Numbering) -> Template:
        """Leaves open only the literals that have no number yet."""
        words = [b"%d" % numbers[each] if each in numbers else b"%d" for each in self.literals]
        unknown = [each for each in self.literals if each not in numbers]
        return Template(self.text.replace(b"%d", b"%b") % tuple(words), unknown)


class Rule:
    """`head :- body`. A body with a `bound` is a sum, and has a weight for each literal."""

    __slots__ = ("body", "bound", "head", "is_choice", "weights")

    def __init__(self, line: bytes) -> None:
        numbers = list(map(int, line.split()))
        self.is_choice, body = numbers[1], 3 + numbers[2]
        self.head = numbers[3:body]
        self.bound = numbers[body + 1] if numbers[body] else None
        if self.bound is None:
            self.body, self.weights = numbers[body + 2 :], []
        else:
            self.body, self.weights = numbers[body + 3 :: 2], numbers[body + 4 :: 2]

    def text(self) -> bytes:
        head = b"1 %d %d%b" % (self.is_choice, len(self.head), _PLACE * len(self.head))
        if self.bound is None:
            return b"%b 0 %d%b\n" % (head, len(self.body), _PLACE * len(self.body))
        pairs = b"".join([b"%b %d" % (_PLACE, weight) for weight in self.weights])
        return b"%b 1 %d %d%b\n" % (head, self.bound, len(self.body), pairs)


def template(rules: list[Rule]) -> Template:
    literals: list[int] = []
    for rule in rules:
        literals += rule.head + rule.body
    return Template(b"".join(map(Rule.text, rules)), literals)


def heuristic(line: bytes) -> Template:
    _, modifier, atom, bias, priority, size, *condition = map(int, line.split())
    text = b"7 %d%b %d %d %d%b\n" % (modifier, _PLACE, bias, priority, size, _PLACE * size)
    return Template(text, [atom, *condition])


def output(line: bytes) -> tuple[bytes, int]:
    """The text of a shown term, and its literal, which is 0 if it always holds."""
    _, size, rest = line.split(b" ", 2)
    _, *condition = map(int, rest[int(size) :].split())
    (literal,) = condition or [0]
    return rest[: int(size)], literal


def fact(atom: int) -> bytes:
    return b"1 0 1 %d 0 0\n" % atom


def requirement(atom: int) -> bytes:
    return b"1 0 0 0 1 -%d\n" % atom


def minimize(priority: int, weighted: Iterable[tuple[int, int]]) -> bytes:
    pairs = [b" %d %d" % literal_and_weight for literal_and_weight in weighted]
    return b"2 %d %d%b\n" % (priority, len(pairs), b"".join(pairs))


def false_external(atom: int) -> bytes:
    return b"5 %d 2\n" % atom
