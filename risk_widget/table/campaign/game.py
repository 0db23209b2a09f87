"""A campaign, as the referee knows a game."""

from collections.abc import Sequence
from typing import Any

from ...arms import Campaign
from ...arms.campaign.actions import AnyAction
from ...arms.campaign.board import TURN_ORDER
from ...arms.campaign.campaign import encode, state_of
from ..playable import Playable
from .presenter import CampaignPresenter, Displays, Observed


class CampaignGame(Playable):
    """A seat is a power, in the order of turns. Only the dice to come are secret."""

    action_type = AnyAction
    names = TURN_ORDER

    def __init__(self, campaign: Campaign) -> None:
        self.campaign = campaign
        self._seen: tuple[object, Displays] | None = None
        self.follow()

    def follow(self) -> None:
        self.steps, self.round = len(self.campaign.actions), self.campaign.round

    @property
    def to_move(self) -> int | None:
        power = self.campaign.to_move
        return None if power is None else TURN_ORDER.index(power)

    def apply(self, action: AnyAction | list[AnyAction]) -> None:
        """A bot gives a whole phase's actions at once."""
        actions = action if isinstance(action, list) else [action]
        if len(actions) > 1:
            trial = self.campaign.copy()
            for each in actions:
                trial.play(each)
        for each in actions:
            self.campaign.play(each)
        self.follow()

    def observe(self, seat: int | None) -> Observed:
        if not self._seen or self._seen[0] is not state_of(self.campaign):
            self._seen = state_of(self.campaign), Displays(self.campaign)
        return Observed(self._seen[1].campaign, seat, self._seen[1])

    def presenter(self) -> CampaignPresenter:
        return CampaignPresenter()

    def encode(self, handovers: Sequence[Any] = ()) -> bytes:
        return encode(self.campaign)
