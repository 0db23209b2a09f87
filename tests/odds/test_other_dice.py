"""Any dice and any stopping rule: against icepool, and one method against another."""

from fractions import Fraction
from functools import cache
from itertools import combinations, pairwise

import icepool
import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from risk_widget import odds

sides = st.lists(st.tuples(st.integers(-2, 9), st.integers(0, 4)), min_size=1, max_size=5)
dies = sides.filter(lambda s: any(n for _, n in s)).map(lambda s: odds.Die(*zip(*s, strict=True)))
any_dice = st.builds(
    odds.Dice,
    st.integers(1, 4),
    st.integers(1, 4),
    attack_die=dies,
    defense_die=dies,
    ties=st.sampled_from(["attacker", "defender"]),
    attack_bonus=st.integers(-2, 2),
    defense_bonus=st.integers(-2, 2),
)
armies, stops = st.integers(1, 9), st.sampled_from([0, 0, 1, 2, 5])


@cache
def icepool_roll(dice, attack, defense):
    """Each pair's result, as a die of tuples."""

    def pool(die, size):
        return icepool.Die(die.faces, times=die.weights).pool(size).expand(icepool.Order.Descending)

    def compare(ours, theirs):
        ours = [ours[0] + dice.attack_bonus, *ours[1:]]
        theirs = [theirs[0] + dice.defense_bonus, *theirs[1:]]
        pairs = zip(ours, theirs, strict=False)
        return tuple(a > d or (a == d and dice.ties == "attacker") for a, d in pairs)

    return icepool.map(compare, pool(dice.attack_die, attack), pool(dice.defense_die, defense))


def chances(die):
    return {key: Fraction(n, die.denominator()) for key, n in die.items() if n}


def icepool_battle(dice, attackers, defenders, stop_at, hold_back):
    def step(ours, theirs, rolls):
        if not theirs or ours <= max(stop_at, hold_back):
            return ours, theirs, rolls
        won = icepool_roll(dice, min(ours - hold_back, dice.attack), min(theirs, dice.defense))
        return won.map(lambda w: (ours - w.count(False), theirs - sum(w), rolls + 1), star=False)

    state = icepool.Die([(attackers, defenders, 0)])
    for _ in range(attackers + defenders):
        state = state.map(step, star=True).simplify()
    return state


@given(any_dice)
def test_a_roll(dice):
    roll, won = odds.roll(dice=dice), icepool_roll(dice, dice.attack, dice.defense)
    assert roll == chances(won.map(lambda w: (w.count(False), sum(w)), star=False))
    assert list(roll.pairs) == [won.marginals[n].probability(True) for n in range(len(roll.pairs))]
    listed = roll.every_outcome().groupby(["attacker_loses", "defender_loses"]).weight.sum()
    assert listed.to_dict() == roll.counts


def test_many_dice():
    beaten = icepool.d6.pool(12).sort_pair(">", icepool.d8.pool(9)).size()
    assert odds.roll(12, 9, dice=odds.Dice(defense_die=8)).defender_loses == chances(beaten)


@settings(max_examples=60)
@given(any_dice, armies, armies, stops, stops)
def test_a_battle(dice, attackers, defenders, stop_at, hold_back):
    terms = {"dice": dice, "stop_at": stop_at, "hold_back": min(hold_back, attackers)}
    wanted = icepool_battle(attackers=attackers, defenders=defenders, **terms)
    battle = odds.battle(attackers, defenders, exact=True, **terms)
    assert battle.outcomes == chances(wanted.marginals[:2])
    assert battle.rolls == chances(wanted.marginals[2])
    assert battle.attackers_left.mean == wanted.marginals[0].mean()
    assert battle.defenders_left.variance == wanted.marginals[1].variance()
    assert battle.rolls.at_most(2) == wanted.marginals[2].probability("<=", 2)
    holding = wanted.marginals[1].reroll([0], depth="inf")
    assert (battle.defenders_left_given_loss or {}) == chances(holding)

    chain = odds.chain(attackers, defenders, exact=True, **terms)
    assert chain.after(1000) == battle.outcomes
    assert set(chain.absorbing) == set(battle.outcomes)
    assert chain.most_rolls == max(battle.rolls)
    assert chain.after(2).undecided == battle.rolls.at_least(3)

    rounded = odds.battle(attackers, defenders, **terms)
    assert rounded.outcomes == pytest.approx(battle.outcomes, abs=1e-14)
    assert rounded.rolls.variance == pytest.approx(battle.rolls.variance, abs=1e-12)
    assert odds.win_table(9, 9, **terms)[attackers, defenders] == pytest.approx(
        battle.win, abs=1e-14
    )


@settings(max_examples=40)
@given(any_dice, st.integers(1, 14), st.lists(st.integers(1, 5), min_size=2, max_size=3))
def test_a_path_is_one_battle_after_another(dice, attackers, defenders):
    first = odds.battle(attackers, defenders[0], exact=True, dice=dice)
    wanted = sum(
        chance * odds.path(left - 1, defenders[1:], exact=True, dice=dice).win
        for (left, holding), chance in first.outcomes.items()
        if not holding
    )
    assert odds.path(attackers, defenders, exact=True, dice=dice).win == wanted
    assert odds.path(attackers, defenders, dice=dice).win == pytest.approx(wanted, abs=1e-14)


@settings(max_examples=30)
@given(any_dice, armies, armies, stops)
def test_thrown_dice_agree_with_the_odds(dice, attackers, defenders, stop_at):
    trials, terms = 4000, {"dice": dice, "stop_at": stop_at, "hold_back": attackers // 4}
    for question in (
        odds.roll(dice=dice),
        odds.battle(attackers, defenders, **terms),
        odds.chain(attackers, defenders, **terms).after(2),
        odds.path(attackers, [1, defenders], dice=dice),
    ):
        simulation = question.simulate(trials, seed=1)
        assert simulation.counts.keys() <= simulation.outcomes.keys()
        for seen, _, _, exact in simulation.outcomes.values():
            assert abs(seen - exact) <= 5 * (exact * abs(1 - exact) / trials) ** 0.5 + 3 / trials


@pytest.mark.parametrize("dice", [odds.Dice(), odds.Dice(2, 3, defense_bonus=1, attack_die=8)])
@pytest.mark.parametrize("territories", [1, 2, 3, 4, 9])
def test_the_best_defense_beats_every_other_split(dice, territories):
    cuts = combinations(range(1, 9), territories - 1)
    splits = [[b - a for a, b in pairwise([0, *cut, 9])] for cut in cuts]
    wins = sorted(odds.path(13, split, exact=True, dice=dice).win for split in splits)
    best = odds.best_defense(13, 9, territories, exact=True, dice=dice)
    assert list(best.ranking.values()) == wins[:10]
    assert (sum(best.split), best.win) == (9, wins[0])


@pytest.mark.parametrize("chance", [0.01, 0.5, 0.9, 0.999])
def test_the_fewest_attackers(chance):
    def assert_first(needed, win):
        assert [win(n) >= chance for n in range(needed + 1)] == [False] * needed + [True]

    assert_first(odds.needed(10, chance), lambda n: odds.battle(n, 10).win)
    assert_first(odds.needed([5, 1, 4], chance), lambda n: odds.path(n, [5, 1, 4]).win)
    terms = {"stop_at": 3, "dice": odds.Dice(defense=3)}
    assert_first(odds.needed(7, chance, **terms), lambda n: odds.battle(n, 7, **terms).win)


def test_a_chance_that_is_met_exactly_is_met():
    assert odds.needed(3, odds.battle(6, 3, exact=True).win) == 6


def test_the_matrix_steps_the_chain():
    chain = odds.chain(5, 4)
    assert chain.states[0] == (5, 4)
    assert chain.matrix.sum(axis=1) == pytest.approx(1)
    row = np.linalg.matrix_power(chain.matrix, 3)[0]
    assert {s: p for s, p in zip(chain.states, row, strict=True) if p} == pytest.approx(
        chain.after(3)
    )
    assert odds.chain(1, 1, exact=True).matrix[0].tolist() == [0, Fraction(5, 12), Fraction(7, 12)]


@pytest.mark.parametrize("attackers", [5, 120])
def test_the_best_defense_of_a_foregone_conclusion(attackers):
    splits = [(a, b, 20 - a - b) for a in range(1, 19) for b in range(1, 20 - a)]
    best = min(splits, key=lambda split: odds.path(attackers, split, exact=True).win)
    assert odds.best_defense(attackers, 20, 3).split == best


def test_chances_too_small_for_floats_are_left_out():
    assert [odds.path(10, [size, 2]).win for size in range(1565, 1580)] == [0] * 15
