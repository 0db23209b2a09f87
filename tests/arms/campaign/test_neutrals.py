"""Entering neutral countries."""

from risk_widget.arms import (
    EndPhase,
    Move,
)

from .helpers import game_with, play, refused, until


def test_g40_g41_entering_a_neutral():
    game = game_with(
        "Germany in Western Europe: 2 armor, infantry, fighter", treasury={"Germany": 5}
    )
    refused(game, Move("armor", "Western Europe", "Gibraltar", via=["Spain"]), "G40", "stop")
    play(game, Move("armor", "Western Europe", "Spain"), Move("armor", "Western Europe", "Spain"))
    assert (game.owner["Spain"], game.treasury["Germany"], game.battles) == ("Germany", 2, [])
    refused(game, Move("armor", "Spain", "Gibraltar"), "G40", "stop")
    refused(game, Move("infantry", "Western Europe", "Switzerland"), "G40", "Germany has 2")
    play(game, EndPhase())
    refused(game, Move("fighter", "Western Europe", "Spain"), "G41")
    play(game, Move("infantry", "Western Europe", "Spain"), EndPhase())
    assert game.treasury["Germany"] == 2 + 32
    play(until(game, "noncombat_move", "Germany"), Move("fighter", "Western Europe", "Spain"))
    assert game.units("Spain") == {"infantry": 1, "armor": 2, "fighter": 1}


def test_g40_flying_over_a_neutral():
    stacks = "UK in India: fighter", "Germany in Kazakh: infantry"
    game = game_with(*stacks, owners={"Kazakh": "Germany"})
    assert play(game.copy(), Move("fighter", "India", "Kazakh")).owner["Afghanistan"] is None
    play(game, Move("fighter", "India", "Kazakh", via=["Afghanistan"]))
    assert (game.owner["Afghanistan"], game.treasury["UK"]) == ("UK", 27)


def test_g40_only_a_combat_move_enters_a_neutral():
    game = game_with("UK in India: infantry, fighter", phase="noncombat_move")
    refused(game, Move("infantry", "India", "Afghanistan"), "G40")
    refused(game, Move("fighter", "India", "Kazakh", via=["Afghanistan"]), "G40")


def test_g40_the_fee_of_a_landing_is_set_aside():
    stacks = "UK in North Sea: transport, infantry", "UK in India: infantry"
    game = play(game_with(*stacks, treasury={"UK": 5}), Move("infantry", "North Sea", "Eire"))
    refused(game, Move("infantry", "India", "Afghanistan"), "G40", "2 neutrals costs 6")
    assert (play(game, EndPhase()).owner["Eire"], game.treasury["UK"]) == ("UK", 2)


def test_g41_a_former_neutral_is_captured_for_nothing_and_never_liberated():
    game = game_with("UK in India: armor", owners={"Afghanistan": "Japan"})
    play(game, Move("armor", "India", "Afghanistan"), EndPhase())
    assert (game.owner["Afghanistan"], game.treasury["UK"], game.income["UK"]) == ("UK", 30, 30)
