"""Grounds a user's program, and puts its file and line into what clingo says about it."""

from __future__ import annotations

import bisect
import os
import re
import sys
import tempfile
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from itertools import accumulate

import clingo
from clingo.script import enable_python

# The name, the text and the folder of each source.
Sources = Sequence[tuple[str, str, str]]

PLACE = re.compile(r"<block>:(\d+):(\d+)(?:-\d+(?::\d+)?)?")

enable_python()


def ground(control: clingo.Control, sources: Sources, folder: str, parts: list[str]) -> list[str]:
    """The warnings. Raises RuntimeError with the errors."""
    # clingo calls every text <block>, so each source gets its own range of line numbers.
    offsets = [0, *accumulate(text.count("\n") + 2 for _, text, _ in sources)]

    def relocate(place: re.Match[str]) -> str:
        index = bisect.bisect_left(offsets, int(place[1])) - 1
        name, text, _ = sources[index]
        line, last = int(place[1]) - offsets[index], text.rstrip().count("\n") + 1
        return f"{name}:{line}:{place[2]}" if line <= last else f"{name}:{last}"

    os.chdir(folder)
    _forget_scripts()
    said: list[str] = []
    try:
        with _collecting_messages(said):
            for (_, text, own_folder), offset in zip(sources, offsets, strict=False):
                os.environ["CLINGOPATH"] = own_folder
                control.add("\n" * offset + text)
            control.ground([(part, ()) for part in parts])
    except RuntimeError as error:
        causes = [message for message in said if " error: " in message] or [str(error).strip()]
        raise RuntimeError(PLACE.sub(relocate, "\n".join(causes))) from None
    return [PLACE.sub(relocate, message) for message in said]


def _forget_scripts() -> None:
    """A `#script` defines its functions in `__main__`, where the next program would find them."""
    names = vars(sys.modules["__main__"])
    for name in [name for name in names if not name.startswith("__")]:
        del names[name]


@contextmanager
def _collecting_messages(messages: list[str]) -> Iterator[None]:
    """From standard error: a logger aborts the process when clingo quotes half a character."""
    original = os.dup(2)
    with tempfile.TemporaryFile("w+", encoding="utf-8", errors="replace") as file:
        os.dup2(file.fileno(), 2)
        try:
            yield
        finally:
            sys.stdout.flush()
            os.dup2(original, 2)
            os.close(original)
            file.seek(0)
            messages += filter(None, map(str.strip, file.read().split("\n\n")))
