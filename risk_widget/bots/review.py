"""A finished game gone over: the chances through it, a seat's costly turns, and the dice."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np

from ..engine.actions import Action, Attack, Blitz, Fortify
from ..engine.events import Blitzed, Conquered, Event, Rolled, TurnBegan
from ..engine.game import Game, game_of, state_of
from ..engine.handovers import has_stand_in
from ..engine.public_state import BEFORE_PLAY
from ..engine.timeline import Timeline
from ..inputs import instance, whole
from .analysis import Plan, analyze, can_be_analyzed, chance_after, chances_to_win
from .phrases import placements_in, plan_in_words, turn_in_words

_TRIALS = 600
_TRIALS_A_SIDE = 40
_OTHER_DICE = 20  # the ways in which each battle is fought again
_LEAST_LOSS = 0.03  # below this, a loss cannot be told from the search's own noise


class Moment(NamedTuple):
    step: int  # of the replay
    round: int
    chances: tuple[float, ...]


@dataclass(frozen=True)
class Mistake:
    """`loss` is the chance to win that the turn gave away, with its dice set aside."""

    step: int  # of the replay, at the turn's start
    round: int
    loss: float
    played: tuple[Action, ...]
    summary: str  # of what was played
    better: Plan


@dataclass(frozen=True, repr=False)
class Review:
    """`dice` is what the rolls added to each seat's chance. `mistakes` has the worst first."""

    seat: int
    moments: tuple[Moment, ...]  # as each turn begins, and at the end
    mistakes: tuple[Mistake, ...]
    dice: tuple[float, ...]

    def __repr__(self) -> str:
        lines = [f"The dice gave seat {self.seat} {100 * self.dice[self.seat]:+.0f} points."]
        lines += [
            f"Round {each.round} gave away {100 * each.loss:.0f} points. "
            f"Played: {each.summary} Better: {each.better.summary}"
            for each in self.mistakes
        ]
        return "\n".join(lines)


class _Step(NamedTuple):
    number: int
    before: Game
    action: Action
    after: Game
    events: list[Event]


def _turns(game: Game) -> Iterator[list[_Step]]:
    """The steps after set-up, turn by turn."""
    turn: list[_Step] = []
    before, actions = None, state_of(game).actions()
    for number, (moment, events) in enumerate(Timeline(state_of(game)).walk()):
        after = game_of(moment.restarted(moment.memory))
        if before and before.phase not in BEFORE_PLAY:
            turn.append(_Step(number - 1, before, actions[number - 1], after, events))
            if any(isinstance(event, TurnBegan) for event in events):
                yield turn
                turn = []
        before = after
    if turn:
        yield turn


def _luck(step: _Step, seat: int) -> np.ndarray:
    """The chances after a step's dice, less their mean after other dice."""
    if not any(isinstance(event, Rolled | Blitzed) for event in step.events):
        return np.zeros(step.before.seats)
    luck, after = np.zeros(step.before.seats), step.after.view(seat)
    for seed in range(step.number * _OTHER_DICE, (step.number + 1) * _OTHER_DICE):
        other = step.before.copy(seed)
        other.play(step.action)
        if other.position_key() != step.after.position_key():
            # The same seed on both sides, so that only the battle differs.
            luck += chances_to_win(after, seed, _TRIALS_A_SIDE)
            luck -= chances_to_win(other.view(seat), seed, _TRIALS_A_SIDE)
    return luck / _OTHER_DICE


def _mistake(turn: list[_Step], seat: int, best: Plan, luck: float) -> Mistake | None:
    view, last = turn[0].before.view(seat), turn[-1]
    if last.before.phase != "fortify":  # it won, or the game was left in the middle of the turn
        return None
    loss = best.chance - (chance_after(last.before.view(seat), last.action) - luck)
    played = tuple(step.action for step in turn if step.before.to_move == seat)
    if loss < _LEAST_LOSS or _outline(played) == _outline(best.actions):
        return None
    better = replace(
        best, summary=plan_in_words(view, best.actions, best.goal, best.success, last.before.names)
    )
    conquests = [e.target for step in turn for e in step.events if isinstance(e, Conquered)]
    summary = turn_in_words(view, played, conquests)
    return Mistake(turn[0].number, view.round, min(loss, best.chance), played, summary, better)


def _outline(actions: Sequence[Action]) -> tuple[object, ...]:
    """What is left of a turn without the amounts that its dice decided."""
    targets = {action.target for action in actions if isinstance(action, Attack | Blitz | Fortify)}
    return placements_in(actions), targets


def review(
    game: Game, seat: int = 0, on_progress: Callable[[float], object] | None = None
) -> Review:
    """Go over a game with what `seat` could know. `on_progress` is told the share that is done."""
    instance(game, Game, "Expected a Game, such as table.game")
    seat, steps = whole(seat, "seat", 0, game.seats - 1), len(state_of(game).moves)
    handovers = state_of(game).handovers
    moments, mistakes, dice = [], [], np.zeros(game.seats)
    for turn in _turns(game):
        start, luck = turn[0], np.zeros(game.seats)
        view = start.before.view(seat)
        # The seat's own turns are charted by their best plan, from which their loss is counted.
        is_judged = view.turn == seat and view.phase != "defend" and can_be_analyzed(view)
        is_judged &= not any(has_stand_in(handovers, seat, step.number) for step in turn)
        analysis = analyze(view, plans=1) if is_judged else None
        chances = analysis.chances if analysis else chances_to_win(view, trials=_TRIALS)
        moments.append(Moment(start.number, start.before.round, chances))
        for step in turn:
            luck += _luck(step, seat)
            if on_progress:
                on_progress(step.number / steps)
        if analysis:
            mistakes.append(_mistake(turn, seat, analysis.plans[0], float(luck[seat])))
        dice += luck
    moments.append(Moment(steps, game.round, chances_to_win(game.view(seat), trials=_TRIALS)))
    worst_first = sorted(filter(None, mistakes), key=lambda mistake: -mistake.loss)
    return Review(seat, tuple(moments), tuple(worst_first), tuple(dice.tolist()))
