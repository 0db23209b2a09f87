"""One game at a solo table: a referee, the table as its one viewer, and the bots."""

from collections.abc import Callable, Sequence
from typing import Any

from ...bots.base import Bot
from ...bots.search import STAND_IN_LEVEL, Search
from ...engine import record
from ...engine.board import WORLD
from ...engine.errors import IllegalAction
from ...engine.game import Game, View, game_of
from ...inputs import count
from ...scheduling import Scheduler
from ...table.bot_loop import BotLoop
from ...table.referee import Decision, Referee, Viewer
from ...table.risk.game import RiskGame
from .. import lineup
from ..failures import Failures
from ..seated_bots import SeatedBots

OWN_SEAT = 0


class SoloGame:
    """With a bot for every seat, the table only watches. `on_move` hears of the bots' moves."""

    def __init__(
        self,
        game: Game,
        bots: Sequence[Bot],
        stored: lineup.Stored | None,
        number: int,
        scheduler: Scheduler,
        failures: Failures,
        on_move: Callable[[], None],
    ) -> None:
        self.bots, self.board, self._on_move = bots, game.board, on_move
        self.viewer = Viewer([OWN_SEAT] if len(bots) < game.seats else [])
        risk = RiskGame(game, lineup.seat_names(bots, game.seats))
        resigned = self.viewer.seats if stored and stored.resigned else ()
        self.referee = Referee(
            risk,
            people=self.viewer.seats,
            number=number,
            seconds=stored.seconds if stored else 0,
            resigned=resigned,
            handovers=risk.state.handovers if resigned else (),
        )
        self.has_moved = False  # whether the player has
        self._stand_in = Search(STAND_IN_LEVEL)
        by_seat: dict[int | None, Bot] = dict(enumerate(bots, len(self.viewer.seats)))
        by_seat[None] = self._stand_in
        self._seated = SeatedBots(by_seat, self._name_of, risk.state.bot_seed, failures)
        self.bot_loop = BotLoop(scheduler, self._seated, self._owed, self._play_bot)

    @property
    def is_closed(self) -> bool:
        return self._seated.is_dismissed

    def close(self) -> None:
        self._seated.is_dismissed = True

    @property
    def playing_bots(self) -> Sequence[Bot]:
        return [*self.bots, self._stand_in] if self.referee.resigned else self.bots

    @property
    def is_over_for_player(self) -> bool:
        is_playing = self.referee.is_person(OWN_SEAT) and self.referee.game.is_standing(OWN_SEAT)
        return self.referee.is_over or not is_playing

    def view(self) -> View:
        """A table that only watches has given its cells the first seat's."""
        return self.referee.game.observe(OWN_SEAT).view

    def recorded(self) -> Game:
        return game_of(self.referee.game.recorded(self.referee.handovers))

    def stored(self) -> lineup.Stored:
        referee, kinds = self.referee, [lineup.kind_of(bot) for bot in self.bots]
        state = "finished" if referee.is_over else f"round {referee.game.round}"
        summary = f"{count(len(kinds), 'bot', 'bots')}, {state}"
        if self.board is not WORLD and self.board.name:
            summary = f"{self.board.name}, {summary}"
        rivals = ", ".join(dict.fromkeys(kind.removeprefix("class ") for kind in kinds))
        held = count(len(self.view().territories()), "territory", "territories")
        title = f"{held} against {rivals}"
        return lineup.Stored(kinds, round(referee.seconds), bool(referee.resigned), summary, title)

    def encoded(self) -> bytes:
        return record.encode(self.referee.game.recorded(self.referee.handovers), self.stored())

    def _name_of(self, seat: int) -> str:
        return self.referee.names[seat]

    def _owed(self) -> Decision | None:
        return None if self.is_closed else self.referee.decision()

    def _play_bot(self, decision: Decision, action: Any) -> None:
        if self.is_closed or not self.referee.is_current(decision.at):
            return
        try:
            self.referee.play_bot(decision.at, action)
        except IllegalAction as error:
            raise IllegalAction(f"{error}. The bot had answered {action!r}") from None
        self._on_move()
