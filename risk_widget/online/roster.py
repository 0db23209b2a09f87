"""Who sits in a room and what they have said: all that is stored of it besides its game."""

import hashlib
from collections.abc import Sequence
from itertools import chain, count

import msgspec

from ..bots.search import LEVELS
from ..drawing.seat_colors import COLOR_NAMES
from ..engine.board import Board
from ..engine.handovers import Handover
from ..engine.opening import check_setup
from ..engine.rules import Rules, is_classic
from ..inputs import folded, named, one_line, shown
from .messages import ChatMessage, NewRoom, SetRules, Settings
from .timers import CORRESPONDENCE, Turn

HOST = 0
NO_HOST = ""  # in place of a bot key, at a class's table, whose bots the broker plays
LONGEST_NAME = 24
CHAT_KEPT = 200
DAY = 24 * 60 * 60
IDLE_DAYS, IDLE_DAYS_UNSTARTED = 14, 1  # after which a room expires
_CONFUSING_NAMES = ("you", "neutral", "open seat")
_FEWEST_IN_A_CLUB = 3
_MOST_FACES = 20  # the odds of larger dice take so long that other rooms would notice


def digest(secret: str) -> str:
    """What is kept in place of a secret."""
    return hashlib.sha256(secret.encode(errors="replace")).hexdigest()


def typed_name(name: object) -> str:
    if not isinstance(name, str) or not 1 <= len(tidy := one_line(name)) <= LONGEST_NAME:
        raise ValueError(f"A name has 1 to {LONGEST_NAME} characters, unlike {shown(name)}")
    return tidy


def _bot_names(names: Sequence[str]) -> list[str]:
    return [one_line(name)[:LONGEST_NAME] or "Bot" for name in names]


def check_rules(seats: int, rules: Rules, board: Board) -> int:
    if max(len(rules.dice.attack_die.faces), len(rules.dice.defense_die.faces)) > _MOST_FACES:
        raise ValueError(f"The dice of an online game may have up to {_MOST_FACES} faces")
    return check_setup(seats, rules, board)


class Subscription(msgspec.Struct):
    """A player's wish for an email each turn. Its link needs the seat's secrets, not digests."""

    address: str
    secrets: str  # as they follow the # of a link
    has_failed: bool = False


class Seat(msgspec.Struct):
    key: str | None = None  # a digest. A seat without one is open, or in a game the host's bot's.
    name: str = ""
    color: str | None = None
    is_away: bool = False
    has_resigned: bool = False
    wants_rematch: bool = False
    subscription: Subscription | None = None
    has_timed_out: bool = False  # whether it let its last turn run out without a move


class Roster(msgspec.Struct):
    settings: Settings
    bot_key: str
    seats: list[Seat]
    chat: list[ChatMessage] = []
    network: bool = False
    games: int = 0  # that have begun
    handovers: list[Handover] = []  # in the present game
    removed: list[str] = []  # the digests of guests whose seats the host has opened
    turn: Turn | None = None

    @classmethod
    def created(cls, wanted: NewRoom, key: str, bot_key: str, board: Board) -> "Roster":
        settings = wanted.settings
        seats = 1 + len(settings.bots)
        check_rules(seats, settings.rules, board)
        settings.level = named(settings.level, LEVELS, "level")
        settings.bots = _bot_names(settings.bots)
        roster = cls(settings, digest(bot_key), [Seat() for _ in range(seats)])
        if roster.is_club and not _FEWEST_IN_A_CLUB <= seats == 1 + len(wanted.guests):
            raise ValueError("A club game is for 3 to 8 people, the host included")
        for seat, (secret, name) in zip(
            roster.seats, [(key, "Host"), *wanted.guests], strict=False
        ):
            seat.key, seat.name = digest(secret), roster.free_name(name)
        roster.seats[HOST].color = COLOR_NAMES[0]
        return roster

    @property
    def is_club(self) -> bool:
        return self.settings.starts_at is not None

    @property
    def is_correspondence(self) -> bool:
        return self.settings.timer == CORRESPONDENCE

    @property
    def is_classic(self) -> bool:
        """Whether a page or a kernel of release 3f841b9 can take part."""
        return is_classic(self.settings.rules, len(self.seats)) and not self.settings.timer

    def change_game(self, wanted: SetRules, board: Board) -> None:
        seats = check_rules(1 + len(wanted.bots), wanted.rules, board)
        if self.is_club and seats != len(self.seats):
            raise ValueError("A club game has one seat for each person who was invited")
        if taken := [seat.name for seat in self.seats[seats:] if seat.key]:
            raise ValueError(f"With {seats} seats, {taken[0]} would have none. Remove them first")
        changes = {"rules": wanted.rules, "bots": _bot_names(wanted.bots), "timer": wanted.timer}
        self.settings = msgspec.structs.replace(self.settings, **changes)
        self.seats = [*self.seats, *(Seat() for _ in range(seats))][:seats]

    def seat_of(self, key: str | None) -> int | None:
        """The first seat with this key. None finds an open one."""
        return next((number for number, seat in enumerate(self.seats) if seat.key == key), None)

    def _is_free(self, name: str, others: Sequence[str], but: Seat | None = None) -> bool:
        taken = (folded(seat.name) for seat in self.seats if seat is not but)
        return folded(name) not in (*taken, *map(folded, others), *_CONFUSING_NAMES)

    def free_name(self, wanted: str, others: Sequence[str] = ()) -> str:
        """The name or, if a seat or one of `others` has it, the name with a number."""
        name = one_line(wanted)[:LONGEST_NAME].strip() or "Guest"
        numbered = (f"{name[: LONGEST_NAME - 2]} {number}" for number in count(2))
        return next(each for each in chain([name], numbered) if self._is_free(each, others))

    def checked_name(self, wanted: str, seat: Seat | None, others: Sequence[str] = ()) -> str:
        name = typed_name(wanted)
        if not self._is_free(name, others, but=seat):
            raise ValueError(f"The name {name} is taken. Choose another")
        return name

    def checked_color(self, wanted: str, seat: Seat | None) -> str:
        color = named(wanted, COLOR_NAMES, "color")
        for other in self.seats:
            if other.color == color and other is not seat:
                raise ValueError(f"{other.name} has taken {color}. Pick another color")
        return color

    def free_color(self) -> str:
        return next(
            color for color in COLOR_NAMES if all(seat.color != color for seat in self.seats)
        )

    def fill(self) -> None:
        """Seat the host's bots, and give out the colors that nobody picked."""
        for seat, bot in zip(self.seats, ["", *self.settings.bots], strict=True):
            seat.name, seat.color = (
                seat.name or self.free_name(bot),
                seat.color or self.free_color(),
            )

    def say(self, text: str, seat: int | None = None, name: str = "") -> None:
        number = self.chat[-1].number + 1 if self.chat else 0
        self.chat = [*self.chat[1 - CHAT_KEPT :], ChatMessage(number, seat, name, text)]
