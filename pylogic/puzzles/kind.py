"""One record per puzzle: all that the rest of the package knows about it."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from os import PathLike
from typing import TYPE_CHECKING, Any, Generic, NamedTuple, Protocol, TypeVar

from pylogic.core.errors import InvalidPuzzle
from pylogic.core.tasks import AspTask, Relation
from pylogic.core.terms import Term

if TYPE_CHECKING:
    from click import Command

    from pylogic.puzzles.interfaces import Hints, Pencil
    from pylogic.text.titles import Vocabulary

P = TypeVar("P")  # an instance
S = TypeVar("S")  # a solution
T = TypeVar("T")
V_contra = TypeVar("V_contra", contravariant=True)

FACTS = "facts"  # The kind of any problem. It has no model of its own, and no checker.
_MODELS = (
    ("prolog_model", "prolog_goal", "prolog_bindings", "from_prolog"),
    ("asp_model", "asp_facts", "from_asp"),
)


class Terminal(Protocol[V_contra]):
    def __call__(
        self, value: V_contra, /, *, marked: frozenset[Any] = ..., colour: bool = ...
    ) -> str:
        """An instance or solution as lines of text, with the `marked` places standing out."""


class Formats(Protocol[P, S]):
    """Text to instance and back. The JSON envelope and its version are in `storage`."""

    @property
    def read(self) -> Callable[..., P]:
        """`read(text, **options)`: the instance in any of its text forms, else InvalidPuzzle."""

    def read_solution(self, puzzle: P, text: str, /) -> S:
        """A proposed answer, right or wrong, as typed by hand or as `str` prints it."""

    def recognises(self, text: str, /) -> bool:
        """Whether text, well-formed or not, is meant as this kind of puzzle."""

    def vocabulary(self, options: Mapping[str, Any], /) -> Vocabulary:
        """What tells this puzzle's lines from titles, in a file of many."""

    @property
    def WRITERS(self) -> Mapping[str, Callable[[P], str]]:  # noqa: N802
        """By format name; at least "text"."""

    def to_data(self, value: P | S, /) -> dict[str, Any]:
        """The JSON fields of an instance, or of a solution without its instance."""

    def from_data(self, data: Mapping[str, Any], /) -> P: ...

    def solution_from_data(self, puzzle: P, data: Mapping[str, Any], /) -> S: ...


class Option(NamedTuple):
    """A command-line option, which sets a keyword of `parse` or of `generate`."""

    flag: str
    keyword: str
    help: str
    metavar: str | None = None  # None for a switch, which gives `value`
    type: Callable[[str], object] = str
    value: object = True


def _lacking(language: str) -> Any:
    """Stands for a function of a model that was left out."""
    return _Lacking(language)


class _Lacking(NamedTuple):
    language: str

    def __call__(self, puzzle: object, *_: object) -> Any:
        raise InvalidPuzzle(f"{kind_of(puzzle).name} has no {self.language} model")

    def __bool__(self) -> bool:
        return False


@dataclass(kw_only=True, eq=False, repr=False)
class Kind(Generic[P, S]):
    """A kind of puzzle. Making one ties it to its two classes; `register` makes it known by name.

    docs/api.md describes the members. Those named `load_` import what start-up can do without.
    """

    name: str
    puzzle: type[P]
    solution: type[S]

    # The rules once more, sharing nothing with the logic programs.
    violations: Callable[[P, S], list[str]]
    # The puzzle with all of a right solution given, to ask an engine whether it agrees.
    filled: Callable[[P, S], P]
    draw: Terminal[P | S]

    # The plain models: a path, or for our own a name under prolog/ and asp/. One may be left out.
    prolog_model: str | PathLike[str] = ""
    prolog_goal: str = ""
    prolog_bindings: Callable[[P], Mapping[str, object]] = field(default=_lacking("Prolog"))
    from_prolog: Callable[[P, Any], S] = field(default=_lacking("Prolog"))
    asp_model: str | PathLike[str] = ""
    asp_facts: Callable[[P], Iterable[Term]] = field(default=_lacking("ASP"))
    from_asp: Callable[[P, Iterable[Term]], S] = field(default=_lacking("ASP"))

    # Faster ways to the same answers.
    tuned_prolog: str | PathLike[str] | None = None  # takes the same goal
    tuned_asp: Callable[[P], AspTask] | None = None
    count_exactly: Callable[[P, float | None], int] | None = None
    why_endless: Callable[[P], str | None] | None = None

    # What a user's own program must offer. `as_solution` reads the relation's answer.
    prolog_relation: Callable[[P], Relation] | None = None
    prolog_term: Callable[[P | S], object] | None = None  # as the value of a query's variable
    asp_input: tuple[str, ...] = ()
    asp_output: str | None = None
    load_tests: Callable[[], Sequence[P]] | None = None  # to mark such a program by
    is_long_test: Callable[[P], bool] = field(default=lambda _: False)  # for a plain model
    size: Callable[[P], int] = field(default=lambda _: 0)  # The smallest failure is reported.

    read: Callable[[str], P] | None = None
    as_solution: Callable[[P, Any], S] | None = None
    svg: Callable[[P | S, frozenset[Any]], str] | None = None
    load_formats: Callable[[], Formats[P, S]] | None = None
    load_pencil: Callable[[], Pencil[P, S]] | None = None
    load_hints: Callable[[], Hints[P, S]] | None = None

    example: str = "FILE"  # an INPUT, for the help
    reading_options: Sequence[Option] = ()
    generating_options: Sequence[Option] = ()
    load_subcommands: Mapping[str, Callable[[], Command]] = field(default_factory=dict)

    def __post_init__(self) -> None:
        for model, *members in _MODELS:
            if getattr(self, model) and (lack := [m for m in members if not getattr(self, m)]):
                raise TypeError(f"a Kind with {model} needs {', '.join(lack)} too")
        if not (self.prolog_model or self.asp_model or self.name == FACTS):
            raise TypeError("a Kind needs prolog_model, asp_model or both")
        for cls in (self.puzzle, self.solution):
            owner = vars(cls).get("_kind", self)
            # A notebook's cell may make a Kind again, but nobody may replace one of ours.
            is_ours = cls.__module__.startswith("pylogic.")
            if owner is not self and (is_ours or owner.name != self.name):
                raise ValueError(f"{cls.__name__} already belongs to the puzzle {owner.name}")
        for cls in (self.puzzle, self.solution):
            setattr(cls, "_kind", self)  # noqa: B010

    def __repr__(self) -> str:
        return f"<Kind {self.name}>"

    @property
    def is_facts(self) -> bool:
        return self.name == FACTS

    @cached_property
    def formats(self) -> Formats[P, S]:
        return self.load_formats() if self.load_formats else _PictureAsFormat(self)

    @cached_property
    def hints(self) -> Hints[P, S]:
        return self.require(self.load_hints, "hints, explanations or generator")()

    @cached_property
    def pencil(self) -> Pencil[P, S]:
        return self.require(self.load_pencil, "pencil marks")()

    def picture(self, value: P | S, marked: frozenset[Any] = frozenset()) -> str:
        return self.require(self.svg, "SVG picture")(value, marked)

    def relation(self, puzzle: P) -> Relation:
        """Without a documented predicate, a user's program is asked the model's own goal."""
        if self.prolog_relation:
            return self.prolog_relation(puzzle)
        arguments = {"Answer": None, **self.prolog_bindings(puzzle)}
        return Relation(arguments, "Answer", (self.prolog_goal,))

    def term(self, value: Any) -> object:
        """An instance or a solution as one Prolog term, from which nothing is missing."""
        if self.prolog_term:
            return self.prolog_term(value)
        bindings = self.prolog_bindings(self.instance(value))
        if len(bindings) != 1:
            raise InvalidPuzzle(
                f"{self.name} has no single Prolog term: its goal takes {', '.join(bindings)}, "
                "whose values its Kind's prolog_bindings(puzzle) gives"
            )
        return next(iter(bindings.values()))

    def instance(self, value: Any) -> P:
        """The instance itself, or for a solution its instance with all of that given."""
        return value if isinstance(value, self.puzzle) else self.filled(value.puzzle, value)

    def require(self, member: T | None, what: str) -> T:
        """An optional member, for a request that cannot do without it."""
        if member is None:
            raise InvalidPuzzle(f"{self.name} has no {what}")
        return member


def kind_of(value: object) -> Kind[Any, Any]:
    return kind_of_class(type(value))


def kind_of_class(cls: type[P]) -> Kind[P, Any]:
    kind = getattr(cls, "_kind", None)
    if not isinstance(kind, Kind):
        raise TypeError(
            "expected Facts, a HeaderGrid, an IcoSoKu, a Xoxo or another puzzle that has a Kind, "
            f"not {cls.__name__}"
        )
    return kind


class _PictureAsFormat(Generic[P, S]):
    """The formats of a kind that has none: its terminal picture, in text and in JSON alike."""

    def __init__(self, kind: Kind[P, S]) -> None:
        self._kind = kind
        self.WRITERS: Mapping[str, Callable[[P], str]] = {"text": kind.draw}

    def read(self, text: str) -> P:
        return self._kind.require(self._kind.read, "reader of text")(text)

    def read_solution(self, puzzle: P, text: str, /) -> S:
        return self._kind.require(self._kind.as_solution, "reader of answers")(puzzle, text)

    def recognises(self, text: str, /) -> bool:
        return False

    def vocabulary(self, options: Mapping[str, Any], /) -> Vocabulary:
        from pylogic.text.titles import Vocabulary  # Solving starts without it.

        return Vocabulary()

    def to_data(self, value: P | S, /) -> dict[str, Any]:
        return {"text": self._kind.draw(value)}

    def from_data(self, data: Mapping[str, Any], /) -> P:
        return self.read(self._text(data))

    def solution_from_data(self, puzzle: P, data: Mapping[str, Any], /) -> S:
        return self.read_solution(puzzle, self._text(data))

    def _text(self, data: Mapping[str, Any]) -> str:
        if not isinstance(text := data.get("text"), str):
            raise InvalidPuzzle(f'the JSON of {self._kind.name} has one field, "text"')
        return text
