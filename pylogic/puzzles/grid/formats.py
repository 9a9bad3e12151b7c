"""The text forms of a header grid: nested lists, tables and ASP facts."""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Callable, Mapping
from functools import partial
from math import factorial
from typing import Any, NamedTuple, TypeVar

from pylogic.core.errors import InvalidPuzzle
from pylogic.core.terms import String, Term
from pylogic.puzzles.common import main_field
from pylogic.puzzles.grid import instance
from pylogic.puzzles.grid.checker import as_solution
from pylogic.puzzles.grid.engines import clue_facts
from pylogic.puzzles.grid.instance import (
    DIGITS,
    MAX_NUMERALS,
    MAX_SIZE,
    GridSolution,
    HeaderGrid,
    InvalidRow,
    Place,
    place_name,
)
from pylogic.text.facts import read_facts, write_facts
from pylogic.text.grammar import has_list, query_text, read_list
from pylogic.text.lines import (
    Line,
    number_in,
    numbered_lines,
    quoted,
    refuse_second_solution,
    refuse_surplus,
    without_comments,
)
from pylogic.text.tables import MISSING, cells_of, separator_among, table_lines
from pylogic.text.titles import Vocabulary, below_title, is_numeric, words_of

# A grid's rows of numbers and blanks, from a list of lists or from a table.

_BLANK = re.compile(rf"|_+|\.|\.\.\.|null|none|{MISSING}", re.IGNORECASE)
_VARIABLE = re.compile(r"[A-Z_]\w*")
_FIRST_ROW_HAS_NUMBER = re.compile(r"[\[(]\s*+[\[(](?:[^\[\]()]*?[,\s\"'])??[-+]?[0-9]")
_THOUSANDS = re.compile(r"\d{1,3}(?:[.,'\s]\d{3})+")
_MARKED = re.compile(r"\[( *+\w++ *+)\]")  # a cell of the printed table, by `hint` or `explain`
_SIGN_IN_CORNER = re.compile(r'[#%/ ]++[,;\t|][\s"]*+\d')
_CORNERS = ("0", "1", "-1")
_PEGS = 12
_GLANCE = 120_000  # characters: the printed 9 x 9 table with the longest headers


def _has_label_in_corner(lines: list[Line]) -> bool:
    """Whether the lines make a square, with a number among the headers."""
    if len(lines) > MAX_SIZE + 1:
        return False
    table = _table(lines)
    return all(len(row) == len(table) for row in table) and any(map(is_numeric, table[0][1:]))


VOCABULARY = Vocabulary(
    is_cell=lambda word: is_numeric(word) or _BLANK.fullmatch(word),
    claims=re.compile(r"\d\W++_\b|\d / \d.* / \d|\+[ /]?[x\xd7*]\W++\d").search,
    labelled_row=3,
    opens=_has_label_in_corner,
)


class Row(NamedTuple):
    line: Line
    values: list[int | None]


def in_list(text: str) -> list[Row]:
    table = []
    for row in read_list(text, VOCABULARY).items():
        if not row.is_list:
            raise row.unexpected("a row in brackets")
        for entry in row.items():
            if entry.kind in ("string", "atom"):  # so no variable
                value_of(entry.value, Line(row.line))
        table.append((Line(row.line), [entry.value for entry in row.items()]))
    _refuse_shared_variables(table)
    return [
        Row(line, [None if _VARIABLE.fullmatch(e) else value_of(e, line) for e in entries])
        for line, entries in table
    ]


def in_table(text: str) -> list[Row]:
    lines = _row_lines(text)
    if not lines:
        raise InvalidPuzzle("found no grid: expected a row of column headers, then the rows")
    table = _with_corner(_table(lines), lines[0])
    if len(table[0]) > 1 and number_in(table[0][0]) is None:
        table[0][0] = ""  # A label, such as "+/x".
    return [
        Row(line, [value_of(entry, line) for entry in entries])
        for line, entries in zip(lines, table, strict=True)
    ]


def look_like_a_grid(text: str) -> bool:
    if has_list(text) and _FIRST_ROW_HAS_NUMBER.search(without_comments(text)):
        return True
    rows = [words_of(line.text) for line in _row_lines(text[:_GLANCE])]
    words = [word for row in rows for word in row]
    could_be_pegs = len(words) == _PEGS and all(map(is_numeric, words))
    has_gaps = re.search(r"[,;\t] *+[,;\t]", text) is not None
    starts_with_headers = all(row and is_numeric(row[0]) for row in rows[1:])
    return len(rows) > 1 and starts_with_headers and (has_gaps or not could_be_pegs)


def value_of(entry: str, line: Line) -> int | None:
    if _BLANK.fullmatch(entry) or entry in ("?", "-"):
        return None
    if _THOUSANDS.fullmatch(entry):
        raise line.error(
            f"{quoted(entry)} could be a fraction or thousands; write it in digits alone"
        )
    if entry.isdecimal() and len(entry) > MAX_NUMERALS:
        raise line.error(f"{quoted(entry)} is over {MAX_NUMERALS} digits long")
    number = number_in(entry)
    if number is None:
        blanks = "_ . null None NA, or empty"
        raise line.error(f"{quoted(entry)} is neither a whole number nor a blank ({blanks})")
    # A spreadsheet saves 362880 as 3.63E+05, and no digits have that sum or product.
    is_cut_short = "e" in entry.lower() and str(number) not in re.sub("[.,]", "", entry)
    if is_cut_short and number > sum(DIGITS) and factorial(MAX_SIZE) ** MAX_SIZE % number:
        raise line.error(f"{quoted(entry)} looks rounded: save the number with all its digits")
    return number


def _refuse_shared_variables(table: list[tuple[Line, list[str]]]) -> None:
    """In Prolog a repeated variable makes its cells equal. Only the diagonal's are anyway."""
    places: dict[str, list[Place]] = defaultdict(list)
    for i, (line, entries) in enumerate(table):
        for j, entry in enumerate(entries):
            if (i, j) == (0, 0) or not _VARIABLE.fullmatch(entry) or _BLANK.fullmatch(entry):
                continue
            places[entry].append((i, j))
            if len(places[entry]) > 1 and any(row != column for row, column in places[entry]):
                raise line.error(
                    f"{quoted(entry)} is both at {place_name(places[entry][0])} and at "
                    f"{place_name((i, j))}, which would make them equal; write _ for a blank"
                )


def _row_lines(text: str) -> list[Line]:
    lines = table_lines(text) or numbered_lines(text)[-1:]
    if lines and not below_title(lines[:-1], VOCABULARY):
        # All on one line, as on the command line: 0 5 5 / 6 _ _ / 5 _ _
        number, last = lines.pop()
        lines += [Line(number, part) for part in re.split(r"(?<![+#%])/", last) if part.strip()]
    rows = below_title(lines, VOCABULARY)
    # What looks like a comment may be the header row, with a # or % in its corner.
    above = [line for line in numbered_lines(text) if rows and line.number < rows[0].number]
    hashed = [line for line in above if re.match(r"\W*[#%]", line.text)][-1:]
    if hashed and (_SIGN_IN_CORNER.match(hashed[0].text) or _has_label_in_corner(hashed + rows)):
        return hashed + rows
    return rows


def _is_entry(cell: str) -> object:
    return VOCABULARY.is_cell(cell) or number_in(cell) or _THOUSANDS.fullmatch(cell)


def _table(lines: list[Line]) -> list[list[str]]:
    lines = [Line(n, _MARKED.sub(r" \1 ", text) if "|" in text else text) for n, text in lines]
    separator = separator_among(lines, _is_entry)
    return _without_margins([cells_of(line, separator) for line in lines])


def _without_margins(table: list[list[str]]) -> list[list[str]]:
    """Drops the empty entries that a frame or a spreadsheet puts left and right of every row."""
    left = min(_leading_gaps(row) for row in table)
    table = [row[left:] for row in table]
    frame = _leading_gaps(table[0][::-1])
    width = max(len(table[0]) - frame, len(table))
    rows = []
    for row in table:
        # The frame goes first: a row with an entry missing must not pass it off as a blank.
        gaps = _leading_gaps(row[::-1])
        rows.append(row[: len(row) - min(gaps, max(frame, len(row) - width))])
    return rows


def _leading_gaps(row: list[str]) -> int:
    return next((i for i, entry in enumerate(row) if entry), len(row))


def _with_corner(table: list[list[str]], line: Line) -> list[list[str]]:
    headers, *rows = table
    if len(headers) != len(rows) or any(len(row) != len(rows) + 1 for row in rows) or not rows:
        return table
    if number_in(headers[0]) is None or (headers[0] in _CORNERS and len(rows) > 1):
        raise line.error("the header row has one entry fewer than the rows below it")
    return [["", *headers], *rows]


# A grid as the input facts of asp/header_grid.lp.

_GRID_FACT = re.compile(
    r"(?:^|\.)[ \t]*+(?:size\( *[0-9]+ *\) *\.|header\( *(?:row|column)\b)", re.M
)


def is_lp(text: str) -> bool:
    return _GRID_FACT.search(text) is not None


def read_lp(text: str) -> list[Row]:
    facts = read_facts(text, VOCABULARY)
    size_line, size = _size(facts)
    rows = [Row(size_line, [None] * (size + 1)) for _ in range(size + 1)]
    for line, fact in facts:
        if fact == Term("size", (size,)):
            continue
        (i, j), value = _clue(line, fact, size)
        if rows[i].values[j] not in (None, value):
            raise line.error(f"{place_name((i, j))} is both {rows[i].values[j]} and {value}")
        rows[i].values[j] = value
    return rows


def write_lp(puzzle: HeaderGrid) -> str:
    return write_facts([Term("size", (puzzle.size,)), *clue_facts(puzzle)])


def _size(facts: list[tuple[Line, Term]]) -> tuple[Line, int]:
    for line, fact in facts:
        match fact:
            case Term("size", (int(size),)) if 1 <= size <= MAX_SIZE:
                return line, size
            case Term("size"):
                raise line.error(f"the size must be a number from 1 to {MAX_SIZE}")
    raise InvalidPuzzle("the fact size(N) is missing")


def _clue(line: Line, fact: Term, size: int) -> tuple[Place, int | None]:
    indexes = range(1, size + 1)
    match fact:
        case Term("header", ("row" | "column" as side, index, header)) if index in indexes:
            # Only a header too large for clingo is written as a string.
            value = value_of(header, line) if isinstance(header, String) else header
            if isinstance(value, int) and value > 0:
                return ((index, 0) if side == "row" else (0, index)), value
        case Term("given", (i, j, int(digit))) if i in indexes and j in indexes and 1 <= digit <= 9:
            return (i, j), digit
    raise line.error(
        f"{quoted(str(fact))} is no fact of a {size} x {size} grid: expected header(row,I,H), "
        f"header(column,J,H) or given(I,J,D), with I and J from 1 to {size}, H from 1 up, "
        "and D from 1 to 9"
    )


T = TypeVar("T")

# The text forms of a header grid: nested lists, tables and ASP facts.

_MOST_WORDS_AND_SIGNS = 20_000  # A grid that is merely too large gets a more helpful message.

# These hold lists and rows of numbers too.
_OTHER_PUZZLES = re.compile(
    r"\b(?:icosoku_|xoxo_|OFF\n|(?:faces|pegs|tiles|pinned|placed)\s*+:|(?:cap|weight|vrtx)\s*+=)",
    re.I,
)


def _query(puzzle: HeaderGrid) -> str:
    """For the toplevel: `swipl prolog/solve.pl < FILE`."""
    cells = (["_" if cell is None else str(cell) for cell in row] for row in puzzle.rows)
    return query_text("Puzzle", cells, "once(puzzle_solution(Puzzle))")


WRITERS: Mapping[str, Callable[[HeaderGrid], str]] = {
    "text": instance.as_text,
    "prolog": _query,
    "asp": write_lp,
}


def read(text: str) -> HeaderGrid:
    return _read(text, HeaderGrid)


def read_solution(puzzle: HeaderGrid, text: str, /) -> GridSolution:
    return _read(text, partial(as_solution, puzzle))


def recognises(text: str, /) -> bool:
    return not _OTHER_PUZZLES.search(text) and (is_lp(text) or look_like_a_grid(text))


def vocabulary(options: Mapping[str, Any], /) -> Vocabulary:
    return VOCABULARY


def to_data(value: HeaderGrid | GridSolution, /) -> dict[str, Any]:
    return {"rows": [list(row) for row in value.rows]}


def from_data(data: Mapping[str, Any], /) -> HeaderGrid:
    return HeaderGrid(main_field(data, "a header grid", "rows"))


def solution_from_data(puzzle: HeaderGrid, data: Mapping[str, Any], /) -> GridSolution:
    return as_solution(puzzle, main_field(data, "a header grid", "rows"))


def _read(text: str, make: Callable[[list[list[int | None]]], T]) -> T:
    cause = "this is far more than one grid, which has at most 10 rows of 10 entries"
    refuse_surplus(text, _MOST_WORDS_AND_SIGNS, cause)
    refuse_second_solution(text)
    reader = read_lp if is_lp(text) else in_list if has_list(text) else in_table
    found = reader(text)
    try:
        return make([values for _, values in found])
    except InvalidRow as error:
        raise found[error.index].line.error(str(error)) from None
