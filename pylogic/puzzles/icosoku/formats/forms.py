"""Telling which form a text is in, and finding a solid by its name or in its file."""

from __future__ import annotations

import os
import re
from pathlib import Path

from pylogic.core.errors import InvalidPuzzle
from pylogic.core.files import read_text
from pylogic.puzzles.icosoku import solids
from pylogic.puzzles.icosoku.formats import sections
from pylogic.puzzles.icosoku.formats.description import LETTERING, Description, Solid
from pylogic.puzzles.icosoku.solids import MAX_FACES, as_solid
from pylogic.text.lines import (
    ASP_COMMENT,
    OTHER_COMMENT,
    QUOTED,
    blanked,
    line_at,
    plain,
    quoted,
    refuse_surplus,
)

SolidSource = str | os.PathLike[str]

_SIGNS = {
    "prolog": r"\bicosoku_(?:solution|constraints)\(",
    "dzn": r"\b(?:cap|weight|vrtx)\s*+=\s*+(?:[\[{]|array|\d++\s*+\.\.)",
    "asp": r"(?m)(?:^|\.)[ \t]*+(?:cap|weight|vrtx|vertex|peg|face|tile)\s*+\(",
}
_MESHES = {
    ".off": r"(?m)^[ \t]*+[STCN]*OFF\s++(?:#.*+\s++)*+\d++[ \t]++\d++(?:[ \t]++\d++)?\s*?(?:#|$)",
    ".obj": r"(?m)^[ \t]*+v(?:(?:[ \t]|\\\s)++[-+.\d][-+.\deE]*+){3}",
}
# The most words and signs that each form needs for a face, its tile and its pins.
_PER_FACE = {"prolog": 48, "dzn": 36, "asp": 75, "text": 50}


def describe(text: str, solid: Solid | None) -> Description:
    code = bare(text)
    if lettering := LETTERING.search(code):
        cause = "the lettering is no part of a file: give it as lettering= (--lettering)"
        raise line_at(code, lettering.start()).error(cause)
    form = form_of(code)
    cause = f"this is too much: the limit is {MAX_FACES:,} faces"
    refuse_surplus(text, _PER_FACE[form] * MAX_FACES, cause)
    description = Description(solid)
    if form == "text":
        sections.read(text, description)
    else:  # A dozen pegs start quicker without the grammar.
        from pylogic.puzzles.icosoku.formats import as_code

        {"prolog": as_code.read_goal, "dzn": as_code.read_dzn, "asp": as_code.read_lp}[form](
            text, description
        )
    return description


def mesh_suffix(text: str) -> str | None:
    """The format of mesh that the text shows, whatever its file is called."""
    return next((suffix for suffix, sign in _MESHES.items() if re.search(sign, text)), None)


def bare(text: str) -> str:
    """Without comments. Quoted names go too, as they may look like anything."""
    return re.sub(f"{QUOTED}|{ASP_COMMENT}|{OTHER_COMMENT}", lambda found: blanked(found[0]), text)


def form_of(bare_text: str) -> str:
    return next((form for form, sign in _SIGNS.items() if re.search(sign, bare_text)), "text")


def load_solid(source: SolidSource) -> Solid:
    """By name, or from a mesh or any puzzle file that describes one."""
    if isinstance(source, str) and solids.is_name(source):
        return Solid.of(solids.named(source))
    if not isinstance(source, str | os.PathLike):
        raise InvalidPuzzle(f"a solid is a name or a path, not {quoted(source)}")
    try:
        with Path(source).open("rb") as file:
            return _solid_in(plain(read_text(file)), Path(source).suffix.lower())
    except InvalidPuzzle as error:
        raise InvalidPuzzle(f"{source}: {error}") from None
    except (FileNotFoundError, ValueError):
        raise InvalidPuzzle(
            f"{source} is neither a file nor a solid's name; the names are {solids.NAMES}"
        ) from None
    except OSError as error:
        raise InvalidPuzzle(f"{source}: {error.strerror}") from None


def _solid_in(text: str, suffix: str) -> Solid:
    if (mesh := mesh_suffix(text) or suffix) in _MESHES:
        from pylogic.puzzles.icosoku.formats import meshes

        return Solid.of(meshes.read(text, mesh))
    solid = describe(text, None).solid
    if solid is None:
        raise InvalidPuzzle("the file describes no solid")
    as_solid(solid.faces)
    return solid
