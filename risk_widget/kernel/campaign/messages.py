"""What a campaign's page asks of the kernel itself, and what the kernel adds to each update."""

from typing import Annotated, TypedDict

import msgspec

from ...online.campaign_messages import OnlineCampaignUpdate
from ...online.messages import Download
from ...table.campaign.messages import Power, ToCampaign
from ...table.messages import Request
from ..messages import (
    AboutFiles,
    AllowNetwork,
    Dismiss,
    Failure,
    Invite,
    Leave,
    Poll,
    Rejoin,
    SavedGame,
    TicketOffer,
)


class StartCampaign(Request):
    expansion: bool
    bots: Annotated[list[Power], msgspec.Meta(max_length=5)]


_AboutHosting = Invite | Rejoin | Leave | AllowNetwork | Download
ToCampaignTable = ToCampaign | AboutFiles | _AboutHosting | StartCampaign | Dismiss | Poll


class CampaignInvitation(TypedDict):
    link: str
    own_link: str
    qr: list[str]
    reach: str
    can_share: bool


class CampaignTableUpdate(OnlineCampaignUpdate, total=False):
    is_busy: bool  # whether another update will come by itself
    failure: Failure | None
    offer: SavedGame | None  # to resume
    tickets: list[TicketOffer]  # online games to return to
    outage: str | None  # why the broker cannot be reached
    is_final: bool  # whether the outage will last
    invitation: CampaignInvitation
