"""A played game, one step at a time, and its review, as a page shows them."""

from collections.abc import Iterator
from typing import Any, NamedTuple

from ...bots.review import Review as Findings
from ...engine.events import Event, TurnBegan
from ...engine.game import Game, View, game_of, state_of
from ...engine.handovers import has_stand_in, names_at
from ...engine.state import GameState
from ...engine.timeline import Timeline
from ...inputs import whole
from .goals import goal_display
from .hints import hint_of
from .log import Log
from .messages import Position, ReplayOutline, ReplayStep, Review
from .positions import move_display, position_display

_LOG_LINES_SHOWN = 40
_MISTAKES_SHOWN = 3


class _Narration(NamedTuple):
    """A game as one seat was told it, or the whole of it."""

    log: Log
    ends: list[tuple[int, Any]]  # by step: the log's length and last line, which may yet change
    events: list[list[Event]]  # by step
    turn_steps: list[int]


class Walkthrough:
    """`eyes` is the seat whose knowledge is shown. With None it is the whole board, and no hand."""

    def __init__(self, game: Game, eyes: int | None = None) -> None:
        self._timeline = Timeline(state_of(game))
        self._names, self._handovers = game.names, state_of(game).handovers
        self._narrations = {eyes: self._narrate(eyes)}
        self.outline: ReplayOutline = {
            "names": game.names,
            "last_step": self._timeline.last_step,
            "turn_steps": self._narrations[eyes].turn_steps,
        }

    def names_at(self, step: int) -> list[str]:
        return names_at(self._names, self._handovers, step)

    def _narrate(self, eyes: int | None) -> _Narration:
        told = 0
        for step, (game, happened) in enumerate(self._timeline.walk()):
            if step == 0:
                log = Log(self._names, game.round, game.turn, game.rules)
                narration = _Narration(log, [], [], [0])
            events = happened if eyes is None else game.told[eyes][told:]
            told, log.names = told + len(events), self.names_at(step - 1)
            log.add(events)
            narration.ends.append((len(log), log[-1]))
            narration.events.append(events)
            if any(isinstance(event, TurnBegan) for event in events):
                narration.turn_steps.append(step)
        return narration

    def _checked(self, step: int) -> int:
        return whole(step, "step", 0, self._timeline.last_step)

    def view(self, step: int, eyes: int | None) -> View:
        return _view(self._timeline.at(step)[0], eyes)

    def until(self, step: int) -> Game:
        """The game as it then stood, with its history."""
        last, walk = self._checked(step), enumerate(self._timeline.walk())
        return next(game_of(game.copy()) for number, (game, _) in walk if number == last)

    def shown(self, step: int, eyes: int | None) -> ReplayStep:
        eyes = eyes and whole(eyes, "eyes", 0, len(self._names) - 1)
        game = self._timeline.at(self._checked(step))[0]
        before = position_display(self.view(max(step - 1, 0), eyes), self.names_at(step), False)
        return self._shown(step, eyes, game, before)

    def steps(self, eyes: int | None) -> Iterator[ReplayStep]:
        """All that `shown` gives, in one pass over the game."""
        before = position_display(self.view(0, eyes), self.names_at(0), False)
        for step, (game, _) in enumerate(self._timeline.walk()):
            yield (shown := self._shown(step, eyes, game, before))
            before = shown["position"]

    def _shown(self, step: int, eyes: int | None, game: GameState, before: Position) -> ReplayStep:
        if eyes not in self._narrations:
            self._narrations[eyes] = self._narrate(eyes)
        (log, ends, events, _), names = self._narrations[eyes], self.names_at(step)
        length, last_line = ends[step]
        first, view = max(0, length - _LOG_LINES_SHOWN), _view(game, eyes)
        lines = [*(log[index] for index in range(first, length - 1)), last_line]
        return {
            "step": step,
            "position": position_display(view, names, game.is_stalemate()),
            "move": move_display(before, events[step], log.rules.dice),
            "log": {"first": first, "lines": lines},
            "goal": goal_display(view, names),
        }


def _view(game: GameState, eyes: int | None) -> View:
    return View(game.observe_all() if eyes is None else game.observe(eyes))


def review_display(game: Game, found: Findings) -> Review:
    return {
        "moments": [
            {
                "step": each.step,
                "round": each.round,
                "chances": each.chances,
                "has_stand_in": has_stand_in(state_of(game).handovers, found.seat, each.step),
            }
            for each in found.moments
        ],
        "dice": found.dice,
        "mistakes": [
            {
                "step": each.step,
                "round": each.round,
                "loss": each.loss,
                "reason": each.reason,
                "played": hint_of(each.summary, each.played),
                "better": hint_of(each.better.summary, each.better.actions),
            }
            for each in found.mistakes[:_MISTAKES_SHOWN]
        ],
    }
