"""Making a room, and the links that lead to it."""

import ipaddress
import os
import threading
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from urllib.parse import urlsplit

import msgspec
import segno

from ...bots.base import Bot
from ...online import mail, messages
from ...online.access import ACCESS_FILE, Access, checked_url, data_folder
from ...online.roster import HOST
from ...online.tickets import Invitee, Ticket, Tickets
from ...server.standalone import in_this_process
from ...table.risk.positions import Json, is_over
from .connection import Remote

SERVER, HOST_KEY = "RISK_WIDGET_SERVER", "RISK_WIDGET_HOST_KEY"
_GONE = messages.NO_GAME, messages.CALLED_OFF
_ONLY_HERE = "The link works only on this computer."
_ONLY_IN_HUB = "The link has the hub's internal address, until a browser shows this table."
_HUB, _HUB_URL = "JUPYTERHUB_SERVICE_PREFIX", "JUPYTERHUB_PUBLIC_URL"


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
        return _ONLY_HERE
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
        self._kept: bytes | None = None
        self._cancellations: list[Json] | None = None
        self._lock = threading.Lock()
        self.note_game()

    def note_game(self) -> None:
        """There is a ticket for as long as there is something to return to."""
        with self._lock:
            if self.remote.client.ending in _GONE:
                self._tickets.forget(self.ticket)
                return
            self.ticket.is_finished = is_over(self.remote.position)
            if (content := msgspec.json.encode(self.ticket)) != self._kept:
                self._tickets.keep(self.ticket)
                self._kept = content

    def share(self, network: bool) -> None:
        if self.ticket.server:
            raise ValueError("Who can reach a separate server is settled where it is started")
        self.remote.ask(messages.Share, self._access.host_key, network)

    def _jupyter_origin(self, origin: str | None) -> str | None:
        """Jupyter does not know the address by which it is reached. A browser or a hub may."""
        for address in origin, os.environ.get(_HUB_URL):
            parts = urlsplit(address or "")
            if parts.scheme in ("http", "https"):  # not an editor's view
                return f"{parts.scheme}://{parts.netloc}"
        return None

    def _page(self, origin: str | None) -> str:
        inside, outside = self._access.page_url, self._jupyter_origin(origin)
        through_jupyter = f"{outside}{urlsplit(inside).path}" if inside and outside else inside
        return self.remote.room["address"] or through_jupyter or self._access.url

    def link(self, origin: str | None, key: str | None = None) -> str:
        return f"{self._page(origin)}#{self.ticket.invite}{f'.{key}' if key else ''}"

    def reach(self, origin: str | None) -> str:
        is_inside = self._page(origin) == self._access.page_url and not self._jupyter_origin(origin)
        if is_inside and _HUB in os.environ:
            return _ONLY_IN_HUB
        return _reach(self._page(origin), self.remote.room["network"])

    def reaches_others(self, origin: str | None) -> bool:
        return self.reach(origin) not in (_ONLY_HERE, _ONLY_IN_HUB)

    @property
    def _host_name(self) -> str:
        return str(self.remote.room["seats"][HOST]["name"])

    def _letter(self, guest: Invitee, origin: str | None) -> mail.Letter:
        return mail.letter(self.ticket, guest, self._host_name, self.link(origin, guest.key))

    def letters(self, origin: str | None) -> list[mail.Letter]:
        return [self._letter(guest, origin) for guest in self.ticket.invitees]

    def post_letters(self, origin: str | None) -> None:
        """Not with links that nobody else can open. A server that the user named is trusted."""
        is_useless = not self.ticket.server and not self.reaches_others(origin)
        for guest in self.ticket.invitees:
            if is_useless and os.environ.get(mail.SMTP):
                outcome: str | None = f"Not sent. {self.reach(origin)}"
            else:
                outcome = mail.post(self._letter(guest, origin).message)
            guest.was_sent |= mail.SENT in (guest.outcome, outcome)
            guest.outcome = outcome
        self.note_game()

    def post_cancellations(self) -> list[Json]:
        """Once, to those who were mailed an invitation. The others' are drafts."""
        with self._lock:
            if self._cancellations is None:
                self._cancellations = list(map(self._cancellation, self.ticket.invitees))
            return self._cancellations

    def _cancellation(self, guest: Invitee) -> Json:
        message = mail.cancellation(self.ticket, guest, self._host_name)
        outcome = mail.post(message) if guest.was_sent or guest.outcome == mail.SENT else None
        is_sent = outcome == mail.SENT
        problem = None if is_sent else outcome
        return _letter_display(mail.Letter(guest.address, is_sent, problem, "", message))

    def invitation(self, origin: str | None) -> Json:
        """For the host's lobby. It has secrets, so it goes in a message and never in a trait."""
        link, letters = self.link(origin), self.letters(origin)
        return {
            "link": link,
            "own_link": self.link(origin, self.ticket.key),
            "qr": ["".join(map(str, row)) for row in segno.make_qr(link).matrix],
            "reach": self.reach(origin),
            "can_share": not self.ticket.server,
            "can_send": bool(letters and os.environ.get(mail.SMTP)),
            "letters": list(map(_letter_display, letters)),
        }


def _letter_display(letter: mail.Letter) -> Json:
    return {
        "address": letter.address,
        "sent": letter.sent,
        "problem": letter.problem,
        "link": letter.link,
        "draft": letter.message.as_string(),
    }
