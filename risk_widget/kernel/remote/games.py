"""A table's ways online and back."""

import hmac
import time
import warnings
from collections.abc import Callable, Sequence
from dataclasses import replace
from datetime import UTC, datetime

import msgspec

from ...bots.base import Bot, BotLike, checked_bot, name_of
from ...bots.search import STAND_IN_LEVEL
from ...drawing.seat_colors import COLOR_NAMES
from ...engine.board import WORLD, Board, stored_board
from ...engine.opening import check_setup
from ...engine.rules import MAX_SEATS, Rules, is_classic
from ...inputs import folded, named, shown
from ...online import mail
from ...online.access import data_folder, kept_secret, new_secret
from ...online.client import Refusal
from ...online.messages import NO_GAME, PART_BYTES, Cancel, Join, Settings
from ...online.room_map import is_plain
from ...online.roster import DAY, typed_name
from ...online.tickets import Ticket, Tickets
from ...online.timers import Timer
from .. import lineup
from ..connection import Connection
from ..messages import Invite, Rejoin, Schedule
from ..options import GameOptions, check_map_fits
from ..pages import Pages
from ..ticket_offers import TicketOffers
from .connection import RemoteConnection
from .hosting import HostConnection
from .links import chosen_server, link_parts

_MOST_DAYS_AHEAD = 366
_CLUB_OPTIONS = (
    "fortify",
    "trade_on_elimination",
    "min_reinforcements",
    "territory_bonus",
    "through_allies",
)
_CLOCK_SLACK = 600  # seconds


def _seat_key(tickets: Tickets, invite: str, name: str | None) -> str:
    """The same name from the same notebook has the same seat, after a restart too."""
    if name is None:
        return new_secret()
    secret = kept_secret(data_folder() / "guest-key")
    subject = f"{tickets.folder} {invite} {folded(name)}"
    return hmac.new(secret.encode(), subject.encode(errors="replace"), "sha256").hexdigest()


def _start_time(when: object) -> datetime:
    typed = str(when).strip().upper()
    try:
        moment = when if isinstance(when, datetime) else datetime.fromisoformat(typed)
    except ValueError:
        raise ValueError(
            f'when is a datetime, or like "2030-06-01 19:30", not {shown(when)}'
        ) from None
    if not isinstance(when, datetime) and ":" not in typed:
        raise ValueError(f"{shown(when)} needs a time of day too")
    if not -_CLOCK_SLACK < moment.timestamp() - time.time() < _MOST_DAYS_AHEAD * DAY:
        raise ValueError("A game has to start between now and a year from now")
    return moment


def _zone_of(moment: datetime) -> str | None:
    return getattr(moment.tzinfo, "key", None) or f"{moment:%z}" or None


def _fits_a_join(board: Board) -> bool:
    """Such a board needs no upload, which a broker of release 3f841b9 would refuse."""
    stored = stored_board(board)
    return not stored.artwork and is_plain(board) and len(msgspec.json.encode(stored)) < PART_BYTES


class OnlineGames:
    """`RiskTable` describes the methods that have its names. `enter` is given each connection."""

    def __init__(
        self,
        options: GameOptions,
        pages: Pages,
        offers: TicketOffers,
        enter: Callable[[Connection], None],
    ) -> None:
        self._options, self._pages, self._offers, self._enter = options, pages, offers, enter
        self._hosted: HostConnection | None = None  # the latest, which may have ended

    @property
    def _hosting(self) -> HostConnection | None:
        return self._hosted if self._hosted and not self._hosted.client.ending else None

    def _host(self, connection: HostConnection) -> HostConnection:
        self._enter(connection)
        self._hosted = connection
        return connection

    def serve(self, request: Invite | Schedule | Rejoin) -> None:
        match request:
            case Invite():
                self.invite(None, False, None, None, None)
            case Schedule(starts_at, addresses, name, network):
                when = datetime.fromtimestamp(starts_at, UTC)
                self.schedule(when, addresses, name.strip() or None, network, None, None, None)
            case Rejoin(ticket):
                self.rejoin(ticket)

    def join(self, link: str, name: str | None, bot: BotLike | None, color: str | None) -> None:
        if callable(name) or isinstance(name, Bot):
            raise ValueError("The second argument is a name. Give a bot as bot=")
        (url, invite, key), name = link_parts(link), None if name is None else typed_name(name)
        player = None if bot is None else checked_bot(bot)
        request = Join(
            invite,
            key or _seat_key(self._offers.tickets, invite, name),
            name or (name_of(player) if player else None),
            None if color is None else named(color, COLOR_NAMES, "color"),
            wants_views=True,
            is_program=player is not None,
        )
        connection = RemoteConnection(self._pages, url, request, {None: player} if player else {})
        seat, seats = connection.room["me"], connection.room["seats"]
        if seat is None and player:
            warnings.warn("There is no open seat, so the bot is only watching", stacklevel=3)
        elif seat is not None and name and folded(called := seats[seat]["name"]) != folded(name):
            advice = f"You are seated as {called}. To return, join as {name} again"
            warnings.warn(advice, stacklevel=3)
        self._enter(connection)

    def invite(
        self, name: str | None, network: bool, server: str | None, key: str | None, timer: Timer
    ) -> str:
        if not (hosting := self._hosting):
            ticket, options = Ticket(chosen_server(server), []), self._options
            count = min(options.traits.opponents + max(options.people, 1), MAX_SEATS) - 1
            room = self._new_room(ticket, count, options.rules, timer, name, network, key)
            hosting = self._host(room)
        elif timer and timer != hosting.room.get("timer"):
            raise ValueError("This table has a lobby already. Change the timer there, or leave()")
        elif network:
            hosting.share(network)
        return hosting.link()

    def schedule(
        self,
        when: datetime | str,
        addresses: Sequence[str] | str,
        name: str | None,
        network: bool,
        server: str | None,
        key: str | None,
        timer: Timer,
    ) -> list[mail.Letter]:
        start = _start_time(when)
        ticket = Ticket(chosen_server(server), [], start.timestamp(), mail.invitees(addresses))
        if not 2 <= (count := len(ticket.invitees)) < MAX_SEATS:
            raise ValueError(f"A club game takes 2 to 7 addresses besides yours, not {count}")
        mail.sender()
        ticket.zone, chosen = self._pages.zone or _zone_of(start), self._options.rules
        rules = replace(chosen, **{name: getattr(Rules.club(), name) for name in _CLUB_OPTIONS})
        hosting = self._new_room(ticket, count, rules, timer, name, network, key)
        hosting.post_letters()
        return _checked_letters(self._host(hosting))

    def send_letters(self) -> list[mail.Letter]:
        if not (hosting := self._hosting) or not hosting.ticket.invitees:
            raise ValueError("This table is not hosting a scheduled game")
        hosting.post_letters()
        return _checked_letters(hosting)

    def _new_room(
        self,
        ticket: Ticket,
        count: int,
        rules: Rules,
        timer: Timer,
        name: str | None,
        network: bool,
        key: str | None,
    ) -> HostConnection:
        level, bots = self._options.traits.level, self._options.bots(count)
        ticket.bots = [lineup.kind_of(bot) for bot in bots]
        check_map_fits(count + 1, board := self._options.board)
        check_setup(count + 1, rules, board)
        first = board if _fits_a_join(board) else WORLD
        settings = Settings(
            rules,
            stored_board(first),
            STAND_IN_LEVEL if level == "custom" else level,
            lineup.seat_names(bots, lineup.ALONE)[1:],
            ticket.starts_at,
            timer,
        )
        name = None if name is None else typed_name(name)
        hosting = HostConnection(self._pages, ticket, self._offers, bots, settings, name, key)
        try:
            if timer or not is_classic(rules, count + 1):
                hosting.check_modes()
            if first is not board:
                hosting.send_map(board)
            if network:
                hosting.share(network)
        except (ValueError, OSError):
            hosting.client.request(Cancel(id="cancel"))
            self._offers.tickets.forget(ticket)
            raise
        return hosting

    def rejoin(self, wanted: str | None) -> str:
        """A page names a ticket, and a cell takes the newest."""
        for ticket in self._offers.own(for_cell=not wanted):
            if wanted in (None, ticket.id):
                ticket.is_dismissed = False
                bots, _ = lineup.restored(ticket.bots, self._options.own_bots)
                try:
                    hosting = HostConnection(self._pages, ticket, self._offers, bots)
                except Refusal as refusal:
                    if str(refusal) == NO_GAME:
                        self._offers.tickets.forget(ticket)
                        self._offers.find()
                    raise
                return self._host(hosting).link()
        raise ValueError("This notebook has no online game to return to")


def _checked_letters(hosting: HostConnection) -> list[mail.Letter]:
    if not hosting.reaches_others:
        warnings.warn(
            "These links work only on this computer or inside its hub. See network= and "
            "server=, or show the table, and then call send_letters()",
            stacklevel=4,
        )
    return hosting.letters()
