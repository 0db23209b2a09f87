"""What went wrong when a bot raised, played illegally or ran out of time."""

import traceback
from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any

import msgspec

from ..engine.core.cache import PACKAGE
from ..engine.game import Game
from ..engine.view import View
from .running.watchdog import Overtime

if TYPE_CHECKING:
    from .results import Results

_LONGEST_MESSAGE = 500
_MOST_FRAMES = 20


class Fault(msgspec.Struct, frozen=True):
    seat: int
    step: int  # the number of moves made before it
    round: int
    phase: str  # or "start"
    error: str
    traceback: str


def described(error: BaseException) -> tuple[str, str]:
    """An error as one line, and as a traceback that starts in the bot's own code."""
    is_late = isinstance(error, Overtime)
    line = f"{'TimeoutError' if is_late else type(error).__name__}: {error}"[:_LONGEST_MESSAGE]
    stack = error.stack if isinstance(error, Overtime) else None
    frames = list(stack or traceback.extract_tb(error.__traceback__))
    is_ours = [Path(frame.filename).is_relative_to(PACKAGE) for frame in frames]
    # A stuck thread's stack begins with the frames that started it.
    entered = is_ours.index(True) if True in is_ours else 0
    own = [f for f, ours in zip(frames[entered:], is_ours[entered:], strict=True) if not ours]
    return storable(line), storable("".join(traceback.format_list(own[-_MOST_FRAMES:])) + line)


def storable(text: str) -> str:
    """A file's name may hold bytes that are no text."""
    return text.encode(errors="backslashreplace").decode()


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
        self._story = (
            f"{self.bot} failed {when} of round {fault.round}, in seat {fault.seat} of the game "
            f"with seed {seed} and line-up {', '.join(lineup)}.\n\n{fault.traceback}"
        )
        super().__init__(
            f"{self._story}\n\nThis error's .view is the position that the bot was given. "
            'To play on past such errors, pass on_error="forfeit".'
        )

    @property
    def view(self) -> View:
        return self.game.view(self._fault.seat)

    def __reduce__(self) -> tuple[Any, ...]:
        return BotError, (self._fault, self.seed, self.lineup, self.game, self.results)
