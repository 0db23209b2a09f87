"""The exact odds: against the reference, and against battles that are played."""

import pickle
from collections import Counter
from dataclasses import replace
from itertools import combinations_with_replacement, product

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from risk_widget import arms

from .examples import CASES, REFERENCE, battle

RULES = arms.Rules()
TYPES = list(REFERENCE["units"])
RESULTS = ("attacker_wins", "defender_wins", "both_destroyed", "stalemate")
CHANGES = {
    "artillery_defends_at_1": {"rules": RULES.with_unit("artillery", defense=1)},
    "artillery_defends_at_3": {"rules": RULES.with_unit("artillery", defense=3)},
    "ordinary_hits_assigned_first": {"rules": arms.Rules(artillery_hits_first=False)},
    "no_remote_fire": {"remote_artillery": 0},
    "no_withdrawal": {"withdraw_to": ()},
    "no_aa": {"aa_gun": False},
    "no_coastal_fire": {"coastal_targets": []},
    "no_retreat": {"retreat_to": ()},
}


def test_the_units():
    for name, values in REFERENCE["units"].items():
        assert values.items() <= vars(arms.UNITS[name]).items()


@pytest.mark.parametrize("name", CASES)
def test_a_reference_battle(name):
    odds, case = battle(name).odds(), CASES[name]
    assert {key: getattr(odds, key) for key in case["result"]} == pytest.approx(
        case["result"], abs=1e-12
    )
    assert odds.attackers_left.mean == pytest.approx(odds.expected_attackers_left)
    for change in CHANGES.keys() & case["if_changed"].keys():
        wins = battle(name, **CHANGES[change]).odds().attacker_wins
        assert wins == pytest.approx(case["if_changed"][change], abs=1e-9)


@pytest.mark.parametrize("name", CASES)
def test_a_policy_gives_the_same_odds_as_a_function(name):
    plain = battle(name)
    changes = {"cavalry_withdraws": lambda _: plain.cavalry_withdraws}
    if rounds := plain.retreat_after_round:
        changes |= {"retreat_after_round": None, "retreat_when": lambda now: now.round == rounds}
    odds = plain.replace(**changes).odds()
    wanted = CASES[name]["result"]
    assert {key: getattr(odds, key) for key in wanted} == pytest.approx(wanted, abs=1e-12)


def test_the_usual_loss_order_is_the_cheapest_first():
    usual = battle("everything", attacker_order=(), defender_order=())
    assert usual.odds().outcomes == battle("everything").odds().outcomes


def test_costs_by_hand():
    duel = battle("infantry_duel").odds()
    assert (duel.expected_attacker_cost, duel.expected_defender_cost) == pytest.approx(
        (3 * 3 / 4, 3 * 3 / 8)
    )
    assert battle("last_cavalry_leaves").odds().expected_defender_cost == pytest.approx(4 / 6)
    landing = arms.Battle(
        defender="artillery", transports=["armor"], rules=RULES.with_unit("artillery", defense=0)
    )
    assert landing.odds().expected_attacker_cost == pytest.approx((8 + 5) / 6)


def measures(fight, rules):
    sunk = len(fight.sunk) * rules.units["transport"].cost
    return {
        **{name: fight.result == name for name in RESULTS},
        "attacker_captures": fight.captured,
        "expected_attackers_left": sum(fight.attacker.values()),
        "expected_defenders_left": sum(fight.defender.values()),
        "expected_cavalry_withdrawn": len(fight.withdrawals),
        "expected_transports_sunk": len(fight.sunk),
        "expected_attacker_cost": rules.cost(fight.lost["attacker"]) + sunk,
        "expected_defender_cost": rules.cost(fight.lost["defender"]),
    }


def assert_played_as_forecast(plan, trials):
    odds, fights = plan.odds(), [plan.fight(seed) for seed in range(trials)]
    possible = [(end.attacker, end.defender) for end in odds.outcomes]
    assert all((fight.attacker, fight.defender) in possible for fight in fights)
    rows = [measures(fight, plan.rules) for fight in fights]
    for name in rows[0]:
        seen = np.array([row[name] for row in rows], float)
        rare = 6 * (15 if "cost" in name else 1) / trials
        assert abs(seen.mean() - getattr(odds, name)) < 4.5 * seen.std() / trials**0.5 + rare, name


@pytest.mark.parametrize("name", CASES)
def test_played_battles_agree(name):
    assert_played_as_forecast(battle(name), 400 if "worked" in name else 1000)


def forces(least):
    return st.lists(st.sampled_from([*TYPES, "wagon"]), min_size=least, max_size=4)


@st.composite
def battles(draw):
    rules = arms.Rules(
        artillery_hits_first=draw(st.booleans()), bombard_aircraft=draw(st.booleans())
    )
    cargo = st.sampled_from([["infantry", "trooper"], ["artillery"], ["armor"]])
    transports = draw(st.just([]) | st.lists(cargo, max_size=2))
    retreats = st.sampled_from([None, lambda now: sum(now.attacker.values()) < 2])
    return arms.Battle(
        draw(forces(0 if transports else 1)),
        draw(forces(0)),
        transports=transports,
        battleships=draw(st.integers(0, 2 * bool(transports))),
        remote_artillery=draw(st.integers(0, 1)),
        aa_gun=draw(st.booleans()),
        cavalry_withdraws=draw(st.sampled_from([False, True, lambda now: now.round != 2])),
        retreat_when=None if transports else draw(retreats),
        attacker_order=draw(st.permutations(TYPES)),
        defender_order=draw(st.permutations(TYPES)),
        keep_land_unit=draw(st.booleans()),
        rules=rules.with_unit("wagon", attack=0, defense=0, move=1, cost=20),
    )


@settings(max_examples=40)
@given(battles())
def test_any_battle_is_played_as_forecast(plan):
    assert sum(end.chance for end in plan.odds().outcomes) == pytest.approx(1, abs=1e-12)
    assert_played_as_forecast(plan, 200)


@settings(max_examples=40)
@given(battles(), st.integers(0, 99))
def test_the_odds_during_a_fight_are_the_mean_of_those_after_its_next_step(plan, seed):
    """Exact, where sampling is not: every way for the next dice to hit is played."""
    fight, steps = plan.start(seed), []
    while fight.step != "over":
        branches = [(1, lambda twin: twin.advance())]
        if fight.step == "roll":
            needs = np.array([needs for _, needs in fight.to_roll])
            branches = [
                (
                    np.where(hits, needs / 6, 1 - needs / 6).prod(),
                    lambda twin, h=hits: twin.roll(np.where(h, 1, 6)),
                )
                for hits in (product((True, False), repeat=len(needs)) if len(needs) < 4 else ())
            ]
        mean = np.zeros(3)
        for chance, step in branches:
            twin = plan.start(seed)
            for _ in steps:
                twin.advance()
            step(twin)
            mean += chance * figures(twin.odds())
        assert not branches or mean == pytest.approx(figures(fight.odds()), abs=1e-11)
        steps.append(fight.advance())


def figures(odds):
    return np.array(
        [odds.attacker_captures, odds.expected_attacker_cost, odds.expected_defender_cost]
    )


def test_units_that_cannot_harm_each_other_end_in_a_stalemate():
    rules = RULES.with_unit("Supply Wagon", attack=0, defense=0, move=1, cost=2)
    plan = arms.Battle("supply wagon", "supply_wagon", rules=rules)
    assert (plan.odds().stalemate, plan.fight(1).result) == (1, "stalemate")


def test_the_best_aim_is_the_best_of_all():
    landing = battle("everything", defender={"artillery": 2, "infantry": 1})
    for goal in "attacker_captures", "attacker_wins":
        aims = combinations_with_replacement(range(2), 2)
        chances = {aim: getattr(landing.replace(coastal_targets=aim).odds(), goal) for aim in aims}
        best = landing.best_aim(goal)
        assert best.ranking == pytest.approx(chances)
        assert best.targets == min(chances, key=chances.get)


@pytest.mark.parametrize("goal", ["attacker_captures", "attacker_wins"])
@pytest.mark.parametrize(
    "defense",
    [
        {"defender": {"infantry": 1, "cavalry": 2}, "cavalry_withdraws": True},
        {"defender": {"artillery": 2}, "aa_gun": True},
        {"defender": {"trooper": 1, "fighter": 1}},
    ],
)
def test_the_best_attack_is_the_best_that_money_buys(goal, defense):
    budget, chances = 18, []
    for size in range(1, 7):
        for basket in combinations_with_replacement([*TYPES, "outside"], size):
            units = Counter(basket)
            guns = units.pop("outside", 0)
            if units and RULES.cost(units) + 6 * guns <= budget:
                plan = arms.Battle(
                    units, remote_artillery=guns, keep_land_unit="captures" in goal, **defense
                )
                chances.append(getattr(plan.odds(), goal))
    best = arms.best_attack(budget, goal=goal, **defense)
    assert best.chance == pytest.approx(max(chances))
    for plan, chance in best.ranking:
        assert getattr(plan.odds(), goal) == pytest.approx(chance)


def test_the_chosen_rulings_are_settings():
    landing = arms.Battle(
        defender={"fighter": 1, "cavalry": 1},
        transports=["armor"],
        battleships=2,
        cavalry_withdraws=True,
    )
    fight = landing.replace(rules=replace(RULES, bombard_aircraft=False)).start()
    fight.roll([1, 1])
    assert fight.to_lose == [(1, 0)]
    assert landing.odds().expected_cavalry_withdrawn > 0
    assert (
        not landing.replace(rules=arms.Rules(withdraw_from_landings=False))
        .odds()
        .expected_cavalry_withdrawn
    )


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: arms.Battle({"infantry": 60, "armor": 41}, "infantry"), "up to 100 units"),
        (lambda: arms.Battle({"infantry": 101}, "infantry"), "from 0 to 100, not 101"),
        (lambda: arms.Battle("infantry", transports=["armor"] * 11), "from 0 to 10 entries"),
        (lambda: arms.Battle({"infantri": 1}), "Did you mean 'infantry'"),
        (lambda: arms.Battle({"infantry": -1}), "infantry in attacker must be from 0"),
        (lambda: arms.Battle("infantry", {"AA gun": 1}), "Use aa_gun="),
        (lambda: arms.Battle("infantry", attacker_order=["armor"] * 2), "each type once"),
        (lambda: arms.Battle("infantry").replace(aagun=True), "Did you mean 'aa_gun'"),
        (lambda: RULES.with_unit("militia", attack=1), "A new type needs"),
        (lambda: RULES.with_unit("armor", attack=7), "attack must be from 0 to 6"),
        (lambda: arms.best_attack(2, "infantry"), "buy none"),
        (lambda: arms.best_attack(5000, "infantry"), "too many armies"),
        (
            lambda: arms.best_attack(
                250,
                {"infantry": 30, "cavalry": 20},
                units=["infantry", "artillery"],
                cavalry_withdraws=True,
            ),
            "too many armies",
        ),
        (
            lambda: arms.Battle(
                {"fighter": 10, "infantry": 20},
                {"artillery": 4, "infantry": 20, "cavalry": 10},
                transports=["armor", "artillery", "infantry", "trooper", "cavalry"],
                battleships=4,
                cavalry_withdraws=True,
            ).best_aim(),
            "too many to compare at this size",
        ),
        (
            lambda: arms.Battle(defender={"artillery": 9}, transports=["armor"] * 9).best_aim(),
            "too many",
        ),
        (
            lambda: arms.Battle(
                {"artillery": 50},
                dict.fromkeys(["fighter", "infantry", "cavalry"], 33),
                defender_order=["fighter"],
                cavalry_withdraws=True,
            ).odds(),
            "too many for exact odds",
        ),
    ],
)
def test_bad_input_is_named(call, message):
    with pytest.raises(ValueError, match=message):
        call()


def test_names_as_people_type_them():
    typed = arms.Battle({" Troopers": 1, "ARMOUR": 1}, ["Fighters", "fighter"])
    assert typed == arms.Battle({"trooper": 1, "armor": 1}, {"fighter": 2})
    assert eval(repr(typed), vars(arms)) == typed


def test_an_army_is_read_by_any_spelling_and_cannot_be_changed():
    plan = arms.Battle({"trooper": 2}, {"infantry": 2})
    assert (plan.attacker["Troopers"], plan.attacker["armor"]) == (2, 0)
    assert "TROOPER" in plan.attacker and "armor" not in plan.attacker
    assert pickle.loads(pickle.dumps(plan)) == plan
    with pytest.raises(TypeError, match="read-only"):
        plan.attacker["armor"] = 1
    with pytest.raises(ValueError, match="Did you mean 'infantry'"):
        plan.replace(retreat_when=lambda now: "infantri" not in now.attacker).odds()
