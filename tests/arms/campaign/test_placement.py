"""Where new units may be placed, and how many."""

from risk_widget import arms
from risk_widget.arms import (
    Buy,
    EndPhase,
    Move,
    Place,
)

from .helpers import army, game_with, play, refused, until


def placing(bought, *stacks, **keywords):
    rich = dict.fromkeys(arms.POWERS, 200)
    game = game_with(*stacks, phase="purchase", treasury=rich, **keywords)
    return until(play(game, Buy(army(bought))), "placement")


def test_g35_where_new_units_go():
    game = placing(
        "infantry, fighter, 2 submarine",
        "USSR in Karelia: complex",
        "USSR in Barents Sea: carrier, transport",
        "Germany in Baltic Sea: transport",
        "UK in United Kingdom: complex",
    )
    assert game.sites("submarine") == {"Barents Sea": 2}
    for unit, place in [
        ("infantry", "Russia"),
        ("infantry", "United Kingdom"),
        ("infantry", "Barents Sea"),
        ("fighter", "Barents Sea"),
        ("submarine", "Karelia"),
        ("submarine", "Baltic Sea"),
        ("submarine", "North Sea"),
        ("submarine", "South Pacific"),
        ("armor", "Karelia"),
    ]:
        refused(game, Place(unit, place), "G35")
    play(game, Place(["infantry", "fighter"], "Karelia"), Place({"submarine": 2}, "Barents Sea"))
    assert not game.purchases and game.units("Barents Sea")["submarine"] == 2


def test_g36_limits():
    game = placing(
        "30 infantry, transport, aa_gun",
        "UK in India: complex",
        "UK in Gibraltar: complex",
        "UK in United Kingdom: complex",
        "UK in Karelia: complex",
        owners={"Karelia": "UK"},
    )
    assert game.sites("infantry") == {
        "United Kingdom": 30,
        "India": 3,
        "Karelia": 3,
        "Gibraltar": 1,
    }
    play(game, Place("transport", "Indian Coast"), Place(["aa_gun", "infantry"], "India"))
    refused(game, Place("infantry", "India"), "G36", "up to 3 units")
    refused(game, Place({"infantry": 2}, "Gibraltar"), "G36", "up to 1 unit a")


def test_g36_ships_come_from_every_complex_on_their_zone():
    game = placing("4 submarine", "UK in Egypt: complex", "UK in Syria: complex")
    refused(game, Place({"submarine": 2}, "Red Sea", source="Syria"), "G36")
    refused(game, Place({"submarine": 4}, "Red Sea"), "G36")
    assert play(game, Place({"submarine": 3}, "Red Sea")).sites("submarine") == {}


def test_g35_g36_a_recaptured_complex_has_no_limit_from_the_next_turn():
    game = game_with(
        "USSR in Russia: infantry",
        "Germany in Karelia: complex",
        owners={"Karelia": "Germany"},
        phase="purchase",
    )
    until(play(game, Buy("infantry"), Move("infantry", "Russia", "Karelia")), "placement")
    refused(game, Place("infantry", "Karelia"), "G35")
    until(play(until(game, "purchase", "USSR"), Buy({"infantry": 9})), "placement")
    assert game.sites("infantry") == {"Karelia": 9}


def test_g37_new_complexes_and_guns():
    game = game_with(
        "USSR in Karelia: armor, aa_gun, complex", treasury={"USSR": 99}, phase="purchase"
    )
    play(game, Buy(army("2 complex, aa_gun, infantry")))
    refused(game, Move("complex", "Karelia", "Russia"), "G37")
    until(play(game, Move("armor", "Karelia", "Norway")), "placement")
    for place in "Karelia", "Norway", "India", "Turkey":
        refused(game, Place("complex", place), "G37")
    refused(game, Place({"complex": 2}, "Yakut"), "G37", "only one")
    refused(game, Place("aa_gun", "Karelia"), "G37", "only one AA gun")
    refused(play(game, Place("complex", "Yakut")), Place("infantry", "Yakut"), "G37", "next turn")
    until(play(until(game, "purchase", "USSR"), Buy({"infantry": 3})), "placement")
    assert game.sites("infantry")["Yakut"] == 2


def test_g38_four_complexes_for_all_and_no_other_limit():
    game = placing("3 complex, 20 cavalry", "USSR in Russia: complex")
    until(game, "purchase", "Germany")
    assert game.units() == {"cavalry": 20, "industrial_complex": 4}
    refused(game, Buy({"complex": 2}), "G38", "1 of them")
    assert play(game, Buy("complex")).purchases == {"industrial_complex": 1}


def test_g39_what_can_be_placed_is_and_the_rest_is_lost():
    game = play(placing("5 infantry", "UK in India: complex"), EndPhase())
    assert game.units("India")["infantry"] == 3 and game.treasury["UK"] == 200 - 15 + 30
    assert "UK could not place 2 infantry" in [event.text for event in game.log]
    assert not until(game, "purchase", "UK").purchases
