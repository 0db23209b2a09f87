"""A played game turn by turn, and what each turn was worth once its dice are set aside."""

from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from ..engine.actions import Action
from ..engine.events import Blitzed, Event, Rolled, TurnBegan
from ..engine.game import Game, game_of, state_of
from ..engine.public_state import BEFORE_PLAY
from ..engine.timeline import Timeline
from .analysis import REPLIES, chance_after, chances_to_win
from .lines import even_outcomes
from .recognition import LikePolicy

_OTHER_DICE = 20  # the ways in which each battle is fought again
_TRIALS_A_WAY = 30


class Step(NamedTuple):
    number: int
    before: Game
    action: Action
    after: Game
    events: list[Event]


def turns(game: Game) -> Iterator[list[Step]]:
    """The steps after set-up, turn by turn. Their games have no history."""
    turn: list[Step] = []
    before, actions = None, state_of(game).actions()
    for number, (moment, events) in enumerate(Timeline(state_of(game)).walk()):
        after = game_of(moment.restarted(moment.memory))
        if before and before.phase not in BEFORE_PLAY:
            turn.append(Step(number - 1, before, actions[number - 1], after, events))
            if any(isinstance(event, TurnBegan) for event in events):
                yield turn
                turn = []
        before = after
    if turn:
        yield turn


def _other_ends(step: Step) -> Iterator[tuple[Game, int]]:
    """Each with its number of ways. Where outcomes cannot be listed, the dice are thrown."""
    outcomes = even_outcomes(step.before, step.action, _OTHER_DICE)
    if step.after.phase == "defend" or not outcomes:
        for seed in range(step.number * _OTHER_DICE, (step.number + 1) * _OTHER_DICE):
            (other := step.before.copy(seed)).play(step.action)
            yield other, 1
        return
    for outcome, ways in Counter(outcomes).items():
        (other := step.before.copy()).play(step.action, outcome)
        yield other, ways


def luck_of(step: Step, seat: int, players: LikePolicy = ()) -> np.ndarray:
    """Each seat's chance after a step's dice, less its mean after other dice."""
    luck, after = np.zeros(step.before.seats), step.after.view(seat)
    if not any(isinstance(event, Rolled | Blitzed) for event in step.events):
        return luck
    for seed, (other, ways) in enumerate(_other_ends(step), step.number * _OTHER_DICE):
        if other.position_key() != step.after.position_key():
            trials = _TRIALS_A_WAY * ways
            # The same seed on both sides, so that only the battle differs.
            views = after, other.view(seat)
            real, instead = (chances_to_win(view, seed, trials, players) for view in views)
            luck += np.subtract(real, instead) * ways / _OTHER_DICE
    return luck


def chance_at_end(
    turn: list[Step], seat: int, replies: int = REPLIES, players: LikePolicy = ()
) -> float | None:
    """The mover's chance to win after its turn, or None if the turn has not ended."""
    last = turn[-1]
    if last.after.phase == "over":
        return float(seat in last.after.winners)
    if last.after.turn == seat:
        return None
    return chance_after(last.before.view(seat), last.action, replies, players)
