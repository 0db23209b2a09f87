"""Who may do what in a room, and what happens when someone does nothing."""

import time
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from ..engine import record
from ..engine.actions import Action, Defend, Place
from ..engine.errors import IllegalAction
from ..engine.game import Game
from ..engine.handovers import Handover
from ..engine.view import View
from ..inputs import one_line
from ..odds.standard import MOST_DEFENSE_DICE
from ..table import requests
from ..table.risk.prompts import asked_odds
from . import messages
from .roster import HOST, Roster, Seat, digest
from .shared import SharedTable

MOST_SPECTATORS, MOST_LINES_A_SEAT = 50, 10
_TIME_IF_GONE = 3  # seconds for a defender who left longer ago than a reload takes
_REMOVALS_KEPT = 100


class Patience(NamedTuple):
    """In seconds."""

    host: float = 20
    player: float = 120
    defender: float = 20


@dataclass(eq=False)
class Visitor:
    """One connection, and what it has been told so far."""

    key: str
    seat: int | None
    name: str  # of a spectator
    wants_views: bool
    plays_bots: bool
    is_program: bool
    client: str
    is_idle: bool = False  # a kernel whose pages have all closed
    table: SharedTable | None = None
    remarks_told: int = 0
    events_told: dict[int, int] = field(default_factory=dict)

    def takes_over_from(self, earlier: "Visitor") -> bool:
        """When a cell is run again, the bots of its first run must stop."""
        has_own_moves = self.wants_views and not self.plays_bots
        is_rival = earlier.plays_bots if self.plays_bots else earlier.is_program and has_own_moves
        return self.key == earlier.key and is_rival


class Room:
    def __init__(self, roster: Roster, table: SharedTable | None, patience: Patience) -> None:
        self.roster, self.table, self.patience = roster, table, patience
        self.board = record.restored_board(roster.settings.board)
        self.visitors: set[Visitor] = set()
        self.last_record: bytes | None = None
        self._recorded: SharedTable | None = None
        self.host_is_silent = self.is_overdue = self.guests_may_start = False
        self._owed_since = self._host_left_at = time.monotonic()
        self._seen_at = [time.monotonic()] * len(roster.seats)  # when each seat last had a visitor
        self._most_moves = 0

    def enter(self, join: messages.Join) -> Visitor:
        roster, key = self.roster, digest(join.key)
        seat = roster.seat_of(key)
        may_sit = not self.table and key not in roster.removed
        if seat is None and may_sit and (seat := roster.seat_of(None)) is not None:
            name = roster.free_name(join.name or f"Guest {seat}")
            color = join.color and roster.checked_color(join.color, None)
            roster.seats[seat] = Seat(key, name, color)
        most = MOST_SPECTATORS if seat is None else MOST_LINES_A_SEAT
        if sum(each.seat == seat for each in self.visitors) >= most:
            what = "spectators" if seat is None else "connections to one seat"
            raise ValueError(f"This room is full: it takes {most} {what}")
        plays_bots = join.bot_key is not None and digest(join.bot_key) == roster.bot_key
        others = [name for each, name in self.spectators.items() if each != key]
        name = self.spectators.get(key) or roster.free_name(join.name or "Spectator", others)
        visitor = Visitor(key, seat, name, join.wants_views, plays_bots, join.is_program, join.id)
        self.visitors.add(visitor)
        if plays_bots:
            self._host_returns()
        if seat is not None:
            sitter = roster.seats[seat]
            if join.wants_views:  # a kernel has nobody to ask
                sitter.color = sitter.color or roster.free_color()
            self._reclaim(seat)
        return visitor

    def leave(self, visitor: Visitor) -> None:
        self._note_seen(visitor)
        self.visitors.discard(visitor)
        if visitor.plays_bots:
            self._host_left_at = time.monotonic()

    def _note_seen(self, visitor: Visitor) -> None:
        if visitor.seat is not None and not visitor.is_idle:
            self._seen_at[visitor.seat] = time.monotonic()

    def _gone_for(self, seat: int) -> float:
        return 0 if self.is_present(seat) else time.monotonic() - self._seen_at[seat]

    @property
    def spectators(self) -> dict[str, str]:
        """Their names, by key."""
        return {each.key: each.name for each in self.visitors if each.seat is None}

    def is_present(self, seat: int) -> bool:
        return any(visitor.seat == seat and not visitor.is_idle for visitor in self.visitors)

    def is_program(self, seat: int) -> bool:
        return any(visitor.seat == seat and visitor.is_program for visitor in self.visitors)

    def note_presence(self, visitor: Visitor, request: messages.Message) -> bool:
        """Returns whether the request shows that a kernel's user has gone or come back."""
        was_idle = visitor.is_idle
        self._note_seen(visitor)
        if not isinstance(request, messages.Ping | messages.BotPlay):
            visitor.is_idle = isinstance(request, requests.Goodbye) and not visitor.is_program
        if was_idle and not visitor.is_idle and visitor.seat is not None:
            self._reclaim(visitor.seat)
        return visitor.is_idle != was_idle

    @property
    def waited(self) -> float:
        """For the present decision."""
        return time.monotonic() - self._owed_since

    @property
    def _bot_to_move(self) -> int | None:
        return self.table.bot_to_move if self.table and not self.table.is_abandoned else None

    @property
    def owed_by_host(self) -> int | None:
        """The seat to move, if the host's kernel plays it. It never gets a person's seat."""
        seat = self._bot_to_move
        return None if seat is None or self.roster.seats[seat].key or self.host_is_silent else seat

    def owed_by_broker(self) -> View | None:
        seat = self._bot_to_move
        if seat is None or self.owed_by_host is not None:
            return None
        return self._playing().game.view(seat)

    def play_for_bot(self, number: int, action: Action) -> None:
        self._playing().check_number(number)
        self._playing().play_bot(action)
        self._moved()

    @property
    def _host_is_overdue(self) -> bool:
        """In a lobby. The host of a scheduled game need not be there before its time."""
        is_due = time.time() >= (self.roster.settings.starts_at or 0)
        return is_due and not self.is_present(HOST) and self._gone_for(HOST) >= self.patience.player

    def attend(self) -> bool:
        """Do whatever has come due. Returns whether anything had."""
        table, patience, seats = self.table, self.patience, self.roster.seats
        if not table:
            have_come = all(each.color and self.is_present(n) for n, each in enumerate(seats))
            if self.roster.is_club and have_come:
                self._start()
            could_start, self.guests_may_start = self.guests_may_start, self._host_is_overdue
            return self.table is not None or self.guests_may_start != could_start
        if table.is_over:
            here = {n: seat.wants_rematch for n, seat in enumerate(seats) if self.is_present(n)}
            if any(here.values()) and all(wants or self.is_program(n) for n, wants in here.items()):
                self._start()
            return self.table is not table
        if self.owed_by_host is not None:
            is_gone = not any(visitor.plays_bots for visitor in self.visitors)
            gone_for = time.monotonic() - self._host_left_at if is_gone else 0
            self.host_is_silent = max(self.waited, gone_for) >= patience.host
            return self.host_is_silent
        is_gone = self._gone_for(table.game.to_move) >= patience.defender
        time_to_defend = min(_TIME_IF_GONE, patience.defender) if is_gone else patience.defender
        if table.game.phase == "defend" and self.waited >= time_to_defend:
            self.play_for_bot(table.number, Defend(MOST_DEFENSE_DICE))
            return True
        was_overdue = self.is_overdue
        self.is_overdue = table.bot_to_move is None and self.waited >= patience.player
        return self.is_overdue != was_overdue

    def serve(self, visitor: Visitor, request: messages.Message) -> Any:
        match request:
            case requests.Play(at=number, action=action):
                table = self._own_move(visitor, number)
                table.play(action)
                if len(table.game._moves) > self._most_moves or not isinstance(action, Place):
                    self._moved()  # placing and taking back buys no time
            case requests.Undo(at=number):
                self._own_move(visitor, number).undo()
            case messages.BotPlay(at=number, action=action):
                self._play_for_host(visitor, number, action)
            case requests.Odds():
                return asked_odds(self._playing().game.view(HOST), request)
            case messages.Introduce(name=name, color=color):
                self._introduce(visitor, name, color)
            case messages.Chat(text=text):
                self._chat(visitor, one_line(text))
            case messages.Unseat(seat=seat):
                self._unseat(visitor, seat)
            case messages.Start():
                if self.table or visitor.seat is None or not self._host_is_overdue:
                    self.check_hosts_lobby(visitor)
                self._start()
            case requests.Resign():
                self._resign(self._seat(visitor))
            case messages.Replace(seat=seat):
                self._replace(self._seat(visitor), seat)
            case messages.Reclaim():
                self._reclaim(self._seat(visitor))
            case messages.Rematch():
                if not self._playing().is_over:
                    raise ValueError("A rematch has to wait for the end of this game")
                self.roster.seats[self._seat(visitor)].wants_rematch = True
            case messages.Download():
                if not (content := self._finished_record()):
                    raise ValueError("A game can be downloaded once it is over")
                return content.decode()
        return None

    def check_hosts_lobby(self, visitor: Visitor) -> None:
        if visitor.seat != HOST:
            raise ValueError("Only the host can do that")
        if self.table:
            raise ValueError("The game has already started")

    def _playing(self) -> SharedTable:
        if not self.table:
            raise IllegalAction("The game has not started")
        return self.table

    def _seat(self, visitor: Visitor) -> int:
        if visitor.seat is None:
            raise IllegalAction("You are watching this game, and have no seat")
        return visitor.seat

    def _moved(self) -> None:
        self._owed_since, self.is_overdue = time.monotonic(), False
        self._most_moves = len(self._playing().game._moves)

    def _own_move(self, visitor: Visitor, number: int) -> SharedTable:
        table, seat = self._playing(), self._seat(visitor)
        if self.roster.seats[seat].has_resigned:
            raise IllegalAction("You have resigned from this game")
        self._reclaim(seat)
        if not table.is_over and table.game.to_move != seat:
            raise IllegalAction(f"It is {table.names[table.game.to_move]}'s move")
        table.check_number(number)
        return table

    def _play_for_host(self, visitor: Visitor, number: int, action: Action) -> None:
        if not visitor.plays_bots:
            raise IllegalAction("Only the host's kernel plays the bots")
        self._host_returns()
        self._playing().check_number(number)
        if self.owed_by_host is None:
            raise IllegalAction("It is not a move of the host's bots")
        self.play_for_bot(number, action)

    def _host_returns(self) -> None:
        was_silent, self.host_is_silent = self.host_is_silent, False
        if was_silent and self.owed_by_host is not None:
            self._moved()

    def _introduce(self, visitor: Visitor, name: str | None, color: str | None) -> None:
        roster = self.roster
        if visitor.seat is None:
            others = [each for key, each in self.spectators.items() if key != visitor.key]
            name = roster.checked_name(name or "", None, others)
            for each in self.visitors:
                each.name = name if each.key == visitor.key else each.name
            return
        if self.table:
            raise ValueError("Names and colors are settled once the game has started")
        seat = roster.seats[visitor.seat]
        seat.name, seat.color = (
            seat.name if name is None else roster.checked_name(name, seat),
            seat.color if color is None else roster.checked_color(color, seat),
        )

    def _chat(self, visitor: Visitor, text: str) -> None:
        if not text:
            raise ValueError("The message is empty")
        seat = visitor.seat
        name = f"{visitor.name} (watching)" if seat is None else self.roster.seats[seat].name
        self.roster.say(text, seat, name)

    def _unseat(self, visitor: Visitor, seat: int) -> None:
        self.check_hosts_lobby(visitor)
        if not HOST < seat < len(self.roster.seats) or self.roster.is_club:
            raise ValueError("That seat cannot be opened")
        sitter, self.roster.seats[seat] = self.roster.seats[seat], Seat()
        if sitter.key:
            self.roster.removed = [*self.roster.removed, sitter.key][-_REMOVALS_KEPT:]
        for each in self.visitors:
            if each.seat == seat:
                each.seat, each.name = None, sitter.name

    def _start(self) -> None:
        roster, earlier = self.roster, self.table
        self._finished_record()
        roster.fill()
        roster.games += 1
        for number, seat in enumerate(roster.seats):
            seat.has_resigned = seat.wants_rematch = False
            seat.is_away = seat.key is not None and not self.is_present(number)
        roster.handovers = [Handover(0, n, True) for n, s in enumerate(roster.seats) if s.is_away]
        seats = len(roster.seats)
        choosers = range(seats if roster.is_club else 0)
        game = Game(seats, roster.settings.rules, None, self.board, choosers)
        game._names = tuple(seat.name for seat in roster.seats)
        self.table = SharedTable(game, roster, earlier.number + 1 if earlier else 0)
        self._moved()

    def _finished_record(self) -> bytes | None:
        """Of the last game to have ended."""
        if self.table and self.table.is_over and self._recorded is not self.table:
            self.last_record, self._recorded = record.encode(self.table.recorded_game()), self.table
        return self.last_record

    def _resign(self, seat: int) -> None:
        table, sitter = self._playing(), self.roster.seats[seat]
        if table.is_over or sitter.has_resigned or seat not in table.game.owner.values():
            raise IllegalAction("You are not playing in this game, so you cannot resign")
        sitter.has_resigned = True
        self._hand_over(seat, f"{sitter.name} resigned, and a bot plays on.")

    def _replace(self, asker: int, seat: int) -> None:
        if not self.is_overdue or seat != self._playing().game.to_move or seat == asker:
            raise ValueError("A seat can be handed to a bot only while it keeps the others waiting")
        seats = self.roster.seats
        seats[seat].is_away = True
        self._hand_over(seat, f"{seats[asker].name} handed {seats[seat].name}'s seat to a bot.")

    def _reclaim(self, seat: int) -> None:
        sitter = self.roster.seats[seat]
        if sitter.is_away:
            sitter.is_away = False
            self._hand_over(seat, f"{sitter.name} is back.")

    def _hand_over(self, seat: int, news: str) -> None:
        self.roster.say(news, seat)
        if self._playing().game.to_move == seat:
            self._moved()
        self._playing().seat_changed(seat)
