"""The game's dice fall as the odds say."""

from collections import Counter

import pytest

import risk_widget as rw
from risk_widget.odds.cached import battle_outcomes, win_chance

from .helpers import position

ROLLS = [(attack, defense) for attack in (1, 2, 3) for defense in (1, 2)]


def assert_frequency(count, trials, chance):
    assert abs(count - trials * chance) < 4 * (trials * chance * (1 - chance)) ** 0.5


@pytest.mark.parametrize(("attack", "defense"), ROLLS)
def test_the_games_rolls_have_those_frequencies(attack, defense):
    game = position({"Peru": 10**5}, {"Brazil": 10**5}, phase="attack", choose_defense=[1])
    losses, faces, trials = Counter(), Counter(), 20_000
    for _ in range(trials):
        before = game.armies
        game.play(rw.Attack("Peru", "Brazil", attack))
        (roll,) = game.play(rw.Defend(defense))
        after = game.armies
        losses[before["Peru"] - after["Peru"], before["Brazil"] - after["Brazil"]] += 1
        faces.update(roll.attack + roll.defense)
    for outcome, chance in rw.odds.roll(attack, defense).items():
        assert_frequency(losses[outcome], trials, chance)
    for face in range(1, 7):
        assert_frequency(faces[face], faces.total(), 1 / 6)


def test_blitzes_are_won_as_often_as_the_table_says():
    game, wins = position({"Peru": 11}, {"Brazil": 10}, phase="attack"), 0
    for seed in range(4000):
        trial = game.copy(seed)
        trial.play(rw.Blitz("Peru", "Brazil"))
        wins += trial.phase == "occupy"
    assert_frequency(wins, 4000, win_chance(10, 10))


@pytest.mark.parametrize("armies", [(101, 1), (3, 101), (101, 100), (90, 131), (250, 303)])
def test_battles_beyond_the_table_agree_with_counting_every_roll(armies):
    won = sum(chance for (_, left), chance in battle_outcomes(*armies).items() if not left)
    assert win_chance(*armies) == pytest.approx(won, abs=1e-13)


def test_lopsided_battles_beyond_the_table():
    assert win_chance(10**6, 1) == pytest.approx(1, abs=1e-12)
    assert win_chance(1, 10**6) == pytest.approx(0, abs=1e-12)
    assert win_chance(0, 500) == 0
