"""A ground program, kept in clingo's aspif format and made cheap to load many times.

Loading costs about the same for every rule, however short, so this leaves out the rules that an
instance does not need. It knows nothing of what they mean, and keeps the stable models as they are.
"""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Iterable

RULE, OUTPUT, EXTERNAL = b"1 ", b"4 ", b"5 "
FALSE_BY_DEFAULT = b" 2"
CONTRADICTION = b"1 0 0 0 0\n"
END = b"0\n"


class Rule:
    """`head :- body`. A body with a `bound` is a sum, and has a weight for each literal."""

    __slots__ = ("body", "bound", "head", "is_choice", "weights")

    def __init__(self, line: bytes) -> None:
        _, self.is_choice, size, *rest = map(int, line.split())
        self.head, (is_sum, *body) = rest[:size], rest[size:]
        self.bound = body[0] if is_sum else None
        self.body, self.weights = (body[2::2], body[3::2]) if is_sum else (body[1:], [])

    def __bytes__(self) -> bytes:
        if self.bound is None:
            body = [0, len(self.body), *self.body]
        else:
            pairs = zip(self.body, self.weights, strict=True)
            body = [1, self.bound, len(self.body), *(number for pair in pairs for number in pair)]
        numbers = [1, self.is_choice, len(self.head), *self.head, *body]
        return f"{' '.join(map(str, numbers))}\n".encode()

    def absorb(self, atom: int, definition: Rule) -> bool:
        """Put the body that defines `atom` in its place, if one rule can say that."""
        if self.bound is not None or self is definition:
            return False
        if definition.bound is None:
            self.body = [other for other in self.body if other != atom] + definition.body
            return True
        # The grounder gives a sum only a plain head that is not in it. clasp gets others wrong.
        is_plain = not self.is_choice and len(self.head) <= 1
        if (
            is_plain
            and self.body == [atom]
            and set(self.head).isdisjoint(map(abs, definition.body))
        ):
            self.body, self.bound = definition.body, definition.bound
            self.weights = definition.weights
            return True
        return False


class GroundProgram:
    """`shown` lists the text of each shown term with its literal, which is 0 if it always holds."""

    def __init__(self, aspif: bytes, *, with_names: bool) -> None:
        header, *lines, _ = aspif.splitlines()
        rules, others, externals = [], [], set()
        self.shown: list[tuple[bytes, int]] = []
        for line in lines:
            if line.startswith(RULE):
                rules.append(Rule(line))
            elif line.startswith(OUTPUT):
                self.shown.append(_output(line))
            elif line.startswith(EXTERNAL) and line.endswith(FALSE_BY_DEFAULT):
                externals.add(int(line.split()[1]))
            else:
                others.append(line)

        shown_atoms = {abs(literal) for _, literal in self.shown}
        # Taking every number in the other statements for an atom errs on the safe side.
        words = {word.lstrip(b"-") for line in others for word in line.split()}
        needed = shown_atoms | externals | {int(word) for word in words if word.isdigit()}
        # A shown atom may be in no rule. clasp must not take its number for an atom of its own.
        in_rules = {abs(literal) for rule in rules for literal in rule.head + rule.body}
        declared = {int(line.split()[1]) for line in lines if line.startswith(EXTERNAL)}
        others.append(b"5 %d 2" % (max(shown_atoms | in_rules | declared, default=0) + 1))
        self._left_out = _unfold(rules, needed)

        by_switch = _by_switch(rules, externals)
        self._switched = {atom: b"".join(map(bytes, group)) for atom, group in by_switch.items()}
        names = [line for line in lines if line.startswith(OUTPUT)] if with_names else []
        self._common = b"\n".join([header, *others, *names, self._switched.pop(0, b"")])

    def instance(self, externals: Iterable[int], required: Iterable[int]) -> bytes:
        """With these external atoms as facts, and only the models that hold the required atoms.

        Unlike true externals and assumptions, these are simplified away before the search.
        """
        parts = [self._common]
        for atom in externals:
            parts += b"1 0 1 %d 0 0\n" % atom, self._switched.get(atom, b"")
        required = list(required)
        parts += [b"1 0 0 0 1 %d\n" % -atom if atom else CONTRADICTION for atom in required]
        return b"".join([*parts, *self._definitions(required), END])

    def _definitions(self, atoms: list[int]) -> list[bytes]:
        """The rules that were left out, but that these atoms depend on."""
        found: dict[int, Rule] = {}
        while atoms:
            atom = abs(atoms.pop())
            if atom in self._left_out and atom not in found:
                found[atom] = self._left_out[atom]
                atoms += found[atom].body
        return list(map(bytes, found.values()))


def _output(line: bytes) -> tuple[bytes, int]:
    _, size, rest = line.split(b" ", 2)
    _, *condition = map(int, rest[int(size) :].split())
    (literal,) = condition or [0]
    return rest[: int(size)], literal


def _unfold(rules: list[Rule], needed: set[int]) -> dict[int, Rule]:
    """Takes out unused facts, and an atom's only rule where its only user can absorb it."""
    heads = Counter(atom for rule in rules for atom in rule.head)
    uses = Counter(abs(literal) for rule in rules for literal in rule.body)
    user = {literal: rule for rule in rules for literal in rule.body}
    left_out = {}
    for rule in rules:
        if rule.is_choice or len(rule.head) != 1:
            continue
        (atom,) = rule.head
        if heads[atom] > 1 or atom in needed:
            continue
        if uses[atom] == 0 and not rule.body:
            left_out[atom] = rule
        elif uses[atom] == 1 and atom in user and user[atom].absorb(atom, rule):
            left_out[atom] = rule
            user.update(dict.fromkeys(rule.body, user[atom]))
    gone = set(left_out.values())
    rules[:] = [rule for rule in rules if rule not in gone]
    return left_out


def _by_switch(rules: list[Rule], externals: set[int]) -> dict[int, list[Rule]]:
    """Rules by an external atom without which they do nothing, or else by 0."""
    switches = externals - {atom for rule in rules for atom in rule.head}
    groups = defaultdict(list)
    for rule in rules:
        conditions = rule.body if rule.bound is None else []
        groups[next((atom for atom in conditions if atom in switches), 0)].append(rule)
    return groups
