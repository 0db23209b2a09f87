"""The broker's classes. They are kept in memory, while their tables are rooms like any other."""

import asyncio
import time
from collections.abc import Callable
from functools import partial
from typing import Any, Protocol

from ..engine import collection
from ..engine.board import stored_board
from ..engine.map_file import StoredBoard
from ..inputs import one_line
from ..online import class_messages as messages
from ..online.access import new_secret
from ..online.class_tables import groups_of, overview, table_roster
from ..online.messages import Share
from ..online.room import Room
from ..online.room_map import RoomMap
from ..online.roster import Roster, check_rules, digest
from ..table.messages import Ping, Request
from .open_class import Attendee, OpenClass
from .open_room import Socket
from .stand_ins import LOG

MOST_CLASSES = 100
_MOST_SOCKETS = 3 * messages.MOST_STUDENTS  # of one class
_SECONDS_KEPT = 3 * 60 * 60  # a class without its teacher, and a student who has gone
_NOT_OPEN = "This class is not open. This page joins it as soon as it is"
_ENDED = "The class has ended"


class NotOpen(ValueError):
    """The page tries again, so it finds a class that opens late or after a restart."""


class Network(Protocol):
    """The port that the local network can reach."""

    url: str | None

    def open(self) -> None: ...
    def close(self) -> None: ...


class Rooms(Protocol):
    """What classes need of the broker."""

    network: Network
    public_url: str | None
    on_activity: Callable[[], None]

    def check_host(self, key: str) -> None: ...
    def mind_network(self) -> None: ...
    async def ready_map(self, board: StoredBoard) -> RoomMap: ...
    def open_table(self, invite: str, roster: Roster, its_map: RoomMap) -> Room: ...
    def committed_room(self, invite: str) -> Room | None: ...


class Classes:
    """One who asks is told at once. The rest are told at the broker's next tick, all together."""

    def __init__(self, broker: Rooms) -> None:
        self._broker = broker
        self._open: dict[str, OpenClass] = {}  # by the digest of each one's invite

    def wants_network(self) -> bool:
        return any(each.network for each in self._open.values())

    def shares_table(self, invite: str) -> bool:
        return any(each.network and invite in each.tables for each in self._open.values())

    def _address(self, found: OpenClass) -> str | None:
        return (self._broker.network.url if found.network else None) or self._broker.public_url

    async def join(self, socket: Socket, join: messages.JoinClass) -> tuple[OpenClass, Attendee]:
        invite, key = digest(join.invite), digest(join.key)
        if join.host_key is not None:
            self._broker.check_host(join.host_key)
            if invite not in self._open and len(self._open) >= MOST_CLASSES:
                raise ValueError(f"This server has its limit of {MOST_CLASSES} classes")
            if self._open.setdefault(invite, OpenClass(one_line(join.title), key)).teacher != key:
                raise ValueError("This class has another teacher")
        if not (found := self._open.get(invite)) or (socket.is_on_network and not found.network):
            raise NotOpen(_NOT_OPEN)
        attendee = Attendee(socket, key, join.host_key is not None)
        if len(found.told) >= _MOST_SOCKETS and not attendee.is_teacher:
            raise NotOpen(f"This class has its limit of {_MOST_SOCKETS:,} connections")
        found.told[attendee], found.has_news = None, True
        found.tell(attendee, self._address(found))
        self._broker.on_activity()
        return found, attendee

    def leave(self, found: OpenClass, attendee: Attendee) -> None:
        found.note_seen(attendee)
        found.told.pop(attendee, None)
        found.has_news = True

    def receive(self, found: OpenClass, attendee: Attendee, request: Request) -> None:
        def reply(answer: object) -> None:
            found.has_news = True
            found.tell(attendee, self._address(found))
            attendee.socket.send(answer)

        self._broker.on_activity()
        serve = partial(self._serve, found, attendee)
        found.router.route(request, serve, reply, attendee.key[:16])

    def _serve(self, found: OpenClass, attendee: Attendee, request: Request) -> Any:
        classroom = found.classroom
        if isinstance(request, Ping):
            return None
        if isinstance(request, messages.FromStudent):
            return classroom.serve(attendee.key, request)
        if not attendee.is_teacher:
            raise ValueError("Only the teacher can do that")
        match request:
            case messages.AskClass(dice=dice):
                classroom.ask(dice)
            case messages.StartRolling():
                classroom.is_rolling = True
            case messages.Deal():
                dealing = self._deal(found, request)
                return asyncio.run_coroutine_threadsafe(dealing, asyncio.get_running_loop())
            case messages.ClearTables():
                found.tables.clear()
                for student in classroom.students.values():
                    student.table = None
                self._broker.mind_network()
            case messages.RemoveStudent(student=number):
                classroom.students = {
                    k: s for k, s in classroom.students.items() if s.number != number
                }
            case Share(network=network):
                self._share(found, network)
            case messages.EndClass():
                asyncio.get_running_loop().call_soon(self._end, found)  # once this is answered
            case _:
                raise ValueError("That is a request for a game, and this is a class")
        return None

    async def _deal(self, found: OpenClass, deal: messages.Deal) -> None:
        board = collection.get(deal.board)
        check_rules(deal.seats, deal.rules, board)
        its_map = await self._broker.ready_map(stored_board(board))
        waiting = [each for each in found.classroom.students.values() if each.table is None]
        if not waiting:
            raise ValueError("Every student has a table" if found.tables else "Nobody has joined")
        for group in groups_of(waiting, deal.seats):
            invite, number = new_secret(), len(found.tables) + 1
            room = self._broker.open_table(
                digest(invite), table_roster(group, deal, board), its_map
            )
            found.tables[digest(invite)] = overview(number, invite, deal.board, room)
            for student in group:
                student.table = number

    def _share(self, found: OpenClass, network: bool) -> None:
        if network:
            self._broker.network.open()
        found.network = network
        for attendee in [each for each in found.told if each.socket.is_on_network and not network]:
            attendee.socket.hang_up(_NOT_OPEN, for_good=False)
        self._broker.mind_network()

    def attend(self) -> None:
        for found in list(self._open.values()):
            try:
                self._attend(found)
            except Exception:  # one class's fault must not silence the others
                LOG.exception("A class could not be shown")

    def _attend(self, found: OpenClass) -> None:
        for invite, known in found.tables.items():
            if room := self._broker.committed_room(invite):
                found.tables[invite] = overview(
                    known["number"], known["invite"], known["board"], room
                )
        for attendee in list(found.told):
            if found.has_news or (attendee.is_teacher and found.tables):
                found.tell(attendee, self._address(found))
        found.has_news = False

    def sweep(self) -> None:
        oldest = time.monotonic() - _SECONDS_KEPT
        for found in list(self._open.values()):
            for attendee in found.told:
                found.note_seen(attendee)
            students = found.classroom.students
            for key in [key for key, student in students.items() if student.seen_at < oldest]:
                del students[key]
                found.has_news = True
            if found.teacher_seen_at < oldest:
                self._end(found)

    def _end(self, found: OpenClass) -> None:
        self._open = {invite: each for invite, each in self._open.items() if each is not found}
        for attendee in list(found.told):
            attendee.socket.hang_up(_ENDED)
        self._broker.mind_network()

    def hang_up(self, reason: str) -> None:
        for attendee in [each for found in self._open.values() for each in found.told]:
            attendee.socket.hang_up(reason, for_good=False)
