"""The values that Prolog and ASP share with Python."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Any


class String(str):
    """Text in double quotes. A plain `str` stands for an atom."""

    __slots__ = ()


@dataclass(frozen=True, slots=True)
class Term:
    """A compound term, or an atom of an answer set: `Term("f", (1, "a"))` is `f(1, a)`."""

    name: str
    args: tuple[Any, ...] = ()
