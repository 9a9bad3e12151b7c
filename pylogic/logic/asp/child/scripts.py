"""Runs `#script (python)` blocks, and says where they fail."""

from __future__ import annotations

import site
import sys
import traceback
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from types import ModuleType
from typing import Any

import clingo
from clingo.ast import Location
from clingo.script import Script, register_script

from .functions import LANGUAGE, functions
from .messages import Messages


class _Python(Script):
    """Until `enable` is called, it only compiles the scripts."""

    def __init__(self) -> None:
        self.names: dict[str, Any] = {}
        self._files: set[str] = set()

    def begin(self, messages: Messages) -> None:
        self._messages = messages
        self.failure: str | None = None

    def enable(self, folders: list[str]) -> None:
        """A script can leave anything behind, so the process must serve no other job."""
        site.main()
        sys.path[:0] = folders
        module = sys.modules["__main__"] = ModuleType("__main__")
        self.names = vars(module)

    def execute(self, location: Location, code: str) -> None:
        file, line, _ = location.begin
        if file == "<block>":
            file, line, _ = self._messages.source_of(line)
        self._files.add(file)
        with self._noting_failure():
            compiled = compile("\n" * (line - 1) + code, file, "exec", dont_inherit=True)
            if self.names:
                exec(compiled, self.names)

    def call(self, location: Location, name: str, arguments: Iterable[clingo.Symbol]) -> Any:
        with self._noting_failure():
            result = self.names[name](*arguments)
            symbols = list(result) if isinstance(result, Iterable) else [result]
            if not all(isinstance(symbol, clingo.Symbol) for symbol in symbols):
                raise TypeError(f"@{name} must return clingo's symbols, not {result!r}")
        return symbols

    def callable(self, name: str) -> bool:
        return callable(self.names.get(name))

    def main(self, control: clingo.Control) -> None:
        with self._noting_failure():
            self.names["main"](control)

    @contextmanager
    def _noting_failure(self) -> Iterator[None]:
        """clingo turns an exception into the text of a traceback through its own code."""
        try:
            yield
        except BaseException as error:
            # When clingo's error ends a script, the cause is a failure that was noted before.
            if self.failure is None or not isinstance(error, RuntimeError):
                self.failure = self._describe(error)
            raise RuntimeError(self.failure) from None

    def _describe(self, error: BaseException) -> str:
        cause = f"{type(error).__name__}: {error}"
        if isinstance(error, SyntaxError):
            return f"{error.filename}:{error.lineno}: error: {type(error).__name__}: {error.msg}"
        for frame in reversed(traceback.extract_tb(error.__traceback__)):
            if frame.filename in self._files:
                return f"{frame.filename}:{frame.lineno}: error: {cause}"
        return f"error in a script: {cause}"


python = _Python()
for language, script in (LANGUAGE, functions), ("python", python):  # The first takes precedence.
    register_script(language, script)
