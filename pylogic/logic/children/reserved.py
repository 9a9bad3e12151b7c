"""One child that serves job after job, and keeps what they leave in it."""

from __future__ import annotations

from pylogic.logic.children.process import Child, Pool
from pylogic.logic.errors import ProgramError


class Reserved(Pool):
    """A child of `origin`, or a new one if it `is_last`. Once it is gone, jobs raise `loss`."""

    def __init__(self, origin: Pool, loss: str, *, is_last: bool) -> None:
        super().__init__(origin.engine, origin.home)
        self.loss = loss
        self._origin = origin
        self.idle.append(Child(origin) if is_last else origin.take())

    def take(self) -> Child:
        if self.idle and (child := self.idle.pop()).is_usable():
            return child
        raise ProgramError(self.loss)

    def hand_back(self) -> None:
        while self.idle:
            self._origin.give_back(self.idle.pop())
