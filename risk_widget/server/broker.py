"""The one true game of each room. Everything here runs on one event loop, and never waits on it."""

import asyncio
import logging
import secrets
import sqlite3
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field
from typing import Any, Protocol

from tornado.ioloop import PeriodicCallback

from ..bots import Search
from ..bots.compiling import compilation_for, load_rules
from ..engine.actions import Action
from ..engine.view import View
from ..online import messages
from ..online import updates as briefing
from ..online.room import Patience, Room, Visitor
from ..online.roster import HOST, Roster, digest
from ..table import requests
from ..table.compiling import compiling_display
from ..table.risk.positions import Json
from .store import REQUESTS_KEPT, Bookmark, Store

LOG = logging.getLogger("risk_widget.server")
_TICK, _SWEEP = 250, 60_000  # milliseconds
_BOT_THREADS = 8
_NOT_ON_NETWORK = "The host has not opened this game to the local network"
_READS = requests.Hello | requests.Goodbye | requests.Odds | messages.Ping | messages.Download


class Line(Protocol):
    is_on_network: bool

    def send(self, message: object) -> None: ...
    def hang_up(self, reason: str, for_good: bool = True) -> None: ...


class Network(Protocol):
    """The port that the local network can reach."""

    url: str | None

    def open(self) -> None: ...
    def close(self) -> None: ...


@dataclass(eq=False)
class Open:
    """A room that is in memory."""

    room: Room
    mark: Bookmark
    done: dict[str, None]  # the last requests that were carried out
    lines: dict[Visitor, Line] = field(default_factory=dict)
    bot: Search | None = None
    thinking: "asyncio.Task[None] | None" = None
    compiling: Json | None = None  # as its visitors were last told


def _compiling(found: Open) -> Json | None:
    is_waiting = found.bot and found.thinking and compilation_for(found.bot).is_busy
    return compiling_display([found.bot]) if found.bot and is_waiting else None


def _think(bot: Search, view: View) -> Action:
    compilation_for(bot).wait()
    try:
        return bot.act(view)
    except Exception:
        LOG.exception("The broker's bot failed, so the first legal move is made")
        return view.legal_actions()[0]


class Broker:
    def __init__(
        self,
        store: Store,
        host_key: str,
        network: Callable[["Broker"], Network],
        public_url: str | None = None,
        patience: Patience | None = None,
    ) -> None:
        self.store, self.public_url, self._host_key = store, public_url, digest(host_key)
        self.sockets: set[Line] = set()
        self.on_activity: Callable[[], None] = lambda: None  # when a visitor comes or acts
        self._patience, self._network = patience or Patience(), network(self)
        self._rooms: dict[str, Open] = {}
        self._threads = ThreadPoolExecutor(_BOT_THREADS, "risk broker")
        self._rules: asyncio.Future[None] | None = None
        self._timers = PeriodicCallback(self._attend, _TICK), PeriodicCallback(self.sweep, _SWEEP)
        for timer in self._timers:
            timer.start()
        self.sweep()

    def close(self) -> None:
        for timer in self._timers:
            timer.stop()
        for each in list(self._rooms.values()):
            self._put_away(each, "The server is stopping", for_good=False)
        self._network.close()
        self._threads.shutdown(wait=False, cancel_futures=True)
        self.store.close()

    def _check_host(self, key: str) -> None:
        if not secrets.compare_digest(digest(key), self._host_key):
            raise ValueError(
                "That is not this server's host key, which is the text in its host-key file"
            )

    async def join(self, line: Line, join: messages.Join) -> tuple[Open, Visitor]:
        invite = digest(join.invite)
        if join.founding:
            self._check_host(join.founding.host_key)
        elif invite not in self._rooms and not self.store.has(invite):
            raise ValueError(messages.NO_GAME)
        self._rules = self._rules or asyncio.wrap_future(self._threads.submit(load_rules))
        await self._rules
        found = self._rooms.get(invite) or self._loaded(invite) or self._founded(invite, join)
        self._rooms[invite] = found
        if line.is_on_network and not found.room.roster.network:
            raise ValueError(_NOT_ON_NETWORK)
        visitor = found.room.enter(join)
        for earlier in [each for each in found.lines if visitor.takes_over_from(each)]:
            found.room.leave(earlier)
            is_same_client = earlier.client == visitor.client  # on a line that has broken
            found.lines.pop(earlier).hang_up("Another table has this seat now", not is_same_client)
        found.lines[visitor] = line
        self._commit(found, newcomer=visitor)
        self.on_activity()
        return found, visitor

    def _loaded(self, invite: str) -> Open | None:
        stored = self.store.load(invite, self._patience)
        return Open(stored[0], stored[1], dict.fromkeys(stored[2])) if stored else None

    def _founded(self, invite: str, join: messages.Join) -> Open:
        if not join.founding or not join.bot_key:
            raise ValueError(messages.NO_GAME)
        self.store.check_space()
        roster = Roster.founded(join.founding, join.key, join.bot_key)
        if join.name is not None:
            roster.seats[HOST].name = roster.checked_name(join.name, roster.seats[HOST])
        return Open(Room(roster, None, self._patience), Bookmark(invite), {})

    def leave(self, found: Open, visitor: Visitor) -> None:
        if found.lines.pop(visitor, None):
            found.room.leave(visitor)
            self._commit(found)

    def serve(self, found: Open, visitor: Visitor, request: messages.Message) -> Any:
        """A change is stored and told to everyone before this returns. A repeat changes nothing."""
        room, name = found.room, f"{visitor.key[:16]} {request.id}"
        if room.note_presence(visitor, request):
            self._commit(found)
        if isinstance(request, requests.Hello):
            return briefing.snapshot(room, visitor, self._display(found))
        if isinstance(request, _READS):
            return room.serve(visitor, request)
        self.on_activity()
        if name in found.done:
            return None
        if isinstance(request, messages.Cancel):
            room.check_hosts_lobby(visitor)
            self._delete(found.mark.invite, messages.CALLED_OFF)
            return None
        before = room.host_is_silent, room.roster.chat
        try:
            if isinstance(request, messages.Share):
                self._share(room, request)
            room.serve(visitor, request)
        except ValueError:
            if before != (room.host_is_silent, room.roster.chat):  # it showed someone to be back
                self._commit(found)
            raise
        found.done[name] = None
        if len(found.done) > REQUESTS_KEPT:
            del found.done[next(iter(found.done))]
        self._commit(found, name)
        if isinstance(request, messages.Share):
            self._mind_network()
            for line in [each for each in found.lines.values() if each.is_on_network]:
                if not request.network:
                    line.hang_up(_NOT_ON_NETWORK)
        return None

    def _share(self, room: Room, share: messages.Share) -> None:
        self._check_host(share.host_key)
        if share.network:
            self._network.open()
        room.roster.network = share.network

    def _display(self, found: Open) -> Json:
        on_network = self._network.url if found.room.roster.network else None
        found.compiling = _compiling(found)
        return briefing.room_display(found.room, on_network or self.public_url, found.compiling)

    def _commit(
        self, found: Open, request: str | None = None, newcomer: Visitor | None = None
    ) -> None:
        room = found.room
        try:
            self.store.save(room, found.mark, request)
        except sqlite3.Error as error:
            # Visitors come back to the room as it was last stored, and send their requests again.
            LOG.error("A room could not be stored: %s", error)
            self._put_away(found, f"The server cannot store the game: {error}", for_good=False)
            return
        changes, shared = room.table.changes if room.table else [], self._display(found)
        for visitor, line in list(found.lines.items()):
            for message in briefing.news(room, visitor, shared, changes, visitor is newcomer):
                line.send(message)
        changes.clear()
        if found.lines and not found.thinking and room.owed_by_broker():
            found.thinking = asyncio.ensure_future(self._play_bots(found))

    async def _play_bots(self, found: Open) -> None:
        room = found.room
        found.bot = found.bot or Search(room.roster.settings.level)
        try:
            while found.lines and room.table and (view := room.owed_by_broker()):
                number = room.table.number
                action = await asyncio.wrap_future(self._threads.submit(_think, found.bot, view))
                if found.lines and number == room.table.number and room.owed_by_broker():
                    room.play_for_bot(number, action)
                    self._commit(found)
        finally:
            found.thinking = None

    def _attend(self) -> None:
        for found in list(self._rooms.values()):
            if found.lines and (found.room.attend() or found.compiling != _compiling(found)):
                self._commit(found)

    def sweep(self) -> None:
        """Put away the rooms that nobody is in, and delete those that have long been so."""
        for found in list(self._rooms.values()):
            if not found.lines:
                self._put_away(found, "")
        for invite in self.store.expired():
            if invite not in self._rooms:
                self._delete(invite, "")
        self._mind_network()

    def _mind_network(self) -> None:
        try:
            self._network.open() if self.store.wants_network() else self._network.close()
        except ValueError as error:
            LOG.debug("The port for the local network stays closed: %s", error)

    def _put_away(self, found: Open, reason: str, for_good: bool = True) -> None:
        lines, found.lines = found.lines, {}
        self._rooms.pop(found.mark.invite, None)
        for line in lines.values():
            line.hang_up(reason, for_good)

    def _delete(self, invite: str, reason: str) -> None:
        self.store.delete(invite)
        if found := self._rooms.get(invite):
            self._put_away(found, reason)
            self._mind_network()
