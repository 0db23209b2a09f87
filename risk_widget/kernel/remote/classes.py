"""A teacher's connection to a class on the broker."""

import hmac
import itertools
import secrets
from base64 import urlsafe_b64encode
from collections.abc import Callable
from concurrent.futures import Future
from functools import cache
from typing import Any, TypedDict, cast

import msgspec

from ...drawing.thumbnail import Thumbnail, thumbnail
from ...engine import collection
from ...engine.board import artwork_of
from ...inputs import folded
from ...online.access import data_folder, kept_secret
from ...online.class_messages import JoinClass, ListedStudent, TableOverview, TeacherUpdate
from ...online.client import Client, Refusal
from ...online.messages import Share
from ...online.tickets import Tickets
from ...table.messages import Json, Request
from ..saves import Saves
from .connection import TIMEOUT
from .links import GuestPage, broker_access, check_can_share, check_host_key, chosen_server, qr_rows


class PrivateDisplay(TypedDict):
    """It has links and names, so it goes in a message and never in a trait."""

    link: str
    qr: list[str]
    reach: str
    can_share: bool
    network: bool
    guest_page: str
    outage: str | None
    has_ended: bool
    students: list[ListedStudent]
    tables: list[TableOverview]
    maps: dict[str, Thumbnail]  # with a path for each territory


@cache
def _small_map(name: str) -> Thumbnail:
    board = collection.get(name)
    return thumbnail(artwork_of(board), board.territories)


def _derived(tickets: Tickets, title: str, purpose: str) -> str:
    """The same title from the same notebook has the same link, after any restart."""
    secret, subject = (
        kept_secret(data_folder() / "class-key"),
        (tickets.folder, folded(title), purpose),
    )
    code = hmac.digest(secret.encode(), repr(subject).encode(), "sha256")
    return urlsafe_b64encode(code).decode()[:22]


class ClassConnection:
    """`on_change` is called on the client's thread, and must not wait."""

    def __init__(
        self,
        title: str,
        server: str | None,
        host_key: str | None,
        on_change: Callable[[], None],
    ) -> None:
        self._server, self._on_change = chosen_server(server), on_change
        tickets = Tickets(Saves().tickets)
        self._access = broker_access(self._server, host_key, tickets)
        check_host_key(self._access)
        self._invite, key = (_derived(tickets, title, each) for each in ("invite", "key"))
        self._ids = (
            f"{prefix}-{n}" for prefix in [secrets.token_hex(6)] for n in itertools.count()
        )
        self.browser_origin: str | None = None
        self._outage: str | None = None
        self._qr: tuple[str, list[str]] = "", []
        join = JoinClass(self._invite, key, host_key=self._access.host_key, title=title)
        self._client = Client(self._access.url, join, self._receive, self._note_outage)
        self._client.start()
        try:
            self._client.joined.result(TIMEOUT)
        except BaseException as error:
            self.close()
            if isinstance(error, Refusal) and JoinClass.__name__ in str(error):
                raise ValueError(
                    "This server is too old for a class. Upgrade its risk-widget"
                ) from None
            raise

    def _receive(self, message: Json) -> None:
        self.latest = cast(TeacherUpdate, message)
        self._on_change()

    def _note_outage(self, outage: str | None) -> None:
        self._outage = outage
        self._on_change()

    def send(self, request: Request) -> "Future[Any]":
        """`latest` has the outcome by the time that the answer comes."""
        return self._client.request(msgspec.structs.replace(request, id=next(self._ids)))

    def ask(self, request: Request) -> None:
        self.send(request).result(TIMEOUT)

    def sharing(self, network: bool) -> Share:
        check_can_share(self._server)
        return Share(self._access.host_key, network)

    def close(self) -> None:
        self._client.close()

    @property
    def guest_page(self) -> GuestPage:
        latest = self.latest
        return GuestPage(self._access, self.browser_origin, latest["address"], latest["network"])

    @property
    def link(self) -> str:
        return f"{self.guest_page.url}#class.{self._invite}"

    def private_display(self) -> PrivateDisplay:
        latest, page = self.latest, self.guest_page
        if self._qr[0] != self.link:
            self._qr = self.link, qr_rows(self.link)
        return {
            "link": self._qr[0],
            "qr": self._qr[1],
            "reach": page.reach,
            "can_share": not self._server,
            "network": latest["network"],
            "guest_page": page.url,
            "outage": self._outage,
            "has_ended": self._client.ending is not None,
            "students": latest["students"],
            "tables": latest["tables"],
            "maps": {each["board"]: _small_map(each["board"]) for each in latest["tables"]},
        }
