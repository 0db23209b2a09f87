"""Which bot is asked for a power's move, so that one that fails holds up no game."""

from collections.abc import Mapping

from ...arms import CampaignBot
from ...arms.campaign.actions import AnyAction
from ...arms.campaign.board import TURN_ORDER
from ...arms.campaign.bots.base import PhaseBot
from ..referee import Decision

_TRIES = 3


class Deciders:
    """After a failure the built-in bot is asked instead, and then one that only passes."""

    def __init__(self, own_bots: Mapping[str, PhaseBot]) -> None:
        self._own_bots = dict(own_bots)
        self._failed_at, self._failures = -1, 0

    def decide(self, decision: Decision) -> list[AnyAction]:
        usual = self._own_bots.get(TURN_ORDER[decision.seat]) or CampaignBot()
        failures = self._failures * (decision.at == self._failed_at)
        bot = (usual, CampaignBot(), PhaseBot())[min(failures, _TRIES - 1)]
        return bot.act(decision.observation.campaign)

    def note_failure(self, decision: Decision) -> bool:
        """Returns whether there is another bot to ask."""
        self._failures = self._failures * (decision.at == self._failed_at) + 1
        self._failed_at = decision.at
        return self._failures < _TRIES
