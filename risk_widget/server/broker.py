"""The one true game of each room. Everything here runs on one event loop, and never waits on it."""

import asyncio
import secrets
import sqlite3
import time
from collections.abc import Callable, Generator
from functools import partial
from typing import Any, TypeVar

from tornado.ioloop import PeriodicCallback

from ..engine.board import WORLD
from ..engine.map_file import StoredBoard
from ..online import mail, messages, room_requests, updates
from ..online.game_lists import in_order, listed_game
from ..online.room import Room, Timeouts
from ..online.room_map import File, RoomMap
from ..online.roster import HOST, NO_HOST, Roster, digest
from ..online.visitor import Visitor
from ..table.messages import Hello, Request
from ..table.risk.messages import AboutReview
from ..table.router import request_key
from .campaigns import Campaigns
from .classes import Classes, Network
from .open_room import OpenRoom, Socket
from .preparing import CompiledRules, room_map
from .reminders import Reminders
from .stand_ins import LOG
from .store import Bookmark, Store, StoredRoom

_TICK, _SWEEP = 250, 60_000  # milliseconds
_LOADING_SLICE = 0.0005  # seconds
_ROOMS_A_COMMIT = 8  # so that the first move of a backlog does not wait for the last

Result = TypeVar("Result")


def _not_on_network(roster: Roster) -> str:
    if roster.bot_key == NO_HOST:
        return "The teacher has closed this table"
    return "The host has not opened this game to the local network"


def _log_failure(opening: "asyncio.Task[None]") -> None:
    if not opening.cancelled() and (error := opening.exception()):
        LOG.error("A room that is due could not be loaded: %r", error)


async def _in_slices(work: Generator[None, None, Result]) -> Result:
    try:
        while True:
            until = time.monotonic() + _LOADING_SLICE
            while time.monotonic() < until:
                next(work)
            await asyncio.sleep(0)
    except StopIteration as end:
        result: Result = end.value
        return result


class Broker:
    """Changes that arrive together are committed together, and only then told."""

    def __init__(
        self,
        store: Store,
        host_key: str,
        network: Callable[["Broker"], Network],
        public_url: str | None = None,
        timeouts: Timeouts | None = None,
    ) -> None:
        self.store, self.public_url, self._host_key = store, public_url, digest(host_key)
        self.page_url: str | None = None  # the guests' page, as this computer reaches it
        self.sockets: set[Socket] = set()
        self.on_activity: Callable[[], None] = lambda: None  # when a visitor comes or acts
        self._timeouts, self.network = timeouts or Timeouts(), network(self)
        self._rooms: dict[str, OpenRoom] = {}
        self._untold: dict[OpenRoom, None] = {}
        self._held_answers: dict[Socket, list[object]] = {}
        self._loading = asyncio.Lock()  # one room at a time, to leave the others most of the loop
        self._opening: dict[str, asyncio.Task[None]] = {}
        self._rules, self._reminders = CompiledRules(), Reminders(self._timeouts.now)
        self.classes, self.campaigns = Classes(self), Campaigns(self, store.campaigns)
        self._timers = PeriodicCallback(self._attend, _TICK), PeriodicCallback(self.sweep, _SWEEP)
        for timer in self._timers:
            timer.start()
        self.sweep()

    def close(self) -> None:
        for timer in self._timers:
            timer.stop()
        self.commit()
        self.classes.hang_up("The server is stopping")
        self.campaigns.hang_up("The server is stopping")
        for each in list(self._rooms.values()):
            self._put_away(each, "The server is stopping", for_good=False)
        self.network.close()
        self.store.close()

    async def load_rules(self) -> None:
        await asyncio.shield(self._rules.loading(WORLD))

    def _is_on_network(self, invite: str, roster: Roster) -> bool:
        """A class's tables are open to the network for as long as the class is."""
        return roster.network or self.classes.shares_table(invite)

    def file(self, key: str, is_on_network: bool) -> File | None:
        rooms = (
            each
            for invite, each in self._rooms.items()
            if not is_on_network or self._is_on_network(invite, each.room.roster)
        )
        return next((file for found in rooms for file in found.files if file.key == key), None)

    def game_list(self, asked: messages.ListGames, is_on_network: bool) -> messages.GameList:
        self.commit()
        keys = dict(asked.games)
        stored = [(each, keys[each], self.store.roster_of(digest(each))) for each in keys]
        games = [
            listed_game(invite, key, *found)
            for invite, key, found in stored
            if found and (not is_on_network or self._is_on_network(digest(invite), found[0]))
        ]
        return {"type": "games", "games": in_order(games), "now": self._timeouts.now()}

    def check_host(self, key: str) -> None:
        if not secrets.compare_digest(digest(key), self._host_key):
            raise ValueError(
                "That is not this server's host key, which is the text in its host-key file"
            )

    async def join(self, socket: Socket, join: messages.Join) -> tuple[OpenRoom, Visitor]:
        while not (found := self._rooms.get(digest(join.invite))):
            await self._open_once(join)
        if socket not in self.sockets:
            raise ValueError("The connection closed while the room was being loaded")
        if socket.is_on_network and not self._is_on_network(found.mark.invite, found.room.roster):
            raise ValueError(_not_on_network(found.room.roster))
        visitor = found.room.enter(join, socket.fetches_files, socket.knows_modes)
        for earlier in [each for each in found.sockets if visitor.takes_over_from(each)]:
            found.room.leave(earlier)
            is_same_client = earlier.client == visitor.client  # on a socket that has broken
            found.sockets.pop(earlier).hang_up(
                "Another table has this seat now", not is_same_client
            )
        found.sockets[visitor] = socket
        self._changed(found)
        self.on_activity()
        return found, visitor

    def _open_once(self, join: messages.Join) -> "asyncio.Future[None]":
        """However many visitors wait for it."""
        invite = digest(join.invite)
        if join.new_room:
            self.check_host(join.new_room.host_key)
        elif not self.store.has(invite):
            raise ValueError(messages.NO_GAME)
        if invite not in self._opening:
            self._opening[invite] = asyncio.create_task(self._open(invite, join))
        return asyncio.shield(self._opening[invite])

    async def _open(self, invite: str, join: messages.Join | None) -> None:
        try:
            await self.load_rules()
            stored = await self._loaded(invite) or await self._created(invite, join)
            self._rooms[invite] = OpenRoom(stored, self._rules, self._changed)
        finally:
            del self._opening[invite]

    async def _loaded(self, invite: str) -> StoredRoom | None:
        if not self.store.has(invite):
            return None
        its_map = await room_map(self.store.map_of(invite))
        await asyncio.shield(self._rules.loading(its_map.board))
        async with self._loading:
            return await _in_slices(self.store.load(invite, self._timeouts, its_map))

    async def _created(self, invite: str, join: messages.Join | None) -> StoredRoom:
        if not join or not join.new_room or not join.bot_key:
            raise ValueError(messages.NO_GAME)
        its_map = await room_map(join.new_room.settings.board)
        self.store.check_space()
        self.store.check_map_space(its_map)
        roster = Roster.created(join.new_room, join.key, join.bot_key, its_map.board)
        if join.name is not None:
            roster.seats[HOST].name = roster.checked_name(join.name, roster.seats[HOST])
        return StoredRoom(Room(roster, self._timeouts, its_map), Bookmark(invite), [])

    async def ready_map(self, board: StoredBoard) -> RoomMap:
        """With the rules compiled for it."""
        its_map = await room_map(board)
        await asyncio.shield(self._rules.loading(its_map.board))
        return its_map

    def open_table(self, invite: str, roster: Roster, its_map: RoomMap) -> Room:
        """A room whose game begins at once, and waits for its players."""
        self.store.check_space()
        self.store.check_map_space(its_map)
        room = Room(roster, self._timeouts, its_map)
        room.start(awaits_all=True)
        stored = StoredRoom(room, Bookmark(invite), [])
        self._rooms[invite] = OpenRoom(stored, self._rules, self._changed)
        self._changed(self._rooms[invite])
        return room

    def committed_room(self, invite: str) -> Room | None:
        """If it is in memory, with all of it stored, so that it may be told of."""
        self.commit()
        return found.room if (found := self._rooms.get(invite)) else None

    def leave(self, found: OpenRoom, visitor: Visitor) -> None:
        if found.sockets.pop(visitor, None):
            found.room.leave(visitor)
            self._changed(found)

    def receive(self, found: OpenRoom, visitor: Visitor, request: Request) -> None:
        if visitor in found.sockets and found.room.note_presence(visitor, request):
            self._changed(found)
        if visitor in found.sockets and found.room.expire_turn():  # so that a late move is refused
            self._changed(found)
        if request.only_reads or len(self._untold) >= _ROOMS_A_COMMIT:
            self.commit()
        if socket := found.sockets.get(visitor):  # a failed commit hangs up
            serve, reply = partial(self._serve, found, visitor), partial(self._reply, socket)
            found.router.route(request, serve, reply, visitor.key[:16])

    def _reply(self, socket: Socket, answer: object) -> None:
        if self._untold:
            self._held_answers.setdefault(socket, []).append(answer)
        else:
            socket.send(answer)

    def _serve(self, found: OpenRoom, visitor: Visitor, request: Request) -> Any:
        room = found.room
        if isinstance(request, Hello):
            return updates.snapshot(room, visitor, found.display(self._address(room)))
        if (
            isinstance(request, messages.Download)
            and room.map.has_artwork
            and visitor.fetches_files
        ):
            return found.record_file()
        if isinstance(request, AboutReview):
            return found.reviews.serve(request, room.download())
        if request.only_reads:
            return room_requests.serve(room, visitor, request)
        self.on_activity()
        if isinstance(request, messages.Cancel):
            room.check_hosts_lobby(visitor)
            return self._delete(found.mark.invite, messages.CALLED_OFF)
        if isinstance(request, messages.Share):
            return self._share(found, request)
        if isinstance(request, messages.MapPart | messages.SetMap):
            return self._take_map(found, visitor, request)
        if isinstance(request, messages.SetRules):
            room.change_game(visitor, request)
            found.drop_old_clients()
            return self._changed(found)
        before = room.host_is_silent, room.roster.chat
        try:
            room_requests.serve(room, visitor, request)
        except ValueError:
            if before != (room.host_is_silent, room.roster.chat):  # it showed someone to be back
                self._changed(found)
            raise
        return self._changed(found, request_key(request, visitor.key[:16]))

    def _take_map(
        self, found: OpenRoom, visitor: Visitor, request: messages.MapPart | messages.SetMap
    ) -> Any:
        def use(its_map: RoomMap) -> None:
            if self._rooms.get(found.mark.invite) is not found:
                raise ValueError("The room was closed while its map was being prepared")
            self.store.check_map_space(its_map)
            found.change_map(visitor, its_map)

        found.room.check_hosts_lobby(visitor)
        if isinstance(request, messages.MapPart):
            return found.uploads.add(request)
        return found.uploads.finish(request, use)

    def _share(self, found: OpenRoom, share: messages.Share) -> None:
        self.check_host(share.host_key)
        self.commit()
        if share.network:
            self.network.open()
        found.room.roster.network = share.network
        self._changed(found)
        self.commit()
        self.mind_network()

    def _address(self, room: Room) -> str | None:
        return (self.network.url if room.roster.network else None) or self.public_url

    def _changed(self, found: OpenRoom, request: str | None = None) -> None:
        if self._rooms.get(found.mark.invite) is not found:
            return
        if not self._untold:
            asyncio.get_running_loop().call_soon(self.commit)
        self._untold[found] = None
        try:
            self.store.write(found.room, found.mark, request)
        except sqlite3.Error as error:
            self._give_up(error)

    def commit(self) -> None:
        if not self._untold:
            return
        try:
            self.store.commit()
        except sqlite3.Error as error:
            self._give_up(error)
        self._tell()

    def _tell(self) -> None:
        rooms, answers, self._untold, self._held_answers = self._untold, self._held_answers, {}, {}
        for found in rooms:
            try:
                found.tell(self._address(found.room), answers)
                self._remind(found)
            except Exception:  # one room's fault must not silence the others
                LOG.exception("A room could not be shown")
        for socket, held in answers.items():
            socket.send(*held)

    def _remind(self, found: OpenRoom) -> None:
        """The turn has been stored by now, so a restart does not bring a second email."""
        room, page = found.room, self._address(found.room) or self.page_url
        seats, room.clock.to_remind = room.clock.to_remind, set()
        for seat in seats if page and self._rooms.get(found.mark.invite) is found else ():
            if room.roster.turn and room.can_mail and (to := room.roster.seats[seat].subscription):
                letter = mail.reminder(room.roster, seat, str(page))
                self._reminders.send(letter, to, found.mark.invite, partial(self._changed, found))

    def _give_up(self, error: sqlite3.Error) -> None:
        """Visitors come back to the rooms as last stored, and send their requests again."""
        LOG.error("A room could not be stored: %s", error)
        for found in self._untold:
            self._put_away(found, f"The server cannot store the game: {error}", for_good=False)
        self._tell()
        self.store.roll_back()

    def _attend(self) -> None:
        self.commit()
        self.store.flush_soon()
        for found in list(self._rooms.values()):
            try:
                if found.is_active:
                    found.attend()
            except Exception:  # one room's fault must not stop the others' clocks
                LOG.exception("A room could not be attended to")
        self.classes.attend()
        self.campaigns.attend()

    def sweep(self) -> None:
        """Put away the rooms that are idle, wake those that are due, and delete the expired."""
        self.commit()
        for found in list(self._rooms.values()):
            if not found.is_active:
                self._put_away(found, "")
        for invite in self.store.due(self._timeouts.now()):
            if invite not in self._rooms and invite not in self._opening:
                self._opening[invite] = asyncio.create_task(self._open(invite, None))
                self._opening[invite].add_done_callback(_log_failure)
        for invite in self.store.expired():
            if invite not in self._rooms and invite not in self._opening:
                self._delete(invite, "")
        self.classes.sweep()
        self.campaigns.sweep()
        self.mind_network()

    def mind_network(self) -> None:
        """Keeps the port open while anything is shared, and hangs up on what no longer is."""
        is_wanted = self.store.wants_network() or self.classes.wants_network()
        try:
            self.network.open() if is_wanted else self.network.close()
        except ValueError as error:
            LOG.debug("The port for the local network stays closed: %s", error)
        for invite, found in list(self._rooms.items()):
            guests = [each for each in found.sockets.values() if each.is_on_network]
            if guests and not self._is_on_network(invite, found.room.roster):
                for socket in guests:
                    socket.hang_up(_not_on_network(found.room.roster))

    def _put_away(self, found: OpenRoom, reason: str, for_good: bool = True) -> None:
        self._rooms.pop(found.mark.invite, None)
        found.hang_up(reason, for_good)

    def _delete(self, invite: str, reason: str) -> None:
        self.commit()
        self.store.delete(invite)
        if found := self._rooms.get(invite):
            self._put_away(found, reason)
            self.mind_network()
