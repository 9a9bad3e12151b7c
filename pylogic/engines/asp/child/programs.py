"""The jobs that run a user's program. Each gives clingo's warnings first, and then its results."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Mapping
from typing import Any

import clingo

from .sources import Sources, ground
from .symbols import Literals, Plain, plain, shown

# The name, the number of arguments, and False for a classically negated predicate.
Signature = tuple[str, int, bool]


def check(sources: Sources, folder: str, options: list[str]) -> Iterator[list[str]]:
    """Finds the errors that need no grounding: syntax, and unsafe variables."""
    yield ground(clingo.Control(options), sources, folder, [])


def models(
    optimal: bool, show: list[Signature] | None, **program: Any
) -> Iterator[list[str] | list[Plain]]:
    control, warnings = _prepare(**program)
    yield warnings
    _admit(control, only_optimal=optimal)
    read = shown if show is None else _project(control, show)
    with control.solve(yield_=True) as search:
        yield from map(read, search)


def improvements(**program: Any) -> Iterator[list[str] | tuple[list[Plain], list[int]]]:
    """Better and better models, with their costs. If the job ends, the last one is optimal."""
    control, warnings = _prepare(**program)
    yield warnings
    with control.solve(yield_=True) as search:
        for model in search:
            yield shown(model), model.cost
            if not model.cost:
                return


def consequences(kind: str, optimal: bool, **program: Any) -> Iterator[list[str] | list[Plain]]:
    control, warnings = _prepare(**program)
    yield warnings
    _admit(control, only_optimal=optimal)
    _configure(control, enum_mode=kind)
    found = []
    control.solve(on_last=lambda model: found.append(shown(model)))
    yield from found


def _prepare(
    sources: Sources, folder: str, options: list[str], assume: Mapping[str, bool]
) -> tuple[clingo.Control, list[str]]:
    control = clingo.Control(["--models=0", *options])
    control.enable_cleanup = False
    warnings = ground(control, sources, folder, ["base"])
    known = set(control.symbolic_atoms.signatures)
    with control.backend() as backend:
        for text, truth in assume.items():
            symbol = clingo.parse_term(text)
            if symbol.type != clingo.SymbolType.Function or not symbol.name:
                raise RuntimeError(f"only an atom can be assumed, not {text}")
            _require_known((symbol.name, len(symbol.arguments), symbol.positive), known)
            atom = control.symbolic_atoms[symbol]
            if atom is None or atom.literal == 0:  # No rule derives it: it is false.
                if truth:
                    backend.add_rule([], [])
                continue
            if atom.is_external:
                backend.add_external(atom.literal, clingo.TruthValue.Free)
            backend.add_rule([], [-atom.literal if truth else atom.literal])
    return control, warnings


def _admit(control: clingo.Control, *, only_optimal: bool) -> None:
    """Makes the next search range over all the models, or over those of the least cost."""
    best: list[int] = []

    def keep_cost(model: clingo.Model) -> bool:
        best[:] = model.cost
        return bool(best)

    if only_optimal:
        control.solve(on_model=keep_cost)
    _configure(control, opt_mode=",".join(["enum", *map(str, best)]) if best else "ignore")


def _project(
    control: clingo.Control, show: list[Signature]
) -> Callable[[clingo.Model], list[Plain]]:
    """Makes the models differ on these predicates. The result reads those from a model."""
    known = set(control.symbolic_atoms.signatures)
    atoms = {}
    for signature in show:
        _require_known(signature, known)
        for atom in control.symbolic_atoms.by_signature(*signature):
            if atom.literal:
                atoms[plain(atom.symbol)] = atom.literal
    control.replace_project(list(atoms.values()))
    _configure(control, project="project")
    names, literals = list(atoms), Literals(list(atoms.values()))
    return lambda model: [names[index] for index in literals.true_in(model)]


def _configure(control: clingo.Control, **settings: str) -> None:
    for name, value in settings.items():
        setattr(control.configuration.solve, name, value)


def _require_known(signature: Signature, known: set[Signature]) -> None:
    if signature not in known:
        listed = ", ".join(sorted(map(_signature_text, known))) or "none"
        raise RuntimeError(
            f"the program has no predicate {_signature_text(signature)}; it has {listed}"
        )


def _signature_text(signature: Signature) -> str:
    name, arity, positive = signature
    return f"{'' if positive else '-'}{name}/{arity}"
