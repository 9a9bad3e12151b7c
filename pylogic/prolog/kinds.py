"""The kinds of Prolog worker. This module imports little, so that one can start early."""

from contextlib import suppress

from pylogic.core.errors import EngineUnavailable
from pylogic.core.workers.process import Kind, start_template
from pylogic.prolog.swipl import prolog_is_installed

BARE = Kind("Prolog", f"{__package__}.worker", forks=True)
READY = BARE._replace(arguments=("bridge/ready",))
# Bare too, but it has read CLP(FD), which most users' solvers load.
FOR_USERS = BARE._replace(arguments=("bridge/instances", "bridge/marking"))


def start_early(*, is_users: bool) -> None:
    """Let Prolog load on another core, while the caller does its own imports."""
    if prolog_is_installed():
        with suppress(EngineUnavailable):
            start_template(FOR_USERS if is_users else BARE)
