"""The jobs that solve an instance with an encoding of asp/.

Every search has a new Control. A used one cannot be reset: `--forget-on-step` drops its lemmas
and scores, but the order of its watched literals still steers the next search. What can be reused
without a trace is the ground program, which loads faster than it grounds.
"""

from __future__ import annotations

import time
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import chdir, suppress
from functools import lru_cache
from itertools import compress
from pathlib import Path
from typing import NamedTuple, NoReturn

import clingo

from pylogic.asp.worker import serving
from pylogic.asp.worker.search import Counted, Plain, plain, shown

# The statements of aspif, clingo's format for ground programs, in which atoms are numbers.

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

    def __init__(
        self,
        is_choice: bool,
        head: Sequence[int],
        body: Sequence[int],
        bound: int | None = None,
        weights: Sequence[int] = (),
    ) -> None:
        self.is_choice, self.head, self.body = is_choice, list(head), list(body)
        self.bound, self.weights = bound, weights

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


def heuristic(
    atom: int, modifier: int, bias: int, priority: int, condition: Sequence[int]
) -> Template:
    size = len(condition)
    text = b"7 %d%b %d %d %d%b\n" % (modifier, _PLACE, bias, priority, size, _PLACE * size)
    return Template(text, [atom, *condition])


def requirement(atom: int) -> bytes:
    return b"1 0 0 0 1 -%d\n" % atom


def minimize(priority: int, weighted: Iterable[tuple[int, int]]) -> bytes:
    pairs = [b" %d %d" % literal_and_weight for literal_and_weight in weighted]
    return b"2 %d %d%b\n" % (priority, len(pairs), b"".join(pairs))


def false_external(atom: int) -> bytes:
    return b"5 %d 2\n" % atom


# Takes down a ground program, in place of a solver.


class Recorder(clingo.Observer):
    """`shown` lists the text of each shown term with its literal, which is 0 if it always holds."""

    def __init__(self) -> None:
        self.rules: list[Rule] = []
        self.heuristics: list[Template] = []
        self.shown: list[tuple[str, int]] = []
        self.externals: set[int] = set()

    def rule(self, choice: bool, head: Sequence[int], body: Sequence[int]) -> None:
        self.rules.append(Rule(choice, head, body))

    def weight_rule(
        self, choice: bool, head: Sequence[int], lower_bound: int, body: Sequence[tuple[int, int]]
    ) -> None:
        literals, weights = [literal for literal, _ in body], [weight for _, weight in body]
        self.rules.append(Rule(choice, head, literals, lower_bound, weights))

    def heuristic(
        self,
        atom: int,
        type_: clingo.HeuristicType,
        bias: int,
        priority: int,
        condition: Sequence[int],
    ) -> None:
        self.heuristics.append(heuristic(atom, type_.value, bias, priority, condition))

    def output_atom(self, symbol: clingo.Symbol, atom: int) -> None:
        self.shown.append((str(symbol), atom))

    def output_term(self, symbol: clingo.Symbol, condition: Sequence[int]) -> None:
        (literal,) = condition or [0]
        self.shown.append((str(symbol), literal))

    def external(self, atom: int, value: clingo.TruthValue) -> None:
        if value != clingo.TruthValue.False_:
            _refuse("#external with a value")
        self.externals.add(atom)

    def minimize(self, *_: object, **__: object) -> None:
        _refuse("#minimize")

    def project(self, *_: object, **__: object) -> None:
        _refuse("#project")

    def acyc_edge(self, *_: object, **__: object) -> None:
        _refuse("#edge")

    def theory_element(self, *_: object, **__: object) -> None:
        _refuse("of a theory")

    theory_atom = theory_atom_with_guard = theory_element


def _refuse(statement: str) -> NoReturn:
    raise RuntimeError(f"a reused grounding cannot hold the statement {statement}")


# A ground program, made cheap to load many times.
#
# Loading costs about the same for every rule, however short, and clasp pays for every atom number
# up to the highest. So an instance gets only the rules that it needs, with atoms numbered densely.
# This knows nothing of what the rules mean, and keeps the stable models as they are.

# An instance is solved with this option. Without a bound, costs are reported but steer nothing.
REPORT_COSTS = "--opt-mode=enum"
BITS_PER_COST = 30  # A cost has to fit into 32.


class GroundProgram:
    """`shown` is the recorder's, with the literals of an instance.

    An instance leaves those texts out: they would take as long to load as all the rules. It has
    their literals as the bits of its costs instead, since `Model.is_true` for each would add a
    third to a small solve.
    """

    def __init__(self, recorded: Recorder) -> None:
        heuristics, shown, externals = recorded.heuristics, recorded.shown, recorded.externals
        shown_atoms = {abs(literal) for _, literal in shown if literal}
        guided_atoms = {abs(literal) for heuristic in heuristics for literal in heuristic.literals}
        rules = _unfold(recorded.rules, needed=shown_atoms | guided_atoms | externals)
        groups = _by_switch(rules, externals)

        numbers = Numbering(first=1)
        self.shown = [(term, literal and numbers[literal]) for term, literal in shown]
        self._conditional = [term for term, literal in self.shown if literal]
        costs = _as_costs([literal for _, literal in self.shown if literal])
        common = [template(groups.pop(0)), *heuristics]
        self._common = b"".join(part.fill(numbers) for part in common) + costs
        self._switched = {
            atom: template(group).fill_known(numbers) for atom, group in groups.items()
        }
        self._first_free = numbers.unused

    def instance(self, externals: Iterable[int], required: Iterable[int]) -> bytes:
        """With these external atoms as facts, and only the models that hold the required atoms.

        Unlike true externals and assumptions, these are simplified away before the search.
        `externals` have the grounder's numbers, and `required` those of `shown`.
        """
        numbers = Numbering(self._first_free)
        parts = [self._common, *map(requirement, required)]
        parts += [self._switched[atom].fill(numbers) for atom in externals]
        # A shown atom may be in no rule. clasp must not take its number for an atom of its own.
        last_atom = false_external(numbers.unused)
        return b"".join([HEADER, last_atom, *parts, END])

    def holding(self, model: clingo.Model) -> Iterable[str]:
        """The shown terms whose literals are true in a model of an instance."""
        costs = zip(model.priority, model.cost, strict=True)
        bits = sum(cost << BITS_PER_COST * priority for priority, cost in costs)
        return compress(self._conditional, map("1".__eq__, reversed(f"{bits:b}")))


def _as_costs(literals: list[int]) -> bytes:
    starts = range(0, len(literals), BITS_PER_COST)
    runs = (literals[start : start + BITS_PER_COST] for start in starts)
    return b"".join(
        minimize(priority, ((literal, 1 << bit) for bit, literal in enumerate(run)))
        for priority, run in enumerate(runs)
    )


def _by_switch(rules: list[Rule], externals: set[int]) -> dict[int, list[Rule]]:
    """What each external atom adds when true: its fact, and the rules that do nothing without it.

    The other rules are under 0.
    """
    switches = externals.difference(*(rule.head for rule in rules))
    groups = {atom: [Rule(False, [atom], [])] for atom in externals}
    groups[0] = []
    for rule in rules:
        conditions = switches.intersection(rule.body) if rule.bound is None else None
        switch = min(conditions) if conditions else 0
        if switch:
            rule.body.remove(switch)
        groups[switch].append(rule)
    return groups


def _unfold(rules: list[Rule], needed: set[int]) -> list[Rule]:
    """Without unused facts, and without an atom's only rule where its only user can absorb it."""
    heads = Counter(atom for rule in rules for atom in rule.head)
    uses = Counter(abs(literal) for rule in rules for literal in rule.body)
    user = {literal: rule for rule in rules for literal in rule.body}
    gone = set()
    for rule in rules:
        if rule.is_choice or len(rule.head) != 1:
            continue
        (atom,) = rule.head
        if heads[atom] > 1 or atom in needed:
            continue
        if uses[atom] == 0 and not rule.body:
            gone.add(rule)
        elif uses[atom] == 1 and atom in user and _absorb(user[atom], atom, rule):
            gone.add(rule)
            user.update(dict.fromkeys(rule.body, user[atom]))
    return [rule for rule in rules if rule not in gone]


def _absorb(user: Rule, atom: int, definition: Rule) -> bool:
    """Put the body that defines `atom` in its place, if one rule can say that."""
    if user.bound is not None or user is definition:
        return False
    if definition.bound is None:
        user.body = [other for other in user.body if other != atom] + definition.body
        return True
    # The grounder gives a sum only a plain head that is not in it. clasp gets others wrong.
    is_plain = not user.is_choice and len(user.head) <= 1
    if is_plain and user.body == [atom] and set(user.head).isdisjoint(map(abs, definition.body)):
        user.body, user.bound, user.weights = definition.body, definition.bound, definition.weights
        return True
    return False


# The jobs.

NO_LIMITS = ("--models=0",)
# The conflicts cost about as much as a new start. The models are kept, so that none comes twice.
FIRST_TRY_LIMITS = ("--solve-limit=200", "--models=1000")

Models = Iterator[list[Plain]]


class Unfinished(RuntimeError):
    """The search reached a limit."""


def solve(
    path: str,
    facts: str,
    options: tuple[str, ...],
    seed: int,
    first_try: str = "",
    varying: list[list[str]] | None = None,
) -> Models:
    """With `varying`, the external atoms and the assumptions, the grounding is kept and reused."""

    def search(facts: str, limits: tuple[str, ...]) -> Models:
        if varying is None:
            control = _new_solver(options, seed, limits)
            _ground(control, path, facts)
            return _models(control, shown)
        started = time.perf_counter()
        grounding = _grounding(path, facts, options)
        program = grounding.instance(*varying)
        control = _new_solver((*options, REPORT_COSTS), seed, limits, _drop_remark)
        if program is not None:
            control.add(program.decode())  # The parser knows aspif by its header.
        control.grounding_seconds = time.perf_counter() - started
        return iter(()) if program is None else _models(control, grounding.shown)

    return _in_two_tries(search, facts, first_try) if first_try else search(facts, NO_LIMITS)


def _in_two_tries(
    search: Callable[[str, tuple[str, ...]], Models], facts: str, first_try: str
) -> Models:
    """A short search with the facts `first_try` added, and if need be a full one without."""
    seen = set()
    with suppress(Unfinished):
        for model in search(facts + first_try, FIRST_TRY_LIMITS):
            yield model
            seen.add(frozenset(model))
        return
    spent = serving.counters()
    models = search(facts, NO_LIMITS)
    counters = serving.counters
    serving.counters = lambda: {name: count + spent[name] for name, count in counters().items()}
    yield from (model for model in models if frozenset(model) not in seen)


class Grounding:
    """A ground program, which no solver ever changes."""

    def __init__(self, path: str, facts: str, options: tuple[str, ...]) -> None:
        # This Control only grounds. It is kept for its table of atoms.
        self._grounder = clingo.Control(options)
        self._grounder.enable_cleanup = False
        self._grounder.register_observer(recorder := Recorder(), replace=True)
        _ground(self._grounder, path, facts)
        self._grounder.solve()
        self._program = GroundProgram(recorder)
        outputs = self._program.shown
        self._always = [_parse(text) for text, literal in outputs if not literal]
        self._shown = dict(outputs)
        self._externals: dict[str, int] = {}

    def instance(self, externals: list[str], assumptions: list[str]) -> bytes | None:
        """None if the grounding lacks one of the atoms, so that there is no model."""
        switches = list(map(self._external, externals))
        if not all(switches) or not all(map(self._is_possible, assumptions)):
            return None
        return self._program.instance(switches, filter(None, map(self._shown.get, assumptions)))

    def shown(self, model: clingo.Model) -> list[Plain]:
        return self._always + list(map(_parse, self._program.holding(model)))

    def _external(self, text: str) -> int:
        """The grounder's number for the atom, or 0 if it has none."""
        if text not in self._externals:
            symbol = clingo.parse_term(text)
            atoms = self._grounder.symbolic_atoms
            if (atom := atoms[symbol]) is not None and atom.is_external:
                self._externals[text] = atom.literal
            # A misspelt predicate must not read as a puzzle without a solution.
            elif atom is not None or not any(
                other.is_external
                for other in atoms.by_signature(symbol.name, len(symbol.arguments))
            ):
                raise RuntimeError(f"{text} is not an external atom of the program")
        return self._externals.get(text, 0)

    def _is_possible(self, text: str) -> bool:
        if text in self._shown:
            return True
        atom = self._grounder.symbolic_atoms[clingo.parse_term(text)]
        if atom is not None and atom.literal:
            raise RuntimeError(f"{text} is not shown, so it cannot be assumed")
        return False


_grounding = lru_cache(maxsize=12)(Grounding)


@lru_cache(maxsize=1 << 14)
def _parse(text: str) -> Plain:
    return plain(clingo.parse_term(text))


def _new_solver(
    options: tuple[str, ...],
    seed: int,
    limits: tuple[str, ...],
    logger: clingo.Logger | None = None,
) -> Counted:
    control = Counted([*limits, "--single-shot", f"--seed={seed}", *options], logger)
    serving.counters = control.counters
    serving.on_stop(control.interrupt)
    return control


def _drop_remark(_code: clingo.MessageCode, _message: str) -> None:
    """A loaded program draws only one: that its costs have no bound."""


def _ground(control: clingo.Control, path: str, facts: str) -> None:
    if path.isascii():
        control.load(path)
    else:  # On Windows clingo cannot open that name. It is most often a user's folder.
        with chdir(Path(path).parent):
            control.load(Path(path).name)
    control.add(facts)
    control.ground()


def _models(control: clingo.Control, read: Callable[[clingo.Model], list[Plain]]) -> Models:
    with control.solve(yield_=True) as search:
        yield from map(read, search)
        if not search.get().exhausted:
            serving.check_in()
            raise Unfinished("clingo stopped before the end of the search")
