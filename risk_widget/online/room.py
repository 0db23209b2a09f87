"""A room: its lobby, its visitors and its game, and since when it has waited for a move."""

import time
from collections.abc import Callable
from typing import Any, NamedTuple

from ..engine.errors import IllegalAction
from ..engine.game import Game
from ..engine.handovers import Handover
from ..engine.opening import check_setup
from ..table.messages import Goodbye, Ping, Request, TakeDefaults
from ..table.referee import Decision, Referee
from ..table.risk.game import RiskGame
from . import mail, messages, seating
from .room_map import RoomMap
from .roster import HOST, NO_HOST, Roster
from .timers import DEFENDER_TIME
from .turn_clock import TurnClock
from .visitor import Visitor, Visitors


class Timeouts(NamedTuple):
    """In seconds."""

    host: float = 20
    player: float = 120
    defender: float = 20
    now: Callable[[], float] = time.time  # the clock of turns' deadlines


class Room:
    def __init__(self, roster: Roster, timeouts: Timeouts, room_map: RoomMap) -> None:
        self.roster, self.timeouts, self.map = roster, timeouts, room_map
        roster.settings.board = None
        self.has_rules = True  # whether they are compiled for this map
        self.is_starting = False  # as soon as they are
        self.referee: Referee[RiskGame] | None = None
        self.visitors = Visitors()
        self.last_record: bytes | None = None
        self._recorded: object = None  # the referee of that game
        self.host_is_silent = self.is_overdue = self.guests_may_start = False
        self._owed_since = self.host_left_at = time.monotonic()
        self._most_steps, self._stage = 0, object()
        self.clock = TurnClock(roster, timeouts.now)

    def play(self, game: Game, number: int, seconds: float = 0) -> None:
        """Put a game on the table: a new one, or one that was stored."""
        seats = list(enumerate(self.roster.seats))
        names, can_miss = [seat.name for _, seat in seats], self.roster.is_correspondence
        self.referee = Referee(
            RiskGame(game, names, reseeds=True, can_miss=can_miss),
            people=[n for n, seat in seats if seat.key],
            number=number,
            seconds=seconds,
            resigned=[n for n, seat in seats if seat.has_resigned],
            away=[n for n, seat in seats if seat.is_away],
            handovers=self.roster.handovers,
        )
        self.roster.handovers = self.referee.handovers
        for visitor in self.visitors:
            visitor.needs_snapshot = True
            self.referee.admit(visitor)
        self.restart_clock()

    def change_map(self, visitor: Visitor, room_map: RoomMap) -> None:
        self.check_hosts_lobby(visitor)
        check_setup(len(self.roster.seats), self.roster.settings.rules, room_map.board)
        self.map, self.is_starting = room_map, False
        for each in self.visitors:
            each.needs_snapshot = True

    def change_game(self, visitor: Visitor, wanted: messages.SetRules) -> None:
        self.check_hosts_lobby(visitor)
        self.roster.change_game(wanted, self.map.board)
        self.is_starting = False

    def needs_newer_client(self, fetches_files: bool, knows_modes: bool) -> bool:
        return not (fetches_files or self.map.is_plain) or not (
            knows_modes or self.roster.is_classic
        )

    def enter(self, join: messages.Join, fetches_files: bool, knows_modes: bool) -> Visitor:
        if self.needs_newer_client(fetches_files, knows_modes):
            raise ValueError(messages.NEEDS_UPGRADE)
        visitor = seating.admit(self.roster, self.visitors, join, is_lobby=not self.referee)
        visitor.fetches_files, visitor.knows_modes = fetches_files, knows_modes
        if self.referee:
            self.referee.admit(visitor)
        if visitor.plays_bots:
            self.host_returns()
        self.reclaim(visitor.seat)
        return visitor

    def leave(self, visitor: Visitor) -> None:
        self.visitors.note_seen(visitor)
        self.visitors.remove(visitor)
        if self.referee:
            self.referee.dismiss(visitor)
        if visitor.plays_bots:
            self.host_left_at = time.monotonic()

    def note_presence(self, visitor: Visitor, request: Request) -> bool:
        """Returns whether the request shows that a kernel's user has gone or come back."""
        was_idle = visitor.is_idle
        self.visitors.note_seen(visitor)
        if not isinstance(request, Ping | TakeDefaults | messages.BotPlay):
            visitor.is_idle = isinstance(request, Goodbye) and not visitor.is_program
        if was_idle and not visitor.is_idle:
            self.reclaim(visitor.seat)
        return visitor.is_idle != was_idle

    @property
    def is_finished(self) -> bool:
        return bool(self.referee and (self.referee.is_over or self.referee.is_abandoned))

    @property
    def waited(self) -> float:
        """For the present decision."""
        return time.monotonic() - self._owed_since

    def restart_clock(self) -> None:
        game = self.playing().game
        self._owed_since, self.is_overdue = time.monotonic(), False
        self._most_steps, self._stage = game.steps, (game.to_move, game.undo_key())
        self.clock.follow(self.playing())

    def expire_turn(self) -> bool:
        """End the turn if its time has run out. Returns whether it had."""
        if has_expired := self.clock.has_expired:
            self.clock.end_turn(self.playing())
            self.restart_clock()
        return has_expired

    @property
    def due_at(self) -> float | None:
        return None if self.is_finished else self.clock.due_at

    @property
    def defender_time(self) -> float:
        return DEFENDER_TIME if self.roster.settings.timer else self.timeouts.defender

    def note_progress(self) -> None:
        """Placing and taking back buys no time."""
        game = self.playing().game
        if game.steps > self._most_steps or (game.to_move, game.undo_key()) != self._stage:
            self.restart_clock()

    @property
    def owed_by_host(self) -> int | None:
        """The seat to move, if the host's kernel plays it. It never gets a person's seat."""
        seat = self.referee.bot_to_move if self.referee else None
        has_host = self.roster.bot_key != NO_HOST and not self.host_is_silent
        return seat if has_host and seat is not None and not self.roster.seats[seat].key else None

    def owed_by_broker(self) -> Decision | None:
        return self.referee.decision() if self.referee and self.owed_by_host is None else None

    def play_bot(self, at: int, action: Any) -> None:
        self.playing().play_bot(at, action)
        self.restart_clock()

    @property
    def host_is_overdue(self) -> bool:
        """In a lobby. The host of a scheduled game need not be there before its time."""
        is_due = time.time() >= (self.roster.settings.starts_at or 0)
        is_gone = not self.visitors.is_present(HOST)
        return is_due and is_gone and self.visitors.gone_for(HOST) >= self.timeouts.player

    def is_around(self, number: int) -> bool:
        """By correspondence nobody has to be connected, but those who dropped out don't count."""
        seat = self.roster.seats[number]
        if not self.roster.is_correspondence:
            return self.visitors.is_present(number)
        has_dropped_out = bool(self.referee) and (seat.has_resigned or seat.has_timed_out)
        return seat.key is not None and (seat.wants_rematch or not has_dropped_out)

    @property
    def can_mail(self) -> bool:
        return mail.is_set_up() and self.roster.settings.timer in (None, "correspondence")

    def download(self) -> bytes:
        if not (content := self._finished_record()):
            raise ValueError("A game can be downloaded once it is over")
        return content

    def check_hosts_lobby(self, visitor: Visitor) -> None:
        if visitor.seat != HOST:
            raise ValueError("Only the host can do that")
        if self.referee:
            raise ValueError("The game has already started")

    def playing(self) -> Referee[RiskGame]:
        if not self.referee:
            raise IllegalAction("The game has not started")
        return self.referee

    def host_returns(self) -> None:
        was_silent, self.host_is_silent = self.host_is_silent, False
        if was_silent and self.owed_by_host is not None:
            self.restart_clock()

    def start(self, awaits_all: bool = False) -> None:
        """A bot stands in for anyone who is not here, unless the game `awaits_all`."""
        roster, seats = self.roster, len(self.roster.seats)
        self._finished_record()
        roster.fill()
        roster.games, self.is_starting = roster.games + 1, False
        for number, seat in enumerate(roster.seats):
            seat.is_away = seat.key is not None and not (awaits_all or self.is_around(number))
            seat.has_resigned = seat.wants_rematch = seat.has_timed_out = False
        roster.handovers = [Handover(0, n, True) for n, s in enumerate(roster.seats) if s.is_away]
        # Under fog, the wait for a defender would tell everyone of the battle.
        are_asked = (
            roster.is_club and not roster.is_correspondence and not roster.settings.rules.fog
        )
        defenders = range(seats) if are_asked else ()
        roster.turn = None
        game = Game(seats, roster.settings.rules, None, self.map.board, defenders)
        self.play(game, self.referee.number + 1 if self.referee else 0)

    def _finished_record(self) -> bytes | None:
        """Of the last game to have ended."""
        if (referee := self.referee) and referee.is_over and self._recorded is not referee:
            self.last_record, self._recorded = referee.game.encode(referee.handovers), referee
        return self.last_record

    def reclaim(self, number: int | None) -> None:
        if number is not None and (seat := self.roster.seats[number]).is_away:
            seat.is_away = False
            self.playing().hand_over(number, to_bot=seat.has_resigned)
            self.announce(number, f"{seat.name} is back.")

    def announce(self, seat: int, handover: str) -> None:
        self.roster.say(handover, seat)
        if self.playing().game.to_move == seat:
            self.restart_clock()
        self.note_progress()
