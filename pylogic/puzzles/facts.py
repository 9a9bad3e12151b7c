"""Files of ASP facts, as data: clingo parses them, and nothing is grounded or run."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator

from pylogic.errors import InvalidPuzzle
from pylogic.puzzles.text import quoted
from pylogic.terms import String, Term

_STRING = r'"(?:[^"\\\n\0\ud800-\udfff]|\\["\\n])*+"'
_NAME = r"_*[a-z][A-Za-z0-9_']*+"
_VALUE = rf"{_STRING}|-?[0-9]++|{_NAME}"

# Even its parser lets clingo read other files (#include), wrap long numbers, overflow its stack
# on deep terms and abort on stray non-ASCII text. So it only gets text made of these pieces.
_COMMENT_OR_STRING = re.compile(
    r'(?P<string>"(?:[^"\\\n]|\\.)*+"?)|%\*.*?\*%|%(?!\*)[^\n]*|%.*', re.DOTALL
)
_ARGUMENTS = rf"\((?:[ \t\n]|[,;][ \t\n]*+-(?=[0-9])|(?<=\()-|[,;]|{_STRING}|[A-Za-z0-9_']++)*+"
_HARMLESS = re.compile(
    rf"(?:[ \t\n=]|[A-Za-z0-9_']++|\.(?!\.)|#const\b|{_ARGUMENTS}(?:\)(?![ \t\n]*\()|(?P<open>)))"
)
_LONG_NUMBER = re.compile(rf"{_STRING}|(?<![\w'])(?P<digits>[0-9]{{10,}}|0[xob]\w+)")
_MAX_INTEGER = 2**31 - 1

# Statements as clingo prints them.
_FACT = re.compile(rf"({_NAME})(?:\(((?:{_VALUE})(?:[,;](?:{_VALUE}))*+)\))?\.")
_CONSTANT = re.compile(rf"#const ({_NAME}) = ({_VALUE})\.")
_PART = re.compile(rf"{_VALUE}|;")


def read_facts(text: str) -> list[Term]:
    """The facts in order. See `numbered_facts`."""
    return [fact for _, fact in numbered_facts(text)]


def numbered_facts(text: str) -> list[tuple[int, Term]]:
    """Each fact with the line on which it starts.

    Arguments are integers, constants (`str`) and strings (`String`). `p(1,a; 2,b).` gives two
    facts, and `#const n = 4.` gives `Term("#const", ("n", 4))`. Anything else, such as a rule,
    an interval or a nested term, is InvalidPuzzle.
    """
    return [
        (line, fact)
        for line, statement in _statements(_screened(text))
        for fact in _facts(line, statement)
    ]


def write_facts(terms: Iterable[Term]) -> str:
    """One fact a line. Text that is no ASP constant, such as `X` or `not`, becomes a string."""
    return "".join(
        f"{term.name}({','.join(map(_written, term.args))}).\n" if term.args else f"{term.name}.\n"
        for term in terms
    )


def _written(value: int | str) -> str:
    if not isinstance(value, str):
        return str(value)
    if not isinstance(value, String) and value != "not" and re.fullmatch(_NAME, value):
        return value
    return '"' + value.replace("\\", "\\\\").replace('"', '\\"').replace("\n", "\\n") + '"'


def _screened(text: str) -> str:
    """The text without its comments, if it is safe to hand to clingo."""
    text = _COMMENT_OR_STRING.sub(_blanked, text)
    end = 0
    while end < len(text):
        piece = _HARMLESS.match(text, end)
        end = piece.end() if piece else end
        if piece is None or piece["open"] is not None:
            rest = text[end:].partition("\n")[0]
            found = quoted(rest) if rest else "the end of the text"
            raise _error(text, end, f"only plain facts are read; found {found}")
    for number in _LONG_NUMBER.finditer(text):
        digits = number["digits"]
        if digits and not (len(digits) == 10 and digits.isdigit() and int(digits) <= _MAX_INTEGER):
            cause = f"{quoted(digits)} is not a decimal number up to {_MAX_INTEGER:,}"
            raise _error(text, number.start(), cause)
    return text


def _blanked(match: re.Match[str]) -> str:
    if match[0].startswith("%*") and not match[0][2:].endswith("*%"):
        raise _error(match.string, match.start(), "the comment is never closed")
    return match["string"] or " " + "\n" * match[0].count("\n")


def _error(text: str, position: int, cause: str) -> InvalidPuzzle:
    line = text.count("\n", 0, position) + 1
    return InvalidPuzzle(f"line {line}: {cause}")


def _statements(text: str) -> list[tuple[int, str]]:
    from clingo import ast

    if text.strip() and not text.rstrip().endswith("."):
        raise _error(text, len(text.rstrip()), "the last fact has no full stop")
    parsed: list[ast.AST] = []
    messages: list[str] = []
    try:
        ast.parse_string(text, parsed.append, logger=lambda _, message: messages.append(message))
    except RuntimeError:
        complaint = re.sub(r"^<string>:(\d+):\S* error:", r"line \1:", messages[0].strip())
        raise InvalidPuzzle(complaint) from None
    # clingo puts `#program base.` first.
    return [(statement.location.begin.line, str(statement)) for statement in parsed[1:]]


def _facts(line: int, statement: str) -> Iterator[Term]:
    if constant := _CONSTANT.fullmatch(statement):
        yield Term("#const", (constant[1], _value(constant[2])))
        return
    fact = _FACT.fullmatch(statement)
    if fact is None:
        raise InvalidPuzzle(f"line {line}: {quoted(statement)} is not a plain fact")
    arguments: list[int | str] = []
    for part in [*_PART.findall(fact[2] or ""), ";"]:
        if part == ";":
            yield Term(fact[1], tuple(arguments))
            arguments = []
        else:
            arguments.append(_value(part))


def _value(text: str) -> int | str:
    if text[0] == '"':
        return String(re.sub(r"\\(.)", lambda m: "\n" if m[1] == "n" else m[1], text[1:-1]))
    return int(text) if text[-1].isdigit() and text[0] in "-0123456789" else text
