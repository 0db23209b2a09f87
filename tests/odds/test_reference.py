"""Every value of a reference that was computed independently."""

import json
from fractions import Fraction
from pathlib import Path

import pytest

from risk_widget import odds
from risk_widget.odds.cached import win_chance

REFERENCE = json.loads((Path(__file__).parents[1] / "data/odds.json").read_text())
PRIME = 2**61 - 1
both_ways = pytest.mark.parametrize("exact", [False, True])


def near(value):
    return pytest.approx(value, rel=0, abs=1e-12)


def assert_is(value, wanted, exact):
    assert type(value) is (Fraction if exact else float)
    assert float(value) == near(wanted["float"])
    if exact and "exact" in wanted:
        assert value == Fraction(wanted["exact"])
    elif exact:
        assert value.numerator * pow(value.denominator, -1, PRIME) % PRIME == int(
            wanted["mod_2p61m1"]
        )
        assert int(value * 10**30) == int(wanted["decimal_30"].replace(".", ""))


def assert_battle(case, exact, **options):
    battle = odds.battle(case["attackers"], case["defenders"], exact=exact, **options)
    assert_is(battle.win, case["p_win"], exact)
    for name in "attackers_left", "defenders_left", "attackers_left_given_win":
        if wanted := case.get(f"expected_{name}"):
            assert_is(getattr(battle, name).mean, wanted, exact)
    if "final_states" in case:
        ends = {(end["attackers"], end["defenders"]): end["p"] for end in case["final_states"]}
        assert battle.outcomes.keys() == ends.keys()
        for end, wanted in ends.items():
            assert_is(battle.outcomes[end], wanted, exact)
    return battle


def counts(rows):
    return {(row["attacker_loses"], row["defender_loses"]): row["count"] for row in rows}


@pytest.mark.parametrize("name", REFERENCE["single_roll"])
def test_one_roll(name):
    case, roll = REFERENCE["single_roll"][name], odds.roll(int(name[0]), int(name[2]))
    assert (roll.total, roll.counts) == (case["total"], counts(case["outcomes"]))
    assert roll == {key: Fraction(n, case["total"]) for key, n in roll.counts.items()}
    listed = roll.every_outcome().value_counts(["attacker_loses", "defender_loses"])
    assert listed.to_dict() == roll.counts


def test_the_small_battles_by_every_route():
    table, wanted = odds.win_table(10, 10), REFERENCE["win_10x10"]
    for a in range(1, 11):
        for d in range(1, 11):
            assert odds.battle(a, d, exact=True).win == Fraction(wanted["exact"][a - 1][d - 1])
            floats = [odds.battle(a, d).win, table[a, d], win_chance(a, d), odds.path(a, [d]).win]
            assert floats == near([wanted["float"][a - 1][d - 1]] * 4)


@both_ways
@pytest.mark.parametrize("case", REFERENCE["survivors"] + REFERENCE["large"])
def test_battles(case, exact):
    assert_battle(case, exact)
    assert win_chance(case["attackers"], case["defenders"]) == near(case["p_win"]["float"])


@both_ways
@pytest.mark.parametrize("case", REFERENCE["stop_at"])
def test_stopping_rules(case, exact):
    assert_battle(case["stop_full_dice"], exact, stop_at=case["stop_at"])
    assert_battle(case["stop_reserve"], exact, hold_back=case["stop_at"])


@both_ways
@pytest.mark.parametrize("case", REFERENCE["paths"])
def test_paths(case, exact):
    path = odds.path(case["attackers"], case["defenders"], exact=exact)
    assert_is(path.win, case["p_take_all"], exact)
    assert list(map(float, path.taken)) == near(case["p_take_first_k"])
    if wanted := case["expected_in_last_territory_given_success"]:
        assert_is(path.attackers_left_given_win.mean, wanted, exact)
    else:
        assert path.attackers_left_given_win is None


@both_ways
def test_other_dice(exact):
    cases, capital = REFERENCE["variants"], odds.Dice(defense=3)
    assert odds.roll(3, 3).counts == counts(cases["capital_3v3_roll"])
    battle = assert_battle(cases["capital_30v15"], exact, dice=capital)
    assert_is(battle.attackers_left[18], cases["capital_30v15_attacker_loses_exactly_12"], exact)
    ties = odds.battle(300, 800, exact=exact, dice=odds.Dice(ties="attacker"))
    assert float(ties.win) == near(cases["attacker_wins_ties_300v800_float"])
    dice = [odds.Dice(), odds.Dice(defense_die=8), odds.Dice()]
    path = odds.path(4, [3, 2, 1], exact=exact, dice=dice)
    assert float(path.win) == near(REFERENCE["path_with_a_d8"])


def test_the_pairs_of_a_roll_are_not_independent():
    case, roll = REFERENCE["independence_fallacy_3v2"], odds.roll(3, 2)
    top, second = roll.pairs
    assert_is(top, case["p_top_pair"], True)
    assert_is(second, case["p_second_pair"], True)
    assert_is(top * second, case["wrong_p_win_both"], True)
    assert_is(roll.win, case["true_p_win_both"], True)
