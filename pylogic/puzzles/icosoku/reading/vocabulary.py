"""The words that an IcoSoKu is written in, for the rule that tells them from titles."""

from __future__ import annotations

import re
from functools import lru_cache

from pylogic.puzzles.icosoku import toy
from pylogic.puzzles.icosoku.notation import HEADINGS
from pylogic.puzzles.icosoku.toy import Face
from pylogic.text.titles import Vocabulary, is_numeric

SECTIONS = ("version", "solid", "faces", "pegs", "tiles", "pinned", "placed")
HEADING = rf"(?i:\b(?:{'|'.join(SECTIONS)})[ \t]*+:)"
TABLE_HEADING = r"(?m:^)[ \t]*+" + r" *\| *".join(HEADINGS)
LETTERING = re.compile(
    r"(?i)\blettering(?:[ \t]*+:|[ \t=,;]++(?:is )?(?:shifted|standard)\b)|\bshifted lettering\b"
)

_CLAIMED = re.compile(
    rf"""{HEADING} | ^(?:pinned|placed)\b(?:\W*+$|.*\d)
      | ^pegs\W*?(?:[(\[=]|\d++\W++\d)  # a heading without its colon
      | ^solid\W++(?:\w+hedron|bipyramid|geodesic) | ^tiles\W++(?:\d{{3}}\W++\d|\d++/)
      | ^faces(?:\W++(?:\w{{3}}|\w++/\w++/\w++)){{4}}(?:\W|$)
      | \b[a-l]{{3}}[\s,;:=]++\d{{3}}\s*+\w{{3}}\W++\d | :\s*+[a-l]{{3}}[\s=]++\d{{3}}\b
      | ["/][^=]*+=\s*+(?:\d{{3}}\b|\(|\d++(?:\W++\d++){{2}}) | ^"[^"]*+"\s*+=  # quoted names
    """,
    re.IGNORECASE | re.VERBOSE,
)
_SEQUEL = re.compile(r"(?i)(?!.*\bpegs\b)(?:tiles|pinned|placed)\s*+:")


@lru_cache(maxsize=4)
def vocabulary_of(faces: tuple[Face, ...] = toy.FACES) -> Vocabulary:
    corners = {frozenset(map(str.lower, face)) for face in faces}
    vertices = frozenset().union(*corners)

    def is_cell(word: str) -> bool:
        """A number, a vertex or any other letter, a face, or a tile that is not a date."""
        word = word.lower()
        if is_numeric(word) or word in vertices or re.fullmatch("[a-z]", word):
            return True
        parts = word.split("/") if "/" in word else list(word)
        is_tile = all(map(str.isdecimal, parts)) and not re.search(r"\b(?:19|20)\d\d\b", word)
        return len(parts) == 3 and (is_tile or frozenset(parts) in corners)

    return Vocabulary(
        is_cell,
        claims=lambda line: _CLAIMED.search(line) or LETTERING.search(line),
        most_cells=min(Vocabulary().most_cells, len(vertices) - 1),
        labelled_row=5,
        columns=vertices,
        continues=_SEQUEL.match,
        resumes=re.compile(TABLE_HEADING).match,
    )
