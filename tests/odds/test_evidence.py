"""Simulations, cards, luck and the test of fairness."""

from collections import Counter
from fractions import Fraction
from itertools import combinations, combinations_with_replacement, product

import numpy as np
import pandas as pd
import pytest
from scipy import stats

import risk_widget as rw
from risk_widget import odds
from risk_widget.odds.hands import DECK, holds_set
from risk_widget.odds.simulation import band
from risk_widget.table.risk.luck import LuckMeter

from ..helpers import position


def test_a_seed_repeats_a_simulation():
    battle = odds.battle(10, 10)
    first, again, other = (battle.simulate(70_000, seed=seed) for seed in (1, 1, 2))
    assert first.counts == again.counts != other.counts
    assert first.frame()["count"].sum() == len(first.every_trial()) == 70_000


def test_the_intervals_hold_the_truth_95_times_in_100():
    battle = odds.battle(5, 4)
    runs = [battle.simulate(300, seed=seed) for seed in range(600)]
    for estimates in [run.win for run in runs], [run.means["rolls"] for run in runs]:
        assert 0.925 < np.mean([e.low <= e.exact <= e.high for e in estimates]) < 0.975


@pytest.mark.parametrize("chance", [0.001, 1 / 6, 0.37, 0.99])
def test_the_band_is_the_middle_of_the_binomial(chance):
    trials = np.array([1, 2, 7, 100, 10_000, 10**7])
    wanted = stats.binom.interval(0.95, trials, chance)
    assert np.multiply(band(chance, trials), trials) == pytest.approx(np.array(wanted))


def test_a_set_is_what_the_engine_takes_for_one():
    assert Counter(card.symbol for card in rw.WORLD.cards) == DECK
    for symbols in combinations_with_replacement(DECK, 4):
        counts = Counter(symbols)
        if counts["wild"] <= DECK["wild"]:
            by_symbol = {s: [card for card in rw.WORLD.cards if card.symbol == s] for s in DECK}
            hand = [card for symbol in DECK for card in by_symbol[symbol][: counts[symbol]]]
            view = position({"Peru": 1}, hands={0: hand}).view(0)
            assert bool(view.sets()) == holds_set(*(counts[symbol] for symbol in DECK))


def test_the_chance_of_a_set():
    hands = [Counter(card.symbol for card in three) for three in combinations(rw.WORLD.cards, 3)]
    sets = sum(holds_set(*(hand[symbol] for symbol in DECK)) for hand in hands)
    assert odds.cards(3, exact=True).chance == Fraction(sets, len(hands))
    assert [odds.cards(size).chance for size in (0, 2, 5, 44)] == [0, 0, 1, 1]
    assert odds.cards(3, holding=[" Infantry", "CAVALRY"], exact=True).chance == Fraction(16, 42)
    assert odds.cards(4, deck=rw.WORLD.cards).chance == odds.cards(4).chance
    seen = odds.cards(4, holding=["infantry"] * 2).simulate(20_000, seed=1).win
    assert seen.low < seen.exact < seen.high


def test_luck_counts_a_seats_pairs_on_both_sides():
    game = position({"Peru": 2}, {"Brazil": 1}, phase="attack")
    assert (odds.luck(game).rolls, odds.luck(game).percentile, odds.luck(game).p_value) == (
        0,
        0.5,
        1,
    )
    game.play(rw.Attack("Peru", "Brazil"), outcome=(1, 0))
    winner, loser = odds.luck(game, 0), odds.luck(game.view(2), 1)
    assert (winner.armies, loser.armies) == pytest.approx((7 / 12, -7 / 12))
    assert (winner.percentile, loser.percentile) == pytest.approx((19 / 24, 5 / 24))
    assert (winner.faces, loser.faces, odds.luck(game, 2).rolls) == ([6], [1], 0)


def test_luck_is_even_over_many_games():
    games = [rw.play([rw.bots.Greedy()] * 3, seed=seed) for seed in range(150)]
    assert stats.kstest([odds.luck(game).percentile for game in games], "uniform").pvalue > 0.01
    assert sum(odds.luck(games[0], seat).armies for seat in range(3)) == pytest.approx(0, abs=1e-9)


def test_the_meter_follows_a_game_move_by_move():
    game, meter, bot = rw.Game(2, seed=3), LuckMeter.unused(2), rw.bots.Greedy()
    while game.winner is None:
        meter = meter.after(game.play(bot.act(game.view(game.to_move))), game.view(0))
    for seat, reading in enumerate(meter.readings):
        luck = odds.luck(game, seat)
        assert list(reading.values()) == [
            luck.rolls,
            round(luck.armies, 2),
            round(luck.percentile, 3),
        ]


def test_fairness_is_pearsons_test():
    counts = [15, 22, 18, 17, 19, 29]
    test, wanted = odds.fairness(dict(enumerate(counts, start=1))), stats.chisquare(counts)
    assert (test.statistic, test.p_value) == pytest.approx((wanted.statistic, wanted.pvalue))
    loaded = odds.Die(6, weights=[1, 1, 1, 1, 1, 2])
    assert odds.fairness(loaded.roll(1000, seed=1)).is_suspicious
    assert not odds.fairness(loaded.roll(1000, seed=1), loaded).is_suspicious


def test_a_few_rolls_get_an_exact_p_value():
    die = odds.Die(3, weights=[1, 2, 3])
    tests = {rolls: odds.fairness(rolls, die) for rolls in product(die.faces, repeat=4)}
    for test in tests.values():
        as_far = [rolls for rolls, t in tests.items() if t.statistic > test.statistic - 1e-9]
        assert test.is_exact
        assert test.p_value == pytest.approx(sum(map(np.prod, as_far)) / 6**4)


def test_a_rare_face_gets_an_exact_p_value():
    test = odds.fairness({1: 1, 2: 4999}, odds.Die(2, [1, 100_000]))
    assert test.p_value == pytest.approx(stats.binom.sf(0, 5000, 1 / 100_001))
    assert odds.fairness([4, 4], [4]).p_value == 1


@pytest.mark.parametrize(
    "rolls",
    [
        "1 6 6 2",
        "\ufeff1,6;\r\n6, 2,\r\n",
        [(1, 6), [6, 2]],
        np.array([[1, 6], [6, 2]]),
        pd.Series([1, 6, 6, 2]),
        pd.Series([1, 6, 6, 2]).value_counts().to_dict(),
        pd.DataFrame({"name": [1.0, 6.0, 6.0, 2.0]}),
        {1: 1, 2: 1, 3: 0, 6: 2},
        iter([1, 6, 6, 2]),
    ],
)
def test_rolls_as_people_keep_them(rolls):
    assert odds.fairness(rolls).counts == {1: 1, 2: 1, 3: 0, 4: 0, 5: 0, 6: 2}
