"""The text forms of an IQ XOXO board.

Text is cut into rows of cells (`rows`), the rows are taken for a `board`, and its letters for
pieces (`lettering`). ASP facts (`lp`) name their cells and pieces outright.
"""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence, Set
from typing import Any

from pylogic.core.errors import InvalidPuzzle
from pylogic.core.terms import Term
from pylogic.puzzles.common import main_field
from pylogic.puzzles.xoxo.checker import violations
from pylogic.puzzles.xoxo.engines import given_facts
from pylogic.puzzles.xoxo.instance import Xoxo, XoxoSolution
from pylogic.puzzles.xoxo.pieces import (
    EMPTY,
    HEIGHT,
    PIECE_SIZE,
    PIECES,
    PLACES,
    WIDTH,
    mark_at,
    piece_fault,
    piece_shaped,
    place_name,
    places_by_letter,
)
from pylogic.text.facts import read_facts, write_facts
from pylogic.text.grammar import Node, has_list, query_text, read_list
from pylogic.text.lines import Line, quoted, refuse_second_solution, refuse_surplus
from pylogic.text.tables import BOX, MISSING, cells_of, is_decoration, separator_in
from pylogic.text.titles import Vocabulary, below_title

# Rows as people type them, as spreadsheets save them, as `print` draws them, and in lists.
#
# A row is a `Line` with one character for each cell. Titles come out as rows too.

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


# Finding the board among rows of text: below its titles, lying or upright.

_DASH = "-"  # An empty cell in a board, but also what underlines a title.
_STANDARD = frozenset([*PIECES, EMPTY])
_RUN = re.compile(r"\.\.|([^\W\d])\1\1")


def _holds_cells(line: str) -> bool:
    try:
        rows = written_rows(line)
    except InvalidPuzzle:  # a damaged row of the picture
        return True
    is_board = sum(map(_is_row, rows)) >= HEIGHT - 1
    return is_board or any(_could_be_row(row, _STANDARD, WIDTH) for row in rows)


VOCABULARY = Vocabulary(is_cell=lambda _word: False, claims=_holds_cells)


def board_among(rows: list[Line]) -> list[Line]:
    """Five rows of ten cells or ten of five, each cell a letter, a digit or EMPTY."""
    lengths = [len(row.text) for row in rows]
    upright = lengths.count(HEIGHT) > max(lengths.count(WIDTH), HEIGHT)
    height, width = (WIDTH, HEIGHT) if upright else (HEIGHT, WIDTH)
    board = below_title(rows, _vocabulary_of(rows, height, width))
    for row in board:
        _check_row(row, width)
    if not board:
        raise InvalidPuzzle("there is no board here: write five rows of ten cells")
    if len(board) != height:
        raise board[min(height, len(board) - 1)].error(
            f"a board has {height} rows of {width} cells, but this one has {len(board)}"
        )
    return [Line(row.number, row.text.replace(_DASH, EMPTY)) for row in board]


def looks_like_a_board(rows: list[Line]) -> bool:
    """Digits do not count here, since the other puzzles are made of them."""
    wordy = [row for row in rows if _is_row(row) and not any(map(str.isdigit, row.text))]
    return len(wordy) >= HEIGHT - 1


def turns(upright: Sequence[str]) -> list[list[str]]:
    """An upright board laid down clockwise, and anticlockwise."""
    columns = ["".join(column) for column in zip(*upright, strict=True)]
    return [[column[::-1] for column in columns], columns[::-1]]


def _vocabulary_of(rows: list[Line], height: int, width: int) -> Vocabulary:
    """A whole board shows which letters are its own, and how many rows there are to spare."""
    above, last = rows[:-height], rows[-height:]
    known = {*_STANDARD, *"".join(row.text for row in last if _is_row(row)).upper()}
    needed = {row.text for row in last if abs(len(row.text) - width) <= 1 or EMPTY in row.text}
    if sum(map(_is_row, above)) >= HEIGHT - 1:  # another board
        needed.update(row.text for row in above if _is_row(row))
    return VOCABULARY._replace(
        claims=lambda text: text in needed or _could_be_row(Line(0, text), known, width)
    )


def _could_be_row(row: Line, known: Set[str], width: int) -> bool:
    """Even a mistyped one, as `IIIII` is. `Input` and `Thinking...` are words."""
    text = row.text.upper()
    if set(text) <= known:
        is_doubled = re.search(r"(.)\1", text) is not None
        return len(text) >= width - 1 or (len(text) >= PIECE_SIZE and is_doubled)
    return bool(_RUN.search(text) if _is_row(row) else re.search(r"\.{4}(?:.*\w|\.)", text))


def _is_row(row: Line) -> bool:
    return len(row.text) in (HEIGHT, WIDTH) and all(map(_is_cell, row.text))


def _is_cell(character: str) -> bool:
    return character.isalnum() or character in (EMPTY, _DASH)


def _check_row(row: Line, width: int) -> None:
    for character in row.text:
        if not _is_cell(character):
            raise row.error(f"{quoted(character)} is neither a letter nor {EMPTY!r}, an empty cell")
    if len(row.text) != width:
        raise row.error(f"the row {quoted(row.text)} has {len(row.text)} cells, not {width}")


# A board as the facts that asp/xoxo.lp takes.

# Without it, the empty board would be an empty file.
_NAME = Term("puzzle", ("xoxo",))
_OURS = re.compile(
    r"^[^%\n]*?\b(?:puzzle\(\s*xoxo\s*\)|given\(\s*\d+\s*,\s*\d+\s*,\s*[A-Za-z])", re.MULTILINE
)


def is_lp(text: str) -> bool:
    return bool(_OURS.search(text))


def read_lp(text: str) -> list[list[str]]:
    rows = [[EMPTY] * WIDTH for _ in range(HEIGHT)]
    for line, fact in read_facts(text, VOCABULARY):
        shown = quoted(str(fact))
        match fact:
            case Term("given", (int(r), int(c), str(name))) if name in map(str.lower, PIECES):
                if (r, c) not in PLACES:
                    raise line.error(f"{shown} is off the board: rows are 0-4, columns 0-9")
                if rows[r][c] not in (EMPTY, name.upper()):
                    raise line.error(f"{shown} is a cell that piece {rows[r][c]} has already")
                rows[r][c] = name.upper()
            case _ if fact != _NAME:
                pieces = " ".join(PIECES).lower()
                raise line.error(f"{shown} is not given(Row,Column,Piece), with one of {pieces}")
    return rows


def write_lp(board: Xoxo) -> str:
    return write_facts([_NAME, *given_facts(board)])


# Telling which piece each of the user's letters stands for, by its shape.


def with_standard_letters(rows: list[Line]) -> list[Line]:
    """The same rows, lying or upright, with every piece under its standard letter."""
    board = _case_folded([row.text for row in rows])
    found = places_by_letter(board)

    def error(letter: str, cause: str) -> InvalidPuzzle:
        first = found[letter][0]
        return rows[first[0]].error(f"piece {letter} (from {place_name(first)}) {cause}")

    letter_of: dict[str, str] = {}
    for letter, places in found.items():
        if len(places) != PIECE_SIZE:
            raise error(letter, _wrong_size(len(places)))
        piece = piece_shaped(places)
        if piece is None:
            raise error(letter, "has the wrong shape: it is none of the ten pieces")
        if piece in letter_of:
            twin = letter_of[piece]
            odd, other = (twin, letter) if letter == piece else (letter, twin)
            raise error(odd, f"has the same shape as piece {other}, but the toy has only one")
        letter_of[piece] = letter
    if slip := _likely_slip(letter_of):
        raise error(
            letter_of[slip],
            f"has the wrong shape: that of piece {slip}. Correct its cells, or call it {slip}",
        )
    standard = str.maketrans({letter: piece for piece, letter in letter_of.items()})
    return [
        Line(row.number, text.translate(standard)) for row, text in zip(rows, board, strict=True)
    ]


def _likely_slip(letter_of: dict[str, str]) -> str | None:
    """A piece that bears another's standard letter, unless the letters are plainly the user's own.

    One cell astray turns an L into a Y, but someone who goes by colours calls the T "Y". So the
    other pieces vote: the letters are the user's own if most of those are not standard either.
    """
    renamed = [piece for piece, letter in letter_of.items() if letter != piece]
    if len(renamed) - 1 > len(letter_of) - len(renamed):
        return None
    return next((piece for piece in renamed if letter_of[piece] in PIECES), None)


def _case_folded(board: list[str]) -> list[str]:
    """In capitals, except where a letter's two cases each cover a whole piece."""
    counts = Counter("".join(board))
    capitals = {
        letter: capital
        for letter in counts
        if len(capital := letter.upper()) == 1
        and not counts[letter] == counts[capital] == PIECE_SIZE
    }
    return [row.translate(str.maketrans(capitals)) for row in board]


def _wrong_size(size: int) -> str:
    cause = f"covers {size} cell{'s' * (size > 1)}, not {PIECE_SIZE}"
    if size >= 2 * PIECE_SIZE:
        cause += f": each piece needs a letter of its own, and an empty cell is {EMPTY!r}"
    return cause


# The text forms of an IQ XOXO board.

WRITERS = {
    "text": lambda board: "\n".join(board.rows),
    "line": lambda board: "/".join(board.rows),
    "prolog": lambda board: query_text(
        "Rows", (row.lower().replace(EMPTY, "_") for row in board.rows), "xoxo_solution(Rows)"
    ),
    "asp": write_lp,
}

_NAMED = re.compile(r"\bxoxo_(?:solution|constraints)\(|\bXoxo\(")
_RUN_OF_CELLS = re.compile(f"[{''.join(PIECES)}./]{{{2 * WIDTH}}}", re.IGNORECASE)
_MOST_WORDS_AND_SIGNS = 20_000  # Far past a picture, or a sheet with many empty rows.
_GLANCE = 10_000  # characters: enough for a board, while other puzzles' files can be large


def read(text: str) -> Xoxo:
    _refuse_surplus(text)
    if is_lp(text):
        return Xoxo(read_lp(text))
    rows = with_standard_letters(board_among(_rows(text)))
    if len(rows[0].text) != WIDTH:
        return _turned(rows)
    board = [row.text for row in rows]
    for letter, places in places_by_letter(board).items():
        if fault := piece_fault(letter, places):
            raise rows[places[0][0]].error(fault)
    return Xoxo(board)


def read_solution(puzzle: Xoxo, text: str, /) -> XoxoSolution:
    _refuse_surplus(text)
    if is_lp(text):
        return XoxoSolution(puzzle, read_lp(text))
    rows = board_among(_rows(text))
    try:
        board = [row.text for row in with_standard_letters(rows)]
    except InvalidPuzzle:
        # In standard letters, a wrong shape is a wrong answer, for the checker to describe.
        board = [row.text.upper() for row in rows]
        if not set("".join(board)) <= {*PIECES, EMPTY}:
            raise
    readings = [board] if len(board[0]) == WIDTH else turns(board)
    solutions = [XoxoSolution(puzzle, reading) for reading in readings]
    return min(solutions, key=lambda solution: len(violations(puzzle, solution)))


def recognises(text: str, /) -> bool:
    if is_lp(text) or _NAMED.search(text) or _RUN_OF_CELLS.search(text):
        return True
    try:
        return looks_like_a_board(_rows(text[:_GLANCE]))
    except InvalidPuzzle:
        return False


def vocabulary(options: Mapping[str, Any], /) -> Vocabulary:
    return VOCABULARY


def to_data(value: Xoxo | XoxoSolution, /) -> dict[str, Any]:
    return {"rows": list(value.rows)}


def from_data(data: Mapping[str, Any], /) -> Xoxo:
    return Xoxo(main_field(data, "an XOXO board", "rows"))


def solution_from_data(puzzle: Xoxo, data: Mapping[str, Any], /) -> XoxoSolution:
    return XoxoSolution(puzzle, main_field(data, "an XOXO board", "rows"))


def _refuse_surplus(text: str) -> None:
    refuse_surplus(text, _MOST_WORDS_AND_SIGNS, "this is far more than one board")
    refuse_second_solution(text)


def _rows(text: str) -> list[Line]:
    return list(in_list(read_list(text, VOCABULARY))) if has_list(text) else in_text(text)


def _turned(upright: list[Line]) -> Xoxo:
    """The two ways to lay the board down are a half turn apart, which swaps its X and O."""
    boards = set()
    for rows in turns([row.text for row in upright]):
        if not any(piece_fault(*piece) for piece in places_by_letter(rows).items()):
            boards.add(Xoxo(rows))
    if not boards:
        raise upright[0].error(
            "the board is upright, and whichever way it is turned, "
            "the marks of some piece do not match"
        )
    if len(boards) > 1:
        raise upright[0].error(
            "the board is upright, and the marks of these pieces match whichever way it is "
            "turned: write it as five rows of ten, with an X at the top left"
        )
    return boards.pop()
