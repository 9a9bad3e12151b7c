"""ASP facts as data. Nothing is grounded or run."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator
from typing import TYPE_CHECKING

from pylogic.core.terms import String, Term
from pylogic.text.lines import ASP_COMMENT, Line, quoted
from pylogic.text.titles import Vocabulary

if TYPE_CHECKING:
    from pylogic.text.grammar import Node

_NAME = re.compile(r"_*[a-z][A-Za-z0-9_']*+")
_INTEGER = re.compile(r"-?(?:0|[1-9][0-9]{0,9})")
_MAX_INTEGER = 2**31 - 1  # clingo's


def read_facts(text: str, vocabulary: Vocabulary) -> list[tuple[Line, Term]]:
    """Each fact with the line on which it starts.

    Arguments are integers, constants (`str`) and strings (`String`). `p(1,a; 2,b).` gives two
    facts, and `#const n = 4.` gives `Term("#const", ("n", 4))`. Anything else, such as a rule,
    an interval or a nested term, is InvalidPuzzle.
    """
    from pylogic.text.grammar import read_terms  # Writing facts starts quicker without it.

    program = read_terms(text, vocabulary, ASP_COMMENT)
    facts = [(Line(s.line), fact) for s in program.split(".") for fact in _facts(s.parts)]
    if program.parts and program.parts[-1].text != ".":
        raise program.parts[-1].error("the last fact has no full stop")
    return facts


def write_facts(terms: Iterable[Term]) -> str:
    """One fact a line. Text that is no ASP constant, such as `X` or `not`, becomes a string."""
    return "".join(
        f"{term.name}({','.join(map(_written, term.args))}).\n" if term.args else f"{term.name}.\n"
        for term in terms
    )


def _facts(statement: tuple[Node, ...]) -> Iterator[Term]:
    match statement:
        case [directive, equation] if (directive.text, equation.text) == ("#const", "="):
            yield Term("#const", tuple(map(_value, equation.parts)))
        case [word] if _NAME.fullmatch(word.text):
            yield Term(word.text)
        case [call] if call.text.endswith("(") and _NAME.fullmatch(call.text[:-1]):
            for arguments in call.split(";") or [call]:
                yield Term(call.text[:-1], tuple(map(_value, arguments.items())))
        case _:
            found = quoted(" ".join(map(str, statement[:9])))
            raise statement[0].error(f"only plain facts are read, each with a full stop: {found}")


def _value(node: Node) -> int | str:
    if node.kind == "string":
        return String(node.value)
    if _INTEGER.fullmatch(node.text) and abs(number := int(node.text)) <= _MAX_INTEGER:
        return number
    if _NAME.fullmatch(node.text):
        return node.text
    wanted = f"a name, a string or a decimal number up to {_MAX_INTEGER:,}"
    raise node.error(f"only plain facts are read: {quoted(str(node))} is not {wanted}")


def _written(value: int | str) -> str:
    if not isinstance(value, str):
        return str(value)
    is_constant = not isinstance(value, String) and value != "not" and _NAME.fullmatch(value)
    return value if is_constant else string_text(value)


def string_text(text: str) -> str:
    """In double quotes, as ASP and MiniZinc read them."""
    return '"' + text.replace("\\", "\\\\").replace('"', '\\"').replace("\n", "\\n") + '"'
