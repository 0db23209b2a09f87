"""The board, the course of a turn, money, control and victory."""

import pytest

from risk_widget import arms
from risk_widget.arms import (
    Buy,
    Campaign,
    EndPhase,
    Engage,
    Finish,
    Fire,
    Move,
    Place,
    Raid,
    Research,
    Roll,
)

from .helpers import HIT, MISS, NEIGHBORS, SEA, army, first_round, game_with, play, refused, until

POWERS = ["USSR", "Germany", "UK", "Japan", "USA"]


def test_the_boards_totals():
    game = Campaign()
    assert (len(game.owner), len(SEA), list(game.owner.values()).count(None)) == (70, 58, 14)
    assert all(place in NEIGHBORS[near] for place in NEIGHBORS for near in NEIGHBORS[place])
    ends_at_sea = [len({a, b} & SEA) for a in NEIGHBORS for b in NEIGHBORS[a] if a < b]
    assert [ends_at_sea.count(n) for n in range(3)] == [92, 92, 125]
    assert sum(game.value.values()) == 147
    assert game.income == game.treasury == dict(zip(POWERS, [24, 32, 30, 25, 36], strict=True))


@pytest.mark.parametrize(
    ("expansion", "counts", "costs"),
    [
        (False, [31, 45, 25, 34, 26], [157, 283, 196, 247, 207]),
        (True, [36, 53, 29, 38, 30], [181, 321, 216, 267, 227]),
    ],
)
def test_the_opening(expansion, counts, costs):
    game = Campaign(expansion)
    forces = [game.pieces(power=power) for power in POWERS]
    assert list(map(len, forces)) == counts
    assert [sum(game.prices[piece.unit] for piece in force) for force in forces] == costs
    assert game.units()["industrial_complex"] == 8
    assert game.frame()["number"].sum() == sum(counts)


def test_the_units():
    types = Campaign(expansion=False).unit_types
    assert {name: (u.cost, u.move, u.attack, u.defense) for name, u in types.items()} == {
        "infantry": (3, 1, 1, 2),
        "armor": (5, 2, 3, 2),
        "fighter": (12, 4, 3, 4),
        "bomber": (15, 6, 4, 1),
        "transport": (8, 2, 0, 1),
        "submarine": (8, 2, 2, 2),
        "carrier": (18, 2, 1, 3),
        "battleship": (24, 2, 4, 4),
        "aa_gun": (5, 1, 0, 1),
        "industrial_complex": (15, 0, 0, 0),
    }
    refused(Campaign(expansion=False), Buy({"cavalry": 1}), "31", "Only the expansion")


def test_g1_g3_a_round_and_its_income():
    game = Campaign(dice=())
    assert [until(game, "research", power).round for power in POWERS] == [1] * 5
    assert until(game, "research", "USSR").round == 2
    assert list(game.treasury.values()) == [48, 64, 60, 50, 72]
    assert [arms.POWERS[power].team == "Axis" for power in POWERS] == [0, 1, 0, 1, 0]


def test_g2_the_phases_and_what_belongs_to_each():
    game = game_with(
        "USSR in Karelia: armor, complex", "Germany in Norway: infantry", phase="research"
    )
    attack = Move("armor", "Karelia", "Norway")
    refused(game, attack, "G2", "USSR's research phase")
    refused(play(game, Research(0)), Research(1), "G2", "purchase phase")
    refused(game, Buy({"battleship": 1, "infantry": 1}), "B15", "costs 27 IPC")
    refused(play(game, Buy({"infantry": 1})), Buy({"infantry": 1}), "G2", "combat move")
    refused(game, Engage("Norway"), "G2")
    refused(play(game, attack, EndPhase()), attack, "G2", "combat phase")
    refused(game, EndPhase(), "G7", "Norway")
    refused(game, Roll(), "G7", "Engage")
    refused(game, Engage("Ukraine"), "G7", "no battle")
    play(game, Finish(), dice=[HIT, MISS])
    refused(game, Place("infantry", "Karelia"), "G2", "non-combat move")
    play(game, EndPhase(), Place("infantry", "Karelia"), EndPhase())
    assert (game.power, game.treasury["USSR"], game.income["Germany"]) == ("Germany", 21 + 26, 30)


def placing(bought, *stacks, **keywords):
    rich = dict.fromkeys(POWERS, 200)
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


def test_g7_a_raid_comes_before_its_territorys_battle():
    game = game_with("USSR in Karelia: armor, bomber", "Germany in Norway: infantry, complex")
    play(game, Move("armor", "Karelia", "Norway"), Raid("bomber", "Karelia", "Norway"))
    play(game, EndPhase(), Engage("Norway"), dice=[4])
    assert (game.treasury["Germany"], game.raids, game.battles) == (28, [], ["Norway"])


def test_g7_the_attacker_picks_the_order_and_fights_a_round():
    stacks = (
        "USSR in Karelia: 2 armor",
        "Germany in Norway: infantry",
        "Germany in Ukraine: infantry",
    )
    game = play(
        game_with(*stacks), Move("armor", "Karelia", "Norway"), Move("armor", "Karelia", "Ukraine")
    )
    for first, second in ("Norway", "Ukraine"), ("Ukraine", "Norway"):
        begun = play(game.copy(), EndPhase(), Engage(first))
        refused(begun, arms.Retreat("Karelia"), "B7", "roll")
        refused(begun, Engage(second), "C11")
        refused(begun, Finish(second), "C11")
        assert first_round(game.copy(), first, HIT, MISS).battles == [second]
