"""How a campaign on a broker is joined, and what its updates add. docs/hosting.md has the rest."""

from typing import Annotated, NotRequired, Self, TypedDict

import msgspec

from ..table.campaign.messages import CampaignUpdate, Power
from .messages import PART_BYTES, Join


class NewCampaign(msgspec.Struct):
    host_key: str
    game: Annotated[bytes, msgspec.Meta(max_length=PART_BYTES)]  # a saved one, as LZMA
    bots: Annotated[list[Power], msgspec.Meta(max_length=5)]  # the host has the other powers


class JoinCampaign(Join):
    new_campaign: NewCampaign | None = None

    def for_returning(self) -> Self:
        return msgspec.structs.replace(self, new_campaign=None)


class CampaignRoom(TypedDict):
    is_host: bool
    address: str | None  # where the broker is reached from afar
    network: bool


class OnlineCampaignUpdate(CampaignUpdate):
    room: NotRequired[CampaignRoom]
    build: NotRequired[str]  # with the board: which version of the guest's page goes with it
