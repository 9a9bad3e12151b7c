"""A lazy stream of answers that can be looked at without being used up."""

from __future__ import annotations

import re
import threading
import time
from abc import ABC, abstractmethod
from collections import deque
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextvars import copy_context
from html import escape
from types import TracebackType
from typing import TYPE_CHECKING, Any, Generic, Protocol, Self, TypeVar

from pylogic.core.errors import EngineUnavailable, PylogicError
from pylogic.core.workers.job import stopping_when

if TYPE_CHECKING:
    from concurrent.futures import ThreadPoolExecutor

# What a notebook shows, with the users' text kept as text.

PAGE_WIDTH, PAGE_HEIGHT = 1100, 1600  # pixels; a notebook scrolls a larger picture
_LONGEST_CELL = 2000
_CELL_STYLE = "text-align: left; vertical-align: top; padding: 0.2em 0.7em"


class Pictured(ABC):
    """Draws itself in a notebook."""

    @abstractmethod
    def svg(self) -> str: ...

    def _repr_svg_(self) -> str:
        return self.svg()

    def _repr_html_(self) -> str | None:
        """Left to itself, a notebook would shrink a large picture until it cannot be read."""
        picture = self.svg()
        width, height = map(float, re.findall(r'viewBox="0 0 (\S+) (\S+)"', picture)[0])
        if width <= PAGE_WIDTH and height <= PAGE_HEIGHT:
            return None
        return (
            '<div class="mathjax_ignore tex2jax_ignore" style="overflow: auto; max-height: 80vh">'
            f'<div style="width: {width:g}px">{picture}</div></div>'
        )


def visible(text: str, longest: int) -> str:
    """One line of at most `longest` characters, with an escape for each that would not show."""
    shown = "".join(c if c.isprintable() else f"\\x{ord(c):x}\\" for c in text[: longest + 1])
    return shown if len(shown) <= longest else shown[: longest - 1] + "\N{HORIZONTAL ELLIPSIS}"


def table(rows: Sequence[Mapping[str, str]], ending: str) -> str:
    """Numbered rows, and a line below them. It sets no colour, and so takes the page's."""
    columns = list(dict.fromkeys(column for row in rows for column in row))
    head = "".join(_cell("th", text) for text in ["", *columns])
    body = ""
    for number, row in enumerate(rows, 1):
        cells = "".join(_cell("td", row.get(column, "")) for column in columns)
        body += f"<tr>{_cell('th', str(number))}{cells}</tr>"
    below = f"<pre>{_text(ending)}</pre>" if ending else ""
    return f"<table><thead><tr>{head}</tr></thead><tbody>{body}</tbody></table>{below}"


def _cell(tag: str, text: str) -> str:
    # In <code>, a notebook does not take dollar signs for a formula.
    style = "white-space: pre-wrap; background: none; color: inherit"
    return f'<{tag} style="{_CELL_STYLE}"><code style="{style}">{_text(text)}</code></{tag}>'


def _text(text: str) -> str:
    return "\n".join(escape(visible(line, _LONGEST_CELL)) for line in text.split("\n"))


T = TypeVar("T")
R = TypeVar("R")
T_co = TypeVar("T_co", covariant=True)

PREVIEW_ANSWERS = 10
PREVIEW_SECONDS = 2.0


class Feed(Protocol[T_co]):
    """A search in an engine. It frees itself when it ends, fails or is dropped."""

    def __next__(self) -> T_co: ...

    def all(self) -> list[Any]: ...

    def ready(self, seconds: float) -> bool:
        """Search for at most so long. True once `next` will return or raise at once."""

    def close(self) -> None: ...

    @property
    def statistics(self) -> Mapping[str, Any]: ...


class Answers(Iterator[T], Generic[T]):
    """An iterator whose `repr` shows the next few answers, as a toplevel would.

    A notebook shows them as a table, for which each has `_cells`: a text by column.
    """

    def __init__(
        self,
        source: Feed[T],
        layout: Callable[[list[T], bool], str],
        tabulate: Callable[[list[T]], tuple[list[str], list[list[Any]]]],
    ) -> None:
        """`layout` makes the text of some answers, told whether they are the last. `tabulate` gives
        their columns and rows."""
        self._source = source
        self._layout, self._tabulate = layout, tabulate
        self._thread: ThreadPoolExecutor | None = None
        self._seen: deque[T] = deque()
        self._error: PylogicError | None = None

    def __next__(self) -> T:
        if self._seen:
            return self._seen.popleft()
        if self._error is not None:
            error, self._error = self._error, None
            raise error
        return next(self._source)

    def all(self) -> list[T]:
        """The remaining answers. They are fetched in batches, which is quicker than iterating."""
        if self._error is not None:
            error, self._error = self._error, None
            raise error
        rest = self._source.all()
        seen = list(self._seen)
        self._seen.clear()
        return seen + rest

    def frame(self) -> Any:
        """The remaining answers as a pandas DataFrame."""
        try:
            import pandas
        except ImportError:
            raise EngineUnavailable("frame() needs pandas: pip install pandas") from None
        columns, rows = self._tabulate(self.all())
        frame = pandas.DataFrame(rows, columns=columns, dtype=object)
        # Beside a float or a gap, an integer would become a float.
        for name in columns:
            if len(set(map(type, frame[name]))) == 1:
                frame[name] = frame[name].infer_objects()
        return frame

    def __aiter__(self) -> Self:
        return self

    async def __anext__(self) -> T:
        """An answer that comes just as the task is cancelled is kept for the next call."""
        while not self._seen:
            if not await self._in_thread(self.__bool__):
                raise StopAsyncIteration
        return self._seen.popleft()

    async def aclose(self) -> None:
        await self._in_thread(self.close)

    async def __aenter__(self) -> Self:
        return self

    async def __aexit__(self, *_: object) -> None:
        await self.aclose()

    async def _in_thread(self, work: Callable[[], R]) -> R:
        """Its own thread, since a few long searches would use up the loop's."""
        import asyncio
        from concurrent.futures import ThreadPoolExecutor

        def stoppably() -> R:
            with stopping_when(abandoned.is_set):
                return context.run(work)

        abandoned, context = threading.Event(), copy_context()
        self._thread = self._thread or ThreadPoolExecutor(1)
        try:
            return await asyncio.get_running_loop().run_in_executor(self._thread, stoppably)
        finally:
            abandoned.set()

    def __bool__(self) -> bool:
        """Whether there is another answer. It is kept for the next `next`."""
        try:
            self._seen.appendleft(next(self))
        except StopIteration:
            return False
        return True

    def __repr__(self) -> str:
        return self._text(*self._preview())

    def _repr_html_(self) -> str | None:
        return _table(*self._preview())

    def _repr_mimebundle_(self, include: object = None, exclude: object = None) -> dict[str, str]:
        """Both forms of one preview, so that a notebook waits once."""
        preview = self._preview()
        forms = {"text/plain": self._text(*preview), "text/html": _table(*preview)}
        return {kind: form for kind, form in forms.items() if form}

    @property
    def statistics(self) -> Mapping[str, Any]:
        """The `seconds` spent searching so far, and the engine's counters."""
        return self._source.statistics

    def close(self) -> None:
        """Free the search now, rather than when the stream is dropped."""
        self._seen.clear()
        self._error = None
        self._source.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(
        self, kind: type | None, error: BaseException | None, traceback: TracebackType | None
    ) -> None:
        self.close()

    def _preview(self) -> tuple[list[T], str]:
        """The next few answers, and a line for what follows them, unless they are the last."""
        if self._look_ahead():
            ending = ""
        elif len(self._seen) > PREVIEW_ANSWERS:
            ending = "..."
        elif self._error is not None:
            ending = f"{type(self._error).__name__}: {self._error}"
        else:
            ending = "... (still searching)"
        return list(self._seen)[:PREVIEW_ANSWERS], ending

    def _text(self, shown: list[T], ending: str) -> str:
        if not ending:
            return self._layout(shown, True)
        return f"{self._layout(shown, False)}\n{ending}" if shown else ending

    def _look_ahead(self) -> bool:
        """Keep one answer more than a preview shows, if time allows. True at the stream's end."""
        until = time.monotonic() + PREVIEW_SECONDS
        try:
            while (
                self._error is None
                and len(self._seen) <= PREVIEW_ANSWERS
                and self._source.ready(max(0.0, until - time.monotonic()))
            ):
                self._seen.append(next(self._source))
        except StopIteration:
            return True
        except PylogicError as error:
            self._error = error
        return False


def _table(shown: list[Any], ending: str) -> str | None:
    """None where the text says as much: for no answer at all."""
    return table([answer._cells() for answer in shown], ending) if shown else None
