"""The balance test, on boards whose faults are known."""

import pytest

import risk_widget as rw
from risk_widget.maps.balance import BalanceTest, Effect, measure


def world_with(**bonuses):
    continents = {
        name: {"bonus": bonuses.get(name, each.bonus), "territories": each.territories}
        for name, each in rw.WORLD.continents.items()
    }
    return rw.Board(rw.WORLD.neighbors, continents)


def test_the_world_does_not_stand_out_beside_itself():
    balance = measure("world", games=300, seed=1)
    assert balance.effects == balance.world
    assert balance.warnings == []
    assert all(each.low <= each.win_rate <= each.high for each in balance.effects)
    assert balance.largest("first").games == 300 - balance.unfinished


def test_a_continent_that_decides_the_game_is_flagged():
    balance = measure(world_with(Australia=40), games=600, seed=1)
    assert {("share", "Australia"), ("hold", "Australia")} <= {e[:2] for e in balance.flagged}
    lands = {"Australia", *rw.WORLD.continents["Australia"].territories}
    assert {effect.name for effect in balance.flagged} <= lands
    assert "Australia" in balance.warnings[0]


def test_batches_and_progress_give_the_same_figures():
    test, told = BalanceTest(rw.WORLD, seats=3, seed=5), []
    test.play(7)
    test.play(13)
    assert test.result() == measure(rw.WORLD, 20, 3, 5, progress=told.append)
    assert told == list(range(1, 21))
    assert test.result() != measure(rw.WORLD, 20, 3, 6)


def test_the_neutral_army_is_favored_by_nothing():
    balance = measure("world", games=90, seats=2, seed=1)
    dealt = [effect.games for effect in balance.effects if effect.kind == "territory"]
    assert sum(dealt) == 28 * (90 - balance.unfinished)


def test_games_without_a_winner_are_reported(monkeypatch):
    monkeypatch.setattr("risk_widget.maps.balance.MAX_ROUNDS", 3)
    balance = measure("world", games=5, seed=1)
    assert (balance.rounds, balance.effects) == (None, [])
    assert balance.warnings == ["5 of 5 games had no winner after 3 rounds."]


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [({"games": 0}, "games must"), ({"seats": 9}, "seats"), ({"bot": "wise"}, "no bot called")],
)
def test_bad_arguments_are_refused(arguments, cause):
    with pytest.raises(ValueError, match=cause):
        measure("world", **arguments)


def test_going_first_is_not_flagged_for_being_less_of_a_handicap_than_on_the_world():
    test = BalanceTest("world", seed=1)
    test.play(10)
    games = len(test._world.lengths)
    fair = Effect("first", "", games, 0.25, 0.24, 0.26, 0)
    handicap = fair._replace(win_rate=0, low=0, high=0.01, edge=-0.25)
    assert not test._stands_out(fair, [fair], [handicap])
