"""Rows as people type them, as spreadsheets save them, as `print` draws them, and in lists.

A row is a `Line` with one character for each cell. Titles come out as rows too.
"""

from __future__ import annotations

import re
from collections.abc import Iterator

from pylogic.puzzles.xoxo.pieces import EMPTY, HEIGHT, WIDTH, mark_at
from pylogic.text.grammar import Node
from pylogic.text.lines import Line, quoted
from pylogic.text.tabular import BOX, MISSING, cells_of, is_decoration, separator_in

_SPACING = re.compile(rf"""[\s,;|"'{BOX}]+""")
_MISSING = re.compile(rf"(?<![\w.]){MISSING}(?![\w.])")
_LISTED_BLANK = re.compile(rf"_\d*|None|null|{MISSING}|\.\.\.|[. -]?")
_DRAWN_CELL = re.compile(r"\[?(\S)([xo])\]?")
_BLANKS = str.maketrans({"_": EMPTY, "\N{MIDDLE DOT}": EMPTY, "\N{HORIZONTAL ELLIPSIS}": EMPTY * 3})
_SIDES = {WIDTH: HEIGHT, HEIGHT: WIDTH}  # From the length of a row to the number of rows.
_ADVICE = f"write {EMPTY!r} in the board's empty cells"


def in_text(text: str) -> list[Line]:
    lines = _lines(text)
    return _sheet(lines) or _written(lines)


def in_list(outer: Node) -> Iterator[Line]:
    """A row is a string of several cells, or an innermost list of single ones."""
    cells = ""
    for part in (part for part in outer.parts if part.text != ","):
        if part.is_list and cells:
            raise part.error("a list starts inside a row")
        if part.is_list:
            yield from in_list(part)
        elif _LISTED_BLANK.fullmatch(part.value):
            cells += EMPTY
        elif len(part.value) == 1 and part.value.isalnum():
            cells += part.value
        elif part.kind in ("string", "atom") and not cells:
            yield from (Line(part.line, row.text) for row in written_rows(part.value))
        else:
            raise part.error(f"{quoted(str(part))} is neither one letter nor a blank")
    if cells:
        yield Line(outer.line, cells)


def written_rows(text: str) -> list[Line]:
    """For text that is no spreadsheet: separators never stand for cells."""
    return _written(_lines(text))


def _lines(text: str) -> list[Line]:
    numbered = enumerate(_MISSING.sub(EMPTY, text).translate(_BLANKS).split("\n"), 1)
    return [Line(n, line) for n, line in numbered if line and not is_decoration(line)]


def _written(lines: list[Line]) -> list[Line]:
    found: list[Line] = []
    for line in lines:
        for part in line.text.split("/"):
            words = _SPACING.sub(" ", part).split()
            found += (Line(line.number, row) for row in _rows_among(words, line) if row)
    return found


def _rows_among(words: list[str], line: Line) -> list[str]:
    """Words are the cells of one row, or they are whole rows."""
    drawn = [cell for cell in map(_DRAWN_CELL.fullmatch, words[: WIDTH + 1]) if cell]
    if len(drawn) == len(words) == WIDTH:
        marks = "".join(cell[2] for cell in drawn).upper()
        if not any(marks == "".join(mark_at((r, c)) for c in range(WIDTH)) for r in (0, 1)):
            raise line.error("the marks x and o do not alternate")
        return ["".join(cell[1] for cell in drawn)]
    lengths = [len(word) for word in words]
    # Most words, not all: a slip in one row is then reported as that.
    if any(lengths.count(length) > height / 2 for length, height in _SIDES.items()):
        return words
    cells = "".join(words)
    if len(cells) == HEIGHT * WIDTH and len(words) in (1, len(cells)):
        return [cells[start : start + WIDTH] for start in range(0, len(cells), WIDTH)]
    return [cells]


def _sheet(lines: list[Line]) -> list[Line] | None:
    """The rows of a spreadsheet in which an empty cell is really empty; None for other text."""
    table: list[Line] = []
    titles: list[Line] = []
    for line in lines:
        if row := _sheet_row(line):
            table.append(Line(line.number, row))
        elif text := _SPACING.sub("", line.text):
            if EMPTY * 2 in text or any(above.text.strip(EMPTY) for above in table):
                return None
            titles.append(Line(line.number, text))
            table = []
    if not any(EMPTY in above.text for above in table):
        return None
    return titles + _without_spacing(_without_spare_column(table), titled=bool(titles))


def _sheet_row(line: Line) -> str | None:
    fields = cells_of(line, separator) if (separator := separator_in(line.text)) else []
    fits = len(fields) in _SIDES or (len(fields) - 1 in _SIDES and not fields[-1])
    if fits and all(len(field) <= 1 and field not in (EMPTY, "-") for field in fields):
        return "".join(field or EMPTY for field in fields)
    return None


def _without_spare_column(table: list[Line]) -> list[Line]:
    """Some programs end every row with a separator. It could also be a margin at the left."""
    if any(len(row.text) in _SIDES for row in table):
        return table
    if all(row.text[0] == EMPTY for row in table) and any(row.text.strip(EMPTY) for row in table):
        raise table[0].error(f"either the first or the last column is spare: {_ADVICE}")
    return [Line(row.number, row.text[:-1]) for row in table]


def _without_spacing(table: list[Line], titled: bool) -> list[Line]:
    height = _SIDES.get(len(table[0].text), HEIGHT)
    filled = [row for row in table if row.text.strip(EMPTY)]
    bare = [row for row in table if not row.text.strip(EMPTY)]
    if len(filled) >= height:
        return filled
    if bare and (len(table) > height or (titled and bare[0] is table[0])):
        raise bare[0].error(f"this empty row may be part of the board or only spacing: {_ADVICE}")
    return table
