"""A campaign whose referee and bots are in this kernel."""

from collections.abc import Callable, Mapping
from typing import Any

import msgspec

from ...arms import Campaign
from ...arms.campaign.actions import AnyAction
from ...arms.campaign.board import TURN_ORDER
from ...arms.campaign.bots.base import PhaseBot
from ...arms.campaign.campaign import encode, watch
from ...scheduling import Scheduler, short_time_slices
from ...table.bot_loop import BotLoop
from ...table.campaign.bots import Deciders
from ...table.campaign.referee import CampaignReferee, Player, Seat
from ...table.messages import Json, Request
from ...table.referee import Decision
from ..failures import Failures
from ..lineup import Stored

_HERE = "this screen"


class SoloCampaign:
    """`on_change` is given each update. It plays on the campaign itself, as a cell can too."""

    def __init__(
        self,
        campaign: Campaign,
        bots: Mapping[str, PhaseBot],
        scheduler: Scheduler,
        failures: Failures,
        on_change: Callable[[Json], None],
    ) -> None:
        self._deciders, self.lock = Deciders(bots), scheduler.lock
        self._scheduler, self._failures, self._on_change = scheduler, failures, on_change
        seats = [Seat(True) if power in bots else Seat(False, _HERE) for power in TURN_ORDER]
        self.referee, self._player = CampaignReferee(campaign, seats), Player(_HERE, True)
        self.referee.enter(self._player)
        self.has_moved = self.is_running = self._is_serving = self._is_waiting = False
        self._bots = BotLoop(scheduler, self, self._owed, self._play_bot)
        watch(campaign, self)

    @property
    def campaign(self) -> Campaign:
        return self.referee.campaign

    @property
    def bots(self) -> list[str]:
        return [p for p, seat in zip(TURN_ORDER, self.referee.seats, strict=True) if seat.is_bot]

    @property
    def is_over_for_player(self) -> bool:
        return self.campaign.is_over

    @property
    def is_busy(self) -> bool:
        return self.is_running and self.referee.bot_to_move is not None

    def encoded(self) -> bytes:
        campaign, expansion = self.campaign, "with" if self.campaign.expansion else "without"
        summary = f"Round {campaign.round}, {campaign.power}'s turn, {expansion} the expansion"
        return encode(campaign, Stored(self.bots, 0, False, summary))

    def snapshot(self) -> Json:
        return self.referee.snapshot(self._player)

    def run(self) -> None:
        self.is_running = True
        self._bots.wake()

    def close(self) -> None:
        self.is_running = False
        watch(self.campaign, None)

    def serve(self, request: Request) -> Any:
        if request.only_reads:
            return self.referee.serve(self._player, request)
        self._change(lambda: self.referee.serve(self._player, request), by_person=True)
        return None

    def _change(self, work: Callable[[], object], by_person: bool) -> None:
        self._is_serving = True
        try:
            work()
        finally:
            self._is_serving = False
        self.has_moved |= by_person
        self._on_change(self.referee.update(self._player))
        self._bots.wake()

    def follow(self) -> None:
        if not self._is_serving:  # so a cell has played
            self._change(self.referee.follow_campaign, by_person=True)

    def let_go(self) -> None:
        """This table goes on with a copy."""
        with self.lock:
            self.referee.game.campaign = self.campaign.copy()
            watch(self.campaign, self)

    def _owed(self) -> Decision | None:
        if self.is_busy and self.referee.wait and not self._is_waiting:
            self._is_waiting = True
            self._scheduler.later(self.referee.wait, self._resume)
        return self.referee.decision() if self.is_running else None

    def _resume(self) -> None:
        with self.lock:
            self._is_waiting = False
            self._bots.wake()

    def decide(self, decision: Decision) -> list[AnyAction]:
        with short_time_slices():
            return self._deciders.decide(decision)

    def _play_bot(self, decision: Decision, actions: list[AnyAction]) -> None:
        if self.is_running:
            self._change(lambda: self.referee.play_bot(decision.at, actions), by_person=False)

    def recover(self, decision: Decision, error: BaseException) -> bool:
        self.is_running &= self._deciders.note_failure(decision)
        then = "so the built-in one played that phase" if self.is_running else "and has stopped"
        self._failures.report(f"The bot of {TURN_ORDER[decision.seat]} failed, {then}.", error)
        return self.is_running


def stored_bots(table: Any) -> list[str] | None:
    """The powers that bots played, if a table saved the game."""
    try:
        return [power for power in msgspec.convert(table, Stored).bots if power in TURN_ORDER]
    except msgspec.ValidationError:
        return None
