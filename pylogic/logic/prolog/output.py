"""What a program writes, without the names that keep one Prolog() apart from another."""

from __future__ import annotations

import re
import sys

PREFIX = "pylogic_session_"  # and a number: the name of a session's module

_IN_FILE_NAME = rf"#{PREFIX}\d+"
_OUR_CALLERS = r"(bridge\w*:\w+/\d|catch/3|'(\$run_init_goal|<meta-call>)'/1): "
# Prolog cuts long output into pieces of about this length, wherever that falls.
_FULL_PIECE = 50
_UNFINISHED_NAME = re.compile(
    rf"#?({PREFIX}\d*|{'|'.join(PREFIX[:n] for n in range(1, len(PREFIX)))})\Z|#\Z"
)


class Output:
    """Writes to sys.stdout and sys.stderr. It holds back only what may be half of a name."""

    def __init__(self) -> None:
        self._stream, self._held = "stdout", ""

    def write(self, stream: str, piece: str) -> None:
        if stream != self._stream:
            self.flush()
        text, self._stream, self._held = self._held + piece, stream, ""
        if len(piece) >= _FULL_PIECE and (name := _UNFINISHED_NAME.search(text[-_FULL_PIECE:])):
            text, self._held = text.removesuffix(name[0]), name[0]
        self._put(text)

    def flush(self) -> None:
        text, self._held = self._held, ""
        if text:
            self._put(text)

    def _put(self, text: str) -> None:
        if PREFIX in text:
            text = _as_user(text) if self._stream == "stdout" else _as_user(_unqualified(text))
        getattr(sys, self._stream).write(text)


def for_users(message: str) -> str:
    return _as_user(_unqualified(re.sub(_OUR_CALLERS, "", message))).strip()


def _as_user(text: str) -> str:
    return re.sub(rf"\b{PREFIX}\d+\b", "user", re.sub(_IN_FILE_NAME, "", text))


def _unqualified(text: str) -> str:
    """Messages leave `user:` out."""
    return re.sub(rf"(?<!#)\b{PREFIX}\d+:", "", text)
