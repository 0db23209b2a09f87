"""Which broker a kernel hosts on, and the address by which guests reach it."""

import ipaddress
import os
import re
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple
from urllib.parse import unquote, urlsplit

import msgspec
import segno

from ...online.access import ACCESS_FILE, Access, checked_url, data_folder
from ...online.messages import SECRET
from ...online.tickets import Tickets
from ...server.standalone import in_this_process

SERVER, HOST_KEY = "RISK_WIDGET_SERVER", "RISK_WIDGET_HOST_KEY"
_ONLY_HERE = "The link works only on this computer."
_ONLY_IN_HUB = "The link has the hub's internal address, until a browser shows this table."
CAMPAIGN_LINK = "#campaign."
_SECRETS = re.compile(rf"({SECRET})(?:\.({SECRET}))?")
_HUB, _HUB_URL = "JUPYTERHUB_SERVICE_PREFIX", "JUPYTERHUB_PUBLIC_URL"


def chosen_server(server: str | None) -> str | None:
    server = os.environ.get(SERVER, "").strip() or None if server is None else server
    return None if server is None else checked_url(server, "server")


def broker_access(server: str | None, host_key: str | None, tickets: Tickets) -> Access:
    if server:
        return Access(server, (host_key or os.environ.get(HOST_KEY, "")).strip())
    if (name := os.environ.get(ACCESS_FILE)) and Path(name).exists():
        return msgspec.json.decode(Path(name).read_bytes(), type=Access)
    return in_this_process(data_folder() / f"kernel-{tickets.folder.name}.db")


def check_host_key(access: Access) -> None:
    if not access.host_key:
        raise ValueError(f"Hosting on a server takes its host_key=, or {HOST_KEY}")


def check_can_share(server: str | None) -> None:
    if server:
        raise ValueError("Who can reach a separate server is settled where it is started")


def link_parts(link: object, start: str = "#") -> tuple[str, str, str | None]:
    """The server, the invite and any seat key, however a mail program has wrapped the link."""
    text = "".join(link.split()).strip("<>()\"',.") if isinstance(link, str) else ""
    page, _, fragment = text.replace("%23", "#").partition("#")
    url, fragment = checked_url(page, "An invite link"), f"#{unquote(fragment)}"
    if fragment.startswith(CAMPAIGN_LINK) and start != CAMPAIGN_LINK:
        raise ValueError("That link is for a campaign. Open it with rw.CampaignTable.join(link)")
    if not (found := fragment.startswith(start) and _SECRETS.fullmatch(fragment, len(start))):
        game = " to a campaign" * (start == CAMPAIGN_LINK)
        raise ValueError(
            f"The invite link{game} is incomplete: copy all of it, with the part after the #"
        )
    return url, found[1], found[2]


def qr_rows(link: str) -> list[str]:
    return ["".join(map(str, row)) for row in segno.make_qr(link).matrix]


class GuestPage(NamedTuple):
    access: Access
    browser_origin: str | None
    address: str | None  # that the broker gives for itself
    is_on_network: bool

    @property
    def _jupyter_origin(self) -> str | None:
        """Jupyter does not know the address by which it is reached. A browser or a hub may."""
        for address in self.browser_origin, os.environ.get(_HUB_URL):
            parts = urlsplit(address or "")
            if parts.scheme in ("http", "https"):  # not an editor's view
                return f"{parts.scheme}://{parts.netloc}"
        return None

    @property
    def url(self) -> str:
        inside, outside = self.access.page_url, self._jupyter_origin
        through_jupyter = f"{outside}{urlsplit(inside).path}" if inside and outside else inside
        return self.address or through_jupyter or self.access.url

    @property
    def reach(self) -> str:
        """Who can open it, as a sentence."""
        if self.url == self.access.page_url and not self._jupyter_origin and _HUB in os.environ:
            return _ONLY_IN_HUB
        host = urlsplit(self.url).hostname or ""
        with suppress(ValueError):
            host = "localhost" if ipaddress.ip_address(host).is_loopback else host
        if self.is_on_network:
            return "Anyone on your local network who has the link can join."
        if host == "localhost":
            return _ONLY_HERE
        return f"Anyone who has the link and can reach {host} can join."

    @property
    def reaches_others(self) -> bool:
        return self.reach not in (_ONLY_HERE, _ONLY_IN_HUB)
