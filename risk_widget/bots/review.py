"""A finished game gone over: the chances through it, a seat's costly turns, and the dice."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from itertools import islice
from typing import NamedTuple

import numpy as np

from ..engine.actions import Action, Attack, Blitz, Fortify
from ..engine.errors import IllegalAction
from ..engine.game import Game, View, state_of
from ..engine.handovers import has_stand_in
from ..engine.timeline import Timeline
from ..inputs import instance, whole
from .analysis import Plan, analysis_of_turn, can_be_analyzed, chances_to_win
from .lines import finish_turn, play_as_planned, without_defenders
from .phrases import placements_in, plan_in_words, turn_in_words
from .reasons import reason_against, was_unlucky
from .recognition import OPENING, LikePolicy, like_policy
from .search import Search
from .turn_end import TurnEnd
from .turns import Step, chance_at_end, luck_of, turns

_TRIALS = 600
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
    reason: str = ""  # what went wrong, in the game's words


@dataclass(frozen=True, repr=False)
class Review:
    """`dice` is what the rolls added to each seat's chance. `mistakes` has the worst first."""

    seat: int
    moments: tuple[Moment, ...]  # as each turn begins, and at the end
    mistakes: tuple[Mistake, ...]
    dice: tuple[float, ...]

    def __repr__(self) -> str:
        lines = [f"The dice gave seat {self.seat} {round(100 * self.dice[self.seat]):+} points."]
        lines += [
            f"Round {each.round} gave away {100 * each.loss:.0f} points. {each.reason} "
            f"Played: {each.summary} Better: {each.better.summary}"
            for each in self.mistakes
        ]
        return "\n".join(lines)


def _planned_turn(view: View, plan: Plan) -> list[Step]:
    """In one guess at the game. A search finishes it, if the plan stops short."""
    game = without_defenders(view.sample(0))
    with suppress(IllegalAction):  # such as an attack on land that the fog has hidden
        for action in plan.actions:
            if not play_as_planned(game, action):
                break
    return next(turns(finish_turn(game, view.me, Search())))


def _mistake(
    turn: list[Step], seat: int, best: Plan, luck: float, players: LikePolicy
) -> Mistake | None:
    view, last = turn[0].before.view(seat), turn[-1]
    chance = None if last.after.phase == "over" else chance_at_end(turn, seat, players=players)
    if chance is None:
        return None
    loss, names = best.chance - (chance - luck), last.before.names
    played = tuple(step.action for step in turn if step.before.to_move == seat)
    if loss < _LEAST_LOSS or _outline(played) == _outline(best.actions):
        return None
    if was_unlucky(TurnEnd(turn), TurnEnd(planned := _planned_turn(view, best))):
        return None
    better = replace(
        best, summary=plan_in_words(view, best.actions, best.goal, best.success, names)
    )
    summary = turn_in_words(view, played, [each.target for each in TurnEnd(turn).conquests], names)
    reason = reason_against(turn, planned, names).text
    loss = min(loss, best.chance)
    return Mistake(turn[0].number, view.round, loss, played, summary, better, reason)


def _outline(actions: Sequence[Action]) -> tuple[object, ...]:
    """What is left of a turn without the amounts that its dice decided."""
    targets = {action.target for action in actions if isinstance(action, Attack | Blitz | Fortify)}
    return placements_in(actions), targets


def players_of(game: Game, seat: int) -> LikePolicy:
    """Judged once, so that no turn gains by changing that. A stand-in's finish is left out."""
    state = state_of(game)
    steps = len(state.moves)
    while steps and has_stand_in(state.handovers, seat, steps - 1):
        steps -= 1
    for moment, _ in islice(Timeline(state).walk(), steps + 1):
        if moment.round >= OPENING.stop:
            break
    return like_policy(View(moment.observe(seat)))


def review(
    game: Game, seat: int = 0, on_progress: Callable[[float], object] | None = None
) -> Review:
    """Go over a game with what `seat` could know. `on_progress` is told the share that is done."""
    instance(game, Game, "Expected a Game, such as table.game")
    seat, steps = whole(seat, "seat", 0, game.seats - 1), len(state_of(game).moves)
    handovers, players = state_of(game).handovers, players_of(game, seat)
    moments, mistakes, dice = [], [], np.zeros(game.seats)
    for turn in turns(game):
        start, luck = turn[0], np.zeros(game.seats)
        view = start.before.view(seat)
        # The seat's own turns are charted by their best plan, from which their loss is counted.
        is_judged = view.turn == seat and view.phase != "defend" and can_be_analyzed(view)
        is_judged &= not any(has_stand_in(handovers, seat, step.number) for step in turn)
        analysis = analysis_of_turn(view, 1, 0, players) if is_judged else None
        chances = analysis.chances if analysis else chances_to_win(view, 0, _TRIALS, players)
        moments.append(Moment(start.number, start.before.round, chances))
        for step in turn:
            if not has_stand_in(handovers, seat, step.number):
                luck += luck_of(step, seat, players)
            if on_progress:
                on_progress(step.number / steps)
        if analysis:
            mistakes.append(_mistake(turn, seat, analysis.plans[0], float(luck[seat]), players))
        dice += luck
    moments.append(Moment(steps, game.round, chances_to_win(game.view(seat), 0, _TRIALS, players)))
    worst_first = sorted(filter(None, mistakes), key=lambda mistake: -mistake.loss)
    return Review(seat, tuple(moments), tuple(worst_first), tuple(dice.tolist()))
