"""The jobs that explain a program: its conflicts, where its rules stop, and its derivations."""

from __future__ import annotations

import operator
import os
import tempfile
from collections import defaultdict, deque
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from functools import cached_property
from typing import Any, NamedTuple

import clingo
from clingo import Symbol
from clingo.ast import AggregateFunction, ASTType, ComparisonOperator

from pylogic.asp.worker import statements as our
from pylogic.asp.worker.answers import Subset, core_among, shrinking_cores
from pylogic.asp.worker.jobs import explaining, has_incmode, load_to_run, parse_atom
from pylogic.asp.worker.listing import Listing
from pylogic.asp.worker.overflow import is_safe
from pylogic.asp.worker.scripts import python
from pylogic.asp.worker.search import one_by_one, plain
from pylogic.asp.worker.serving import relaying_output
from pylogic.asp.worker.solver import OPENING, Messages, Outputs, Solver, signature_of
from pylogic.asp.worker.statements import Fact, Rule, Statements

# To find which facts clash takes another grounding. A large program is spared that if it can be.
FEW_FACTS, FEW_INSTANCES = 500, 40

Reply = dict[str, Any]
Instance = tuple[int, tuple[Symbol, ...]]  # a rule's number, and the values of its variables
Assumed = list[tuple[Symbol, bool]]


class Ground(NamedTuple):
    """A ground program, with what is assumed of it and the literal for each of those."""

    solver: Solver
    assumed: Assumed
    literals: list[int]

    def model(self, *literals: int) -> list[Symbol] | None:
        for model in one_by_one(self.solver, literals):
            return list(model.symbols(atoms=True))
        return None

    def switches(self) -> tuple[list[clingo.SymbolicAtom], list[int]]:
        """The atoms that switch an instance off, and the literals that keep each on."""
        atoms = list(self.solver.symbolic_atoms.by_signature(our.OFF, 2))
        on = [(atom, -literal) for atom in atoms if (literal := atom.literal)]
        return [atom for atom, _ in on], [literal for _, literal in on]

    def cores(self, literals: list[int], given: list[int]) -> Iterator[list[int]]:
        """Ever smaller parts of the literals, by their places, that have no model with `given`."""

        if (first := core_among(self.solver, dict(enumerate(literals)), given)) is None:
            return
        places = sorted(first)

        def core_of(part: Subset) -> Subset | None:
            if len(part) == len(places):
                return part
            return core_among(self.solver, {at: literals[places[at]] for at in part}, given)

        for core in shrinking_cores(len(places), frozenset(), core_of):
            yield [places[at] for at in core]


class Explainer:
    """`shown` are atoms that a model must show; if `is_exact`, it shows no other."""

    def __init__(
        self,
        program: Listing,
        folder: str,
        options: list[str],
        assume: dict[str, bool] | None = None,
        shown: list[str] | None = None,
        is_exact: bool = True,
    ) -> None:
        self._program, self._folder, self._options = program, folder, options
        self._assume = {parse_atom(text): truth for text, truth in (assume or {}).items()}
        self._shown = None if shown is None else list(map(clingo.parse_term, shown))
        self._is_exact = is_exact
        self._messages = Messages(program, is_quiet=False)
        self._instances: set[Instance] = set()  # of the last conflict

    @cached_property
    def statements(self) -> Statements:
        found = Statements(self._program.text)
        if found.has_theory:
            raise RuntimeError("a program with theory atoms cannot be explained")
        return found

    def ground(self, text: str | None = None) -> Ground:
        """The program itself, with its warnings and errors, or else this rewriting of it."""
        program, messages = self._program, self._messages
        if text is not None:
            program = program._replace(text=text, checks_overflow=False, remarks=[])
            messages = Messages(program, is_quiet=True)
        with explaining(messages), relaying_output(program):
            solver, outputs = load_to_run(program, self._folder, self._options, messages), Outputs()
            if has_incmode(program) or python.callable("main"):
                raise RuntimeError(
                    "a program that a script's main or incmode drives cannot be explained"
                )
            if self._shown is not None:
                solver.register_observer(outputs)
            solver.ground()
        solver.enable_cleanup = False
        solver.configure(models="1", opt_mode="ignore", project="no", enum_mode="auto")
        solver.assume_externals(self._assume)
        assumed, literals = list(self._assume.items()), solver.literals(self._assume)
        if self._shown is not None:
            atoms, wanted = outputs.atoms(solver), set(self._shown)
            never = solver.literals({clingo.Function(our.OURS): True})[0]
            others = [it for it in atoms if it not in wanted and not str(it).startswith("__")]
            for symbol in [*self._shown, *(others if self._is_exact else ())]:
                assumed.append((symbol, symbol in wanted))
                literals.append(atoms.get(symbol, never) * (1 if symbol in wanted else -1))
        return Ground(solver, assumed, literals)

    # Conflicts

    def conflicts(self, original: Ground, *, blames_data: bool = True) -> Iterator[Reply]:
        """Ever smaller ones. Rules are relaxed only if constraints and bounds explain nothing."""
        reply = yield from self.among(_switched)
        if not reply["rules"]:
            reply = yield from self.relaxing(original)
        elif blames_data and self._shown is None:
            yield reply | {"is_extra": True}
            yield reply | {"facts": self._clashing_facts(original, reply)}
        if not reply["rules"] and not reply["assume"]:
            raise RuntimeError("no rule is to blame: it may be an #edge, which is not covered")

    def relaxing(self, original: Ground) -> Any:
        """The constraints were not to blame, so they are left out."""

        def relaxed(rule: Fact | Rule) -> str | None:
            return rule.relaxed() if rule.can_relax else _switched(rule)

        return self.among(relaxed, original, lambda rule: rule.can_relax)

    def among(
        self,
        rewrite: Callable[[Any], str | None],
        original: Ground | None = None,
        is_suspect: Callable[[Any], bool] | None = None,
    ) -> Any:
        """Yields deletion-based cores of the instances that have a switch, and returns the last."""
        ground = self._rewritten(rewrite, original)
        atoms, literals = ground.switches()
        if is_suspect:
            kept = [n for n, atom in enumerate(atoms) if is_suspect(self._rule(_instance(atom)))]
            atoms, literals = [atoms[n] for n in kept], [literals[n] for n in kept]
        core: list[int] = []
        for number, core in enumerate(ground.cores(literals, ground.literals)):
            # Each reply costs time, and only a timeout makes any but the last matter.
            if number & (number - 1) == 0 and core:
                yield self._reply([_instance(atoms[n]) for n in core], ground.assumed, False)
        *_, needed = [[], *ground.cores(ground.literals, [literals[n] for n in core])]
        instances = [_instance(atoms[n]) for n in core]
        reply = self._reply(instances, [ground.assumed[n] for n in needed], True)
        if core or original:
            yield reply
        self._instances = set(instances)
        return reply

    def _rewritten(self, rewrite: Callable[[Any], str | None], original: Ground | None) -> Ground:
        text = self.statements.rewritten(rewrite)
        if original and our.SEEN in text:
            text += "".join(f"{our.SEEN}({it.symbol})." for it in original.solver.symbolic_atoms)
        return self.ground(text)

    def _clashing_facts(self, original: Ground, conflict: Reply) -> list[Any]:
        """A minimal set of the plain facts, under all the rules. It starts from the conflict."""
        data = self.statements.data
        if not data or (len(data) > FEW_FACTS and len(conflict["rules"]) <= FEW_INSTANCES):
            return []

        def switched(rule: Fact | Rule) -> str | None:
            return rule.relaxed() if rule.number in data else _switched(rule)

        ground = self._rewritten(switched, original)
        on = {_instance(atom): literal for atom, literal in zip(*ground.switches(), strict=True)}
        facts = [each for each in on if each[0] in data]
        tests = [on[each] for each in on if each[0] not in data]
        for given in [on[each] for each in self._instances if each in on], tests:
            cores = list(ground.cores([on[each] for each in facts], [*given, *ground.literals]))
            facts = [facts[n] for n in cores[-1]] if cores else facts
        return [self._told(each, is_fact=True) for each in sorted(facts)]

    def _reply(self, instances: list[Instance], assumed: Assumed, is_minimal: bool) -> Reply:
        rules = list(map(self._told, sorted(instances)))
        assume = [(plain(symbol), truth) for symbol, truth in assumed]
        return {"rules": rules, "assume": assume, "is_minimal": is_minimal}

    def _rule(self, instance: Instance) -> Any:
        return self.statements.rules[instance[0]]

    def _told(self, instance: Instance, *, is_fact: bool = False) -> tuple[Any, ...]:
        rule, values = self._rule(instance), instance[1]
        named = dict(zip(rule.variables, values, strict=True))
        describe = rule.instance if is_fact else rule.detail
        return self._placed(rule.span, named, describe(list(map(str, values))))

    def _placed(self, span: our.Span, values: dict[str, Symbol], detail: str) -> tuple[Any, ...]:
        file, line, _ = self._messages.source_of(span.line + self._messages.offset)
        written = our.variables_in(span.text)
        bindings = {name: plain(value) for name, value in values.items() if name in written}
        return file, line, span.text, bindings, detail

    # Where the rules for an atom stop

    def stops(self, atom: Symbol) -> list[tuple[Any, ...]] | None:
        """For each rule, the first literal that cannot hold. None if some rule gets through."""
        rules = [rule for rule in self.statements.rules if isinstance(rule, Rule)]
        ways = [(rule, way) for rule in rules for way in rule.ways_to(str(atom))]
        starts: dict[tuple[int, int], list[str]] = {}
        more = []
        for number, (rule, way) in enumerate(ways):
            for length in range(1, len(way) + 1):
                inside = set(map(str, rule.aggregates))
                names = our.variables_in(" ".join(it for it in way[:length] if it not in inside))
                values = "".join(f"{name}," for name in names)
                text = f"{our.REACHES}({number},{length},({values})) :- {'; '.join(way[:length])}."
                if is_safe(text):
                    starts[number, length] = names
                    more.append(text)
        more.append(f"{our.REACHES}(N,L) :- {our.REACHES}(N,L,_).")
        ground, found = self.ground(self.statements.rewritten(lambda _: None, more)), []
        for number, (rule, way) in enumerate(ways):
            values_so_far: dict[str, Symbol] = {}
            for length in (length for each, length in starts if each == number):
                key = [clingo.Number(number), clingo.Number(length)]
                [literal] = ground.solver.literals({clingo.Function(our.REACHES, key): True})
                if (model := ground.model(literal)) is None:
                    break
                reached = min(
                    it for it in model if it.match(our.REACHES, 3) and it.arguments[:2] == key
                )
                values_so_far = dict(
                    zip(starts[number, length], reached.arguments[2].arguments, strict=True)
                )
            else:
                return None
            if length > 1:  # Otherwise its head is another atom.
                found.append(self._stop(rule, way[length - 1], values_so_far))
        return found

    def _stop(self, rule: Rule, literal: str, values: dict[str, Symbol]) -> tuple[Any, ...]:
        text = our.substituted(literal, lambda name: str(values.get(name, name.rstrip("'"))))
        return self._placed(rule.span, values, f"it stops at {text}")

    # Derivations

    def derivation(self, atom: Symbol) -> list[Reply] | None:
        """Its nodes, each after those that it rests on."""
        ground = self.ground()
        if self._shown is not None and ground.model(*ground.literals) is None:
            self._assume, self._shown = _projection(ground, self._shown), None
            if (ground := self.ground()).model(*ground.literals) is None:
                raise RuntimeError("`model` is no model of this program")
        if ground.model(*ground.literals, *ground.solver.literals({atom: True})) is None:
            return None
        traces = [rule.traced() for rule in self.statements.rules]
        ground = self.ground(self.statements.rewritten(lambda _: None, traces))
        model = ground.model(*ground.literals, *ground.solver.literals({atom: True})) or []
        supports = _Fixpoint(self.statements, model, ground.solver.is_external).up_to(atom)
        needed, waiting = {atom}, [atom]
        while waiting:
            new = set(supports[waiting.pop()].atoms) - needed
            needed |= new
            waiting += new
        places = {each: place for place, each in enumerate(it for it in supports if it in needed)}
        return [self._node(each, supports[each], places) for each in places]

    def _node(self, atom: Symbol, support: _Support, places: dict[Symbol, int]) -> Reply:
        if support.instance is None:
            spans = (span for kind, span in self.statements.others if kind == ASTType.External)
            span = next(span for span in spans if atom.name in span.text)
            rule, remark = self._placed(span, {}, ""), "external"
        else:
            rule, source = self._told(support.instance), self._rule(support.instance)
            is_choice = isinstance(source, Rule) and (source.is_choice or source.is_disjunction)
            is_fact = not (support.atoms or support.negated or support.conditions)
            remark = "chosen" if is_choice else "a fact" if is_fact else ""
        return {
            "atom": plain(atom),
            "rule": rule,
            "remark": remark,
            "children": [places[each] for each in dict.fromkeys(support.atoms)],
            "negated": list(map(plain, support.negated)),
            "conditions": [
                text.replace(our.ANY, "_")
                for text in [*(f"not {each}" for each in support.negated), *support.conditions]
            ],
        }


def _switched(rule: Fact | Rule) -> str | None:
    return rule.switched() if isinstance(rule, Rule) and rule.is_test else None


def _instance(atom: clingo.SymbolicAtom) -> Instance:
    number, values = atom.symbol.arguments
    return number.number, tuple(values.arguments)


def _projection(ground: Ground, atoms: list[Symbol]) -> dict[Symbol, bool]:
    """For a model of which only some predicates are known, as under `show=`."""
    signatures = {signature_of(it) for it in atoms if it.type == clingo.SymbolType.Function}
    others = (it for each in signatures for it in ground.solver.symbolic_atoms.by_signature(*each))
    return {it.symbol: False for it in others} | dict.fromkeys(atoms, True)


class _Support(NamedTuple):
    instance: Instance | None  # None for an external atom
    atoms: Sequence[Symbol] = ()
    negated: Sequence[Symbol] = ()
    conditions: Sequence[str] = ()


_COMPARE = {
    ComparisonOperator.Equal: operator.eq,
    ComparisonOperator.LessThan: operator.lt,
    ComparisonOperator.LessEqual: operator.le,
    ComparisonOperator.GreaterThan: operator.gt,
    ComparisonOperator.GreaterEqual: operator.ge,
}


class _Fixpoint:
    """Derives a model's atoms from the instances that fire in it, so that none rests on itself."""

    def __init__(
        self, statements: Statements, model: list[Symbol], is_external: Callable[[Symbol], bool]
    ) -> None:
        self._rules: list[Any] = statements.rules
        self._found: dict[str, dict[Instance, list[Sequence[Symbol]]]] = defaultdict(
            lambda: defaultdict(list)
        )
        self.derived: dict[Symbol, _Support] = {}
        for symbol in sorted(model):
            if symbol.name.startswith(our.OURS):
                number, values, *rest = symbol.arguments
                self._found[symbol.name][number.number, tuple(values.arguments)].append(rest)
            elif is_external(symbol):
                self.derived[symbol] = _Support(None)

    def up_to(self, goal: Symbol) -> dict[Symbol, _Support]:
        """An aggregate waits for all its elements, unless that would stall."""
        heads = [
            (instance, atom, used)
            for instance, found in sorted(self._found[our.HEAD].items())
            for atom, used in found
            if not getattr(self._rules[instance[0]], "is_disjunction", False)
            or len({atom for atom, _ in found}) == 1
        ]
        is_partial = False
        while goal not in self.derived:
            before = len(self.derived)
            open_heads = [head for head in heads if head[1] not in self.derived]
            self._propagate([(it[1], self._support(*it, is_partial)) for it in open_heads])
            if is_partial and len(self.derived) == before:
                raise RuntimeError(
                    f"{goal} rests on a disjunction whose atoms derive each other, or on a "
                    "recursive aggregate that is not convex, and these are not covered"
                )
            is_partial = True
        return self.derived

    def _propagate(self, candidates: list[tuple[Symbol, _Support | None]]) -> None:
        """Breadth first, which gives the shallowest trees."""
        users, lacking, ready = defaultdict(list), {}, deque[int]()
        for number, (_, support) in enumerate(candidates):
            if support:
                lacking[number] = {atom for atom in support.atoms if atom not in self.derived}
                ready.extend([] if lacking[number] else [number])
                for atom in lacking[number]:
                    users[atom].append(number)
        while ready:
            atom, support = candidates[ready.popleft()]
            if support and atom not in self.derived:
                self.derived[atom] = support
                for user in users[atom]:
                    lacking[user].remove(atom)
                    ready.extend([] if lacking[user] else [user])

    def _support(
        self, instance: Instance, _: Symbol, used: Symbol, is_partial: bool
    ) -> _Support | None:
        rule, [[body]] = self._rules[instance[0]], self._found[our.FIRES][instance]
        literals, conditions = [*body.arguments, *used.arguments], []
        for place, aggregate in enumerate(getattr(rule, "aggregates", ())):
            conditions.append(rule.filled(str(aggregate), list(map(str, instance[1]))))
            elements = [
                it[1:] for it in self._found[our.ELEMENT][instance] if it[0].number == place
            ]
            if aggregate.ast_type == ASTType.Literal and aggregate.sign:
                continue
            if is_partial and aggregate.ast_type == ASTType.Literal:
                [bounds] = [
                    it[1] for it in self._found[our.GUARDS][instance] if it[0].number == place
                ]
                whole, elements = elements, [it for it in elements if self._is_derived(it[1])]
                if len(elements) < len(whole) and not _holds(
                    aggregate.atom, bounds, elements, whole
                ):
                    return None
            literals += (literal for _, each in elements for literal in each.arguments)
        atoms, negated, doubly = (
            [it.arguments[1] for it in literals if it.arguments[0].number == n] for n in range(3)
        )
        conditions += (f"not not {atom}" for atom in doubly)
        return _Support(instance, atoms, list(dict.fromkeys(negated)), conditions)

    def _is_derived(self, literals: Symbol) -> bool:
        pairs = (each.arguments for each in literals.arguments)
        return all(sign.number or atom in self.derived for sign, atom in pairs)


def _holds(aggregate: Any, bounds: Symbol, part: list[Any], whole: list[Any]) -> bool:
    """On that part of its elements, and so on all between that and the whole, if it is convex."""

    def weights(elements: list[Any]) -> list[Symbol]:
        tuples = {terms for terms, _ in elements}
        return [terms.arguments[0] for terms in tuples if terms.arguments]

    def numbers(elements: list[Any]) -> list[int]:
        return [it.number for it in weights(elements) if it.type == clingo.SymbolType.Number]

    function = getattr(aggregate, "function", AggregateFunction.Count)
    if function == AggregateFunction.Sum and min(numbers(whole), default=0) < 0 < max(
        numbers(whole)
    ):
        return False
    value = {
        AggregateFunction.Count: clingo.Number(len({terms for terms, _ in part})),
        AggregateFunction.Sum: clingo.Number(sum(numbers(part))),
        AggregateFunction.SumPlus: clingo.Number(sum(n for n in numbers(part) if n > 0)),
        AggregateFunction.Min: min(weights(part), default=clingo.Supremum),
        AggregateFunction.Max: max(weights(part), default=clingo.Infimum),
    }[AggregateFunction(function)]
    limits = iter(bounds.arguments)
    for guard, is_left in (aggregate.left_guard, True), (aggregate.right_guard, False):
        if guard is not None:
            compare, limit = _COMPARE.get(ComparisonOperator(guard.comparison)), next(limits)
            if not (compare and compare(*((limit, value) if is_left else (value, limit)))):
                return False
    return True


# The jobs


def why_unsat(**question: Any) -> Iterator[Reply]:
    """Nothing if there is a model."""
    explainer = Explainer(**question)
    ground = explainer.ground()
    ground.solver.require_known(map(signature_of, map(parse_atom, question.get("assume") or ())))
    if ground.model(*ground.literals) is not None:
        return
    for reply in explainer.conflicts(ground):
        yield reply
    wanted = [
        atom for atom, truth in ground.assumed if truth and (plain(atom), True) in reply["assume"]
    ]
    if not reply["rules"] and len(wanted) == 1 and (stops := explainer.stops(wanted[0])):
        yield reply | {"rules": stops, "kind": "stops"}


def why_not(atom: str, **question: Any) -> Iterator[Reply]:
    """Nothing if some model has the atom."""
    symbol = parse_atom(atom)
    ground = (free := Explainer(**question)).ground()
    if ground.model(*ground.solver.literals({symbol: True})) is not None:
        return
    if ground.model() is None:
        yield from free.conflicts(ground)
        return
    explainer = Explainer(**question, assume={atom: True})
    assumed = {"assume": [(plain(symbol), True)], "is_minimal": True}
    if ground.solver.is_external(symbol):
        yield assumed | {"rules": [], "kind": "external"}
        return
    reply = yield from explainer.among(_switched)
    if not reply["rules"] and (stops := free.stops(symbol)) is not None:
        yield assumed | {"rules": stops, "kind": "stops"}
    elif not reply["rules"]:
        yield from explainer.relaxing(ground)


def why(atom: str, **question: Any) -> Iterator[list[Reply] | None]:
    yield Explainer(**question).derivation(parse_atom(atom))


def ground_program(program: Listing, folder: str, options: list[str]) -> Iterator[str]:
    """As `clingo --text` prints it. The application leaves the process fit for nothing else."""
    Explainer(program, folder, options).ground()

    class Grounder(clingo.Application):
        def main(self, control: clingo.Control, files: Sequence[str]) -> None:
            control.add(OPENING + program.text)
            control.ground()
            control.solve()

    os.chdir(folder)
    with _captured_output() as output:
        status = clingo.clingo_main(Grounder(), ["--text", "--warn=none", *_constants(options)])
        output.seek(0)
        text = output.read().decode().replace("\r\n", "\n")
    if status not in (0, 10, 20, 30):
        raise RuntimeError(f"clingo could not print the ground program, and ended with {status}")
    yield text


def _constants(options: list[str]) -> list[str]:
    named = ("-c", "--cons")
    pairs = zip(["", *options], options, strict=False)
    return [it for before, it in pairs if it.startswith(named) or before in (*named, "--const")]


@contextmanager
def _captured_output() -> Iterator[Any]:
    with tempfile.TemporaryFile() as file:
        os.dup2(file.fileno(), 1)
        yield file
