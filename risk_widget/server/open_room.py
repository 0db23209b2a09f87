"""A room that is in memory, with its visitors' sockets and its bots."""

from collections.abc import Callable
from typing import Any, Protocol

from ..bots.compiling import compilation_for
from ..bots.search import Search
from ..engine.game import View
from ..engine.view import observation_of
from ..online import updates
from ..online.messages import SharedRoomDisplay
from ..online.room import Visitor
from ..table.bot_loop import BotLoop
from ..table.compiling import Compiling, compiling_bots
from ..table.referee import Decision
from ..table.risk.views import Observed
from ..table.router import Router
from .stand_ins import LOG, StandIn, WorkerScheduler
from .store import StoredRoom


class Socket(Protocol):
    is_on_network: bool

    def send(self, *messages: object) -> None: ...
    def hang_up(self, reason: str, for_good: bool = True) -> None: ...


def _logged(error: BaseException) -> str:
    LOG.error("A request failed", exc_info=error)
    return "Something went wrong on the server"


class OpenRoom:
    """`on_change` hears of what happens here without a request."""

    def __init__(self, stored: StoredRoom, on_change: Callable[["OpenRoom"], None]) -> None:
        self.room, self.mark, self._on_change = stored.room, stored.mark, on_change
        self.router = Router(_logged, stored.requests)
        self.sockets: dict[Visitor, Socket] = {}
        level = self.room.roster.settings.level
        self._bot, stand_in = Search(level), StandIn(self.mark.invite, level)
        self._bots = BotLoop(WorkerScheduler(), stand_in, self._owed, self._play_bot)
        self._compiling: Compiling | None = None  # while a bot's move waits for the compiler

    def display(self, address: str | None) -> SharedRoomDisplay:
        return updates.room_display(self.room, address, self._compiling)

    def tell(self, address: str | None, answers: dict[Socket, list[object]]) -> None:
        """Send visitors the news, which has to be stored by now, and take their answers along."""
        shared = self.display(address)
        for visitor, socket in self.sockets.items():
            socket.send(*updates.news(self.room, visitor, shared), *answers.pop(socket, ()))
        self._bots.wake()

    def attend(self) -> None:
        """Do whatever has come due."""
        compiling = self._compiling
        self._bots.wake()
        if self.room.attend() or compiling != self._compiling:
            self._on_change(self)

    def hang_up(self, reason: str, for_good: bool) -> None:
        sockets, self.sockets = self.sockets, {}
        for socket in sockets.values():
            socket.hang_up(reason, for_good)

    def _owed(self) -> Decision | None:
        self._compiling = None
        if not self.sockets or not (decision := self.room.owed_by_broker()):
            return None
        if not compilation_for(self._bot).wait(0):
            self._compiling = compiling_bots([self._bot])
            return None
        view, is_stalemate = decision.observation
        short = View(observation_of(view).without_history())  # which would be slow to send
        return Decision(decision.at, decision.seat, Observed(short, is_stalemate))

    def _play_bot(self, decision: Decision, action: Any) -> None:
        if self.sockets and (owed := self.room.owed_by_broker()) and owed.at == decision.at:
            self.room.play_bot(decision.at, action)
            self._on_change(self)
