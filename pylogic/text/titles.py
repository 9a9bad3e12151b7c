"""The one rule for titles: a line above a puzzle is skipped unless it could be part of it."""

from __future__ import annotations

import re
from collections.abc import Callable, Collection
from typing import NamedTuple

from pylogic.text.lines import COMMENT, Line, numbered_lines

_MOST_TITLE_LINES = 5000
_GLANCE = 1000  # characters of a line
_FEWEST_COLUMNS = 4
FEWEST_NUMBERS = 3  # that make a line a row, when each is a cell by itself

_NO_PART = re.compile(rf'(?<![^\s,;"]){COMMENT}|(?:[,;\t]\s*+){{2,}}+$')
_UNDERLINE = re.compile(r"[-=*_~]{3,}")
_WORD = re.compile(r'(?:[^\s,;|"=:]|(?<=\d):(?=\d\d))+')
_ROW_OF_NUMBERS = re.compile(r"(?:\b\d++\W++){9}\d")  # more than a date, a time and a zone
_CODE = re.compile(
    r""" ^(?:[:?]-|%\*|\#\([A-Z_]|\#(?:const|include|script|program|show|external|defined)\b)
       | \s:-\s | ^(?:constraint|include)\b.*; | ^[a-z]\w*+\.$
       # A call, unlike Puzzle(3), or the end of one.
       | ^[\w.:]++\((?![^,()]++\)(?!\s*+\.)) | ^[a-z]\w*+\s*+\(.*\)\s*+\. | \w\([^)]*+$
       | ,\s*+\w++\)\s*+\.(?:$|\s*+\w++\() | [\])]\s*+[,;]$
       # An assignment, unlike Level = hard or a spreadsheet's sep=;
       | \w(?<!\bsep)\s*+=\s*+(?:$|[\[({]|[\w.]++\(|[^,;].*,$|\d.*;)
       # A list, unlike [draft].
       | \[\s*+(?:$|[\["']|[^\[\],]*+,) | ^\{ | ^[\[(]\s*+(?:$|[\[("'])
    """,
    re.VERBOSE,
)
# A comparison that a comma joins to the next line. Its # is no comment.
_GOAL = re.compile(
    r"(?:(?>[^%]*?(?:[<>]|[#\\]=))|[A-Z_]\w*+\s++(?:is|ins?)\s++(?:[-\d(]|[A-Z]\b))"
    r"[^%]*(?<!,),\s*+(?:%|$)"
)

_SENTENCE = re.compile(r"\s*+([A-Z][a-z]\w*+)\s++(?:is|in|=)\s++[a-z\d][a-z\d ]*+,\s*+")
_NUMBER_CELL = re.compile(r'[,;\t|][ "]*+-?\d++(?=[ "]*+(?:[,;\t|]|$))')

is_numeric = re.compile(r"[-+]?\d+(?:\.\d*)?(?:[eE][-+]?\d+)?").fullmatch


class Vocabulary(NamedTuple):
    """What a puzzle is written in, which a title therefore is not."""

    is_cell: Callable[[str], object] = lambda word: not any(map(str.isalpha, word))
    claims: Callable[[str], object] = lambda _line: False  # a line, whatever its cells
    most_cells: int = 6  # in a title
    labelled_row: int = 7  # so many cells are a row if only one other word stands among them
    columns: Collection[str] = ()  # what a header may name, in lower case
    # Whether the first of these lines, though it looks like a title, is the puzzle's first row.
    opens: Callable[[list[Line]], object] = lambda _lines: False
    # In a batch: whether a line belongs to the puzzle above it, at once or past an empty line.
    continues: Callable[[str], object] = lambda _line: False
    resumes: Callable[[str], object] = lambda _line: False


def words_of(line: str) -> list[str]:
    return _WORD.findall(_content(line))


def is_title(line: str, vocabulary: Vocabulary, above_code: bool = False) -> bool:
    """Comments and underlines count as titles."""
    text = _content(line)
    if vocabulary.claims(text) or (above_code and _is_code(text, line.lstrip()[:_GLANCE])):
        return False
    words = [word.strip("()[]") for word in _WORD.findall(text)]
    others = [word for word in words if word and not vocabulary.is_cell(word)]
    cells = len(words) - len(others)
    # A row may have a separator of its own, as in 1-2-3-4-5-6-7, or a note with a # before it.
    in_a_row = text and _ROW_OF_NUMBERS.search(line[:_GLANCE]) and vocabulary.is_cell("1")
    if cells > vocabulary.most_cells or in_a_row or is_header(text, vocabulary):
        return False
    if not above_code and len(_NUMBER_CELL.findall(text)) >= FEWEST_NUMBERS:
        return False
    if above_code or len(others) > 1 or not cells or _UNDERLINE.fullmatch(text):
        return True
    # One other word among cells is more likely a slip, or a label in a table's corner.
    return bool(others) and not others[0][0].isdigit() and cells < vocabulary.labelled_row


def is_header(line: str, vocabulary: Vocabulary) -> bool:
    """Whether the line names columns, perhaps among others that mean nothing to the puzzle."""
    columns = vocabulary.columns
    words = _WORD.findall(line.lower()) if columns else []
    names = sum(word in columns or word.rpartition("_")[2] in columns for word in words)
    is_mostly_names = 2 * names > len(columns) or 3 * names > 2 * len(words)
    return is_mostly_names and names >= _FEWEST_COLUMNS > sum(word[0].isdigit() for word in words)


def below_title(lines: list[Line], vocabulary: Vocabulary, above_code: bool = False) -> list[Line]:
    for index, line in enumerate(lines):
        if above_code and _is_sentence(line.text, lines):
            continue
        if index == _MOST_TITLE_LINES or not is_title(line.text, vocabulary, above_code):
            is_opened = index and not above_code and vocabulary.opens(lines[index - 1 :])
            return lines[index - bool(is_opened) :]
    return []


def without_title(text: str, vocabulary: Vocabulary, above_code: bool = False) -> str:
    """The titles are made empty lines, so that the rest keep their numbers."""
    rest = below_title(numbered_lines(text), vocabulary, above_code)
    above = rest[0].number - 1 if rest else 0
    return "\n" * above + text.split("\n", above)[-1] if rest else ""


def _is_sentence(text: str, lines: list[Line]) -> bool:
    """`Made in 2024,` could be a goal, but not one about the puzzle if no other line has `Made`."""
    found = _SENTENCE.fullmatch(text)
    return bool(found and sum(found[1] in line.text for line in lines) == 1)


def _is_code(content: str, line: str) -> bool:
    return bool(_CODE.search(content or line[:9]) or (content and _GOAL.match(line)))


def _content(line: str) -> str:
    """Without a comment, and without the empty cells that a spreadsheet adds."""
    return _NO_PART.sub("", line.strip()[:_GLANCE]).strip()
