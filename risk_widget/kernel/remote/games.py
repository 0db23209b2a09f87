"""A table's ways online and back."""

import time
import warnings
from collections.abc import Sequence
from datetime import UTC, datetime
from typing import Any, Protocol

from ...bots.base import Bot
from ...engine.board import Board
from ...engine.core.layout import MAX_SEATS
from ...engine.record import stored_board
from ...engine.rules import Rules
from ...inputs import shown
from ...online import mail
from ...online.client import Refusal
from ...online.messages import NO_GAME, Cancel, Settings
from ...online.roster import typed_name
from ...online.tickets import Ticket, Tickets
from ...server.store import DAY
from ...table import requests
from ...table.risk.positions import Json
from .. import lineup
from ..solo.games import Host
from . import relay
from .connection import Remote
from .hosting import Hosting, chosen_server

_TICKETS_SHOWN = 2  # as banners. Load game lists them all.
_MOST_DAYS_AHEAD = 366
_CLOCK_SLACK = 600  # seconds


class Widget(relay.Widget, Protocol):
    level: Any

    def _next_game(self) -> tuple[int, Rules, Board]: ...


def _start_time(when: object) -> datetime:
    try:
        moment = (
            when
            if isinstance(when, datetime)
            else datetime.fromisoformat(str(when).strip().upper())
        )
    except ValueError:
        raise ValueError(
            f'when is a datetime, or like "2030-06-01 19:30", not {shown(when)}'
        ) from None
    if not isinstance(when, datetime) and ":" not in str(when):
        raise ValueError(f"{shown(when)} needs a time of day too")
    if not -_CLOCK_SLACK < moment.timestamp() - time.time() < _MOST_DAYS_AHEAD * DAY:
        raise ValueError("A game has to start between now and a year from now")
    return moment


def _zone_of(moment: datetime) -> str | None:
    return getattr(moment.tzinfo, "key", None) or f"{moment:%z}" or None


class Portal:
    def __init__(self, host: Host, widget: Widget) -> None:
        self._host, self._widget, self._tickets = host, widget, Tickets(host.saves.tickets)
        self.relay: relay.Relay | None = None
        self.offers: list[Json] = []
        self._without_banner: set[str] = set()

    @property
    def remote(self) -> Remote | None:
        return self.relay.remote if self.relay else None

    def online(self) -> Remote:
        if not self.remote:
            raise ValueError("This table is not online. Begin with invite()")
        return self.remote

    def enter(self, remote: Remote, hosting: Hosting | None = None) -> None:
        with self._host.seated():
            self.leave()
            self._host.pause()
            self.relay, self.offers = relay.Relay(remote, hosting, self._host, self._widget), []
            self.relay.open()

    def leave(self) -> None:
        if self.relay:
            self.relay.close()
            self.relay, self._without_banner = None, set()
            self.find_offers()

    def _own_tickets(self) -> list[Ticket]:
        saves = self._host.saves
        owners = (saves.owner, None) if saves.has_notebook else (saves.owner or "nobody",)
        return [each for each in self._tickets.newest_first() if each.owner in owners]

    def find_offers(self) -> None:
        tickets = self._own_tickets()
        wanted = [each.id for each in tickets if not each.is_dismissed]
        # A banner that is dismissed makes no room for the next, which would look just like it.
        self._without_banner.update(wanted[_TICKETS_SHOWN:])
        self.offers = [
            {
                "id": each.id,
                "made_at": each.made_at,
                "starts_at": each.starts_at,
                "is_finished": each.is_finished,
                "has_banner": each.id in wanted and each.id not in self._without_banner,
            }
            for each in tickets
        ]

    def dismiss(self, wanted: str) -> None:
        """Only its banner goes: the ticket is the host's one way back."""
        for ticket in self._own_tickets():
            if ticket.id == wanted:
                ticket.is_dismissed = True
                self._tickets.keep(ticket)
        self.find_offers()

    def serve(self, request: requests.Invite | requests.Schedule | requests.Rejoin) -> None:
        match request:
            case requests.Invite():
                self.invite(None, False, None, None)
            case requests.Schedule(_, starts_at, addresses, name, network):
                when = datetime.fromtimestamp(starts_at, UTC)
                self.schedule(when, addresses, name.strip() or None, network, None, None)
            case requests.Rejoin(ticket=ticket):
                self.rejoin(ticket)

    def invite(self, name: str | None, network: bool, server: str | None, key: str | None) -> str:
        hosting = self.relay.hosting if self.relay else None
        if not hosting or hosting.remote.client.ending:
            count, rules, _ = self._widget._next_game()
            hosting = self._found(
                Ticket(chosen_server(server), []), count, rules, name, network, key
            )
            self.enter(hosting.remote, hosting)
        elif network:
            hosting.share(network)
        return hosting.link(self._host.origin)

    def schedule(
        self,
        when: datetime | str,
        addresses: Sequence[str] | str,
        name: str | None,
        network: bool,
        server: str | None,
        key: str | None,
    ) -> list[mail.Letter]:
        start = _start_time(when)
        ticket = Ticket(chosen_server(server), [], start.timestamp(), mail.invitees(addresses))
        if not 2 <= (count := len(ticket.invitees)) < MAX_SEATS:
            raise ValueError(f"A club game takes 2 to 5 addresses besides yours, not {count}")
        mail.sender()
        ticket.zone = self._host.zone or _zone_of(start)
        chosen = self._widget._next_game()[1]
        rules = Rules.club(cards=chosen.cards, setup=chosen.setup)
        hosting = self._found(ticket, count, rules, name, network, key)
        hosting.post_letters(self._host.origin)
        self.enter(hosting.remote, hosting)
        return self._checked_letters(hosting)

    def send_letters(self) -> list[mail.Letter]:
        hosting = self.relay.hosting if self.relay else None
        if not hosting or not hosting.ticket.invitees:
            raise ValueError("This table is not hosting a scheduled game")
        hosting.post_letters(self._host.origin)
        hosting.remote.repeat_state()
        return self._checked_letters(hosting)

    def _checked_letters(self, hosting: Hosting) -> list[mail.Letter]:
        if not hosting.reaches_others(self._host.origin):
            warnings.warn(
                "These links work only on this computer or inside its hub. See network= and "
                "server=, or show the table, and then call send_letters()",
                stacklevel=4,
            )
        return hosting.letters(self._host.origin)

    def _found(
        self,
        ticket: Ticket,
        count: int,
        rules: Rules,
        name: str | None,
        network: bool,
        key: str | None,
    ) -> Hosting:
        level, count = self._widget.level, min(count, MAX_SEATS - 1)
        bots = lineup.opponents(count, level, self._host.own_bots)
        ticket.owner = self._host.saves.owner
        ticket.bots = [lineup.kind_of(bot) for bot in bots]
        board, names = (
            stored_board(self._widget._next_game()[2]),
            lineup.seat_names(bots, count + 1),
        )
        level = "hard" if level == "custom" else level
        settings = Settings(rules, board, level, names[1:], ticket.starts_at)
        name = None if name is None else typed_name(name)
        hosting = Hosting(ticket, self._tickets, bots, settings, name, key)
        try:
            if network:
                hosting.share(network)
        except ValueError:
            hosting.remote.client.request(Cancel("cancel"))
            self._tickets.forget(ticket)
            raise
        return hosting

    def rejoin(self, wanted: str | None) -> str:
        """A page names one of its owner's tickets. A cell may also take one that is nobody's."""
        owners = self._host.saves.owner, None
        for_cell = [each for each in self._tickets.newest_first() if each.owner in owners]
        for ticket in self._own_tickets() if wanted else for_cell:
            if wanted in (None, ticket.id):
                ticket.is_dismissed = False
                bots: list[Bot] = lineup.restored(ticket.bots, self._host.own_bots)[0]
                try:
                    hosting = Hosting(ticket, self._tickets, bots)
                except Refusal as refusal:
                    if str(refusal) == NO_GAME:
                        self._tickets.forget(ticket)
                        self.find_offers()
                    raise
                self.enter(hosting.remote, hosting)
                return hosting.link(self._host.origin)
        raise ValueError("This notebook has no online game to return to")
