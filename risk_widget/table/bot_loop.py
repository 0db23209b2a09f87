"""The one loop that runs bots: at a solo table, in a kernel that is online, and in a broker."""

from collections.abc import Callable
from concurrent.futures import Future
from functools import partial
from typing import Any, Protocol

from ..scheduling import Scheduler
from .referee import Decision


class Bots(Protocol):
    def decide(self, decision: Decision) -> Any:
        """Called in the background, which may be another process."""

    def recover(self, decision: Decision, error: BaseException) -> bool:
        """After an error or an illegal action. Returns whether to ask again at once."""


class BotLoop:
    """Asks for one decision at a time, for as long as `owed` has one."""

    def __init__(
        self,
        scheduler: Scheduler,
        bots: Bots,
        owed: Callable[[], Decision | None],
        play: Callable[[Decision, Any], None],
    ) -> None:
        self._scheduler, self._bots, self._owed, self._play = scheduler, bots, owed, play
        self.is_running = False

    def wake(self) -> None:
        if not self.is_running and (decision := self._owed()):
            self.is_running = True
            work = partial(self._bots.decide, decision)
            self._scheduler.background(work, partial(self._finish, decision))

    def _finish(self, decision: Decision, outcome: "Future[Any]") -> None:
        goes_on = True
        try:
            self._play(decision, outcome.result())
        except BaseException as error:
            goes_on = self._bots.recover(decision, error)
        self.is_running = False
        if goes_on:
            self.wake()
