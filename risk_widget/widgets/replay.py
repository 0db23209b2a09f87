"""Stepping through a game that has been played."""

import os
from typing import Any

import msgspec
import traitlets

from ..engine.events import TurnBegan
from ..engine.game import Game, View, state_of
from ..engine.handovers import names_at
from ..engine.observation import SPECTATOR
from ..engine.state import GameState
from ..engine.timeline import Timeline
from ..frontend import linked_module
from ..inputs import instance, whole
from ..kernel.connection import Scene
from ..kernel.reviewer import Reviewer
from ..scheduling import default_scheduler
from ..table.messages import Hello, Ping, Request
from ..table.risk.log import Log
from ..table.risk.positions import board_display, move_display, position_display
from .base import BoardWidget

_LOG_LINES_SHOWN = 40


class Replay(BoardWidget):
    """Steps and scrubs through a game, or a saved game's file. It shows no hand.

    `step` is the number of actions played, from 0 to `last_step`. Once it is on show, it
    reviews the game for `seat`.
    """

    _esm = linked_module("replay.js")
    _requests = Hello | Ping

    step = traitlets.Int(0).tag(sync=True)
    last_step = traitlets.Int(read_only=True).tag(sync=True)
    seat = traitlets.Int(0).tag(sync=True)
    _review = traitlets.Dict().tag(sync=True)
    _turn_steps = traitlets.List(traitlets.Int()).tag(sync=True)
    _seat_names = traitlets.List(traitlets.Unicode()).tag(sync=True)
    _moment = traitlets.Dict().tag(sync=True)

    def __init__(self, game: Game | str | os.PathLike[str], seat: int = 0) -> None:
        if isinstance(game, str | os.PathLike):
            game = Game.load(game)
        game = instance(game, Game, "Replay takes a Game, such as table.game or results.game(0)")
        seat = whole(seat, "seat", 0, game.seats - 1)
        game, scheduler = game.copy(), default_scheduler()
        self._reviewer = Reviewer(game, scheduler, lambda shown: self.set_trait("_review", shown))
        self._timeline = Timeline(state_of(game))
        self._names, self._handovers = game.names, state_of(game).handovers
        self._log_ends, turn_steps = self._narrate()
        super().__init__(
            scheduler,
            _board=msgspec.to_builtins(board_display(game.board)),
            _turn_steps=turn_steps,
            _seat_names=list(game.names),
            seat=seat,
        )

    def open(self) -> None:
        """A slow page may draw from the opening state alone: see js/loader.js."""
        self.set_trait("last_step", self._timeline.last_step)
        self._show_step()
        super().open()

    def close(self) -> None:
        if hasattr(self, "_reviewer"):  # also called when a replay that was refused is collected
            self._reviewer.stop()
        super().close()

    def _serve(self, request: Request) -> None:
        if isinstance(request, Hello):
            self._reviewer.start(self.seat)
        self._scheduler.run_due()
        self.send_state("_review")  # Colab has dropped what the review's thread sent

    def _names_at(self, step: int) -> list[str]:
        return names_at(self._names, self._handovers, step)

    def _narrate(self) -> tuple[list[tuple[int, Any]], list[int]]:
        """Each step's log as a length and a last line, which later steps may rewrite."""
        ends, turn_steps = [], [0]
        for step, (game, events) in enumerate(self._timeline.walk()):
            if step == 0:
                self._log = Log(self._names, game.round, game.turn)
            self._log.names = self._names_at(step - 1)
            self._log.add(events)
            ends.append((len(self._log), self._log[-1]))
            if any(isinstance(event, TurnBegan) for event in events):
                turn_steps.append(step)
        return ends, turn_steps

    @traitlets.validate("step")
    def _check_step(self, proposal: dict[str, Any]) -> Any:
        if not 0 <= proposal["value"] <= self._timeline.last_step:
            raise traitlets.TraitError(f"step must be from 0 to {self._timeline.last_step}")
        return proposal["value"]

    @traitlets.validate("seat")
    def _check_seat(self, proposal: dict[str, Any]) -> Any:
        if not 0 <= proposal["value"] < len(self._names):
            raise traitlets.TraitError(f"seat must be from 0 to {len(self._names) - 1}")
        return proposal["value"]

    @traitlets.observe("seat")
    def _review_seat(self, _change: object) -> None:
        if self._review:
            self._reviewer.start(self.seat)

    @traitlets.observe("step")
    def _show_step(self, _change: object = None) -> None:
        step = self.step
        game, events = self._timeline.at(step)
        before = position_display(_watched(self._timeline.at(max(step - 1, 0))[0]), (), False)
        length, last_line = self._log_ends[step]
        first = max(0, length - _LOG_LINES_SHOWN)
        lines = [*(self._log[index] for index in range(first, length - 1)), last_line]
        position = position_display(_watched(game), self._names_at(step), game.is_stalemate())
        position = msgspec.to_builtins(position)
        with self.hold_sync():  # a scrubbing page gets one message a step
            self.set_trait("position", position)
            self._moment = {
                "step": step,
                "position": position,
                "move": msgspec.to_builtins(move_display(before, events)),
                "log": {"first": first, "lines": [list(line) for line in lines]},
            }
        self._redraw_soon()

    def _scene(self) -> Scene:
        return Scene(_watched(self._timeline.at(self.step)[0]), self._names_at(self.step))


def _watched(game: GameState) -> View:
    return View(game.observe(SPECTATOR))
