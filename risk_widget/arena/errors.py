"""The error with which a failing bot stops a tournament."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

from ..engine.game import Game, View
from .storage.played_games import Fault

if TYPE_CHECKING:
    from .results import Results


class BotError(RuntimeError):
    """A bot stopped a tournament.

    `bot` is its name, `game` is the game up to the move at which it failed, and `view` is what it
    was given. `results` holds the games that were finished.
    """

    def __init__(
        self, fault: Fault, seed: int, lineup: Sequence[str], game: Game, results: "Results"
    ) -> None:
        self._fault = fault
        self.bot, self.seed, self.lineup = lineup[fault.seat], seed, tuple(lineup)
        self.game, self.results, self.traceback = game, results, fault.traceback
        when = "at the start" if fault.phase == "start" else f"in the {fault.phase} phase"
        story = (
            f"{self.bot} failed {when} of round {fault.round}, in seat {fault.seat} of the game "
            f"with seed {seed} and line-up {', '.join(lineup)}.\n\n{fault.traceback}"
        )
        super().__init__(
            f"{story}\n\nThis error's .view is the position that the bot was given. "
            'To play on past such errors, pass on_error="forfeit".'
        )

    @property
    def view(self) -> View:
        return self.game.view(self._fault.seat)

    def __reduce__(self) -> tuple[Any, ...]:
        return BotError, (self._fault, self.seed, self.lineup, self.game, self.results)
