"""The errors that pylogic raises on purpose."""


class PylogicError(Exception):
    """The base of every error below."""


class InvalidPuzzle(PylogicError, ValueError):
    """The input is not a well-formed puzzle, or the request makes no sense for it."""


class SolveTimeout(PylogicError, TimeoutError):
    """The time ran out. Nothing follows about the answers that were not reached."""


class ProgramError(PylogicError):
    """A Prolog or ASP program did not load, raised an error, or gave a wrong answer."""


class EngineUnavailable(PylogicError):
    """The engine is not installed, or cannot be."""
