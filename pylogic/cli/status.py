"""The exit statuses."""

from enum import IntEnum

from pylogic.errors import SolveTimeout


class Status(IntEnum):
    DONE = 0
    NO = 1  # no solution, a wrong answer, or engines that differ
    BAD_INPUT = 2
    OUT_OF_TIME = 3
    INTERRUPTED = 130
    READER_GONE = 141


def status_of(error: Exception) -> Status:
    return Status.OUT_OF_TIME if isinstance(error, SolveTimeout) else Status.BAD_INPUT


STATUS_OF_RESULT = {
    "solved": Status.DONE,
    "same": Status.DONE,
    "consistent": Status.DONE,
    "no solution": Status.NO,
    "different": Status.NO,
    "bad input": Status.BAD_INPUT,
    "error": Status.BAD_INPUT,
    "out of time": Status.OUT_OF_TIME,
    "unknown": Status.OUT_OF_TIME,
}
