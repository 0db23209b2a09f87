"""What holds throughout any legal game."""

import pickle
import random

import pytest

from risk_widget.arms import Campaign

from .helpers import position
from .random_play import check_ledger, check_position, crowded, random_step


def start(seed):
    return crowded(seed) if seed > 1 else Campaign(expansion=bool(seed), seed=seed)


@pytest.mark.parametrize("seed", range(14))
def test_positions_are_legal_and_units_and_money_add_up(seed):
    game, rng = start(seed), random.Random(seed)
    first = game.copy()
    while game.round < 3 and not game.is_over:
        random_step(game, rng)
        check_position(game)
    check_ledger(first, game)
    for action in game.actions:
        first.play(action)
    assert (position(first), first.actions, first.log) == (position(game), game.actions, game.log)


@pytest.mark.parametrize("seed", range(20, 24))
def test_a_game_goes_on_alike_from_a_save_a_copy_or_an_earlier_moment(seed):
    game, rng, moments = crowded(seed), random.Random(seed), {}
    for _ in range(70):
        twins, before = [game.copy()], position(game)
        if rng.random() < (0.4 if game.battle else 0.1):
            game.save("game.json")
            twins += [Campaign.load("game.json"), pickle.loads(pickle.dumps(game))]
            moments[len(game.actions)] = before
        action = random_step(game, rng)
        after = position(game)
        for twin in twins:
            assert position(twin) == before
            twin.play(action)
            assert position(twin) == after
        if game.can_undo:
            game.undo()
            assert position(game) == before
            game.play(action)
    for number, then in moments.items():
        assert position(game.at(number)) == then
    earlier = game.at(number := len(game.actions) // 2)
    for action in game.actions[number:]:
        earlier.play(action)
    assert position(earlier) == position(game)


def test_every_listed_action_is_legal_and_does_something():
    game, rng = crowded(2), random.Random(0)
    power = game.power
    while game.power == power:
        if game.phase == "combat" or rng.random() < 0.1:
            legal = game.legal_actions()
            for action in rng.sample(legal, min(len(legal), 20)):
                (trial := game.copy()).play(action)
                assert len(trial.actions) > len(game.actions)
        random_step(game, rng)
