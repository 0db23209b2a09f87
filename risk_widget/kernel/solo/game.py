"""One game at a solo table: a referee, the table as its one viewer, and the bots."""

from collections.abc import Callable, Sequence
from typing import Any

from ...bots.base import Bot
from ...bots.search import STAND_IN_LEVEL, Search
from ...engine import record
from ...engine.board import WORLD
from ...engine.errors import IllegalAction
from ...engine.game import Game, View, game_of
from ...engine.rules import is_classic
from ...inputs import count
from ...scheduling import Scheduler
from ...table.bot_loop import BotLoop
from ...table.referee import Decision, Referee, Viewer
from ...table.risk.game import RiskGame
from ...table.risk.presets import preset_in_words
from .. import lineup
from ..career.games import OWN_BOTS, Finished
from ..failures import Failures
from ..seated_bots import SeatedBots


class SoloGame:
    """With a bot for every seat, the table only watches. `on_move` hears of the bots' moves."""

    def __init__(
        self,
        game: Game,
        bots: Sequence[Bot],
        players: lineup.Players,
        stored: lineup.Stored | None,
        number: int,
        scheduler: Scheduler,
        failures: Failures,
        on_move: Callable[[], None],
    ) -> None:
        self.bots, self.board, self._on_move = bots, game.board, on_move
        self.players, self.viewer = players, Viewer(lineup.people_in(players))
        risk = RiskGame(game, lineup.seat_names(bots, players))
        resigned = self.viewer.seats if stored and stored.resigned else ()
        if len(resigned) > 1:
            resigned = tuple({each.seat for each in risk.state.handovers}.intersection(resigned))
        self.referee = Referee(
            risk,
            people=self.viewer.seats,
            number=number,
            seconds=stored.seconds if stored else 0,
            resigned=resigned,
            handovers=risk.state.handovers if resigned else (),
        )
        self.has_moved = False  # whether the player has
        self.is_practice = bool(stored and stored.is_practice)
        self.is_in_career = self.has_result  # a game that was loaded finished is not added
        self.to_review: Finished | None = None  # as it stood when its review was opened
        self.retried: Finished | None = None  # the game from whose review this one began
        self._stand_in = Search(STAND_IN_LEVEL)
        by_seat: dict[int | None, Bot] = {None: self._stand_in}
        by_seat.update(lineup.bots_by_seat(players, bots).items())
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
        referee, seats = self.referee, self.viewer.seats
        is_playing = any(referee.is_person(s) and referee.game.is_standing(s) for s in seats)
        return referee.is_over or not is_playing

    @property
    def has_result(self) -> bool:
        """A player who is out may still share a team's win."""
        referee = self.referee
        may_share = referee.game.state.rules.teams and not referee.resigned
        return referee.is_over or (self.is_over_for_player and not may_share)

    def finished(self) -> Finished:
        seats, level = self.viewer.seats, lineup.common_level(self.bots) or OWN_BOTS
        seat = seats[0] if len(seats) == 1 else None
        return Finished(self.recorded(), seat, level, self.referee.seconds, self.is_practice)

    @property
    def styles(self) -> list[str | None]:
        bots = lineup.bots_by_seat(self.players, self.bots)
        return [
            lineup.style_of(bots[s]) if s in bots else None for s in range(len(self.referee.names))
        ]

    @property
    def number(self) -> int:
        """Of the position, as the table knows it."""
        return self.referee.numbers_of(self.viewer.seats).number

    def view(self) -> View:
        """That of the person to move or, failing that, of the first. With none, seat 0's."""
        seat, seats = self.referee.game.to_move, self.viewer.seats or (0,)
        return self.referee.game.observe(seat if seat in seats else seats[0]).view

    def recorded(self) -> Game:
        return game_of(self.referee.game.recorded(self.referee.handovers))

    def stored(self) -> lineup.Stored:
        referee, kinds = self.referee, [lineup.kind_of(bot) for bot in self.bots]
        state = "finished" if referee.is_over else f"round {referee.game.round}"
        summary = f"{count(len(kinds), 'bot', 'bots')}, {state}"
        if self.board is not WORLD and self.board.name:
            summary = f"{self.board.name}, {summary}"
        rules = referee.game.state.rules
        if not is_classic(rules, len(referee.names)):
            summary = f"{(preset_in_words(rules) or ['House rules'])[0]}, {summary}"
        rivals = ", ".join(dict.fromkeys(kind.removeprefix("class ") for kind in kinds))
        rivals = lineup.common_level(self.bots) or rivals
        held = count(len(self.view().territories()), "territory", "territories")
        title = f"{held} against {rivals}"
        players = None if self.players in ((), lineup.ALONE) else self.players
        if players:
            title = ", ".join(filter(None, players))
        seconds, has_resigned = round(referee.seconds), bool(referee.resigned)
        return lineup.Stored.of(
            self.bots, seconds, has_resigned, summary, title, players, self.is_practice
        )

    def encoded(self) -> bytes:
        state, stored = self.referee.game.recorded(self.referee.handovers), self.stored()
        return record.encode(state, stored, least_version=3 if stored.players else 1)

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
