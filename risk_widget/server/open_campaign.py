"""A campaign that is in the broker's memory, with its players' sockets and its bots."""

from collections.abc import Callable
from concurrent.futures import BrokenExecutor

from ..arms import Campaign
from ..arms.campaign.actions import AnyAction
from ..arms.campaign.campaign import without_history
from ..frontend import build
from ..table.bot_loop import BotLoop
from ..table.campaign.bots import Deciders
from ..table.campaign.presenter import Observed
from ..table.campaign.referee import CampaignReferee, Player
from ..table.messages import Json
from ..table.referee import Decision
from ..table.router import Router
from .campaign_questions import Questions
from .campaign_store import CampaignBookmark, CampaignRoster
from .open_room import Socket, logged
from .stand_ins import LOG, WorkerScheduler

_PAUSE = 1.2  # seconds
_REQUESTS_KEPT = 20


class _Bots(Deciders):
    def recover(self, decision: Decision, error: BaseException) -> bool:
        """If its process has failed, the same bot is asked at the broker's next tick."""
        LOG.error("The broker's campaign bot failed", exc_info=error)
        return not isinstance(error, BrokenExecutor | OSError) and self.note_failure(decision)


class OpenCampaign:
    """`on_change` hears of the bots' moves."""

    def __init__(
        self,
        bookmark: CampaignBookmark,
        roster: CampaignRoster,
        campaign: Campaign,
        on_change: Callable[["OpenCampaign"], None],
    ) -> None:
        self.bookmark, self.roster, self._on_change = bookmark, roster, on_change
        self.referee = CampaignReferee(campaign, roster.seats, roster.number)
        self.referee.pause, self.referee.changed_at = _PAUSE, roster.changed_at
        self.router, self.sockets = Router(logged, roster.requests), dict[Player, Socket]()
        self.bots = BotLoop(WorkerScheduler(), _Bots({}), self._owed, self._play_bot)
        self.questions, self.is_closed = Questions(self.referee), False

    @property
    def is_active(self) -> bool:
        """Bots play on in an empty room, so that the next player finds their own turn."""
        is_awaited = not all(seat.is_bot for seat in self.referee.seats)
        has_work = is_awaited and self.referee.bot_to_move is not None
        return not self.is_closed and (bool(self.sockets) or has_work)

    def _owed(self) -> Decision | None:
        if not (decision := self.is_active and self.referee.decision()):
            return None
        short = without_history(decision.observation.campaign)  # the rest would be slow to send
        return decision._replace(observation=Observed(short, decision.seat, None))

    def _play_bot(self, decision: Decision, actions: list[AnyAction]) -> None:
        if not self.is_closed:
            self.referee.play_bot(decision.at, actions)
            self._on_change(self)

    def note_request(self, key: str) -> None:
        self.roster.requests = [*self.roster.requests, key][-_REQUESTS_KEPT:]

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
