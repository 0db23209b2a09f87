"""`rollouts` of a game or a view."""

from collections.abc import Sequence
from time import perf_counter
from typing import Any

import numpy as np

from ..engine.actions import Action
from ..engine.core.moves import Move
from ..engine.game import Game, View, state_of
from ..engine.public_state import BEFORE_PLAY, setting_of
from ..engine.seeds import checked_seed, derived_seed, seed_stream
from ..engine.state import GameState
from ..engine.translate import move_of
from ..engine.view import observation_of
from ..inputs import named, whole
from .base import BotLike, checked_bot, checked_bots
from .core.monte_carlo import ROLLOUTS_DTYPE, add_result, play_rollouts
from .core.playout import NO_MOVE
from .fast_game import FastGame
from .kinds import Entrant, chooses_defense
from .move_log import Histories
from .records import RecordArrays, play_on_address
from .simple import Greedy

MOST_ROLLOUTS = 100_000_000
_SHARINGS = "nobody", "armies", "territories"  # in the core's order
_SECONDS_A_CALL = 0.05  # an interrupt has to wait for the core to return
_GREEDY = Entrant(Greedy())


def rollouts(
    start: Game | View,
    count: int,
    seed: int | None,
    bots: BotLike | Sequence[BotLike] | None,
    rounds: int,
    action: Action | None,
    unfinished: str,
) -> tuple[float, ...]:
    count, seed = whole(count, "The number of rollouts", 1, MOST_ROLLOUTS), checked_seed(seed)
    run = _Run(start if isinstance(start, View) else start.copy(), _entrants(bots, start.seats))
    run.record["sharing"] = _SHARINGS.index(named(unfinished, _SHARINGS, "way to share a game"))
    rounds, first = whole(rounds, "rounds", 1), NO_MOVE if action is None else run.checked(action)
    if not any(entrant.is_slow for entrant in run.entrants):
        run.play_in_core(count, seed, rounds, first)
    else:
        run.play_from_python(count, seed, rounds, first)
    return tuple((run.record["wins"][0, : start.seats] / count).tolist())


def _entrants(bots: object, seats: int) -> list[Entrant]:
    if not isinstance(bots, list | tuple):
        return [_GREEDY if bots is None else Entrant(checked_bot(bots))] * seats
    if len(bots) != seats:
        raise ValueError(f"This game has {seats} seats, but there are {len(bots)} bots")
    return [Entrant(bot) for bot in checked_bots(bots)]


class _Run:
    def __init__(self, start: Game | View, entrants: list[Entrant]) -> None:
        self._start, self.entrants, self._setting = start, entrants, setting_of(start)
        self.record: Any = np.zeros(1, ROLLOUTS_DTYPE)
        self._arrays = RecordArrays(self._setting.layout, 1)
        if isinstance(start, View):
            self._known = GameState(self._setting, observation_of(start).known_memory()).begin()
            self.record["is_sampled"], self.record["viewer"] = True, start.me
        else:
            self._known = state_of(start)

    def checked(self, action: Action) -> Move:
        start, move = self._start, move_of(action, self._setting.numbering)
        if isinstance(start, View) and start.me != start.to_move:
            raise ValueError(f"Seat {start.me} is not to move, so it has no first action to try")
        self._known.check(move)
        return move

    def _game(self, opening: GameState, rounds: int) -> FastGame:
        start, game = self._start, FastGame(opening, self.entrants, 0, self._arrays.by_game[0])
        played = 0 if start.phase in BEFORE_PLAY else (start.turn - start.first) % start.seats
        game.set_last_round(start.round + rounds - 1, played)
        return game

    def play_in_core(self, count: int, seed: int, rounds: int, first: Move) -> None:
        self._game(self._known, rounds)
        setting, arrays = self._setting, self._arrays
        self.record["address"] = play_on_address(setting.layout)
        seed_stream(memoryview(self.record["stream"][0]), 0, seed, "rollouts")
        game = arrays.states[0], setting.data, arrays.seatings, arrays.search
        batch = 32
        while batch := min(batch, count):
            began = perf_counter()
            play_rollouts(self._known.core, *game, self.record, first, batch)
            count -= batch
            batch *= 4 if perf_counter() - began < _SECONDS_A_CALL else 1

    def play_from_python(self, count: int, seed: int, rounds: int, first: Move) -> None:
        start, state = self._start, self._arrays.states[0, 0]
        defenders = [n for n, each in enumerate(self.entrants) if chooses_defense(each.bot)]
        for number in range(count):
            dice = derived_seed(seed, f"rollout {number}")
            opening = state_of(start.sample(dice) if isinstance(start, View) else start.copy(dice))
            opening = opening.asking(defenders)
            game = self._game(opening, rounds)
            histories = Histories(opening, game.moves)
            deciders = {
                seat: game.started(entrant.copied(), histories.of(seat))
                for seat, entrant in enumerate(self.entrants)
                if not entrant.is_built_in
            }
            game.play_on(deciders, first)
            add_result(state, self._setting.data[0], self.record[0])
