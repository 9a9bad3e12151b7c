"""What a puzzle asks of an engine, as plain data: neither needs to import the other."""

from __future__ import annotations

from collections.abc import Callable, Generator, Iterator, Mapping
from typing import Any, NamedTuple, Protocol

from pylogic.core.terms import Term


class PrologTask(NamedTuple):
    """A goal for a program in prolog/, whose answers bind the variable `Answer`.

    Bindings and answers are plain: integers, atoms as `str`, and lists of them. In a binding,
    None is a fresh variable.
    """

    program: str
    goal: str
    bindings: Mapping[str, object]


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


class RelationTask(NamedTuple):
    """A relation in anybody's program: a user's file, or else what `PrologTask` would name.

    `where` is a goal to call first. `labeling` has the options that replace the program's search.
    With a `reader`, the program in prolog/ that defines the relation's `mark`, nothing is searched:
    an answer is the list of the marks.
    """

    program: str
    is_users: bool
    relation: Relation
    where: str | None = None
    labeling: tuple[str, ...] = ()
    reader: str | None = None


class AspTask(NamedTuple):
    """An instance for an encoding in asp/.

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


class EncodingTask(NamedTuple):
    """An instance for anybody's encoding, with more rules in `where`.

    `inputs` and `output` are the signatures, such as "digit/3", that the puzzle documents.
    """

    program: str
    facts: tuple[Term, ...]
    where: str | None = None
    options: tuple[str, ...] = ()
    default_options: tuple[str, ...] = ()
    inputs: tuple[str, ...] = ()
    output: str | None = None


class Facts(NamedTuple):
    """`inputs` are the signatures that an encoding may expect, though some have no atom here."""

    atoms: tuple[Term, ...]
    inputs: tuple[str, ...] = ()


class HasFacts(Protocol):
    """What an `Asp` takes as a whole, such as a puzzle."""

    def _as_facts_(self) -> Facts: ...


class Counting(Protocol):
    def __iter__(self) -> Iterator[Any]: ...

    def close(self) -> None: ...

    @property
    def statistics(self) -> Mapping[str, Any]: ...


def drained(
    search: Counting, statistics: dict[str, Any] | None, convert: Callable[[Any], Any] | None = None
) -> Generator[Any, None, None]:
    """The values of a search. However that ends, it is closed, and `statistics` is filled in."""
    try:
        yield from search if convert is None else map(convert, search)
    finally:
        search.close()
        if statistics is not None:
            statistics.update(search.statistics)
