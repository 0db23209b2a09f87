"""A campaign that is in the broker's memory, with its players' sockets and its bots."""

import asyncio
from collections.abc import Callable
from concurrent.futures import Future
from typing import Any

from ..arms import Campaign, CampaignBot
from ..arms.campaign.actions import AnyAction
from ..arms.campaign.bots.base import PhaseBot
from ..arms.campaign.campaign import without_history
from ..frontend import build
from ..table.bot_loop import BotLoop
from ..table.campaign.referee import CampaignReferee, Player
from ..table.messages import Json
from ..table.referee import Decision
from ..table.router import Router
from .campaign_store import CampaignRoster, Stored
from .open_room import Socket, logged
from .stand_ins import CAMPAIGN_WORKER, LOG, WorkerScheduler, result_from

_PAUSE = 0.8  # seconds
_MOST_QUESTIONS = 50  # that wait for their answers


class _Bots:
    def decide(self, decision: Decision) -> list[AnyAction]:
        try:
            return CampaignBot().act(decision.observation)
        except Exception:
            LOG.exception("The broker's campaign bot failed, so it passes")
            return PhaseBot().act(decision.observation)

    def recover(self, decision: Decision, error: BaseException) -> bool:
        LOG.error("The broker's campaign bot will be asked again: %r", error)
        return False


class OpenCampaign:
    """`on_change` hears of the bots' moves."""

    def __init__(
        self,
        mark: Stored,
        roster: CampaignRoster,
        campaign: Campaign,
        on_change: Callable[["OpenCampaign"], None],
    ) -> None:
        self.mark, self.roster, self._on_change = mark, roster, on_change
        self.referee = CampaignReferee(campaign, roster.seats, self._in_worker, roster.number)
        self.referee.pause, self.referee.changed_at = _PAUSE, roster.changed_at
        self.router, self.sockets = Router(logged), dict[Player, Socket]()
        self.bots = BotLoop(WorkerScheduler(), _Bots(), self._owed, self._play_bot)
        self.is_closed, self._questions = False, 0

    def _in_worker(self, job: Callable[[], Any]) -> "Future[Any]":
        async def answered() -> Any:
            try:
                return await result_from(CAMPAIGN_WORKER, "The server could not answer", job)
            finally:
                self._questions -= 1

        if self._questions >= _MOST_QUESTIONS:
            raise ValueError("The server is still busy with earlier questions")
        self._questions += 1
        return asyncio.run_coroutine_threadsafe(answered(), asyncio.get_running_loop())

    @property
    def is_active(self) -> bool:
        """Bots play on in an empty room, so that the next player finds their own turn."""
        is_awaited = not all(seat.is_bot for seat in self.referee.seats)
        has_work = is_awaited and self.referee.bot_to_move is not None
        return not self.is_closed and (bool(self.sockets) or has_work)

    def _owed(self) -> Decision | None:
        decision = self.referee.decision() if self.is_active else None
        return decision and decision._replace(
            observation=without_history(decision.observation.campaign)
        )

    def _play_bot(self, decision: Decision, actions: list[AnyAction]) -> None:
        if not self.is_closed:
            self.referee.play_bot(decision.at, actions)
            self._on_change(self)

    def current_roster(self) -> CampaignRoster:
        roster, referee = self.roster, self.referee
        roster.seats, roster.number = referee.seats, referee.number
        roster.changed_at = referee.changed_at
        return roster

    def update(self, player: Player, address: str | None, is_first: bool = False) -> Json:
        referee = self.referee
        news = (
            {**referee.snapshot(player), "build": build()} if is_first else referee.update(player)
        )
        room = {"is_host": player.is_host, "address": address, "network": self.roster.network}
        return {**news, "room": room}

    def hang_up(self, reason: str, for_good: bool) -> None:
        sockets, self.sockets, self.is_closed = self.sockets, {}, True
        for socket in sockets.values():
            socket.hang_up(reason, for_good)
