"""A kernel's connection to a campaign on a broker."""

import itertools
import lzma
import secrets
from collections.abc import Callable, Sequence
from concurrent.futures import Future
from typing import Any

import msgspec

from ...arms import Campaign
from ...arms.campaign import record
from ...arms.campaign.campaign import encode, restored
from ...online.access import Access
from ...online.campaign_messages import JoinCampaign, NewCampaign
from ...online.client import Client, Refusal
from ...online.messages import PART_BYTES, Download, Share
from ...online.tickets import Ticket
from ...table.messages import Json, Request
from ..remote.connection import TIMEOUT
from ..remote.links import CAMPAIGN_LINK, GuestPage, check_can_share, qr_rows
from .messages import CampaignInvitation


def new_campaign(access: Access, campaign: Campaign, bots: Sequence[Any]) -> NewCampaign:
    packed = lzma.compress(encode(campaign))
    if len(packed) > PART_BYTES:
        raise ValueError("This campaign has gone on too long to be taken online")
    return NewCampaign(access.host_key, packed, list(bots))


class RemoteCampaign:
    """`on_change` is called on the client's thread, once `open` has been."""

    def __init__(
        self, access: Access, ticket: Ticket, name: str | None, new: NewCampaign | None = None
    ) -> None:
        self._access, self.ticket = access, ticket
        self._on_change: Callable[[Json], None] = lambda _: None
        self._latest: Json = {}
        self._ids = (f"{start}-{n}" for start in [secrets.token_hex(6)] for n in itertools.count())
        self._qr: tuple[str, list[str]] = "", []
        self.outage: str | None = None
        join = JoinCampaign(ticket.invite, ticket.key, name, new_campaign=new)
        self._client = Client(access.url, join, self._receive, self._note_outage)
        self._client.start()
        try:
            self._client.joined.result(TIMEOUT)
        except BaseException as error:
            self.close()
            if isinstance(error, Refusal) and JoinCampaign.__name__ in str(error):
                raise ValueError(
                    "This server is too old for a campaign. Upgrade its risk-widget"
                ) from None
            raise

    def open(self, on_change: Callable[[Json], None]) -> None:
        self._on_change = on_change

    def close(self) -> None:
        self._on_change = lambda _: None
        self._client.close()

    def _receive(self, update: Json) -> None:
        self._latest = {
            **self._latest,
            **update,
            "frames": update["frames"] or self._latest["frames"],
        }
        self._on_change(update)

    def _note_outage(self, outage: str | None) -> None:
        self.outage = outage
        self._on_change({})

    @property
    def has_ended(self) -> bool:
        return self._client.ending is not None

    def snapshot(self) -> Json:
        return self._latest

    def serve(self, request: Request) -> "Future[Any]":
        return self._client.request(msgspec.structs.replace(request, id=next(self._ids)))

    def share(self, network: bool) -> "Future[Any]":
        check_can_share(self.ticket.server)
        return self.serve(Share(self._access.host_key, network))

    def download(self) -> Campaign:
        content, name = self.serve(Download()).result(TIMEOUT).encode(), "The online campaign"
        return restored(record.decode(content, name), name)

    def invitation(self, browser_origin: str | None) -> CampaignInvitation:
        room = self._latest["room"]
        page = GuestPage(self._access, browser_origin, room["address"], room["network"])
        if self._qr[0] != (link := f"{page.url}{CAMPAIGN_LINK}{self.ticket.invite}"):
            self._qr = link, qr_rows(link)
        return {
            "link": link,
            "own_link": f"{link}.{self.ticket.key}",
            "qr": self._qr[1],
            "reach": page.reach,
            "can_share": room["is_host"] and not self.ticket.server,
        }
