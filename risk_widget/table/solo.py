"""A table with one human, who has seat 0 or only watches."""

from collections import deque
from collections.abc import Sequence

import msgspec

from ..engine.actions import Action
from ..engine.errors import IllegalAction
from ..engine.events import Event
from ..engine.game import Game
from ..engine.handovers import STAND_IN
from ..engine.view import View
from .referee import Table
from .risk.positions import Json
from .risk.prompts import prompt_for

HUMAN = 0
_MOST_FRAMES = 5000  # kept for a page that is not collecting them


class SoloTable(Table):
    """Leaves a frame for the page after each change."""

    def __init__(
        self,
        game: Game,
        names: Sequence[str],
        number: int = 0,
        seconds: float = 0,
        resigned: bool = False,
        always_defend_most: bool = False,
        watched: bool = False,
    ) -> None:
        super().__init__(game, names, number, seconds)
        self.resigned, self.always_defend_most = resigned, always_defend_most
        self.watched, self.human_has_moved = watched, False
        self._frames: deque[Json] = deque(maxlen=_MOST_FRAMES)
        game._names = tuple(names)
        if resigned:
            self.names[HUMAN], self.handovers = STAND_IN, list(game._handovers)
        self._narrate(self._take_forced_steps())
        # Bots that move first are often done before a page has opened to show their moves.
        self.prelude = [self.frame()]

    def _is_human(self, seat: int) -> bool:
        return seat == HUMAN and not self.resigned and not self.watched

    def _defends_most(self, seat: int) -> bool:
        return self.always_defend_most and self._is_human(seat)

    @property
    def human_is_out(self) -> bool:
        return not self._is_human(HUMAN) or HUMAN not in self.game.owner.values()

    def play(self, action: Action) -> list[Event]:
        if self.watched:
            raise IllegalAction("You have no seat: bots are playing this game")
        if self.resigned:
            raise IllegalAction("You have resigned from this game")
        if self.is_abandoned:
            raise IllegalAction("The bots could not finish this game, so it has been stopped")
        if self.bot_to_move is not None:
            raise IllegalAction(
                f"It is {self.names[self.game.to_move]}'s move. table.wait() returns at yours"
            )
        happened = super().play(action)
        self.human_has_moved = True
        return happened

    def resign(self) -> None:
        if self.is_over or self.human_is_out:
            raise IllegalAction("You are not playing in this game, so you cannot resign")
        self._log.say(HUMAN, "You resigned")
        self.names[HUMAN] = STAND_IN
        self.note_handover(HUMAN, to_bot=True)
        self.resigned = self.human_has_moved = True
        self._checkpoint = None
        self._changed(None, len(self._log.lines) - 1, by_human=True)

    def set_always_defend_most(self, always: bool) -> None:
        self.always_defend_most = always
        if action := self._forced_step():
            self._apply(action, by_human=False)

    def _tell(self, move: Json | None, first_line: int, by_human: bool) -> None:
        self._frames.append(self.frame(move, first_line, by_human))
        is_prelude = self.prelude and not by_human and len(self.prelude) < _MOST_FRAMES
        self.prelude = [*self.prelude, self._frames[-1]] if is_prelude else []

    @property
    def uncollected_position(self) -> Json | None:
        return self._frames[-1]["position"] if self._frames else None

    def collect_frames(self) -> list[Json]:
        """The frames since the last collection."""
        frames = list(self._frames)
        self._frames.clear()
        return frames

    def frame(self, move: Json | None = None, first_line: int = 0, by_human: bool = True) -> Json:
        """The present position for the human's page."""
        view = self.view()
        return {
            **self._public_frame(move, first_line),
            "position": self._position(),
            "me": HUMAN,
            "by_human": by_human,
            "hand": [] if self.watched else msgspec.to_builtins(view.hand),
            "resigned": self.resigned,
            "watched": self.watched,
        }

    def view(self) -> View:
        return self.game.view(HUMAN)

    def prompt(self) -> Json:
        prompt = prompt_for(self.view(), can_undo=self._checkpoint is not None)
        return (
            prompt
            if self._is_human(HUMAN) and not self.is_stalemate
            else {**prompt, "asks": None, "sets": []}
        )
