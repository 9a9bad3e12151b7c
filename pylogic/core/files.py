"""Reading users' files, and writing files so that a failure damages nothing."""

from __future__ import annotations

import codecs
import os
import shutil
import sys
from collections.abc import Iterator
from contextlib import nullcontext, suppress
from functools import cache, partial
from itertools import chain
from pathlib import Path
from typing import TYPE_CHECKING, BinaryIO, TypeAlias

from pylogic.core.errors import InvalidPuzzle

if TYPE_CHECKING:
    from importlib.resources.abc import Traversable
    from tempfile import TemporaryDirectory

File: TypeAlias = "str | os.PathLike[str] | Traversable"


def on_disk(file: File) -> Path:
    """A package's resource that is in a zip archive is unpacked, with the files around it."""
    if isinstance(file, str | os.PathLike) or not hasattr(file, "read_bytes"):
        return Path(file)  # type: ignore[arg-type]
    import zipfile

    if not isinstance(file, zipfile.Path):
        (path := Path(_scratch(str(file)).name, file.name)).write_bytes(file.read_bytes())
        return path
    folder, package = _scratch(file.root.filename).name, "".join(file.at.partition("/")[:2])
    names = (it.filename for it in file.root.infolist())
    file.root.extractall(folder, [name for name in names if name.startswith(package)])
    return Path(folder, file.at)


@cache
def _scratch(key: str) -> TemporaryDirectory[str]:
    """The same folder each time, so that consulting again replaces. It goes when Python exits."""
    from tempfile import TemporaryDirectory

    return TemporaryDirectory(prefix="pylogic-")


# Users' bytes as text: UTF-8, UTF-16 with a byte order mark, or Windows' Western code page.

ENCODINGS = ["utf_8", "utf_16", "cp1252"]
_CHUNK_BYTES = 2**20


def encoding_of(data: bytes) -> str:
    """Raises UnicodeError if it is none of them."""
    from charset_normalizer import from_bytes

    # The library's own choice goes by how much a text looks like prose, which ours do not.
    matches = from_bytes(data, cp_isolation=ENCODINGS, threshold=1e9, preemptive_behaviour=False)
    if not matches:
        raise UnicodeError("this is not text in UTF-8, UTF-16 or Windows-1252; save it as UTF-8")
    return min((match.encoding for match in matches), key=ENCODINGS.index)


def decoded(data: bytes) -> str:
    return data.decode(encoding_of(data))


def decoded_chunks(stream: BinaryIO) -> Iterator[str]:
    """A stream of any length, whose first megabyte tells its encoding."""
    first = stream.read(_CHUNK_BYTES)
    whole_lines = first if len(first) < _CHUNK_BYTES else first.rpartition(b"\n")[0]
    chunks = chain([first], iter(partial(stream.read, _CHUNK_BYTES), b""))
    return codecs.iterdecode(chunks, encoding_of(whole_lines), "replace")


# Reading a puzzle's text, and writing.

MAX_PUZZLE_BYTES = 1_000_000
MAX_FILE_BYTES = 50_000_000


def read_text(source: BinaryIO) -> str:
    """The text of one puzzle, reading no further than its limit."""
    head, _ = head_and_rest(source)
    refuse_oversize(len(head))
    return head


def read_whole(source: Path | BinaryIO) -> str:
    """The text of an instance, a program or a sheet."""
    with source.open("rb") if isinstance(source, Path) else nullcontext(source) as file:
        data = file.read(MAX_FILE_BYTES + 1)
    if len(data) > MAX_FILE_BYTES:
        raise InvalidPuzzle(f"it is larger than {MAX_FILE_BYTES // 10**6} MB, which is the limit")
    try:
        return decoded(data).removeprefix("\ufeff")
    except UnicodeError as error:
        raise InvalidPuzzle(str(error)) from None


def head_and_rest(source: BinaryIO) -> tuple[str, Iterator[str]]:
    """All of one puzzle, or a start that is over the limit for one, and then the rest."""
    try:
        chunks, head = decoded_chunks(source), ""
    except UnicodeError as error:
        raise InvalidPuzzle(str(error)) from None
    while len(head) <= MAX_PUZZLE_BYTES and (chunk := next(chunks, "")):
        head += chunk
    return head, chunks


def refuse_oversize(size: int) -> None:
    if size > MAX_PUZZLE_BYTES:
        raise InvalidPuzzle("the input is larger than 1 MB, the limit for one puzzle")


def is_stream(path: str | os.PathLike[str]) -> bool:
    """A device, a pipe, or a file that we were given open. It is written in place."""
    path = Path(path)
    return (path.exists() and not path.is_file()) or _open_descriptor(path) is not None


def _open_descriptor(path: Path) -> int | None:
    """As in `/dev/stdout >> log`, or `/dev/fd/3 3>> log`."""
    named = [int(path.name)] if path.parent.name == "fd" and path.name.isdecimal() else []
    for descriptor in 1, 2, *named:
        with suppress(OSError):
            if path.is_file() and os.path.samestat(path.stat(), os.fstat(descriptor)):
                return descriptor
    return None


def write_atomically(path: str | os.PathLike[str], data: str | bytes) -> None:
    """Replace the file only once all of its new content is on disk."""
    content = data.encode() if isinstance(data, str) else data
    if is_stream(path):
        descriptor = _open_descriptor(Path(path))
        sys.stdout.flush()
        with open(descriptor or path, "wb", closefd=not descriptor) as stream:
            stream.write(content)
        return
    target = Path(path).resolve()
    draft = target.with_name(f".{target.name}.{os.urandom(4).hex()}.tmp")
    try:
        with draft.open("xb") as file:
            file.write(content)
            file.flush()
            os.fsync(file.fileno())
        if target.exists():
            shutil.copymode(target, draft)
        draft.replace(target)
    except OSError as error:
        raise OSError(error.errno, error.strerror, os.fspath(path)) from None
    finally:
        draft.unlink(missing_ok=True)
