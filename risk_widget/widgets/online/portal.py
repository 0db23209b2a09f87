"""A table's ways online and back."""

import time
import warnings
from collections.abc import Sequence
from datetime import UTC, datetime
from typing import Any, Protocol

from ...bots._base import Bot
from ...engine.board import Board
from ...engine.core.layout import MAX_SEATS
from ...engine.record import stored_board
from ...engine.rules import Rules
from ...inputs import shown
from ...server.client import Refusal
from ...server.store import DAY
from ...table import lineup, requests
from ...table.display import Json
from ...table.online.messages import NO_GAME, Cancel, Settings
from ...table.online.roster import typed_name
from ..host import Host
from . import mail, relay
from .hosting import ONLY_HERE, Hosting, chosen_server
from .remote import Remote
from .tickets import Ticket, Tickets

_TICKETS_OFFERED = 2  # at a time
_MOST_DAYS_AHEAD = 366
_CLOCK_SLACK = 600  # seconds


class Widget(relay.Widget, Protocol):
    level: Any

    def _next_game(self) -> tuple[int, Rules, Board]: ...


def _start_time(when: object) -> float:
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
    return moment.timestamp()


class Portal:
    def __init__(self, host: Host, widget: Widget) -> None:
        self._host, self._widget, self._tickets = host, widget, Tickets(host.saves.tickets)
        self.relay: relay.Relay | None = None
        self.offers: list[Json] = []
        self._dismissed: set[str] = set()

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
            self.relay = None
            self.find_offers()

    def find_offers(self) -> None:
        self.offers = [
            {"id": each.id, "made_at": each.made_at, "starts_at": each.starts_at}
            for each in self._tickets.newest_first()
            if each.id not in self._dismissed
        ][:_TICKETS_OFFERED]

    def dismiss(self, ticket: str) -> None:
        """Only at this table: the ticket is the host's one way back."""
        self._dismissed.add(ticket)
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
        ticket = Ticket(chosen_server(server), [], _start_time(when), mail.invitees(addresses))
        if not 2 <= (count := len(ticket.invitees)) < MAX_SEATS:
            raise ValueError(f"A club game takes 2 to 5 addresses besides yours, not {count}")
        mail.sender()
        chosen = self._widget._next_game()[1]
        rules = Rules.club(cards=chosen.cards, setup=chosen.setup)
        hosting = self._found(ticket, count, rules, name, network, key)
        hosting.post_letters(self._host.origin)
        self.enter(hosting.remote, hosting)
        if hosting.reach(self._host.origin) == ONLY_HERE:
            warnings.warn(
                "These links work only on this computer: see network= and server=", stacklevel=3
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
        for ticket in self._tickets.newest_first():
            if wanted in (None, ticket.id):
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
        raise ValueError("This notebook has no unfinished online game to return to")
