"""The files that a user's program loads, and taking them along to another machine."""

from __future__ import annotations

import os
import re
from collections.abc import Iterator
from contextlib import suppress
from functools import cache
from pathlib import Path, PurePosixPath
from tempfile import TemporaryDirectory
from typing import NamedTuple

from pylogic.core.files import decoded

_COMMENT = re.compile(r"""("(?:[^"\\\n]|\\.)*"|'[^'\n]*')|%\*(?s:.*?)\*%|%.*|/\*(?s:.*?)\*/""")
_INCLUDED = re.compile(r'#include\s*"([^"\n]*)"')
_IMPORTED = re.compile(r"(?m)^\s*(?:from|import)\s+(\w+)")  # by a script
_LOADS = re.compile(
    r"(?:(?:^|\.\s)\s*[:?]-\s*(?=\[)"
    r"|\b(?:consult|ensure_loaded|use_module|include|load_files|reexport|autoload)\(\s*)"
    r"""(\[[^]]*\]|'[^']*'|"[^"]*"|[\w/.]+)"""
)
_NAME = re.compile(r"""'([^']*)'|"([^"]*)"|([\w/.]+)""")


def without_comments(file: Path) -> str:
    """Empty if it is no text."""
    with suppress(OSError, UnicodeError):
        return _COMMENT.sub(lambda found: found[1] or "", decoded(file.read_bytes()))
    return ""


def loaded_by(file: Path, cwd: Path | None = None) -> list[Path]:
    """By its text, so that nothing is run: the other files that it loads, or they do."""
    found = [Path(os.path.abspath(file))]  # noqa: PTH100 - links stay as the program names them
    for each in found:
        for name in _names(without_comments(each)):
            for folder in filter(None, [each.parent, found[0].parent, cwd]):
                path = Path(os.path.normpath(folder / name))
                if os.path.isfile(path) and path not in found:  # noqa: PTH113
                    found.append(path)
    return found[1:]


def _names(text: str) -> Iterator[str]:
    yield from _INCLUDED.findall(text)
    if "#script" in text:
        yield from (f"{module}.py" for module in _IMPORTED.findall(text))
    for name in map("".join, _NAME.findall(" ".join(_LOADS.findall(text)))):
        yield from (name + ending for ending in ("", ".pl", ".prolog"))


class Packed(NamedTuple):
    """The first file is the program. Each name is absolute, with forward slashes."""

    cwd: str
    files: tuple[tuple[str, bytes], ...]


def packed(file: str, cwd: str) -> Packed:
    folder = Path(cwd).absolute()
    files = [Path(file), *loaded_by(Path(file), folder)]
    return Packed(folder.as_posix(), tuple((each.as_posix(), each.read_bytes()) for each in files))


def unpacked(program: Packed) -> tuple[str, str]:
    """Its file and its working directory: the originals if they are here, or else copies."""
    with suppress(OSError):
        if all(Path(name).read_bytes() == content for name, content in program.files):
            return str(Path(program.files[0][0])), program.cwd
    root = _copies(program).name
    return str(_under(root, program.files[0][0])), str(_under(root, program.cwd))


@cache
def _copies(program: Packed) -> TemporaryDirectory[str]:
    """They last for as long as this process."""
    folder = TemporaryDirectory(prefix="pylogic-")
    for name, content in program.files:
        (path := _under(folder.name, name)).parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content)
    return folder


def _under(root: str, name: str) -> Path:
    return Path(root, *PurePosixPath(os.path.normpath(name).replace("\\", "/")).parts[1:])
