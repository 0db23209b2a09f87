"""Battles played step by step, with the dice given, and the bot."""

import numpy as np
import pytest

from risk_widget import arms

from .examples import battle, breaking


def scoring(fight, hits):
    """Roll so that the first dice hit and the rest miss."""
    return fight.roll([1] * hits + [6] * (len(fight.to_roll) - hits))


def test_the_attack_on_karelia():
    turn = arms.scenario("Karelia").turn()
    turn.move(
        {"infantry": 10, "cavalry": 4, "armor": 8, "artillery": 2}, "Eastern Europe", "Karelia"
    )
    turn.fire({"artillery": 2}, "Germany", "Eastern Europe", "Karelia")
    turn.move({"armor": 4}, "Germany", "Eastern Europe", "Karelia")
    turn.move({"infantry": 4, "cavalry": 1}, "Ukraine", "Karelia")
    turn.fire("artillery", "Ukraine", "Karelia")
    built, wanted = turn.battles()["Karelia"], battle("worked_example_1")
    for part in "attacker", "defender", "remote_artillery", "aa_gun":
        assert getattr(built, part) == getattr(wanted, part)
    assert set(built.withdraw_to) == {"Caucasus", "Russia"}

    fight = turn.start("Karelia")
    assert fight.stage == "attack"  # no aircraft, so no AA fire
    assert np.bincount([needs for _, needs in fight.to_roll]).tolist() == [0, 14, 10, 12]
    assert scoring(fight, 12).hits == 12
    fight.lose({"cavalry": 2, "infantry": 10})
    assert np.bincount([needs for _, needs in fight.to_roll]).tolist() == [0, 2, 16, 4, 4]
    scoring(fight, 9)
    fight.lose({"infantry": 9})
    assert (fight.step, fight.side) == ("retreat", "attacker")  # no cavalry is left to withdraw
    fight.stay()
    assert (fight.round, len(fight.to_roll)) == (2, 27)


def test_the_landing_in_western_europe():
    allies, germans = [1] * 5 + [6] * 5, [1] * 5 + [6] * 7
    fight = battle("worked_example_2").start(dice=[4, 5, 1, 1, 2, 3, 3, 6, 6, *allies, *germans])
    assert fight.roll().hits == 1
    fight.lose("infantry")
    fight.aim([2, 2])
    fight.roll()
    assert (fight.sunk, fight.lost["attacker"]) == ([2], {"trooper": 2})
    assert (fight.stage, fight.roll().hits) == ("flak", 0)
    assert fight.attacker == {"infantry": 4, "armor": 1, "artillery": 1, "fighter": 3, "bomber": 2}
    assert "artillery" not in dict(fight.to_roll)
    fight.roll()
    fight.lose({"infantry": 3, "artillery": 2})
    assert len(fight.roll().shots) == 12
    fight.lose({"infantry": 4, "artillery": 1})
    assert fight.attacker == {"armor": 1, "fighter": 3, "bomber": 2}
    assert fight.defender == {"trooper": 4, "fighter": 2}
    with breaking("B8"):
        fight.retreat()
    with pytest.raises(ValueError, match="6 dice, and 0 of those given are left"):
        fight.roll()
    assert (fight.round, fight.step) == (2, "roll")


def test_losses_that_the_hits_do_not_allow():
    fight = arms.Battle({"infantry": 1, "artillery": 1}, {"infantry": 2, "fighter": 2}).start()
    fight.roll([1, 1])
    for rule, losses in ("18", {"fighter": 2}), ("B2", {"infantry": 1}), ("B2", {"armor": 2}):
        with breaking(rule):
            fight.lose(losses)
    with breaking("B1"):
        fight.roll()
    fight.lose(["infantry", "fighter"])
    assert fight.marked == {"infantry": 1, "fighter": 1}

    fight = arms.Battle(
        {"infantry": 1, "bomber": 1}, "infantry", aa_gun=True, remote_artillery=1
    ).start()
    fight.roll([1])
    for rule, losses in ("B3", "infantry"), ("C1", "artillery"):
        with breaking(rule):
            fight.lose(losses)


def test_one_unmarked_cavalry_withdraws_a_round_and_before_the_retreat():
    fight = arms.Battle({"armor": 2}, {"cavalry": 3}, withdraw_to=["Syria", "Sudan"]).start()
    fight.roll([1, 6])
    fight.lose()
    scoring(fight, 0)
    with breaking("B7"):
        fight.retreat()
    with breaking("7"):
        fight.withdraw("Libya")
    fight.withdraw("sudan")
    with breaking("6"):
        fight.withdraw()
    fight.stay()
    scoring(fight, 0)
    scoring(fight, 0)
    fight.withdraw()
    assert (fight.withdrawals, fight.captured) == (
        [("cavalry", "Sudan"), ("cavalry", "Syria")],
        True,
    )


def test_aims_are_named_once_and_a_gun_has_one_shot():
    fight = battle("coastal_split").start()
    with breaking("21"):
        fight.aim([0, 0, 1])
    fight.aim([0, 0])
    with breaking("24"):
        fight.aim([0, 1])
    fight.roll([1, 1])
    assert fight.attacker == {"armor": 1}


@pytest.mark.parametrize(
    ("rule", "terms"),
    [
        ("C2", {"remote_artillery": 2}),
        ("27", {"transports": [["armor", "infantry"]]}),
        ("27", {"transports": [["fighter"]]}),
        ("B5", {"attacker": "armor", "battleships": 1}),
        ("B8", {"transports": ["armor"], "retreat_after_round": 1}),
        ("11", {"attacker": "armor", "remote_artillery": {"armor": 1}}),
        ("25", {"attacker": "armor", "coastal_targets": [0]}),
    ],
)
def test_battles_that_the_rules_forbid(rule, terms):
    with breaking(rule):
        arms.Battle(defender="artillery", **terms)


def test_a_seed_repeats_a_fight():
    plan = battle("worked_example_2")
    assert plan.fight(5).volleys == plan.fight(5).volleys != plan.fight(6).volleys


def test_the_bot_gives_up_a_plane_to_keep_its_capture():
    fight = arms.Battle({"infantry": 1, "fighter": 1}, "infantry").start()
    fight.roll([1, 1])
    fight.lose()
    fight.roll([1])
    arms.Bot(stake=20).act(fight)
    assert fight.captured


def test_the_bot_leaves_a_lost_cause_and_stays_in_a_won_one():
    def choice(attacker, defender):
        fight = arms.Battle(attacker, defender).start()
        scoring(fight, 0)
        scoring(fight, 0)
        arms.Bot().act(fight)
        return fight.retreated or bool(fight.withdrawals)

    assert choice("armor", {"trooper": 5}) and not choice({"armor": 5}, "trooper")
    assert choice({"armor": 6}, {"cavalry": 2}) and not choice("infantry", {"cavalry": 2})


def test_the_bot_aims_at_the_transport_that_matters():
    fight = arms.Battle(
        defender={"artillery": 1, "infantry": 1}, transports=["infantry", ["trooper"] * 2]
    ).start()
    arms.Bot().act(fight)
    fight.roll([1])
    assert fight.sunk == [1]


@pytest.mark.parametrize("withdraws", [True, False])
def test_the_bot_obeys_a_policy(withdraws):
    plan = arms.Battle({"armor": 9}, {"cavalry": 2}, cavalry_withdraws=lambda _: withdraws)
    fight = plan.start()
    while fight.step == "roll":
        scoring(fight, 0)
    arms.Bot().act(fight)
    assert bool(fight.withdrawals) == withdraws


def test_an_aim_is_weighed_before_it_is_named():
    plan = arms.Battle(defender="artillery", transports=["infantry", "armor"])
    fight = plan.start()
    for ship in 0, 1:
        expected = plan.replace(coastal_targets=[ship]).odds().attacker_wins
        assert fight.odds(aiming=[ship]).attacker_wins == pytest.approx(expected)
    assert fight.step == "aim"
