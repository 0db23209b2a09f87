"""Making a room, and the links that lead to it."""

import ipaddress
import os
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from urllib.parse import urlsplit

import msgspec
import segno

from ...bots._base import Bot
from ...server.access import ACCESS_FILE, Access, checked_url, data_folder
from ...server.standalone import in_this_process
from ...table.display import Json
from ...table.online import messages
from ...table.online.roster import HOST
from . import mail
from .remote import Remote
from .tickets import Invitee, Ticket, Tickets

SERVER, HOST_KEY = "RISK_WIDGET_SERVER", "RISK_WIDGET_HOST_KEY"
_GONE = messages.NO_GAME, messages.CALLED_OFF
ONLY_HERE = "The link works only on this computer."


def chosen_server(server: str | None) -> str | None:
    server = os.environ.get(SERVER, "").strip() or None if server is None else server
    return None if server is None else checked_url(server, "server")


def _access(server: str | None, host_key: str | None, tickets: Tickets) -> Access:
    if server:
        return Access(server, (host_key or os.environ.get(HOST_KEY, "")).strip())
    if (name := os.environ.get(ACCESS_FILE)) and Path(name).exists():
        return msgspec.json.decode(Path(name).read_bytes(), type=Access)
    return in_this_process(data_folder() / f"kernel-{tickets.folder.name}.db")


def _reach(url: str, is_on_network: bool) -> str:
    host = urlsplit(url).hostname or ""
    with suppress(ValueError):
        host = "localhost" if ipaddress.ip_address(host).is_loopback else host
    if is_on_network:
        return "Anyone on your local network who has the link can join."
    if host == "localhost":
        return ONLY_HERE
    return f"Anyone who has the link and can reach {host} can join."


class Hosting:
    """Returns to the ticket's room or, given `settings`, makes it."""

    def __init__(
        self,
        ticket: Ticket,
        tickets: Tickets,
        bots: Sequence[Bot],
        settings: messages.Settings | None = None,
        name: str | None = None,
        host_key: str | None = None,
    ) -> None:
        self.ticket, self._tickets = ticket, tickets
        self._access = _access(ticket.server, host_key, tickets)
        join = messages.Join("join", ticket.invite, ticket.key, name, wants_views=True)
        join.bot_key = ticket.bot_key
        if settings:
            if not self._access.host_key:
                raise ValueError(f"Hosting on a server takes its host_key=, or {HOST_KEY}")
            guests = [(guest.key, guest.name) for guest in ticket.invitees]
            join.founding = messages.Founding(self._access.host_key, settings, guests)
        self.remote = Remote(self._access.url, join, dict(enumerate(bots, HOST + 1)))
        self._is_kept = False
        self.note_game()

    def note_game(self) -> None:
        """There is a ticket for as long as there is something to return to."""
        position, client = self.remote.position, self.remote.client
        is_on = client.ending not in _GONE and (not position or position["winner"] is None)
        if is_on != self._is_kept or not is_on:
            (self._tickets.keep if is_on else self._tickets.forget)(self.ticket)
        self._is_kept = is_on

    def share(self, network: bool) -> None:
        if self.ticket.server:
            raise ValueError("Who can reach a separate server is settled where it is started")
        self.remote.ask(messages.Share, self._access.host_key, network)

    def _page(self, origin: str | None) -> str:
        """Jupyter does not know the address by which the browser reached it."""
        inside = self._access.page_url
        is_browser = origin and origin.startswith(("http://", "https://"))  # not an editor's view
        through_jupyter = f"{origin}{urlsplit(inside).path}" if inside and is_browser else inside
        return self.remote.room["address"] or through_jupyter or self._access.url

    def link(self, origin: str | None, key: str | None = None) -> str:
        return f"{self._page(origin)}#{self.ticket.invite}{f'.{key}' if key else ''}"

    def reach(self, origin: str | None) -> str:
        return _reach(self._page(origin), self.remote.room["network"])

    def _letter(self, guest: Invitee, origin: str | None) -> mail.Letter:
        host = self.remote.room["seats"][HOST]["name"]
        return mail.letter(self.ticket, guest, host, self.link(origin, guest.key))

    def letters(self, origin: str | None) -> list[mail.Letter]:
        return [self._letter(guest, origin) for guest in self.ticket.invitees]

    def post_letters(self, origin: str | None) -> None:
        for guest in self.ticket.invitees:
            guest.outcome = mail.post(self._letter(guest, origin).message)
        self._tickets.keep(self.ticket)

    def invitation(self, origin: str | None) -> Json:
        """For the host's lobby. It has secrets, so it goes in a message and never in a trait."""
        link, letters = self.link(origin), self.letters(origin)
        return {
            "link": link,
            "own_link": self.link(origin, self.ticket.key),
            "qr": ["".join(map(str, row)) for row in segno.make_qr(link).matrix],
            "reach": self.reach(origin),
            "can_share": not self.ticket.server and not any(each.sent for each in letters),
            "letters": [
                {
                    "address": each.address,
                    "sent": each.sent,
                    "problem": each.problem,
                    "link": each.link,
                    "draft": each.message.as_string(),
                }
                for each in letters
            ],
        }
