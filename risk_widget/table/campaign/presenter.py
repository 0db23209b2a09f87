"""All that one seat of a campaign is sent."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from ...arms import Campaign
from ...arms.campaign.board import TURN_ORDER
from ...arms.campaign.campaign import state_of
from ..playable import Presenter
from .board import board_display
from .log import log_display
from .messages import CampaignBoard, CampaignPrompt
from .positions import current_fight, position_display
from .prompts import prompt_for


class Observed(NamedTuple):
    campaign: Campaign  # a copy with other dice
    seat: int | None
    can_undo: bool


class CampaignPresenter(Presenter):
    """Every frame is whole, so a page needs only the latest."""

    def follow(self, observation: Observed, names: Sequence[str]) -> None:
        self._seen = observation

    def drawn(self, is_whole: bool) -> Any:
        campaign = self._seen.campaign
        return {
            "position": position_display(state_of(campaign)),
            "log": log_display(campaign.log),
            "fight": current_fight(state_of(campaign)),
        }

    def prompt(self, is_playing: bool, can_undo: bool) -> CampaignPrompt | None:
        campaign, seat, can_undo = self._seen
        if seat is None or not is_playing or TURN_ORDER[seat] != campaign.to_move:
            return None
        return {**prompt_for(state_of(campaign)), "can_undo": can_undo}

    def board(self) -> CampaignBoard:
        return board_display(state_of(self._seen.campaign))
