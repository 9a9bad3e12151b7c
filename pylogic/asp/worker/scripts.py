"""What clingo's application runs and its library does not: scripts, their `main`, and incmode."""

from __future__ import annotations

import itertools
import site
import sys
import traceback
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from types import ModuleType
from typing import Any

import clingo
from clingo import Function, Number, Symbol, SymbolType
from clingo.ast import Location
from clingo.script import Script, register_script

from pylogic.asp.worker.answers import Answerer, Core, Improvement, Question
from pylogic.asp.worker.search import Batch, Numbering, Plain, plain
from pylogic.asp.worker.solver import LANGUAGE, Messages, Solver, functions, signature_of

# Runs `#script (python)` blocks, and says where they fail.


class _Python(Script):
    """Until `enable` is called, it only compiles the scripts."""

    def __init__(self) -> None:
        self.names: dict[str, Any] = {}
        self._files: set[str] = set()

    def begin(self, messages: Messages) -> None:
        self._messages = messages
        self.failure: str | None = None

    def enable(self, folders: list[str]) -> None:
        """A script can leave anything behind, so the process must serve no other job."""
        site.main()
        sys.path[:0] = folders
        module = sys.modules["__main__"] = ModuleType("__main__")
        self.names = vars(module)

    def execute(self, location: Location, code: str) -> None:
        file, line, _ = location.begin
        if file == "<block>":
            file, line, _ = self._messages.source_of(line)
        self._files.add(file)
        with self._noting_failure():
            compiled = compile("\n" * (line - 1) + code, file, "exec", dont_inherit=True)
            if self.names:
                exec(compiled, self.names)

    def call(self, location: Location, name: str, arguments: Iterable[clingo.Symbol]) -> Any:
        with self._noting_failure():
            result = self.names[name](*arguments)
            symbols = list(result) if isinstance(result, Iterable) else [result]
            if not all(isinstance(symbol, clingo.Symbol) for symbol in symbols):
                raise TypeError(f"@{name} must return clingo's symbols, not {result!r}")
        return symbols

    def callable(self, name: str) -> bool:
        return callable(self.names.get(name))

    def main(self, control: clingo.Control) -> None:
        with self._noting_failure():
            self.names["main"](control)

    @contextmanager
    def _noting_failure(self) -> Iterator[None]:
        """clingo turns an exception into the text of a traceback through its own code."""
        try:
            yield
        except BaseException as error:
            # When clingo's error ends a script, the cause is a failure that was noted before.
            if self.failure is None or not isinstance(error, RuntimeError):
                self.failure = self._describe(error)
            raise RuntimeError(self.failure) from None

    def _describe(self, error: BaseException) -> str:
        cause = f"{type(error).__name__}: {error}"
        if isinstance(error, SyntaxError):
            return f"{error.filename}:{error.lineno}: error: {type(error).__name__}: {error.msg}"
        for frame in reversed(traceback.extract_tb(error.__traceback__)):
            if frame.filename in self._files:
                return f"{frame.filename}:{frame.lineno}: error: {cause}"
        return f"error in a script: {cause}"


python = _Python()
for language, script in (LANGUAGE, functions), ("python", python):  # The first takes precedence.
    register_script(language, script)


# Answers a question from the models that a solve call of a script's `main` reported.


class SolveCall:
    """`found` has the cost of each model that agrees with the question, with the atoms it wants."""

    def __init__(self, solver: Solver, question: Question, warn: Callable[[str], None]) -> None:
        self.found: list[tuple[list[Plain], list[int]]] = []
        self.is_exhausted = False
        self.is_cut_short = False  # by us, and not by the script
        self.has_costs = False
        self.gives_consequences = solver.setting("enum_mode") in ("brave", "cautious", "query")
        self._mode = solver.setting("opt_mode").split(",")[0]
        self._is_projected = solver.setting("project") != "no"
        self._solver, self._question, self._warn = solver, question, warn
        self._projections: set[tuple[frozenset[Plain], tuple[int, ...]]] = set()

    def note(self, model: clingo.Model) -> None:
        if model.number == 1:  # optN starts again when it has the optimum.
            self.found.clear()
            self._projections.clear()
        cost = self._solver.cost(model)
        self.has_costs = bool(cost)
        assume, show = self._question.assume, self._question.show
        if any(model.contains(atom) != truth for atom, truth in assume.items()):
            return
        if show is None:
            self.found.append((list(map(plain, model.symbols(shown=True, theory=True))), cost))
            return
        atoms = [plain(atom) for atom in model.symbols(atoms=True) if signature_of(atom) in show]
        if (frozenset(atoms), tuple(cost)) not in self._projections:
            self._projections.add((frozenset(atoms), tuple(cost)))
            self.found.append((atoms, cost))

    def has_enough(self) -> bool:
        limit = 1 if self._question.kind in ("optimum", "core") else self._question.limit
        return limit is not None and len(self.found) >= limit and not self.has_costs

    def settles_question(self) -> bool:
        """Whether no model that the call left out can change the answer."""
        kind, assume, _, show, _ = self._question
        if self.has_enough():
            return True
        if kind == "core":
            return bool(self.found)
        if self._is_projected and (kind != "models" or assume or show is not None):
            return False
        if self.has_costs and self._mode != "enum":
            has_the_best = kind == "optimum" or self._mode == "optN"
            return self.is_exhausted and has_the_best and not assume
        return self.is_exhausted

    def models(self) -> Iterator[Batch]:
        if not self.settles_question():
            knows_optimum = self.is_exhausted and not self._question.assume
            if not self.found or (self._question.optimal and self.has_costs and not knows_optimum):
                raise self._unsettled()
            if not self.is_cut_short:
                self._warn(f"there may be more models, as {self._gap()}")
        models = self._admitted()
        if self._question.show is not None:
            models = list({frozenset(atoms): atoms for atoms in models}.values())
        if models:
            numbering = Numbering(lambda atom: atom)
            yield numbering.batch(list(map(numbering.numbers, models)))
        if self.is_cut_short and not self.has_enough():
            raise self._unsettled()

    def improvements(self) -> Iterator[Improvement]:
        best = None
        for model, cost in self.found:
            if best is None or cost < best[1]:
                best = model, cost
                yield *best, False
        if best is not None:
            yield *best, self.settles_question()
        elif not self.settles_question():
            raise self._unsettled()

    def consequences(self) -> Iterator[list[Plain]]:
        if not self.settles_question():
            raise self._unsettled()
        if models := list(map(set, self._admitted())):
            combine = set.union if self._question.kind == "brave" else set.intersection
            yield list(combine(*models))

    def conflicts(self) -> Iterator[Core]:
        """Its models can show that there is no conflict, but not which part is one."""
        if not self.found and (self._question.assume or not self.is_exhausted):
            raise RuntimeError("a core needs main's last solve call repeated, which it cannot be")
        return iter([] if self.found else [[]])

    def _admitted(self) -> list[list[Plain]]:
        least = min((cost for _, cost in self.found), default=None)
        return [atoms for atoms, cost in self.found if cost == least or not self._question.optimal]

    def _gap(self) -> str:
        if self.is_exhausted or self.is_cut_short:
            return "main's last solve call did not list all models, and cannot be repeated"
        return "main stopped its last solve call before the end of the search"

    def _unsettled(self) -> RuntimeError:
        return RuntimeError(f"the answer is not known, as {self._gap()}")


# Runs a script's `main`, which clingo's application calls and its library does not.
#
# No solve call is known to be the last until `main` returns, so the models of each are noted. If
# those of the last do not settle the question, it is repeated, provided that nothing has changed.

# A solve call whose models the script does not look at is cut short after this many.
UNSEEN_MODELS = 1000
_PARAMETERS = "assumptions on_model on_unsat on_statistics on_finish on_core on_last yield_ async_"


class Main:
    def __init__(self, solver: Solver, question: Question, warn: Callable[[str], None]) -> None:
        self._solver, self._question, self._warn = solver, question, warn
        self._call: SolveCall | None = None
        self._is_seen = self._is_steered = False
        self._state_at_call: tuple[Any, ...] = ()

    def run(self) -> None:
        """The process serves only this job, so the methods that have no hooks are replaced."""
        add_clause = clingo.SolveControl.add_clause

        def steer(context: clingo.SolveControl, literals: Sequence[Any]) -> None:
            self._is_steered = True  # The clause lasts for one solve call only.
            add_clause(context, literals)

        clingo.SolveControl.add_clause = steer  # type: ignore[assignment, method-assign]
        Solver.statistics = property(self._statistics)  # type: ignore[assignment, method-assign]
        vars(self._solver)["solve"] = self._solve
        python.main(self._solver)
        del vars(self._solver)["solve"]

    def last_call(self) -> SolveCall | Answerer:
        call = self._call
        if call is None:
            raise RuntimeError("main never calls solve, so it is not known if there are models")
        if call.gives_consequences:
            raise RuntimeError("main's last solve call gives consequences, not models")
        for atom in filter(self._solver.is_external, self._question.assume):
            raise RuntimeError(f"{atom} cannot be assumed: main sets the external atoms")
        if call.settles_question() or not self._can_repeat(call):
            return call
        return Answerer(self._solver, self._question, self._solver.observed.assumptions)

    def _solve(self, *arguments: Any, **keywords: Any) -> Any:
        if self._call and self._call.is_cut_short and self._is_seen:
            self._warn(
                "as with clingo's --models, main saw only the first models of an earlier"
                ' solve call; options=["--models=0"] lets it see all'
            )
        given = dict(zip(_PARAMETERS.split(), arguments, strict=False), **keywords)
        self._is_seen = any(map(given.get, ("on_model", "on_statistics", "on_last", "yield_")))
        return self._noted_solve(given)

    def _statistics(self, solver: Solver) -> dict[Any, Any]:
        """They count the models, so a call that was cut short as unseen is first done in full."""
        call = self._call
        if call and call.is_cut_short and not self._is_seen and self._can_repeat(call):
            self._is_seen = True
            self._noted_solve({"assumptions": solver.observed.assumptions})
        return super(Solver, solver).statistics

    def _noted_solve(self, given: dict[str, Any]) -> Any:
        call = self._call = SolveCall(self._solver, self._question, self._warn)
        self._is_steered = False
        asked = self._solver.setting("models")
        may_cut = asked == "-1" or (asked == "0" and not self._is_seen)

        def on_model(model: clingo.Model) -> bool:
            answer = given["on_model"](model) if given.get("on_model") else None
            call.note(model)
            self._is_steered |= bool(model.symbols(theory=True))
            if answer is not None and not answer:
                return False
            if may_cut and not call.gives_consequences and not call.has_costs:
                is_plenty = not self._is_seen and model.number > UNSEEN_MODELS
                call.is_cut_short = call.has_enough() or is_plenty
            return not call.is_cut_short

        def on_finish(result: clingo.SolveResult) -> None:
            call.is_exhausted = result.exhausted
            if given.get("on_finish"):
                given["on_finish"](result)

        noting: dict[str, Any] = {**given, "on_model": on_model, "on_finish": on_finish}
        self._solver.configure(models="0" if asked == "-1" else asked)
        try:
            return Solver.solve(self._solver, **noting)
        finally:
            self._solver.configure(models=asked)
            self._state_at_call = self._state()

    def _can_repeat(self, call: SolveCall) -> bool:
        return (
            (call.is_exhausted or call.is_cut_short)
            and not self._is_steered
            and self._state_at_call == self._state()
            and self._solver.enable_enumeration_assumption  # or the listed models are ruled out
        )

    def _state(self) -> tuple[Any, ...]:
        settings = map(self._solver.setting, ("enum_mode", "opt_mode", "project"))
        return self._solver.observed.steps, self._solver.enable_enumeration_assumption, *settings


# `#include <incmode>.`, which clingo's application runs and its library does not.


def run_incmode(solver: Solver, assume: Mapping[Symbol, bool]) -> None:
    """Leaves the solver at the last step. Of `assume`, only external atoms affect which that is."""
    solver.add("check", ["t"], "#external query(t).")
    solver.grounded_parts.add(("step", 1))  # even if step 0 is the last
    least, most = _number(solver, "imin"), _number(solver, "imax")
    if most is not None and most <= 0:
        raise RuntimeError(f"with imax = {most}, incmode never solves")
    wanted = _stop_criterion(solver)
    settings = {name: solver.setting(name) for name in ("models", "opt_mode")}
    # One model tells whether to go on. Only a bound on the cost can rule a model out.
    has_bound = "," in settings["opt_mode"]
    solver.configure(models="1", opt_mode=settings["opt_mode"] if has_bound else "ignore")
    for step in itertools.count():
        _ground_step(solver, step, assume)
        if step + 1 == most:
            break
        if str(solver.solve()) == wanted and step + 1 >= (least or 0):
            break
    solver.configure(**settings)


def _ground_step(solver: Solver, step: int, assume: Mapping[Symbol, bool]) -> None:
    time = [Number(step)]
    if step > 0:
        solver.release_external(Function("query", [Number(step - 1)]))
    solver.ground([("check", time), ("step", time) if step > 0 else ("base", [])])
    solver.assume_externals(assume)
    solver.assign_external(Function("query", time), True)


def _number(solver: Solver, name: str) -> int | None:
    value = solver.get_const(name)
    return value.number if value is not None and value.type == SymbolType.Number else None


def _stop_criterion(solver: Solver) -> str:
    value = solver.get_const("istop")
    if value is not None and value.type == SymbolType.String:
        return value.string
    if value is not None and value.type == SymbolType.Function and not value.arguments:
        return value.name
    return "SAT"
