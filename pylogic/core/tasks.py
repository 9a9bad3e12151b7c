"""What a puzzle asks of an engine, as plain data: neither needs to import the other."""

from __future__ import annotations

from collections.abc import Callable, Generator, Iterator, Mapping
from typing import Any, NamedTuple, Protocol

from pylogic.core.errors import EngineUnavailable
from pylogic.core.terms import Term

Tables = Mapping[str, Any] | None  # the rows of facts for one question, by predicate

# By language. The first is built in, and each other has the module that its extra installs.
SOLVERS = {
    "prolog": {"clpfd": "", "cp-sat": "ortools"},
    "asp": {"clingo": "", "clingcon": "clingcon", "clingo-dl": "clingodl"},
}


def known_solver(name: object, language: str) -> str:
    """Raises if it is none of that language's, or is not installed."""
    from importlib.util import find_spec

    solvers = SOLVERS[language]
    if not isinstance(name, str) or (solver := name.lower()) not in solvers:
        raise ValueError(f"solver must be {' or '.join(map(repr, solvers))} here, not {name!r}")
    if solvers[solver] and find_spec(solvers[solver]) is None:
        package = solvers[solver] if language == "prolog" else solver
        raise EngineUnavailable(f"{solver} is an extra of pylogic's: run `pip install {package}`")
    return solver


class PrologTask(NamedTuple):
    """A goal, as text, for a program in prolog/ or a user's file. It binds the variable `answer`.

    In a binding, None is a fresh variable. Of several goals, the first that the program defines is
    called, after `where`. With `labeling`, those options then label the `Vars` that the goal
    `variables` binds. With `mark`, nothing is searched: see `Relation`. With `facts`, the program
    is asked for solution/1 or solution/2 instead.
    """

    program: str
    goal: str | tuple[str, ...]
    bindings: Mapping[str, object]
    answer: str = "Answer"
    is_users: bool = False
    where: str | None = None
    labeling: tuple[str, ...] = ()
    variables: str = "true"
    mark: str | None = None
    facts: tuple[Term, ...] | None = None
    solver: str = "clpfd"

    @property
    def is_as_shipped(self) -> bool:
        """Then its answers are plain: integers, atoms as `str`, and lists of them."""
        return not (self.is_users or self.where or self.labeling or self.mark)


class Relation(NamedTuple):
    """A puzzle's documented predicates, called on one instance.

    The goals are text, over the names of the `arguments`, in which None is a fresh variable. A
    solution completes the one named `answer`. A program must define one of the `solving` goals, or
    to be labeled from outside, one of the `posting` goals. Then `variables` binds `Vars` for that,
    and what it calls each of them is their name in a search tree. After posting, `mark` binds
    `Mark` to each value that a place may still take. In it, `Program` is the program's module.
    """

    arguments: Mapping[str, object]
    answer: str
    solving: tuple[str, ...]
    posting: tuple[str, ...] = ()
    variables: str = "true"
    mark: str | None = None


class AspTask(NamedTuple):
    """An instance for an encoding in asp/, or for a user's file.

    What varies between instances that share `facts` goes into `externals`, the external atoms that
    are true, and `assumptions`, which every model must hold. The grounding of `facts` is kept for
    later tasks if there is one of those, or if `reuse` is set. `options` are clingo's.

    A kept grounding holds rules, `#external`, `#heuristic` and `#show`, and no more. Only shown
    atoms can be assumed, and no option may depend on `#show`, as `--project` does.

    An `#external` declares the values that can have a solution: any other gives no model.
    """

    program: str
    facts: tuple[Term, ...]
    externals: tuple[Term, ...] = ()
    assumptions: tuple[Term, ...] = ()
    options: tuple[str, ...] = ()
    reuse: bool = False
    # For anybody's encoding, which is run as `Asp` would run it: more rules, the user's options,
    # and the signatures that the puzzle documents, such as "digit/3".
    is_as_shipped: bool = True
    where: str | None = None
    overrides: tuple[str, ...] = ()
    inputs: tuple[str, ...] = ()
    output: str | None = None
    cwd: str = ""  # where `#include` looks first
    checks_overflow: bool = False
    solver: str = "clingo"


class AspInput(NamedTuple):
    """`inputs` are the signatures that an encoding may expect, though some have no atom here."""

    atoms: tuple[Term, ...]
    inputs: tuple[str, ...] = ()


class HasFacts(Protocol):
    """What an `Asp` takes as a whole, such as a puzzle."""

    def _as_facts_(self) -> AspInput: ...


class Counting(Protocol):
    def __iter__(self) -> Iterator[Any]: ...

    def close(self) -> None: ...

    @property
    def statistics(self) -> Mapping[str, Any]: ...


# An answer of any program: its atoms, its cost, and whether no answer is cheaper.
Found = tuple[list[Any], tuple[int, ...], bool]


def drained(
    search: Counting, statistics: dict[str, Any] | None, convert: Callable[[Any], Any] | None = None
) -> Generator[Any, None, None]:
    """The values of a search. However that ends, it is closed, and `statistics` is filled in."""
    try:
        yield from search if convert is None else map(convert, search)
    finally:
        search.close()
        if statistics is not None:
            for name, count in search.statistics.items():  # It may be the second of two.
                statistics[name] = count and count + (statistics.get(name) or 0)
