"""`%load_ext pylogic` gives IPython and Jupyter the cell magics `%%prolog` and `%%asp`."""

from __future__ import annotations

import shlex
import zlib
from argparse import Namespace
from importlib import import_module
from typing import TYPE_CHECKING, Any

import pylogic
from pylogic.core.trees import DEFAULT_LIMIT
from pylogic.tools.why import why_in_asp, why_in_prolog

if TYPE_CHECKING:
    from pylogic.core.streams import Answers


class Cells:
    def __init__(self, shell: Any) -> None:
        self._shell = shell
        self._variables: dict[str, Any] = shell.user_ns
        self._cell_id: str | None = None

    def note_cell(self, info: Any) -> None:
        self._cell_id = info.cell_id

    def prolog(self, line: str, cell: str) -> object:
        """Load the cell's clauses, then answer its `?- Goal.` lines.

        %%prolog [VARIABLE] [--timeout SECONDS] [--why | --trace [--limit PORTS]]

        Cells add to the Prolog object in VARIABLE (default: prolog). Running a cell again
        replaces its clauses. With --trace, each query shows its calls up to the first answer.
        With --why, it shows its proof, or why it fails.
        """
        switch = {"action": "store_true"}
        options = _options("prolog", line, trace=switch, why=switch, limit={"type": int})
        if options.trace and options.why:
            raise _usage_error("give --trace or --why, not both")
        if options.limit is not None and not (options.trace and options.limit > 0):
            raise _usage_error("--limit is the number of ports for --trace, 1 or more")
        prolog = self._existing(options.variable, pylogic.Prolog) or pylogic.Prolog()
        self._variables[options.variable] = prolog
        clauses, goals = prolog._split_cell(cell)
        # Where cells have no identity, only one that is run again unchanged can be recognised.
        name = self._cell_id or f"{zlib.crc32(clauses.encode()):08x}"
        prolog.load("\n" + clauses, name=f"<cell {name}>", timeout=options.timeout)
        result: object = None
        for goal in goals:
            if result is not None:
                self._show(result)
            if options.trace:
                result = prolog.trace(goal, options.limit or DEFAULT_LIMIT, options.timeout)
            elif options.why:
                result = why_in_prolog(prolog, goal, options.timeout)
            else:
                result = _started(prolog.query(goal, options.timeout))
        return result

    def asp(self, line: str, cell: str) -> object:
        """Show the models of the cell, which is a whole program.

        %%asp [VARIABLE] [--timeout SECONDS] [--optimal] [--why [ATOM]] [--option=CLINGO_OPTION]...

        A new Asp object goes into VARIABLE (default: asp). --why says why the atom holds or does
        not, and without an atom why there is no model.
        """
        options = _options(
            "asp",
            line,
            optimal={"action": "store_true"},
            option={"action": "append"},
            why={"nargs": "?", "const": ""},
        )
        self._existing(options.variable, pylogic.Asp)
        asp = pylogic.Asp(options=options.option or ())
        asp.load("\n" + cell, name="<cell>", timeout=options.timeout)
        self._variables[options.variable] = asp
        if options.why is not None and (found := why_in_asp(asp, options.why, options.timeout)):
            return found
        return _started(asp.models(timeout=options.timeout, optimal=options.optimal))

    def _show(self, result: object) -> None:
        """As a cell shows its value. In text, a blank line sets it apart from the next."""
        forms, metadata = self._shell.display_formatter.format(result)
        forms["text/plain"] += "\n\n"
        self._shell.display_pub.publish(forms, metadata)

    def _existing(self, variable: str, kind: type) -> Any:
        value = self._variables.get(variable)
        if not variable.isidentifier() or not (value is None or isinstance(value, kind)):
            raise _usage_error(f"{variable} cannot hold the program: name another variable")
        return value


def _usage_error(message: str) -> Exception:
    from IPython.core.error import UsageError

    return UsageError(message)


def _options(magic: str, line: str, **flags: dict[str, Any]) -> Namespace:
    parser = import_module("IPython.core.magic_arguments").MagicArgumentParser(prog=f"%%{magic}")
    parser.add_argument("variable", nargs="?", default=magic)
    parser.add_argument("--timeout", type=float)
    for flag, settings in flags.items():
        parser.add_argument(f"--{flag}", **settings)
    try:
        words = shlex.shlex(line, posix=True)
        words.whitespace_split, words.escape, words.commenters = True, "", ""  # as in C:\temp
        options: Namespace = parser.parse_args(list(words))
    except ValueError as error:
        raise _usage_error(str(error)) from None
    return options


def _started(answers: Answers[Any]) -> Answers[Any]:
    """Wait for the first answer, however long it takes, so that an error fails the cell."""
    bool(answers)
    return answers


def load_ipython_extension(shell: Any) -> None:
    """IPython calls this on `%load_ext pylogic`."""
    cells = Cells(shell)
    shell.events.register("pre_run_cell", cells.note_cell)
    shell.register_magic_function(cells.prolog, "cell")
    shell.register_magic_function(cells.asp, "cell")
