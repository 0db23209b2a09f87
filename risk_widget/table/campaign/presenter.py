"""All that one seat of a campaign is sent."""

from collections.abc import Sequence
from functools import cached_property
from typing import Any, NamedTuple

from ...arms import Campaign
from ...arms.campaign.board import TURN_ORDER
from ...arms.campaign.campaign import state_of
from ..messages import Json, Query
from ..playable import Presenter
from .board import board_display
from .log import log_display
from .messages import CampaignBoard, CampaignPrompt
from .orders import given_orders
from .positions import current_fight, last_fight, position_display
from .prompts import answer, prompt_for
from .reports import reports_of


class Displays:
    """Of one position. They are the same for all viewers, so each is worked out once."""

    def __init__(self, campaign: Campaign) -> None:
        self.campaign, self._can_undo = campaign.copy(seed=0), campaign.can_undo

    @cached_property
    def drawn(self) -> Json:
        state, events = state_of(self.campaign), self.campaign.log
        return {
            "position": position_display(state),
            "log": log_display(events),
            "reports": reports_of(events),
            "fight": current_fight(state),
            "last_fight": last_fight(state),
        }

    @cached_property
    def prompt(self) -> CampaignPrompt:
        offers = prompt_for(state_of(self.campaign))
        return {**offers, "orders": given_orders(self.campaign), "can_undo": self._can_undo}


class Observed(NamedTuple):
    campaign: Campaign  # a copy with other dice
    seat: int | None
    displays: Displays | None  # which a bot does without


class CampaignPresenter(Presenter):
    """Every frame is whole, so a page needs only the latest."""

    def follow(self, observation: Observed, names: Sequence[str]) -> None:
        assert observation.displays
        self._seat, self._displays = observation.seat, observation.displays

    def drawn(self, is_whole: bool) -> Any:
        return self._displays.drawn

    def prompt(self, is_playing: bool, can_undo: bool) -> CampaignPrompt | None:
        seat, displays = self._seat, self._displays
        is_asked = seat is not None and is_playing and TURN_ORDER[seat] == displays.campaign.to_move
        return displays.prompt if is_asked else None

    def board(self) -> CampaignBoard:
        return board_display(state_of(self._displays.campaign))

    def answer(self, query: Query) -> Any:
        return answer(state_of(self._displays.campaign), query)
