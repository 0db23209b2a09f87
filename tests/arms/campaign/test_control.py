"""Capture, liberation, capitals and victory."""

import pytest

from risk_widget.arms import (
    Buy,
    EndPhase,
    Finish,
    Move,
    Research,
)

from .helpers import HIT, MISS, game_with, play, refused, until


def test_g43_liberation_and_capture():
    game = game_with(
        "UK in Norway: 2 armor",
        "Germany in Karelia: aa_gun, complex",
        "Germany in Ukraine: aa_gun",
        owners={"Norway": "UK", "Karelia": "Germany"},
    )
    play(game, Move("armor", "Norway", "Ukraine"), EndPhase())
    assert (game.owner["Karelia"], game.owner["Ukraine"]) == ("USSR", "UK")
    assert game.units("Karelia", "USSR") == {"aa_gun": 1, "industrial_complex": 1}
    assert game.units("Ukraine", "UK") == {"armor": 1, "aa_gun": 1}


def test_worked_example_moscow_falls_g44_to_g46():
    game = game_with(
        "Germany in Karelia: infantry, aa_gun, complex",
        "USSR in Russia: complex",
        "UK in Barents Sea: transport, infantry",
        "USA in Kazakh: infantry",
        owners={"Karelia": "Germany"},
        treasury={"Germany": 2, "USSR": 20},
    )
    assert game.income["Germany"] == 35
    until(play(game, Move("infantry", "Karelia", "Russia")), "combat_move", "UK")
    assert (game.treasury["Germany"], game.treasury["USSR"]) == (65, 0)
    later = until(game.copy(), "purchase", "Germany")
    assert later.treasury["USSR"] == 0
    assert until(play(later, Buy({"infantry": 20})), "placement").sites("infantry")["Russia"] == 8
    until(play(game, Move("infantry", "Barents Sea", "Karelia")), "combat_move", "USA")
    assert (game.owner["Karelia"], game.treasury["UK"]) == ("UK", 30 + 33)
    play(game, Move("infantry", "Kazakh", "Russia"), EndPhase(), Finish(), dice=[HIT, MISS])
    assert game.owner["Karelia"] == game.owner["Russia"] == "USSR"
    assert game.units("Karelia", "UK") == {"infantry": 1, "aa_gun": 1}
    assert game.units(power="USSR") == {"industrial_complex": 2}
    assert (game.treasury["Germany"], game.treasury["USA"]) == (65, 36)
    refused(until(game, "purchase", "USSR"), Buy("infantry"), "B15")
    assert until(game, "research", "Germany").treasury["USSR"] == 24


def test_g45_g46_a_power_without_its_capital():
    game = game_with(
        "USSR in Eastern Europe: infantry",
        "USSR in Caucasus: infantry",
        owners={"Russia": "Japan", "Eastern Europe": "USSR"},
        treasury={"USSR": 0},
    )
    assert not game.actions  # the turn began with the combat move
    refused(game, Buy("infantry"), "G46")
    refused(game, Research(1), "G46")
    play(game, Move("infantry", "Eastern Europe", "Germany"))
    until(until(game, "research", "UK"), "combat_move", "USSR")
    assert (game.treasury["USSR"], game.treasury["Germany"]) == (32, 0)
    refused(game, Buy("infantry"), "G46")
    until(play(game, Move("infantry", "Caucasus", "Russia")), "research", "UK")
    assert (game.treasury["USSR"], game.treasury["Japan"]) == (32 + 24 + 13, 25 + 33)


def test_g45_a_capital_is_plundered_every_time():
    game = game_with(
        "Germany in Karelia: 2 infantry", "USSR in Evenki: armor", owners={"Karelia": "Germany"}
    )
    for _ in range(2):
        play(
            until(game, "combat_move", "Germany"), Move("infantry", "Karelia", "Russia"), EndPhase()
        )
        if game.battles:
            play(game, Finish(), dice=[HIT, MISS])
        assert game.treasury["USSR"] == 0
        if game.round == 1:
            play(until(game, "combat_move", "USSR"), Move("armor", "Evenki", "Russia"), EndPhase())
            play(game, Finish(), dice=[HIT, MISS])
    assert [e.ipc for e in game.log if e.kind == "plunder"] == [-24, 24, -21, 21]


def test_g47_two_capitals_win_at_the_end_of_the_turn():
    owners = {"Karelia": "Germany", "United Kingdom": "Japan", "Japan": "USA"}
    game = game_with("Germany in Karelia: infantry", owners=owners)
    assert not play(game, Move("infantry", "Karelia", "Russia"), EndPhase()).is_over
    play(game, EndPhase())
    assert (game.winner, game.to_move, game.legal_actions()) == ("Axis", None, [])
    refused(game, EndPhase(), "G47", "Axis have won")


def test_g47_holds_after_any_powers_turn():
    game = game_with(
        "USSR in Russia: infantry", owners={"Eastern USA": "Japan", "United Kingdom": "Japan"}
    )
    assert play(game, EndPhase(), EndPhase()).winner == "Axis"


@pytest.mark.parametrize(("last", "winner"), [("Egypt", None), ("India", "Axis")])
def test_g48_the_axis_wins_with_84_after_the_usas_turn(last, winner):
    taken = ["Russia", "Western USA", "Karelia", "Caucasus", "Brazil", "Eastern Canada", "Kazakh"]
    owners = {**dict.fromkeys([*taken, last], "Japan"), "Japan": "USA"}
    game = until(game_with("UK in Syria: infantry", owners=owners), "noncombat_move", "USA")
    assert game.income["Germany"] + game.income["Japan"] == 83 + bool(winner)
    assert play(game, EndPhase()).winner == winner
