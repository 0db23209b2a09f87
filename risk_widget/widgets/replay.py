"""Stepping through a game that has been played."""

import os
from typing import Any, NamedTuple

import msgspec
import traitlets

from ..engine.events import Event, TurnBegan
from ..engine.game import Game, View, state_of
from ..engine.handovers import names_at
from ..engine.state import GameState
from ..engine.timeline import Timeline
from ..frontend import linked_module
from ..inputs import instance, whole
from ..kernel.connection import Scene
from ..kernel.reviewer import Reviewer
from ..scheduling import default_scheduler
from ..table.messages import Hello, Ping, Request
from ..table.risk.goals import goal_display
from ..table.risk.log import Log
from ..table.risk.positions import board_display, move_display, position_display
from .base import BoardWidget

_LOG_LINES_SHOWN = 40


class _Narration(NamedTuple):
    """A game as one seat was told it, or the whole of it."""

    log: Log
    ends: list[tuple[int, Any]]  # by step: the log's length and last line, which may yet change
    events: list[list[Event]]  # by step
    turn_steps: list[int]


class Replay(BoardWidget):
    """Steps and scrubs through a game, or a saved game's file. It shows no hand.

    `step` is the number of actions played, from 0 to `last_step`. Once it is on show, it
    reviews the game for `seat`. With `eyes`, it shows only what that seat knew at each step.
    """

    _esm = linked_module("replay.js")
    _requests = Hello | Ping

    step = traitlets.Int(0).tag(sync=True)
    last_step = traitlets.Int(read_only=True).tag(sync=True)
    seat = traitlets.Int(0).tag(sync=True)
    eyes = traitlets.Int(None, allow_none=True).tag(sync=True)
    _review = traitlets.Dict().tag(sync=True)
    _turn_steps = traitlets.List(traitlets.Int()).tag(sync=True)
    _seat_names = traitlets.List(traitlets.Unicode()).tag(sync=True)
    _moment = traitlets.Dict().tag(sync=True)

    def __init__(
        self, game: Game | str | os.PathLike[str], seat: int = 0, *, eyes: int | None = None
    ) -> None:
        if isinstance(game, str | os.PathLike):
            game = Game.load(game)
        game = instance(game, Game, "Replay takes a Game, such as table.game or results.game(0)")
        seat = whole(seat, "seat", 0, game.seats - 1)
        eyes = None if eyes is None else whole(eyes, "eyes", 0, game.seats - 1)
        game, scheduler = game.copy(), default_scheduler()
        self._reviewer = Reviewer(game, scheduler, lambda shown: self.set_trait("_review", shown))
        self._timeline = Timeline(state_of(game))
        self._names, self._handovers = game.names, state_of(game).handovers
        self._narrations = {eyes: self._narrate(eyes)}
        super().__init__(
            scheduler,
            _board=msgspec.to_builtins(board_display(game.board)),
            _turn_steps=self._narrations[eyes].turn_steps,
            _seat_names=list(game.names),
            seat=seat,
            eyes=eyes,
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

    def _narrate(self, eyes: int | None) -> _Narration:
        told = 0
        for step, (game, happened) in enumerate(self._timeline.walk()):
            if step == 0:
                log = Log(self._names, game.round, game.turn, game.rules)
                narration = _Narration(log, [], [], [0])
            events = happened if eyes is None else game.told[eyes][told:]
            told, log.names = told + len(events), self._names_at(step - 1)
            log.add(events)
            narration.ends.append((len(log), log[-1]))
            narration.events.append(events)
            if any(isinstance(event, TurnBegan) for event in events):
                narration.turn_steps.append(step)
        return narration

    @traitlets.validate("step")
    def _check_step(self, proposal: dict[str, Any]) -> Any:
        if not 0 <= proposal["value"] <= self._timeline.last_step:
            raise traitlets.TraitError(f"step must be from 0 to {self._timeline.last_step}")
        return proposal["value"]

    @traitlets.validate("seat", "eyes")
    def _check_seat(self, proposal: dict[str, Any]) -> Any:
        if not 0 <= (proposal["value"] or 0) < (seats := len(self._names)):
            raise traitlets.TraitError(f"{proposal['trait'].name} must be from 0 to {seats - 1}")
        return proposal["value"]

    @traitlets.observe("seat")
    def _review_seat(self, _change: object) -> None:
        if self._review:
            self._reviewer.start(self.seat)

    @traitlets.observe("step", "eyes")
    def _show_step(self, _change: object = None) -> None:
        step, eyes, names = self.step, self.eyes, self._names_at(self.step)
        if eyes not in self._narrations:
            self._narrations[eyes] = self._narrate(eyes)
        log, ends, events, _ = self._narrations[eyes]
        game, (length, last_line) = self._timeline.at(step)[0], ends[step]
        before = position_display(self._view(self._timeline.at(max(step - 1, 0))[0]), names, False)
        first = max(0, length - _LOG_LINES_SHOWN)
        lines = [*(log[index] for index in range(first, length - 1)), last_line]
        view = self._view(game)
        position = msgspec.to_builtins(position_display(view, names, game.is_stalemate()))
        with self.hold_sync():  # a scrubbing page gets one message a step
            self.set_trait("position", position)
            self._moment = {
                "step": step,
                "position": position,
                "move": msgspec.to_builtins(move_display(before, events[step], log.rules.dice)),
                "log": {"first": first, "lines": [list(line) for line in lines]},
                "goal": msgspec.to_builtins(goal_display(view, names)),
            }
        self._redraw_soon()

    def _view(self, game: GameState) -> View:
        return View(game.observe_all() if self.eyes is None else game.observe(self.eyes))

    def _scene(self) -> Scene:
        return Scene(self._view(self._timeline.at(self.step)[0]), self._names_at(self.step))
