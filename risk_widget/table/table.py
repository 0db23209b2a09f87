"""The referee's side of a table with one human, who has seat 0 or only watches."""

import time
from collections import deque
from collections.abc import Sequence
from typing import NamedTuple

import msgspec

from ..engine import options
from ..engine.actions import Action, Defend, Place
from ..engine.errors import IllegalAction
from ..engine.events import Event
from ..engine.game import Game
from ..engine.view import View
from ..odds._dice import MOST_DEFENSE_DICE
from .display import Json, move_display, position_display
from .narration import Log
from .prompts import prompt_for

HUMAN = 0
_STAND_IN = "Stand-in"
ROUNDS_WITHOUT_HUMAN = 200  # after which bots that cannot finish are stopped
_LOG_LINES_SENT = 300
_MOST_FRAMES = 5000  # kept for a page that is not collecting them


class _Checkpoint(NamedTuple):
    """The table before a run of placements, and those placements."""

    game: Game
    log: Log
    placements: list[Place]


class Table:
    """Takes actions by seat, and leaves a frame for the page after each.

    `number` counts changes, so that an action which answers an older position can be refused.
    """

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
        self.game, self.names, self.number = game, list(names), number
        self.resigned, self.always_defend_most = resigned, always_defend_most
        self.watched, self.human_has_moved = watched, False
        self._last_human_round = game.round
        self._frames: deque[Json] = deque(maxlen=_MOST_FRAMES)
        self._seconds, self._since = seconds, time.monotonic()
        self._checkpoint: _Checkpoint | None = None
        opening = game._restarted(game._opening)
        self._log = Log(self.names, opening.round, opening.turn)
        self._log.add(game.view(HUMAN).history)
        if resigned:
            self.names[HUMAN] = _STAND_IN
        self._log.add(self._take_forced_steps())
        # Bots that move first are often done before a page has opened to show their moves.
        self.prelude = [self.frame()]

    @property
    def seconds(self) -> float:
        running = self.game.winner is None
        return self._seconds + (time.monotonic() - self._since if running else 0)

    @property
    def _bots_have_every_seat(self) -> bool:
        return self.resigned or self.watched

    @property
    def human_is_out(self) -> bool:
        return self._bots_have_every_seat or HUMAN not in self.game.owner.values()

    @property
    def is_abandoned(self) -> bool:
        """Whether the bots have long played alone: the human is out, or never has a choice."""
        has_lasted = self.game.round > self._last_human_round + ROUNDS_WITHOUT_HUMAN
        return has_lasted and self.bot_to_move is not None

    @property
    def bot_to_move(self) -> int | None:
        seat = self.game.to_move
        is_humans = seat == HUMAN and not self._bots_have_every_seat
        return None if self.game.winner is not None or is_humans else seat

    def play(self, action: Action) -> list[Event]:
        """The human's action."""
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
        before = self._checkpoint
        if isinstance(action, Place) and not before:
            before = _Checkpoint(self.game.copy(), self._log.copy(), [])
        turn = self.game.round, self.game.turn
        happened = self._apply(action, by_human=True)
        self.human_has_moved = True
        self._checkpoint = None
        if isinstance(action, Place) and before and self._can_take_back(before, turn):
            before.placements.append(action)
            self._checkpoint = before
        return happened

    def _can_take_back(self, before: _Checkpoint, turn: tuple[int, int]) -> bool:
        """Not once the turn has passed or chance has spoken, as it can in a forced step."""
        same_turn = turn == (self.game.round, self.game.turn)
        return same_turn and len(self.game._outcomes) == len(before.game._outcomes)

    def play_bot(self, action: Action) -> None:
        self._apply(action, by_human=False)
        self._checkpoint = None

    def undo(self) -> None:
        if not self._checkpoint:
            raise IllegalAction(
                "There is no placement to take back: only those since your last other move can be"
            )
        game, log, placements = self._checkpoint
        placements.pop()
        self.game, self._log = game.copy(), log.copy()
        for placement in placements:
            self._log.add([*self.game.play(placement), *self._take_forced_steps()])
        if not placements:
            self._checkpoint = None
        self._changed(None, len(log.lines) - 1, by_human=True)

    def resign(self) -> None:
        if self.game.winner is not None or self.human_is_out:
            raise IllegalAction("You are not playing in this game, so you cannot resign")
        self._log.say(HUMAN, "You resigned")
        self.names[HUMAN] = _STAND_IN
        self.resigned = self.human_has_moved = True
        self._checkpoint = None
        self._changed(None, len(self._log.lines) - 1, by_human=True)

    def set_always_defend_most(self, always: bool) -> None:
        self.always_defend_most = always
        if action := self._forced_step():
            self._apply(action, by_human=False)

    def _apply(self, action: Action, by_human: bool) -> list[Event]:
        before, seconds = self.game.view(HUMAN), self.seconds
        self.game.play(action)
        self._take_forced_steps()
        self._seconds, self._since = seconds, time.monotonic()
        happened = self.game._told[HUMAN][before._told_count :]
        self._changed(move_display(before, happened), self._log.add(happened), by_human)
        return happened

    def _forced_step(self) -> Action | None:
        """The human's move, when there is nothing to choose."""
        if self.game.winner is not None or self.bot_to_move is not None:
            return None
        view = self.game.view(HUMAN)
        if view.phase == "defend" and self.always_defend_most:
            return Defend(MOST_DEFENSE_DICE)
        if view.phase in ("attack", "fortify") and options.destinations(view):
            return None  # spares listing them all
        actions = view.legal_actions()
        return actions[0] if len(actions) == 1 else None

    def _take_forced_steps(self) -> list[Event]:
        happened: list[Event] = []
        while action := self._forced_step():
            happened += self.game.play(action)
        return happened

    def _changed(self, move: Json | None, first_line: int, by_human: bool) -> None:
        self.number += 1
        if by_human:
            self._last_human_round = self.game.round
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
        """The present position for the human's page, with the log from `first_line` on."""
        view = self.view()
        first_line = max(first_line, len(self._log.lines) - _LOG_LINES_SENT)
        return {
            "number": self.number,
            "position": position_display(view, self.names),
            "move": move,
            "by_human": by_human,
            "log": {"first": first_line, "lines": [list(x) for x in self._log.lines[first_line:]]},
            "hand": [] if self.watched else msgspec.to_builtins(view.hand),
            "seconds": self.seconds,
            "resigned": self.resigned,
            "watched": self.watched,
        }

    def view(self) -> View:
        return self.game.view(HUMAN)

    def prompt(self) -> Json:
        prompt = prompt_for(self.view(), can_undo=self._checkpoint is not None)
        return {**prompt, "asks": None, "sets": []} if self._bots_have_every_seat else prompt
