"""The table for the whole Axis & Allies game."""

from collections.abc import Iterable, Mapping
from typing import Any

import traitlets

from ..arms import Campaign, CampaignBot
from ..arms.campaign import record
from ..arms.campaign.board import TURN_ORDER
from ..arms.campaign.bots.base import PhaseBot, seated_bots
from ..arms.campaign.turns import PHASE_NAMES
from ..arms.names import one_or_more
from ..frontend import linked_module
from ..inputs import AnyPath, file_path, flag, instance, named, positive
from ..kernel.campaign.controller import CampaignController
from ..kernel.campaign.messages import ToCampaignTable
from ..kernel.pages import Pages
from ..online.roster import typed_name
from ..scheduling import default_scheduler
from ..table.campaign.board import drawing
from ..table.messages import Json, Request
from .base import Picture, Widget

_PAUSES = {"slow": 2.5, "normal": 1.2, "fast": 0.3, "instant": 0.0}  # seconds


class CampaignTable(Widget):
    """People play at this screen, or online, with bots in the other powers.

    campaign: the game to play on. By default a new one, with the expansion.
    bots: the powers or sides that bots play, or a dict from those to bots of your own.
    speed: how quickly the bots' turns go by.
    """

    _esm = linked_module("campaign.js")
    _requests = ToCampaignTable

    speed = traitlets.CaselessStrEnum(list(_PAUSES), "normal").tag(sync=True)

    def __init__(
        self,
        campaign: Campaign | None = None,
        bots: Iterable[str] | Mapping[str, Any] | str = ("Germany", "Japan"),
        *,
        speed: str = "normal",
    ) -> None:
        game = Campaign() if campaign is None else campaign
        instance(game, Campaign, "campaign must be an rw.arms.Campaign")
        seated, scheduler = _checked_bots(bots), default_scheduler()
        self._position: Json = {}
        super().__init__(scheduler, speed=named(speed, _PAUSES, "speed"))
        pages = Pages(scheduler, self._send_to_pages, self._note_position)
        self._controller = CampaignController(game, seated, scheduler, pages)
        self._controller.pause = _PAUSES[self.speed]
        self.observe(lambda _: self._controller.set_pause(_PAUSES[self.speed]), "speed")
        self._controller.start()

    @classmethod
    def join(cls, link: str) -> "CampaignTable":
        """A table for an online campaign, at which you pick your powers."""
        table = cls(bots=())
        try:
            table._controller.join(link)
        except BaseException:
            table.close()
            raise
        return table

    @property
    def campaign(self) -> Campaign:
        """The game itself or, of an online one, a copy with other dice."""
        remote = self._controller.remote
        return remote.download() if remote else self._controller.solo.campaign

    def wait(self, timeout: float | None = None) -> bool:
        """Until the bots at this screen have nothing to do. Returns False if time ran out first."""
        limit = None if timeout is None else positive(timeout, "timeout")
        return self._scheduler.wait_for(lambda: not self._controller.solo.is_busy, limit)

    def save(self, path: AnyPath) -> None:
        """With the powers that bots play."""
        if self._controller.remote:
            return self.campaign.save(path)
        return self._controller.save(file_path(path, "path"))

    def load(self, path: AnyPath) -> None:
        file = file_path(path, "path")
        self._controller.load(record.read(file), file.name)

    def invite(
        self,
        name: str | None = None,
        *,
        network: bool = False,
        server: str | None = None,
        host_key: str | None = None,
    ) -> str:
        """Take the campaign online as it stands, and return the link by which others join.

        The server's own bot then plays the bots' powers. `network`, `server` and `host_key` are as
        for `RiskTable.invite`.
        """
        is_shared, host = flag(network, "network"), None if name is None else typed_name(name)
        remote = self._controller.invite(host, server, host_key)
        if is_shared:
            remote.share(True).result()
        return remote.invitation(self._controller.pages.origin)["link"]

    def leave(self) -> None:
        """The online game goes on, and the one at this screen comes back."""
        self._controller.leave()

    def close(self) -> None:
        if self.comm and hasattr(self, "_controller"):
            self._controller.close()
        super().close()

    def _serve(self, request: Request) -> Any:
        return self._controller.serve(request)

    def _send_to_pages(self, message: Json) -> None:
        self.send(message)

    def _reply(self, answer: Json) -> None:
        self._controller.pages.answer(answer)

    def _on_bug(self, error: BaseException) -> str:
        self._controller.failures.report("Something went wrong in the table.", error)
        return "Something went wrong."

    def _note_position(self, position: Json) -> None:
        self._position = position
        self._redraw_soon()

    def _may_have_reloaded(self) -> bool:
        return self._controller.pages.greetings > 1

    def _picture(self) -> Picture:
        from ..drawing.campaign import campaign_picture

        return campaign_picture(drawing(), self._position, _caption(self._position))

    def __repr__(self) -> str:
        return f"CampaignTable({_caption(self._position) if self._position else ''})"


def _caption(position: Json) -> str:
    if position["winner"]:
        return f"Round {position['round']}: the {position['winner']} have won"
    power, phase = TURN_ORDER[position["power"]], PHASE_NAMES[position["phase"]]
    return f"Round {position['round']}: {power}'s {phase}"


def _checked_bots(bots: Any) -> dict[str, PhaseBot]:
    if isinstance(bots, Mapping):
        return seated_bots(bots)
    names = one_or_more(sorted(bots) if isinstance(bots, set) else bots, "bots", len(TURN_ORDER))
    return seated_bots(
        {instance(n, str, "bots names powers, or is a dict"): CampaignBot() for n in names}
    )
