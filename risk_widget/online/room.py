"""Who may do what in a room, and what happens when someone does nothing."""

import time
from collections.abc import Callable
from typing import Any, NamedTuple

from ..engine.errors import IllegalAction
from ..engine.game import Game
from ..engine.handovers import Handover
from ..engine.opening import check_setup
from ..inputs import one_line
from ..table.messages import Goodbye, Ping, Play, Query, Request, Resign, TakeDefaults, Undo
from ..table.referee import Decision, Referee
from ..table.risk.game import RiskGame
from . import mail, messages, seating
from .room_map import RoomMap
from .roster import HOST, NO_HOST, Roster, Subscription
from .timers import DEFENDER_TIME
from .turn_clock import TurnClock
from .visitor import Visitor, Visitors

_TIME_IF_GONE = 3  # seconds for a defender who left longer ago than a reload takes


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
        self._owed_since = self._host_left_at = time.monotonic()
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
        self._restart_clock()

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
            self._host_returns()
        self._reclaim(visitor.seat)
        return visitor

    def leave(self, visitor: Visitor) -> None:
        self.visitors.note_seen(visitor)
        self.visitors.remove(visitor)
        if self.referee:
            self.referee.dismiss(visitor)
        if visitor.plays_bots:
            self._host_left_at = time.monotonic()

    def note_presence(self, visitor: Visitor, request: Request) -> bool:
        """Returns whether the request shows that a kernel's user has gone or come back."""
        was_idle = visitor.is_idle
        self.visitors.note_seen(visitor)
        if not isinstance(request, Ping | TakeDefaults | messages.BotPlay):
            visitor.is_idle = isinstance(request, Goodbye) and not visitor.is_program
        if was_idle and not visitor.is_idle:
            self._reclaim(visitor.seat)
        return visitor.is_idle != was_idle

    @property
    def is_finished(self) -> bool:
        return bool(self.referee and (self.referee.is_over or self.referee.is_abandoned))

    @property
    def waited(self) -> float:
        """For the present decision."""
        return time.monotonic() - self._owed_since

    def _restart_clock(self) -> None:
        game = self._playing().game
        self._owed_since, self.is_overdue = time.monotonic(), False
        self._most_steps, self._stage = game.steps, (game.to_move, game.undo_key())
        self.clock.follow(self._playing())

    def expire_turn(self) -> bool:
        """End the turn if its time has run out. Returns whether it had."""
        if has_expired := self.clock.has_expired:
            self.clock.end_turn(self._playing())
            self._restart_clock()
        return has_expired

    @property
    def due_at(self) -> float | None:
        return None if self.is_finished else self.clock.due_at

    @property
    def defender_time(self) -> float:
        return DEFENDER_TIME if self.roster.settings.timer else self.timeouts.defender

    def _note_progress(self) -> None:
        """Placing and taking back buys no time."""
        game = self._playing().game
        if game.steps > self._most_steps or (game.to_move, game.undo_key()) != self._stage:
            self._restart_clock()

    @property
    def owed_by_host(self) -> int | None:
        """The seat to move, if the host's kernel plays it. It never gets a person's seat."""
        seat = self.referee.bot_to_move if self.referee else None
        has_host = self.roster.bot_key != NO_HOST and not self.host_is_silent
        return seat if has_host and seat is not None and not self.roster.seats[seat].key else None

    def owed_by_broker(self) -> Decision | None:
        return self.referee.decision() if self.referee and self.owed_by_host is None else None

    def play_bot(self, at: int, action: Any) -> None:
        self._playing().play_bot(at, action)
        self._restart_clock()

    @property
    def _host_is_overdue(self) -> bool:
        """In a lobby. The host of a scheduled game need not be there before its time."""
        is_due = time.time() >= (self.roster.settings.starts_at or 0)
        is_gone = not self.visitors.is_present(HOST)
        return is_due and is_gone and self.visitors.gone_for(HOST) >= self.timeouts.player

    def attend(self) -> bool:
        """Do whatever has come due. Returns whether anything had."""
        if not self.referee:
            return self._attend_lobby()
        if (seat := self.referee.game.to_move) is None:
            return self._attend_rematch()
        if self.expire_turn():
            return True
        if self.owed_by_host is not None:
            return self._attend_host()
        return self._attend_defender(seat) or self._attend_player(seat)

    def _attend_lobby(self) -> bool:
        seats = enumerate(self.roster.seats)
        have_come = all(each.color and self.visitors.is_present(n) for n, each in seats)
        if self.has_rules and (self.is_starting or (self.roster.is_club and have_come)):
            self.start()
        could_start, self.guests_may_start = self.guests_may_start, self._host_is_overdue
        return self.referee is not None or self.guests_may_start != could_start

    def _attend_rematch(self) -> bool:
        seats = enumerate(self.roster.seats)
        wishes = {n: seat.wants_rematch for n, seat in seats if self._is_around(n)}
        is_agreed = any(wishes.values()) and all(
            wishes[n] or self.visitors.is_program(n) for n in wishes
        )
        if is_agreed:
            self.start()
        return is_agreed

    def _is_around(self, number: int) -> bool:
        """By correspondence nobody has to be connected, but those who dropped out don't count."""
        seat = self.roster.seats[number]
        if not self.roster.is_correspondence:
            return self.visitors.is_present(number)
        has_dropped_out = bool(self.referee) and (seat.has_resigned or seat.has_timed_out)
        return seat.key is not None and (seat.wants_rematch or not has_dropped_out)

    def _attend_host(self) -> bool:
        is_gone = not any(visitor.plays_bots for visitor in self.visitors)
        gone_for = time.monotonic() - self._host_left_at if is_gone else 0
        self.host_is_silent = max(self.waited, gone_for) >= self.timeouts.host
        self.host_is_silent |= is_gone and self.roster.is_correspondence
        return self.host_is_silent

    def _attend_defender(self, seat: int) -> bool:
        referee, allowed = self._playing(), self.defender_time
        if (default := referee.game.default_action()) is None:
            return False
        if self.visitors.gone_for(seat) >= allowed:
            allowed = min(_TIME_IF_GONE, allowed)
        if is_late := self.waited >= allowed:
            referee.play_for_mover(default)
            self._restart_clock()
        return is_late

    def _attend_player(self, seat: int) -> bool:
        """The others may hand an overdue seat to a bot. By correspondence, misses remove it."""
        roster, was_overdue = self.roster, self.is_overdue
        if roster.settings.timer:
            is_slow = roster.seats[seat].has_timed_out and not roster.is_correspondence
        else:
            is_slow = self.waited >= self.timeouts.player
        self.is_overdue = self._playing().is_person(seat) and is_slow
        return self.is_overdue != was_overdue

    def serve(self, visitor: Visitor, request: Request) -> Any:
        match request:
            case Play() | Undo():
                self._play(visitor, request)
            case messages.Notify(address=address):
                self._subscribe(visitor, address)
            case TakeDefaults(always=always) if not self.referee:
                visitor.takes_defaults = always
            case TakeDefaults() | Query():
                answer = self._playing().serve(visitor, request)
                self._note_progress()
                return answer
            case Resign():
                self._resign(visitor)
            case messages.BotPlay(at=at, action=action):
                self._play_for_host(visitor, at, action)
            case messages.Introduce(name=name, color=color):
                self._introduce(visitor, name, color)
            case messages.Chat(text=text):
                self._chat(visitor, one_line(text))
            case messages.Sit(seat=seat):
                self._sit(self._seat(visitor), seat)
            case messages.Unseat(seat=seat):
                self.check_hosts_lobby(visitor)
                seating.unseat(self.roster, self.visitors, seat)
            case messages.Start():
                if self.referee or visitor.seat is None or not self._host_is_overdue:
                    self.check_hosts_lobby(visitor)
                self.is_starting = True
                if self.has_rules:
                    self.start()
            case messages.Replace(seat=seat):
                self._replace(self._seat(visitor), seat)
            case messages.Reclaim():
                self._reclaim(self._seat(visitor))
            case messages.Rematch():
                if not self._playing().is_over:
                    raise ValueError("A rematch has to wait for the end of this game")
                self.roster.seats[self._seat(visitor)].wants_rematch = True
            case messages.Download():
                return self.download().decode()
        return None

    def _play(self, visitor: Visitor, request: Play | Undo) -> None:
        self._reclaim(visitor.seat)
        referee = self._playing()
        referee.serve(visitor, request)
        self.clock.note_move(visitor.seat)
        self._note_progress()
        for each in self.visitors if isinstance(request, Undo) else ():
            told = each.events_told.items()  # some of that may no longer be the history
            each.events_told = {s: n for s, n in told if n <= len(referee.game.state.told[s])}

    def _subscribe(self, visitor: Visitor, address: str | None) -> None:
        seat = self.roster.seats[self._seat(visitor)]
        if address is not None and not self.can_mail:
            raise ValueError(
                "A game with so short a timer sends no email"
                if mail.is_set_up()
                else f"This server sends no email, since it was started without {mail.SMTP}"
            )
        if address is None:
            seat.subscription = None
        else:
            seat.subscription = Subscription(mail.mailbox(address).addr_spec, visitor.secrets)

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

    def _playing(self) -> Referee[RiskGame]:
        if not self.referee:
            raise IllegalAction("The game has not started")
        return self.referee

    def _seat(self, visitor: Visitor) -> int:
        if visitor.seat is None:
            raise IllegalAction("You are watching this game, and have no seat")
        return visitor.seat

    def _play_for_host(self, visitor: Visitor, at: int, action: Any) -> None:
        if not visitor.plays_bots:
            raise IllegalAction("Only the host's kernel plays the bots")
        self._host_returns()
        self._playing().check_number(at)
        if self.owed_by_host is None:
            raise IllegalAction("It is not a move of the host's bots")
        self.play_bot(at, action)

    def _host_returns(self) -> None:
        was_silent, self.host_is_silent = self.host_is_silent, False
        if was_silent and self.owed_by_host is not None:
            self._restart_clock()

    def _introduce(self, visitor: Visitor, name: str | None, color: str | None) -> None:
        if visitor.seat is None:
            seating.rename_spectator(self.roster, self.visitors, visitor.key, name or "")
        elif self.referee:
            raise ValueError("Names and colors are settled once the game has started")
        else:
            seating.introduce(self.roster, visitor.seat, name, color)

    def _chat(self, visitor: Visitor, text: str) -> None:
        if not text:
            raise ValueError("The message is empty")
        seat = visitor.seat
        name = f"{visitor.name} (watching)" if seat is None else self.roster.seats[seat].name
        self.roster.say(text, seat, name)

    def _sit(self, old: int, new: int) -> None:
        if self.referee or old == HOST:
            raise ValueError("Only a guest can change seats, and only in the lobby")
        seating.change_seats(self.roster, self.visitors, old, new)

    def start(self, awaits_all: bool = False) -> None:
        """A bot stands in for anyone who is not here, unless the game `awaits_all`."""
        roster, seats = self.roster, len(self.roster.seats)
        self._finished_record()
        roster.fill()
        roster.games, self.is_starting = roster.games + 1, False
        for number, seat in enumerate(roster.seats):
            seat.is_away = seat.key is not None and not (awaits_all or self._is_around(number))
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

    def _resign(self, visitor: Visitor) -> None:
        referee, number = self._playing(), self._seat(visitor)
        referee.serve(visitor, Resign())
        seat = self.roster.seats[number]
        seat.has_resigned, seat.is_away = True, False
        self._announce(number, f"{seat.name} resigned, and a bot plays on.")

    def _replace(self, asker: int, seat: int) -> None:
        if not self.is_overdue or seat != self._playing().game.to_move or seat == asker:
            raise ValueError("A seat can be handed to a bot only while it keeps the others waiting")
        seats = self.roster.seats
        seats[seat].is_away = True
        self._playing().hand_over(seat, to_bot=True)
        self._announce(seat, f"{seats[asker].name} handed {seats[seat].name}'s seat to a bot.")

    def _reclaim(self, number: int | None) -> None:
        if number is not None and (seat := self.roster.seats[number]).is_away:
            seat.is_away = False
            self._playing().hand_over(number, to_bot=seat.has_resigned)
            self._announce(number, f"{seat.name} is back.")

    def _announce(self, seat: int, handover: str) -> None:
        self.roster.say(handover, seat)
        if self._playing().game.to_move == seat:
            self._restart_clock()
        self._note_progress()
