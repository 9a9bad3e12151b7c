"""Users' bytes as text: UTF-8, UTF-16 with a byte order mark, or Windows' Western code page."""

from __future__ import annotations

import codecs
from collections.abc import Iterator
from functools import partial
from itertools import chain
from typing import BinaryIO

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
