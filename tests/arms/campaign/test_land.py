"""Moves and battles on land, with the expansion's units and with allies."""

import pytest

from risk_widget.arms import (
    AimGuns,
    EndPhase,
    Engage,
    Finish,
    Fire,
    Lose,
    Move,
    Retreat,
    Roll,
    Rules,
    StandingOrders,
    Stay,
    Withdraw,
)

from .helpers import HIT, MISS, army, dice_of, first_round, game_with, ids, play, refused


def test_b13_own_units_across_borders_and_no_further_than_their_move():
    game = game_with(
        "USSR in Russia: infantry, armor", "UK in Russia: armor", phase="noncombat_move"
    )
    refused(game, Move({"armor": 2}, "Russia", "Evenki"), "B13", "USSR has 1 armor")
    refused(game, Move(game.pieces("Russia", "UK"), None, "Evenki"), "B13", "UK's armor")
    refused(game, Move("armor", "Russia", "Yakut", via=()), "B13", "does not border")
    refused(game, Move("infantry", "Russia", "Yakut"), "B13", "1 step")
    refused(game, Move("armor", "Russia", "Caspian Sea", via=()), "B11")
    assert game.destinations("infantry", "Russia") == [
        "Karelia",
        "Caucasus",
        "Kazakh",
        "Novosibirsk",
        "Evenki",
    ]
    play(game, Move("armor", "Russia", "Kazakh"), Move("armor", "Kazakh", "Sinkiang"))
    refused(game, Move("armor", "Sinkiang", "China"), "B13", "2 steps")


def test_g4_g5_g6_what_each_movement_phase_is_for():
    game = game_with("USSR in Karelia: 3 armor, fighter", "USSR in Barents Sea: submarine")
    refused(game, Move("armor", "Karelia", "Russia"), "G4", "non-combat move")
    refused(game, Move("fighter", "Karelia", "Norway"), "G4")
    refused(game, Move("submarine", "Barents Sea", "North Sea"), "G4")
    play(game, Move("armor", "Karelia", "Ukraine"), EndPhase())
    refused(game, Move("armor", "Ukraine", "Karelia"), "G5")
    refused(game, Move("armor", "Karelia", "Norway"), "G6")
    play(
        game,
        Move("armor", "Karelia", "Caucasus", via=["Ukraine"]),
        Move("armor", "Karelia", "Ukraine"),
    )
    assert game.units("Ukraine") == {"armor": 2}


@pytest.mark.parametrize("unit", ["armor", "cavalry"])
def test_b10_g31_a_blitz(unit):
    game = game_with(
        f"USSR in Karelia: 2 {unit}, infantry",
        "Germany in Eastern Europe: aa_gun, complex",
        "Germany in Ukraine: bomber",
        "Germany in Germany: infantry",
    )
    refused(game, Move(unit, "Karelia", "Caucasus", via=["Ukraine"]), "B10", "Ukraine")
    refused(
        play(game.copy(), Move(unit, "Karelia", "Ukraine")), Move(unit, "Ukraine", "Karelia"), "B10"
    )
    refused(game, Move("infantry", "Karelia", "Germany"), "B13")
    play(game, Move(unit, "Karelia", "Karelia", via=["Norway"]), Move(unit, "Karelia", "Germany"))
    first_round(game, "Germany", MISS, MISS)
    assert game.owner["Norway"] == game.owner["Eastern Europe"] == "USSR"
    assert play(game, Retreat()).units("Eastern Europe", "USSR") == army(f"{unit}, aa_gun, complex")


def test_b10_a_fast_unit_that_cannot_blitz():
    game = game_with("USSR in Karelia: trooper", rules=Rules().with_unit("trooper", move=2))
    refused(game, Move("trooper", "Karelia", "Germany"), "B10", "cannot blitz")


def test_b1_b2_b9_a_round_on_land():
    game = game_with("USSR in Karelia: infantry, fighter", "Germany in Norway: infantry, trooper")
    play(game, Move(["infantry", "fighter"], "Karelia", "Norway"))
    first_round(game, "Norway", MISS, 3)
    assert game.to_move == "Germany"
    refused(game, Finish(), "B2", "waits for Germany")
    refused(game, Lose(["infantry", "trooper"]), "B2", "is 1, not 2")
    refused(game, Lose("armor"), "B2")
    refused(game, Lose(ids(game, "Norway", "fighter")), "B2")
    play(game, Lose("trooper"), dice=[MISS, 3])
    assert dice_of(game) == [("attack", [1, 3]), ("defend", [2, 3])]
    play(game, Lose("infantry"), Roll(), dice=[HIT, MISS])
    assert (game.owner["Norway"], game.units("Norway")) == ("Germany", {"fighter": 1})


def test_b7_a_retreat_goes_to_one_place_from_which_a_land_unit_came():
    game = game_with(
        "USSR in Karelia: infantry",
        "USSR in Caucasus: infantry",
        "USSR in Russia: fighter",
        "Germany in Ukraine: infantry",
    )
    play(game, *(Move([piece], None, "Ukraine") for piece in game.pieces(power="USSR")))
    first_round(game, "Ukraine", *[MISS] * 4)
    for place in "Russia", "Eastern Europe", None:
        refused(game, Retreat(place), "B7", "Karelia or Caucasus")
    play(game, Retreat("caucasus"), EndPhase())
    assert (game.units("Caucasus"), game.units("Russia")) == ({"infantry": 2}, {"fighter": 1})


def test_11_to_16_artillery_next_door():
    game = game_with("USSR in Russia: 2 artillery, armor", "Germany in Ukraine: 2 infantry")
    refused(game, Fire("artillery", "Russia", "Ukraine"), "C2")
    refused(game, Fire("armor", "Russia", "Ukraine"), "11")
    play(game, Move("armor", "Russia", "Ukraine", via=["Caucasus"]))
    refused(game, Fire("artillery", "Russia", "Ukraine", via=()), "11")
    refused(game, Fire("artillery", "Russia", "Norway", via=["Karelia"]), "G4")
    refused(game, Fire("artillery", "Russia", "Caspian Sea"), "18")
    play(game, Fire("artillery", "Russia", "Ukraine", via=["Karelia"]))
    first_round(game, "Ukraine", *[MISS] * 4)
    assert dice_of(game)[0] == ("attack", [2, 3])
    lost = play(game.copy(), Roll(), dice=[MISS, MISS, HIT, HIT])
    assert (lost.phase, lost.units("Karelia")) == ("noncombat_move", {"artillery": 1})  # C1
    play(game, Retreat("Caucasus"))
    refused(game, Move("artillery", "Karelia", "Russia"), "G5")


def test_14_artillery_does_not_fire_from_enemy_ground():
    game = game_with("USSR in Karelia: artillery, armor", "Germany in Germany: infantry")
    play(game, Move("armor", "Karelia", "Germany"))
    refused(game, Fire("artillery", "Karelia", "Germany", via=["Eastern Europe"]), "14")


def test_18_artillery_cannot_hit_planes():
    game = game_with("USSR in Karelia: artillery", "Germany in Norway: infantry, fighter")
    first_round(play(game, Move("artillery", "Karelia", "Norway")), "Norway", HIT, MISS, MISS)
    play(game, Roll(), dice=[HIT, MISS])
    assert game.units("Norway", "Germany") == {"fighter": 1}


def cavalry_at_bay():
    game = game_with(
        "Germany in Ukraine: 2 armor",
        "USSR in Caucasus: 2 cavalry, infantry",
        "USSR in Karelia: infantry",
    )
    return play(game, Move("armor", "Ukraine", "Caucasus"), Move("armor", "Ukraine", "Karelia"))


def test_6_to_10_cavalry_withdraws():
    game = first_round(cavalry_at_bay(), "Caucasus", *[MISS] * 4)
    assert game.legal_actions() == [Stay(), Withdraw("Persia"), Withdraw("Russia")]
    for place in "Karelia", "Turkey", "Ukraine", "Black Sea":
        refused(game, Withdraw(place), "7", "Persia or Russia")
    refused(game, Withdraw("Russia", {"cavalry": 2}), "6")
    refused(game, Withdraw("Russia", "infantry"), "6")
    refused(game, Retreat(), "B7", "waits for the defender")
    play(game, Withdraw("Persia"), Roll(), dice=[MISS] * 3)
    assert play(game, Withdraw("Russia")).units("Persia") == game.units("Russia") == {"cavalry": 1}


def test_standing_orders_answer_for_a_defender():
    game = cavalry_at_bay()
    game.set_standing_orders("ussr", StandingOrders(["Cavalry"], withdraw_cavalry=True))
    first_round(game, "Caucasus", HIT, MISS, MISS, MISS)
    assert (game.to_move, game.units("Caucasus", "USSR")) == ("Germany", {"infantry": 1})
    assert game.units(power="USSR")["cavalry"] == 1


def test_standing_orders_answer_a_question_that_is_waiting():
    game = first_round(cavalry_at_bay(), "Caucasus", *[MISS] * 4)
    game.set_standing_orders("USSR", StandingOrders())
    assert game.actions[-1] == Stay()
    game.set_standing_orders("USSR", None)
    assert play(game, Roll(), dice=[MISS] * 4).to_move == "USSR"


@pytest.mark.parametrize(("british", "chooser"), [(1, "USSR"), (2, "UK")])
def test_g42_allies_defend_together(british, chooser):
    game = game_with(
        "Germany in Norway: armor",
        f"UK in Karelia: {british} fighter",
        "USSR in Karelia: fighter, aa_gun, complex",
        developments={"UK": "jet power"},
    )
    first_round(play(game, Move("armor", "Norway", "Karelia")), "Karelia", HIT)
    assert game.to_move == chooser
    play(game, Lose("fighter"), dice=[MISS] * (british + 1))
    assert dice_of(game)[1] == ("defend", [4] + [5] * british)


def test_g42_whose_unit_is_lost_is_a_choice():
    game = game_with(
        "Germany in Norway: armor", "UK in Karelia: infantry", "USSR in Karelia: infantry"
    )
    first_round(play(game, Move("armor", "Norway", "Karelia")), "Karelia", HIT)
    for loser, choice in ("USSR", Lose()), ("UK", Lose("infantry", power="uk")):
        assert not play(game.copy(), choice, dice=[MISS] * 2).units("Karelia", loser)


def invasion(*more, **keywords):
    game = game_with(
        "UK in United Kingdom: 2 infantry, artillery, fighter",
        "UK in North Sea: 2 transport, battleship",
        *more,
        **keywords,
    )
    return play(game, Move(army("2 infantry, artillery"), "United Kingdom", "Norway"))


def test_b5_b6_b8_21_to_30_a_landing():
    game = invasion("Germany in Norway: 2 artillery, aa_gun")
    refused(game, Fire("battleship", "North Sea", "Western Europe"), "B5")
    play(
        game, Fire("battleship", "North Sea", "Norway"), Move("fighter", "United Kingdom", "Norway")
    )
    first_round(game, "Norway", 4)
    assert (game.to_move, game.fight.step) == ("Germany", "aim")
    refused(game, AimGuns((0, 0, 1)), "21")
    play(game, AimGuns((0, 1)), dice=[2, 2, 2] + [MISS] * 5)
    assert dice_of(game) == [
        ("bombard", [4]),
        ("coastal", [1, 1]),
        ("flak", [1]),
        ("attack", [1, 1, 3]),
        ("defend", [2, 2]),
    ]
    refused(game, Retreat(), "B8")
    play(game, Roll(), dice=[MISS] * 5)
    assert dice_of(game)[5:] == [("attack", [1, 1, 2, 3]), ("defend", [2])]


def test_22_24_a_coastal_gun_sinks_a_transport_with_its_cargo():
    game = play(invasion("Germany in Norway: 2 artillery"), EndPhase(), Engage("Norway"))
    play(game, AimGuns((0, 0)), Roll(), dice=[HIT, HIT] + [MISS] * 4)
    assert game.units(power="UK") == army("2 infantry, fighter, transport, battleship")


def test_c7_cavalry_withdraws_from_a_landing_unless_ruled_out():
    for allowed in True, False:
        game = invasion(
            "Germany in Norway: cavalry",
            owners={"Karelia": "Germany"},
            rules=Rules(withdraw_from_landings=allowed),
        )
        first_round(game, "Norway", *[MISS] * 3)
        assert (Withdraw("Karelia") in game.legal_actions()) == allowed


def test_g32_guns():
    game = game_with(
        "USSR in Karelia: armor, aa_gun", "USSR in Russia: aa_gun", "Germany in Norway: aa_gun"
    )
    refused(game, Move("aa_gun", "Karelia", "Ukraine"), "G32")
    play(game, Move("armor", "Karelia", "Norway"), EndPhase())
    refused(game, Move("aa_gun", "Russia", "Karelia"), "G37", "only one")
    play(game, Move("aa_gun", "Karelia", "Caucasus"))
    refused(game, Move("aa_gun", "Norway", "Karelia"), "G32", "captured")
    assert game.units(power="USSR")["aa_gun"] == 3
