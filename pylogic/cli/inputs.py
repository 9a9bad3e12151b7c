"""The arguments PUZZLE and INPUT: a file, a folder, standard input or text; one puzzle or many."""

from __future__ import annotations

import os
import re
import sys
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from functools import cached_property
from io import BytesIO
from pathlib import Path
from typing import Any, BinaryIO, TypeVar

import click

from pylogic.cli.options import is_program
from pylogic.cli.outputs import check_outputs
from pylogic.core.errors import InvalidPuzzle
from pylogic.core.files import head_and_rest, read_whole
from pylogic.puzzles.base import AnyKind, Puzzle, Solution
from pylogic.puzzles.common import listed
from pylogic.puzzles.kind import FACTS, Kind, Option
from pylogic.puzzles.registry import all_kinds, kind_named
from pylogic.puzzles.storage import read
from pylogic.tools.entries import Entry, Skipped, file_entries, holds_many, stream_entries

# What INPUT names: a file, a folder, standard input, or the text itself; one puzzle or many.

FILE_NAME = re.compile(r"[^,;\[\]{}=\n]*\w\.[A-Za-z]\w{0,4}|[./]{0,3}[^\W\d][\w/-]*")
EMPTY_CELLS = re.compile(r"\.{3}|_{3}|-{3}")

T = TypeVar("T")


def _are_empty_cells(words: tuple[str, ...]) -> bool:
    """A dot is also this folder. On Windows, so is any run of them."""
    return words.count(".") > 1 or any(re.search(r"(^|/)\.{3,}(/|$)", word) for word in words)


class Input:
    def __init__(self, kind: AnyKind, words: tuple[str, ...], options: Mapping[str, Any]) -> None:
        self.kind, self.words, self.options = kind, words, options
        # os.path takes any text, however long, where pathlib raises.
        are_paths = all(map(os.path.exists, words)) and not _are_empty_cells(words)
        self._paths = [Path(word) for word in words] if are_paths else []
        self._value: Puzzle[Any] | Solution | None = None
        self.skipped = Skipped()  # by `entries`

    def holds_many(self) -> bool:
        return self._is_several_files or self._is_lines

    def entries(self) -> Iterator[Entry]:
        if self._is_several_files:
            return file_entries(self._paths, self.kind, self.options, self.skipped)
        self._refuse_missing_file()
        name = self.name or "input"
        return stream_entries(name, *self._text, self.kind, self.options, self.skipped)

    def number_of_entries(self) -> int | None:
        """For a progress bar; unknown for a pipe, which cannot be read ahead."""
        if not self._paths or not all(path.is_file() or path.is_dir() for path in self._paths):
            return None
        return sum(1 for _ in file_entries(self._paths, self.kind, self.options))

    def parsed(self, parse: Callable[[str], T]) -> T:
        """What `parse` makes of the text. Its errors name the file."""
        if self._is_several_files:
            raise InvalidPuzzle("this subcommand takes one puzzle, not a folder or several files")
        head, _ = self._text
        try:
            return parse(head)
        except InvalidPuzzle as error:
            self._refuse_missing_file()
            cause = (
                "it holds many puzzles, and this subcommand takes one" if self._is_lines else error
            )
            raise InvalidPuzzle(f"{self.name}: {cause}" if self.name else cause) from None

    def value(self) -> Puzzle[Any] | Solution:
        """The puzzle, or the solution where INPUT is a solution's JSON."""
        if self._value is None:
            self._value = self.parsed(lambda text: read(text, self.kind, **self.options))
        return self._value

    def puzzle(self) -> Puzzle[Any]:
        value = self.value()
        return value.puzzle if isinstance(value, Solution) else value

    def _refuse_missing_file(self) -> None:
        """Where the words look more like files than like a puzzle."""
        missing = [word for word in self.words if not os.path.exists(word)]  # noqa: PTH110
        named = [w for w in missing if FILE_NAME.fullmatch(w) and not EMPTY_CELLS.search(w)]
        if named and named == missing and (len(missing) == 1 or "." in named[0]):
            raise InvalidPuzzle(f"{named[0]}: no such file, and not a puzzle") from None

    @cached_property
    def _is_lines(self) -> bool:
        if len(self._text[0].strip().splitlines()) < 2:
            return False
        with suppress(InvalidPuzzle):
            self._value = read(self._text[0], self.kind, **self.options)  # as most often
            return False
        return holds_many(self._text[0], self.kind, self.options)

    @property
    def _is_several_files(self) -> bool:
        return len(self._paths) > 1 or any(path.is_dir() for path in self._paths)

    @property
    def name(self) -> str | None:
        return str(self._paths[0]) if len(self._paths) == 1 else None

    @cached_property
    def _stream(self) -> BinaryIO:
        if self.words == ("-",):
            return sys.stdin.buffer if sys.stdin else BytesIO()
        if self._paths:
            return click.get_current_context().with_resource(self._paths[0].open("rb"))
        return BytesIO(os.fsencode(" ".join(self.words)))

    @cached_property
    def _text(self) -> tuple[str, Iterator[str]]:
        """All of one puzzle, or the start of many and the rest. A pipe can be read only once."""
        try:
            return head_and_rest(self._stream)
        except InvalidPuzzle as error:
            raise InvalidPuzzle(f"{self.name or 'input'}: {error}") from None


class FactsInput(Input):
    """Each file is one instance. No words at all are the instance without facts."""

    _is_lines = False

    def entries(self) -> Iterator[Entry]:
        if self._paths:
            return file_entries(self._paths, self.kind, self.options)
        self._refuse_missing_file()
        return iter([Entry("input", self._text[0])])

    def puzzle(self) -> Puzzle[Any]:
        self._refuse_missing_file()
        puzzle: Puzzle[Any] = self.parsed(self.kind.formats.read)
        return puzzle

    def _refuse_missing_file(self) -> None:
        if not self._paths and self.words not in ((), ("-",)):
            missing = next(word for word in self.words if not os.path.exists(word))  # noqa: PTH110
            if not re.search(r"\.(\s|$)", " ".join(self.words)):
                raise InvalidPuzzle(f"{missing}: no such file, and not facts with a full stop")

    @cached_property
    def _text(self) -> tuple[str, Iterator[str]]:
        try:
            return read_whole(self._stream), iter(())
        except InvalidPuzzle as error:
            raise InvalidPuzzle(f"{self.name or 'input'}: {error}") from None


# A subcommand whose first argument is a puzzle, and which takes that puzzle's options.

OptionsOf = Callable[[Kind[Any, Any]], Sequence[Option]]


class PuzzleCommand(click.Command):
    """Its function gets `kind`, and as `options` the keywords that the kind's options set.

    `programs` is how many files may stand in the place of PUZZLE. They become its engines.
    """

    def __init__(
        self, *args: Any, options_of: OptionsOf, programs: int = 0, **settings: Any
    ) -> None:
        super().__init__(*args, **settings)
        name = ["PUZZLE", "PUZZLE|PROGRAM", "PUZZLE|PROGRAM..."][min(programs, 2)]
        self.params.insert(0, click.Argument(["kind"], metavar=name))
        self._options_of, self._programs = options_of, programs

    def get_params(self, ctx: click.Context) -> list[click.Parameter]:
        return [*super().get_params(ctx), *ctx.meta.get(__name__, ())]

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        # The other puzzles, and the search for plug-ins, are paid for only where they matter.
        if args and not args[0].startswith("-"):
            ctx.meta[__name__] = self._parameters([self._kind(args[0])])
            with suppress(click.NoSuchOption):
                return super().parse_args(ctx, args.copy())
        # Whoever asks for help without naming a puzzle may well have no puzzle.
        is_general = self._programs and args[:1] in (["-h"], ["--help"])
        ctx.meta[__name__] = self._parameters([] if is_general else all_kinds())
        return super().parse_args(ctx, args)

    def format_help_text(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        super().format_help_text(ctx, formatter)
        formatter.write_paragraph()
        with formatter.indentation():
            text = f"PUZZLE is {_names()}."
            if self._programs:
                takes_input = any(parameter.name == "words" for parameter in self.params)
                text += " Name it before --help to see its own options."
                text += " PROGRAM is a .pl or .lp file"
                text += ", and its INPUT is facts." if takes_input else "."
            formatter.write_text(text)

    def invoke(self, ctx: click.Context) -> Any:
        kind = self._kind(first := ctx.params["kind"])
        check_outputs(ctx, ctx.params.get("words", ()))
        own = {option.flag: option for option in self._options_of(kind)}
        options = {}
        for parameter in ctx.meta[__name__]:
            flag, value = parameter.opts[0], ctx.params.pop(parameter.name)
            if value is None or value is False:
                continue
            if flag not in own:
                raise click.UsageError(f"{flag} is for {self._owners(flag)} only", ctx)
            option = own[flag]
            convert = click.types.convert_type(option.type)
            options[option.keyword] = (
                option.value if value is True else convert(value, parameter, ctx)
            )
        if "words" in ctx.params:
            words = ctx.params.pop("words")
            if is_program(first):
                words = self._take_programs(ctx, [first, *words])
            elif not words:
                raise click.UsageError("Missing argument 'INPUT...'.", ctx)
            ctx.params["source"] = (FactsInput if kind.is_facts else Input)(kind, words, options)
            del ctx.params["kind"]
        else:
            ctx.params.update(kind=first if kind.is_facts else kind, options=options)
        return super().invoke(ctx)

    def _kind(self, name: str) -> Kind[Any, Any]:
        if is_program(name) and not self._programs:
            raise InvalidPuzzle(f"{self.name} takes no program here, only a puzzle: {_names()}")
        return kind_named(FACTS if is_program(name) else name.lower())

    def _take_programs(self, ctx: click.Context, words: list[str]) -> tuple[str, ...]:
        """Returns the words after them. Past the first, a file of facts is an instance."""
        from pylogic.puzzles.facts import is_instance
        from pylogic.solving.sources import without_comments

        name = "engine" if self._programs == 1 else "programs"
        if ctx.get_parameter_source(name) is not click.core.ParameterSource.DEFAULT:
            raise click.UsageError("--engine is for puzzles: here the programs come first", ctx)
        programs = [words.pop(0)]
        while words and len(programs) < self._programs and is_program(words[0]):
            if os.path.isfile(words[0]):  # noqa: PTH113
                text = without_comments(Path(words[0]))
                # An empty file is a program where a second one is still needed.
                if is_instance(text) and (text.strip() or self._programs > 2):
                    break
            programs.append(words.pop(0))
        if self._programs == 2 and len(programs) < 2:
            raise click.UsageError("name two programs, and then the instances", ctx)
        ctx.params[name] = programs[0] if self._programs == 1 else programs
        return tuple(words)

    def _parameters(self, kinds: Iterable[Kind[Any, Any]]) -> list[click.Option]:
        """A flag that two puzzles share is described by the first. Our own come before."""
        taken = {flag for parameter in self.params for flag in parameter.opts}
        parameters: list[click.Option] = []
        for kind in kinds:
            for option in self._options_of(kind):
                if option.flag not in taken:
                    taken.add(option.flag)
                    parameters.append(
                        click.Option(
                            [option.flag, f"option_{len(parameters)}"],
                            is_flag=option.metavar is None,
                            metavar=option.metavar,
                            help=f"For {kind.name}. {option.help}",
                        )
                    )
        return parameters

    def _owners(self, flag: str) -> str:
        return listed(
            k.name for k in all_kinds() if any(o.flag == flag for o in self._options_of(k))
        )


def input_command(name: str, programs: int = 0) -> Callable[[Callable[..., None]], click.Command]:
    """`PUZZLE INPUT...` and the reading options. The function gets them as one `source`."""
    metavar = "[INPUT]..." if programs else "INPUT..."
    words = click.Argument(["words"], metavar=metavar, nargs=-1, required=not programs)
    return click.command(
        name,
        cls=PuzzleCommand,
        params=[words],
        options_of=lambda kind: kind.reading_options,
        programs=programs,
    )


def _names() -> str:
    return listed((kind.name for kind in all_kinds()), "or")
