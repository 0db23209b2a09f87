"""Weapons development, and rockets."""

from risk_widget.arms import (
    Buy,
    Campaign,
    EndPhase,
    Fire,
    Move,
    Research,
)

from .helpers import game_with, play, refused, until


def test_g49_research():
    game = game_with("USA in Alaska: infantry", phase="research", developments={"USA": "rockets"})
    refused(game, Research(8), "G49", "40 IPC, and USA has 36")
    play(game, Research(3), dice=[6, 5, 6, 2, 5, 5, 1])
    assert game.developments["USA"] == ("jet power", "rockets", "industrial technology")
    assert (game.prices["infantry"], game.prices["trooper"], game.prices["industrial_complex"]) == (
        2,
        4,
        14,
    )
    assert play(game, Buy({"infantry": 10})).treasury["USA"] == 1
    assert until(game, "purchase", "UK").prices["infantry"] == 3 and not game.developments["UK"]


def test_g49_the_table_and_the_end_of_research():
    game = Campaign(treasury={"USSR": 40}, dice=[6] * 7 + [1, 2, 3, 4, 5, 6])
    play(game, Research(7))
    assert [event.text.split(" developed ")[1] for event in game.log[2:]] == [
        "jet power",
        "rockets",
        "super submarines",
        "long-range aircraft",
        "industrial technology",
        "heavy bombers",
    ]
    refused(game, Research(1), "G49", "every development")


ROCKETS = {"developments": {"USSR": "rockets"}}


def test_g50_a_rocket():
    stacks = (
        "USSR in Russia: aa_gun",
        "USSR in Caucasus: aa_gun",
        "Germany in Germany: complex, aa_gun",
    )
    refused(game_with(*stacks), Fire("aa_gun", "Russia", "Germany"), "G50", "not developed")
    game = game_with(*stacks, **ROCKETS)
    refused(game, Fire("aa_gun", "Russia", "Ukraine"), "G50", "no enemy industrial complex")
    refused(
        play(game, Fire("aa_gun", "Russia", "Germany")),
        Fire("aa_gun", "Caucasus", "Germany"),
        "G50",
        "one rocket",
    )
    assert play(game, EndPhase(), dice=[5]).treasury["Germany"] == 27
    refused(game, Move("aa_gun", "Russia", "Karelia"), "G32")
    refused(game, Fire("aa_gun", "Caucasus", "Germany"), "G4")


def test_g50_a_rocket_gun_may_take_one_step():
    stacks = (
        "USSR in Evenki: aa_gun",
        "USSR in Barents Sea: transport, aa_gun",
        "Germany in Germany: complex",
    )
    game = game_with(*stacks, treasury={"Germany": 2}, **ROCKETS)
    refused(game, Fire("aa_gun", "Evenki", "Germany", via=()), "G50", "more than three")
    refused(game, Fire("aa_gun", "Barents Sea", "Germany"), "G50", "friendly land")
    play(game, Fire("aa_gun", "Evenki", "Germany"), EndPhase(), dice=[5])
    assert game.treasury["Germany"] == 0
    refused(game, Move("aa_gun", "Russia", "Karelia"), "G5")
