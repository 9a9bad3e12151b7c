"""Telling which form a text is in, and where its title ends."""

from __future__ import annotations

import re
from itertools import islice

from pylogic.puzzles.text import has_many_numbers

_COMMENT_OR_QUOTE = re.compile(
    r"""%\*(?s:.*?)(?:\*%|\Z)|/\*(?s:.*?)(?:\*/|\Z)|%.*|\#(?!const).*"""
    r"""|"(?:[^"\\\n]|\\.)*+"?|'(?:[^'\\\n]|\\.)*+'?"""
)
_SIGNS = {
    "prolog": r"\bicosoku_(?:solution|constraints)\(",
    "dzn": r"\b(?:cap|weight|vrtx)\s*+=\s*+(?:\[|array)",
    "asp": r"\b(?:cap|weight|vrtx|vertex|peg|face|tile)\s*+\(",
}
_HEADING = r"(?i:\b(?:version|lettering|solid|faces|pegs|tiles|pinned|placed)[ \t]*+:)"
_CODE = r"""[\w\]"][ \t]*+==?[ \t]*+(?:[\w\[({"]|$)|\w\(|[:?]-|\*[%/]|/\*|\#const"""
_GIVEN_TILE = (
    r"(?i:^(?:pinned|placed)\b"
    r"|^[a-z]{3}[\s,;:]++(?:\d{3}|\d++(?:[\s,;/]++\d++){2})$"
    r"|\b[a-l]{3}[\s,;:]++\d{3}\b)"
)
_MESH = r"(?m)^OFF\s++(?:#.*+\s++)*+\d++ ++\d++ ++\d++ *+$|^v(?: ++[-+.\de]++){3} *+\nv "
_POSSIBLE_TITLE = re.compile(r"^(?![ \t,;]*+%).+", re.MULTILINE)
_MOST_TITLE_LINES = 1000
_GLANCE = 100_000  # characters: past the longest list of pegs, which needs no heading


def form_of(text: str) -> str:
    """The module that reads this text: "prolog", "dzn", "asp" or "text"."""
    bare = without_comments(text)
    return next((form for form, sign in _SIGNS.items() if re.search(sign, bare)), "text")


def is_mesh(text: str) -> bool:
    return re.search(_MESH, text) is not None


def without_comments(text: str) -> str:
    """Quoted names go too, as they may look like anything."""
    return _COMMENT_OR_QUOTE.sub(" ", text)


def without_title(text: str) -> str:
    """Lines of prose at the top are made empty, so that the rest keep their numbers."""
    kept, position = [], 0
    for line in islice(_POSSIBLE_TITLE.finditer(text), _MOST_TITLE_LINES):
        content = line[0].strip(" \t,;")
        if not content or _is_title(content):
            kept.append(text[position : line.start()])
            position = line.end()
        elif not re.match("#(?!const)", content):
            break
    return "".join(kept) + text[position:]


def _is_title(line: str) -> bool:
    if not re.search(r"[^\W\d]{2}", line):
        return re.fullmatch(r"[-=*_]{3,}", line) is not None
    return not (re.search(f"^%|{_HEADING}|{_CODE}|{_GIVEN_TILE}", line) or has_many_numbers(line))


def recognises(text: str) -> bool:
    if is_mesh(text):
        return True
    text = without_title(text)
    if form_of(text) != "text":
        return True
    # A spreadsheet may quote each cell.
    bare = without_comments(re.sub(r'"(\w++)"', r"\1", text)).strip()[:_GLANCE]
    if re.search(_HEADING, bare):
        return True
    if len(re.findall(r"\b[a-lA-L]\b[\s,;=:]++\d", bare)) > 1:
        return True
    # Numbers alone: a dozen, or about a dozen on one line. No full grid has that many.
    row = re.sub(r"^(?:pegs\W*|[A-La-l](?:\W++[A-La-l]){11}\W*|[\[(])|[\])]$", "", bare)
    lines = [line.strip(" \t,;") for line in row.split("\n") if line.strip(" \t,;")]
    cells = [cell for line in lines for cell in re.split(r" *+[,;\t] *| +", line)]
    if not all(map(str.isdecimal, cells)):
        return False
    return len(cells) == 12 or (len(lines) == 1 and len(cells) > 4)
