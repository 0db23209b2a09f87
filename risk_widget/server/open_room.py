"""A room that is in memory, with its visitors' sockets and its bots."""

import asyncio
from collections.abc import Callable
from concurrent.futures import Future
from typing import Any, Protocol

from ..bots.compiling import compilation_for, compilations
from ..bots.search import Search
from ..engine.game import View
from ..engine.view import observation_of
from ..online import overdue, updates
from ..online.messages import NEEDS_UPGRADE, SharedRoomDisplay
from ..online.room_map import File, RoomMap, record_with_artwork
from ..online.visitor import Visitor
from ..table.bot_loop import BotLoop
from ..table.compiling import Compiling, compiling_bots, progress
from ..table.referee import Decision
from ..table.risk.views import Observed
from ..table.router import Router
from .map_uploads import MapUploads
from .preparing import CompiledRules, in_worker
from .reviews import RoomReviews
from .stand_ins import LOG, StandIn, WorkerScheduler
from .store import StoredRoom


class Socket(Protocol):
    is_on_network: bool
    fetches_files: bool
    knows_modes: bool

    def send(self, *messages: object) -> None: ...
    def hang_up(self, reason: str, for_good: bool = True) -> None: ...


def logged(error: BaseException) -> str:
    LOG.error("A request failed", exc_info=error)
    return "Something went wrong on the server"


class OpenRoom:
    """`on_change` hears of what happens here without a request."""

    def __init__(
        self, stored: StoredRoom, rules: CompiledRules, on_change: Callable[["OpenRoom"], None]
    ) -> None:
        self.room, self.mark, self._on_change = stored.room, stored.mark, on_change
        self.router = Router(logged, stored.requests)
        self.sockets: dict[Visitor, Socket] = {}
        level = self.room.roster.settings.level
        self._bot, stand_in = Search(level), StandIn(self.mark.invite, level)
        self._bots = BotLoop(WorkerScheduler(), stand_in, self._owed, self._play_bot)
        self._compiling: Compiling | None = None  # while the lobby or a bot waits for the compiler
        self._rules, self.uploads = rules, MapUploads()
        self.reviews = RoomReviews()
        self._record: tuple[bytes, File] | None = None  # the last game, without and with artwork
        self._is_closed = False
        self._recording = asyncio.Lock()
        self._follow_rules()

    def _follow_rules(self) -> None:
        board = self.room.map.board
        self.room.has_rules, self._compiling = self._rules.loading(board).done(), None
        if not self.room.has_rules:
            self._compiling = progress("rules", compilations(board).rules)

    def change_map(self, visitor: Visitor, room_map: RoomMap) -> None:
        self.room.change_map(visitor, room_map)
        self._follow_rules()
        self.drop_old_clients()
        self._on_change(self)

    def drop_old_clients(self) -> None:
        for each in list(self.sockets):
            if self.room.needs_newer_client(each.fetches_files, each.knows_modes):
                self.room.leave(each)
                self.sockets.pop(each).hang_up(NEEDS_UPGRADE)

    @property
    def is_active(self) -> bool:
        """A game waits while nobody is in its room, unless it is played by correspondence."""
        due = self.room.due_at
        return not self._is_closed and (
            bool(self.sockets) or (due is not None and due <= self.room.timeouts.now())
        )

    def record_file(self) -> "Future[dict[str, str]]":
        """Where the last finished game can be fetched, with its map's artwork."""
        bare = self.room.download()

        async def make() -> dict[str, str]:
            async with self._recording:
                if not self._record or self._record[0] is not bare:
                    drawing = self.room.map.drawing
                    self._record = bare, await in_worker(record_with_artwork, bare, drawing)
                return {"file": self._record[1].key}

        return asyncio.run_coroutine_threadsafe(make(), asyncio.get_running_loop())

    @property
    def files(self) -> list[File]:
        return [self.room.map.drawing, *([self._record[1]] if self._record else [])]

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
        if not self.room.has_rules:
            self._follow_rules()
        self._bots.wake()
        if overdue.attend(self.room) or compiling != self._compiling:
            self._on_change(self)

    def hang_up(self, reason: str, for_good: bool) -> None:
        sockets, self.sockets, self._is_closed = self.sockets, {}, True
        for socket in sockets.values():
            socket.hang_up(reason, for_good)

    def _owed(self) -> Decision | None:
        if not self.room.referee:
            return None
        self._compiling, board = None, self.room.map.board
        if not self.is_active or not (decision := self.room.owed_by_broker()):
            return None
        if not compilation_for(self._bot, board).wait(0):
            self._compiling = compiling_bots([self._bot], board)
            return None
        view, is_stalemate = decision.observation
        short = View(observation_of(view).without_history())  # which would be slow to send
        return Decision(decision.at, decision.seat, Observed(short, is_stalemate))

    def _play_bot(self, decision: Decision, action: Any) -> None:
        if self.is_active and (owed := self.room.owed_by_broker()) and owed.at == decision.at:
            self.room.play_bot(decision.at, action)
            self._on_change(self)
