"""A verb whose first argument is a puzzle, and which takes the options that the puzzle declares."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from typing import Any

import click

from pylogic.cli.inputs import Input
from pylogic.cli.outputs import check_outputs
from pylogic.puzzles.kind import Kind, Option
from pylogic.puzzles.registry import all_kinds, kind_named
from pylogic.puzzles.wording import listed

OptionsOf = Callable[[Kind[Any, Any]], Sequence[Option]]


class PuzzleVerb(click.Command):
    """Its function gets `kind`, and as `options` the keywords that the kind's options set."""

    def __init__(self, *args: Any, options_of: OptionsOf, **settings: Any) -> None:
        super().__init__(*args, **settings)
        self.params.insert(0, click.Argument(["kind"], metavar="PUZZLE"))
        self._options_of = options_of

    def get_params(self, ctx: click.Context) -> list[click.Parameter]:
        return [*super().get_params(ctx), *ctx.meta.get(__name__, ())]

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        # The other puzzles, and the search for plug-ins, are paid for only where they matter.
        if args and not args[0].startswith("-"):
            ctx.meta[__name__] = self._parameters([_kind(args[0])])
            with suppress(click.NoSuchOption):
                return super().parse_args(ctx, args.copy())
        ctx.meta[__name__] = self._parameters(all_kinds())
        return super().parse_args(ctx, args)

    def format_help_text(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        super().format_help_text(ctx, formatter)
        formatter.write_paragraph()
        with formatter.indentation():
            formatter.write_text(f"PUZZLE is {listed((kind.name for kind in all_kinds()), 'or')}.")

    def invoke(self, ctx: click.Context) -> Any:
        kind = _kind(ctx.params["kind"])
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
            ctx.params["source"] = Input(kind, ctx.params.pop("words"), options)
            del ctx.params["kind"]
        else:
            ctx.params.update(kind=kind, options=options)
        return super().invoke(ctx)

    def _parameters(self, kinds: Iterable[Kind[Any, Any]]) -> list[click.Option]:
        """A flag that two puzzles share is described by the first; the verb's own come before."""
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


def input_verb(name: str) -> Callable[[Callable[..., None]], click.Command]:
    """`PUZZLE INPUT...` and the reading options. The function gets them as one `source`."""
    words = click.Argument(["words"], metavar="INPUT...", nargs=-1, required=True)
    return click.command(
        name, cls=PuzzleVerb, params=[words], options_of=lambda kind: kind.reading_options
    )


def _kind(name: str) -> Kind[Any, Any]:
    return kind_named(name.lower())
