"""From text in any form, and a solid from anywhere, to an instance."""

from __future__ import annotations

import os
from importlib import import_module
from pathlib import Path

from pylogic.errors import InvalidPuzzle
from pylogic.files import read_text
from pylogic.puzzles.icosoku import solids
from pylogic.puzzles.icosoku.formats.draft import Draft, Solid
from pylogic.puzzles.icosoku.formats.sniffing import form_of, is_mesh, without_title
from pylogic.puzzles.icosoku.instance import IcoSoKu
from pylogic.puzzles.icosoku.surface import as_solid
from pylogic.puzzles.text import quoted

SolidSource = str | os.PathLike[str]


def read(
    text: str, *, solid: SolidSource | None = None, lettering: str = "standard", **others: object
) -> IcoSoKu:
    if others:
        raise InvalidPuzzle(f"an IcoSoKu has no option {quoted(min(others))}")
    if is_mesh(text):
        raise InvalidPuzzle("a mesh is only a solid: give it as solid= (--solid), beside a puzzle")
    return _draft(text, None if solid is None else load_solid(solid)).instance(lettering)


def load_solid(source: SolidSource) -> Solid:
    """By name, or from a mesh or any puzzle file that describes one."""
    if isinstance(source, str) and solids.is_name(source):
        return Solid.of(solids.named(source))
    if not isinstance(source, str | os.PathLike):
        raise InvalidPuzzle(f"a solid is a name or a path, not {quoted(source)}")
    try:
        with Path(source).open("rb") as file:
            text = "\n".join(read_text(file).splitlines())
        return _solid_in(text, Path(source).suffix.lower())
    except InvalidPuzzle as error:
        raise InvalidPuzzle(f"{source}: {error}") from None
    except (FileNotFoundError, ValueError):
        raise InvalidPuzzle(
            f"{source} is neither a file nor a solid's name; the names are {solids.NAMES}"
        ) from None
    except OSError as error:
        raise InvalidPuzzle(f"{source}: {error.strerror}") from None


def _solid_in(text: str, suffix: str) -> Solid:
    from pylogic.puzzles.icosoku.formats import meshes

    if suffix in meshes.SUFFIXES:
        return Solid.of(meshes.read(text, suffix))
    solid = _draft(text, None).solid
    if solid is None:
        raise InvalidPuzzle("the file describes no solid")
    as_solid(solid.faces)
    return solid


def _draft(text: str, solid: Solid | None) -> Draft:
    text = without_title(text)
    draft = Draft(solid)
    import_module(f"{__package__}.{form_of(text)}").read(text, draft)
    return draft
