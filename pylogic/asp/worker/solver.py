"""A Control for a user's program, with its options, its messages and the caller's functions."""

from __future__ import annotations

import bisect
import re
from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from functools import partial
from itertools import product
from typing import Any

import clingo
from clingo.ast import Location
from clingo.script import Script

from pylogic.asp.worker import serving
from pylogic.asp.worker.listing import CONSTANT, Listing
from pylogic.asp.worker.overflow import LARGE, OVERFLOW, OverflowChecks
from pylogic.asp.worker.search import Counted, Part, one_by_one, plain
from pylogic.core.workers.caller import tell

# Serves `@f(...)` with the functions that the caller has.

# clingo asks a language for functions only once it has met a script in it.
LANGUAGE = "pylogic_functions"
OPENING = f"#script ({LANGUAGE}) #end."


class _Functions(Script):
    names: Collection[str] = ()

    def execute(self, location: Location, code: str) -> None:
        """Its only script is the `OPENING`."""

    def callable(self, name: str) -> bool:
        return name in self.names or name == CONSTANT

    def call(self, location: Location, name: str, arguments: Iterable[clingo.Symbol]) -> Any:
        return _call(name, *arguments)

    def beside(self, context: Any) -> Any:
        """A script's own context would hide every other function."""
        return _Context(context)


class _Context:
    def __init__(self, own: Any) -> None:
        self.__own = own

    def __getattr__(self, name: str) -> Any:
        return partial(_call, name) if functions.callable(name) else getattr(self.__own, name)


def _call(name: str, *arguments: clingo.Symbol) -> list[clingo.Symbol]:
    if name == CONSTANT:
        return [clingo.Function(arguments[0].string)]
    return list(map(clingo.parse_term, serving.call(name, list(map(plain, arguments)))))


functions = _Functions()


# What clingo says about a user's program, with the file and line that it is about.

# clingo calls every text <block>. Those that a script adds have the lines below this one.
LINES_FOR_SCRIPTS = 100_000
_PLACE = re.compile(r"<(?:block|string)>:(\d+):(\d+)(?:-\d+(?::\d+)?)?(.*)")


class Messages:
    """A logger. It keeps the errors, and passes each warning on once, unless `is_quiet`."""

    def __init__(self, listing: Listing, *, is_quiet: bool) -> None:
        self.errors: list[str] = []
        self.offset = LINES_FOR_SCRIPTS if listing.script_folders else 0
        # Past the program, for statements of ours that no warning should be about.
        self.first_own_line = self.offset + listing.text.count("\n") + 10
        self.sum_lines: list[int] = []
        self._pieces = listing.pieces
        self._is_quiet, self._has_variables = is_quiet, listing.solver != "clingo"
        self._said: set[str] = set()

    def __call__(self, code: clingo.MessageCode, message: str) -> None:
        if code == clingo.MessageCode.RuntimeError:
            self.errors.append(self.relocated(message))
        elif not ((place := _PLACE.match(message)) and int(place[1]) >= self.first_own_line):
            self.warn(self.relocated(message))

    def warn(self, message: str) -> None:
        if self._has_variables and "no atoms over signature" in message:  # It may name variables.
            return
        if not self._is_quiet and message not in self._said:
            self._said.add(message)
            tell("warning", message)

    def overflow(self, line: int, what: str) -> str:
        """`line` is one of the program's text."""
        name, line, _ = self.source_of(line + self.offset)
        return f"{name}:{line}: error: {what} does not fit clingo's 32-bit integers"

    def relocated(self, message: str) -> str:
        return _PLACE.sub(self._relocate, message.strip())

    def source_of(self, line: int) -> tuple[str, int, bool]:
        """The name and the line in the source of a line of <block>. True if it is past its end."""
        index = bisect.bisect_right(self._pieces, line - self.offset, key=lambda each: each.start)
        if index == 0:
            return "<block>", line, False
        start, name, first, last = self._pieces[index - 1]
        line += first - start - self.offset
        return name, min(line, last), line > last

    def _relocate(self, place: re.Match[str]) -> str:
        name, line, is_past_end = self.source_of(int(place[1]))
        if is_past_end:
            return f"{name}:{line}{place[3].replace('#program', 'EOF')}"
        return f"{name}:{line}:{place[2]}{place[3]}"


# A Control that knows what clingo's does not tell.

# The name, the number of arguments, and False for a classically negated predicate.
Signature = tuple[str, int, bool]
_TRUTHS = {clingo.TruthValue.True_: True, clingo.TruthValue.False_: False}


class _Observed(clingo.Observer):
    def __init__(self) -> None:
        self.steps = 0  # The first change after a solve call begins a step.
        self.assumptions: list[int] = []
        self.weights: dict[int, list[tuple[int, int]]] = defaultdict(list)
        self.externals: dict[int, clingo.TruthValue] = {}
        self.projected: list[int] | None = None
        self.conditions: dict[clingo.Symbol, list[int]] = defaultdict(list)  # of shown terms

    def begin_step(self) -> None:
        self.steps += 1
        self.assumptions = []

    def assume(self, literals: Sequence[int]) -> None:
        self.assumptions += literals

    def minimize(self, priority: int, literals: Sequence[tuple[int, int]]) -> None:
        self.weights[priority] += literals

    def external(self, atom: int, value: clingo.TruthValue) -> None:
        self.externals[atom] = value

    def output_term(self, symbol: clingo.Symbol, condition: Sequence[int]) -> None:
        self.conditions[symbol] += condition  # The grounder makes it one literal, or none.

    def project(self, atoms: Sequence[int]) -> None:
        self.projected = self.projected or []
        self.projected += atoms


class Outputs(clingo.Observer):
    """The literals under which each symbol is shown, where 0 stands for always."""

    def __init__(self) -> None:
        self.literals: dict[clingo.Symbol, list[int]] = defaultdict(list)

    def output_atom(self, symbol: clingo.Symbol, atom: int) -> None:
        self.literals[symbol].append(atom)

    def output_term(self, symbol: clingo.Symbol, condition: Sequence[int]) -> None:
        self.literals[symbol] += condition or [0]

    def atoms(self, solver: clingo.Control) -> dict[clingo.Symbol, int]:
        """For each symbol, a new atom that holds just when it is shown."""
        with solver.backend() as backend:
            atoms = {symbol: backend.add_atom() for symbol in self.literals}
            for symbol, literals in self.literals.items():
                for literal in literals:
                    backend.add_rule([atoms[symbol]], [literal] if literal else [])
        return atoms


class Solver(Counted):
    overflow: OverflowChecks | None = None

    def __init__(self, options: Sequence[str], messages: Messages) -> None:
        super().__init__(options, messages)
        self._messages = messages
        self.grounded_parts: set[tuple[str, int]] = set()
        self.observed = _Observed()
        self.register_observer(self.observed)
        if self.configuration.stats == "0":
            self.configuration.stats = "1"  # clasp then adds up its counters over the solve calls.
        self._wide: tuple[int, set[int]] = -1, set()
        self._unassumed: dict[clingo.Symbol, bool | None] = {}
        self._never = 0

    def ground(self, parts: Sequence[Part] = (("base", ()),), context: Any = None) -> None:
        self.grounded_parts.update((name, len(arguments)) for name, arguments in parts)
        context, checks = context and functions.beside(context), self.overflow
        super().ground([*parts, *(checks.probing(parts) if checks else ())], context)
        if checks and (found := checks.check(parts, context)):
            raise RuntimeError(self._messages.overflow(*found))

    def remove_minimize(self) -> None:
        self.observed.weights.clear()
        super().remove_minimize()

    def configure(self, **settings: str) -> None:
        for name, value in settings.items():
            setattr(self.configuration.solve, name, value)

    def setting(self, name: str) -> str:
        return str(getattr(self.configuration.solve, name))

    @property
    def has_objective(self) -> bool:
        """One of a theory's, which clasp knows nothing of."""
        return False

    def improving(self, assumptions: Sequence[int]) -> Iterator[clingo.Model]:
        return one_by_one(self, assumptions)

    def bound_cost(self, most: int | None) -> None:
        """For such an objective."""

    def atoms(self, model: clingo.Model) -> Sequence[clingo.Symbol]:
        return model.symbols(shown=True)

    def shown(self, model: clingo.Model) -> Sequence[clingo.Symbol]:
        """The atoms, and the values of any integer variables."""
        return model.symbols(shown=True)

    def cost(self, model: clingo.Model) -> list[int]:
        """`Model.cost` is cut to 32 bits, so a sum that may be larger is added up here."""
        wide, weights = self._wide_priorities(), self.observed.weights
        return [
            sum(weight for literal, weight in weights[priority] if model.is_true(literal))
            if priority in wide
            else cost
            for priority, cost in zip(model.priority, model.cost, strict=False)
        ]

    def require_known(self, signatures: Iterable[Signature]) -> None:
        known = {it for it in self.symbolic_atoms.signatures if it[0] not in (LARGE, OVERFLOW)}
        for signature in signatures:
            if signature not in known:
                listed = ", ".join(sorted(map(signature_text, known))) or "none"
                raise RuntimeError(
                    f"the program has no predicate {signature_text(signature)}; it has {listed}"
                )

    def is_external(self, symbol: clingo.Symbol) -> bool:
        atom = self.symbolic_atoms[symbol]
        return atom is not None and atom.is_external

    def assume_externals(self, truths: Mapping[clingo.Symbol, bool]) -> None:
        """Passes over the atoms that are not external."""
        for atom in filter(self.is_external, truths):
            value = self.observed.externals.get(self._literal(atom), clingo.TruthValue.False_)
            self._unassumed.setdefault(atom, _TRUTHS.get(value))
            self.assign_external(atom, truths[atom])

    def unassume_external(self, atom: clingo.Symbol) -> None:
        """Gives it the value that it had before it was assumed."""
        if atom in self._unassumed:
            self.assign_external(atom, self._unassumed.pop(atom))

    def literals(self, truths: Mapping[clingo.Symbol, bool]) -> list[int]:
        return [self._literal(atom) * (1 if truth else -1) for atom, truth in truths.items()]

    def _literal(self, symbol: clingo.Symbol) -> int:
        atom = self.symbolic_atoms[symbol]
        if atom is not None and atom.literal:
            return atom.literal
        if not self._never:  # No rule derives it: it is false.
            with self.backend() as backend:
                self._never = backend.add_atom()
                backend.add_rule([], [self._never])
        return self._never

    def _wide_priorities(self) -> set[int]:
        if self._wide[0] != self.observed.steps:
            wide = {
                priority
                for priority, weights in self.observed.weights.items()
                if sum(abs(weight) for _, weight in weights) >= 2**31
            }
            self._wide = self.observed.steps, wide
        return self._wide[1]


def signature_of(atom: clingo.Symbol) -> Signature:
    return atom.name, len(atom.arguments), atom.positive


def signature_text(signature: Signature) -> str:
    name, arity, positive = signature
    return f"{'' if positive else '-'}{name}/{arity}"


# Which of clingo's options a user's program may have.

# clingo takes any unambiguous start of a name. These leave no trace in its configuration.
_UNSUPPORTED = {
    "--ti.*": "give each question a timeout",
    "--sin.*": "some questions solve twice",
    "--rew.*": "it would take the costs out of the program",
    "-[Vqhvo].*|--|--(ou|ve|tex|q|hel|fa|lem|hcc|comp|mode=|pre$|pre=|pri|rei|enable).*": (
        "it is for clingo's application"
    ),
}
_WARNING = re.compile(r"(?:^| )(?:-W ?|--w[a-z]*[= ])(\S+)")


def refuse_by_name(options: list[str]) -> None:
    for option, (pattern, cause) in product(options, _UNSUPPORTED.items()):
        if re.fullmatch(pattern, option):
            raise RuntimeError(f"{option} is not supported: {cause}")


def refuse_by_effect(solver: Solver) -> None:
    """Refuses the settings under which a part of the answer would pass for the whole."""
    mode, _, bound = solver.setting("opt_mode").partition(",")
    refusals = {
        "--solve-limit": (solver.setting("solve_limit") != "umax,umax", "give a timeout"),
        "--opt-stop": (solver.setting("opt_stop") != "no", "give `optimum` a timeout"),
        "--models": (int(solver.setting("models")) > 0, "give `models` a limit"),
        "this --enum-mode": (
            solver.setting("enum_mode") not in ("auto", "bt", "record", "domRec"),
            "ask for `brave` or `cautious`",
        ),
        f"a bound on --opt-mode={mode}": (
            bool(bound) and mode != "enum",
            "--opt-mode=enum takes one",
        ),
    }
    for option, (is_given, cure) in refusals.items():
        if is_given:
            raise RuntimeError(f"{option} is not supported, as it leaves answers out: {cure}")


def explained(error: RuntimeError) -> str:
    cause = str(error).removeprefix("In context '<libclingo>': ").strip()
    if "Positional Option" in cause:
        cause = "each one must be an option; `consult` adds a file"
    return f"bad options: {cause}"


def enables_warning(options: list[str], kind: str) -> bool:
    switches = {"all": True, kind: True, "none": False, f"no-{kind}": False}
    given = [switches[each] for each in _WARNING.findall(" ".join(options)) if each in switches]
    return given[-1] if given else True
