"""Planes, carriers, AA fire and raids."""

import pytest

from risk_widget.arms import (
    Buy,
    Campaign,
    EndPhase,
    Engage,
    Finish,
    Lose,
    Move,
    Raid,
    Retreat,
    Roll,
    Stay,
)

from .helpers import HIT, MISS, SEA, army, dice_of, first_round, game_with, play, refused, until


def test_g23_an_island_and_its_zone_are_two_steps():
    stacks = "USA in Hawaii: fighter, bomber", "Japan in Wake Island: infantry"
    game = game_with(*stacks)
    refused(game, Move("fighter", "Hawaii", "Wake Island"), "G25", "nowhere to land")
    play(game, Move("bomber", "Hawaii", "Wake Island"))
    assert game.pieces("Wake Island", "USA")[0].path[1:] == (
        "Hawaiian Waters",
        "Wake Waters",
        "Wake Island",
    )
    refused(game, Move("bomber", "Wake Island", "Hawaii"), "G5")
    first_round(game, "Wake Island", HIT, MISS)
    refused(game, Move("bomber", "Wake Island", "Midway"), "G23", "6 steps")
    assert play(game, Move("bomber", "Wake Island", "Hawaii")).units("Hawaii")["bomber"] == 1
    refused(game, Move("bomber", "Hawaii", "Midway"), "G24", "landed")


def test_g49_long_range_aircraft():
    stacks = (
        "USA in Hawaii: fighter, bomber",
        "Japan in Wake Island: infantry",
        "Japan in Okinawa: infantry",
    )
    refused(game_with(*stacks), Move("bomber", "Hawaii", "Okinawa"), "G25")
    game = game_with(*stacks, developments={"USA": "long-range aircraft"})
    refused(game, Move("fighter", "Hawaii", "Okinawa"), "G25")
    play(game, Move("fighter", "Hawaii", "Wake Island"), Move("bomber", "Hawaii", "Okinawa"))
    assert game.battles == ["Okinawa", "Wake Island"]


def test_g24_where_planes_land():
    game = game_with("USSR in Karelia: armor, 4 fighter, bomber", "UK in North Sea: carrier")
    play(game, Move("armor", "Karelia", "Norway"), EndPhase())
    for place in "Norway", "Ukraine", "Barents Sea":
        refused(game, Move("fighter", "Karelia", place), "G24")
    refused(game, Move("bomber", "Karelia", "North Sea"), "G24", "Only fighters")
    refused(game, Move({"fighter": 3}, "Karelia", "North Sea"), "G24", "room")
    play(
        game,
        Move({"fighter": 2}, "Karelia", "North Sea"),
        Move("fighter", "Karelia", "United Kingdom"),
    )
    assert play(game, EndPhase()).units("North Sea") == army("2 fighter, carrier")


def far_strike(*more, fighters=2, **keywords):
    """Fighters from Hawaii that reach the Sea of Japan have one step left, and no land near."""
    stacks = f"USA in Hawaii: {fighters} fighter", "Japan in Sea of Japan: transport"
    return game_with(*stacks, *more, **keywords)


STRIKE = Move({"fighter": 2}, "Hawaii", "Sea of Japan")


def test_g25_all_planes_must_be_able_to_land_at_once():
    refused(far_strike(), STRIKE, "G25")
    refused(far_strike("UK in Hawaiian Waters: carrier"), STRIKE, "G25")
    game = play(far_strike("USA in US West Coast: carrier", fighters=3), STRIKE)
    refused(game, Move("fighter", "Hawaii", "Sea of Japan"), "G25")


def test_g25_a_carrier_that_is_counted_on_cannot_attack_elsewhere():
    game = play(
        far_strike("USA in Hawaiian Waters: carrier", "Japan in South Pacific: transport"), STRIKE
    )
    refused(game, Move("carrier", "Hawaiian Waters", "South Pacific"), "G25")


def test_g25_a_carrier_that_is_not_yet_placed_does_not_count():
    game = far_strike(
        "USA in Soviet Far East: complex", owners={"Soviet Far East": "USA"}, phase="purchase"
    )
    refused(play(game, Buy("carrier")), STRIKE, "G25")


def test_g24_g25_a_battle_is_supposed_won_and_planes_pay_if_it_is_not():
    game = far_strike(
        "USA in Gulf of Alaska: carrier",
        "USA in Midway: bomber",
        "Japan in North Pacific: transport",
        "Japan in Sea of Okhotsk: transport",
    )
    refused(game, STRIKE, "G25")
    play(game, Move("bomber", "Midway", "North Pacific"), STRIKE)
    first_round(game, "Sea of Japan", HIT, HIT, MISS)
    play(play(game, Engage("North Pacific"), Roll(), dice=[MISS, MISS]), Retreat(), EndPhase())
    assert game.units(power="USA") == army("bomber, carrier")


def test_g26_g27_the_carrier_comes_and_stays():
    game = play(far_strike("USA in Hawaiian Waters: carrier"), STRIKE)
    first_round(game, "Sea of Japan", HIT, HIT, MISS)
    refused(game, Move("carrier", "Hawaiian Waters", "Mexican Coast"), "G26")
    assert play(game.copy(), EndPhase()).units(power="USA") == army("2 fighter, carrier")
    play(
        game,
        Move("carrier", "Hawaiian Waters", "Wake Waters"),
        Move("fighter", "Sea of Japan", "Wake Waters"),
    )
    refused(game, Move("carrier", "Wake Waters", "Sea of Japan"), "G27")


def test_g26_carriers_that_pass_through_each_others_zones_take_in_every_fighter():
    game = game_with(
        "USA in US West Coast: carrier",
        "USA in North Pacific: carrier",
        "USA in Alaska: fighter",
        "USA in Hawaii: fighter",
        "Japan in Wake Island: infantry",
        "Japan in Okinawa Waters: transport",
        "Japan in Sea of Japan: transport",
        owners={"Soviet Far East": "Japan"},
    )
    play(
        game, Move("fighter", "Alaska", "Sea of Japan"), Move("fighter", "Hawaii", "Okinawa Waters")
    )
    play(play(game, EndPhase(), Finish(), dice=[HIT, MISS] * 2), EndPhase())
    assert game.units(power="USA") == army("2 fighter, 2 carrier")
    assert game.units("US West Coast") == {"carrier": 1}  # which was not needed


def test_g25_with_many_fleets_far_from_land():
    zones = sorted(SEA - {"Sea of Japan", "Caspian Sea"})[-16:]
    owners = {place: "Germany" for place, owner in Campaign().owner.items() if owner}
    game = game_with(
        *(f"USA in {zone}: carrier, 2 fighter" for zone in zones),
        "Japan in Sea of Japan: transport",
        owners=owners | {"Japan": "Japan"},
    )
    play(game, Move({"fighter": 2}, "Wake Waters", "Sea of Japan"))
    play(game, Move("carrier", "Sea of Okhotsk", "Sea of Japan"))
    play(first_round(game, "Sea of Japan", HIT, HIT, HIT, MISS), EndPhase())
    assert game.units() == {"fighter": 32, "carrier": 16}


def test_g27_fighters_take_off_before_their_carrier_moves():
    game = game_with("UK in Labrador Sea: carrier, 2 fighter", "Germany in Baltic Sea: transport")
    play(game, Move(["carrier", "fighter"], "Labrador Sea", "Baltic Sea"))
    assert game.units("Labrador Sea") == {"fighter": 1}
    first_round(game, "Baltic Sea", HIT, HIT, MISS)
    refused(game, Move("fighter", "Baltic Sea", "Eastern Canada"), "G23")
    refused(game, Move("carrier", "Baltic Sea", "North Sea"), "G5")
    assert play(game, EndPhase()).units("Baltic Sea") == army("2 fighter, carrier")


def test_g27_fighters_go_with_their_carrier_in_non_combat():
    game = game_with("UK in Labrador Sea: carrier, 2 fighter", phase="noncombat_move")
    play(game, Move("carrier", "Labrador Sea", "West African Coast"), EndPhase())
    assert game.units("West African Coast") == army("2 fighter, carrier")


def with_guests(carriers):
    game = game_with(
        f"UK in North Sea: {carriers} carrier, submarine",
        "USA in North Sea: 2 fighter",
        "Germany in Baltic Sea: battleship",
    )
    play(game, Move({"carrier": carriers, "submarine": 1}, "North Sea", "Baltic Sea"))
    return first_round(game, "Baltic Sea", *[MISS] * (carriers + 1), HIT)


def test_g28_an_allys_fighters_ride_along():
    game = with_guests(1)
    assert dice_of(game) == [("strike", [2]), ("attack", [1]), ("defend", [4])]
    assert not play(game.copy(), Lose("carrier")).units(power="USA")
    play(game, Lose("fighter"), Stay(), Retreat())
    assert game.units("North Sea", "USA") == {"fighter": 1}


def test_g28_they_are_on_the_carriers_that_sink_last():
    game = with_guests(2)
    seat = game.pieces(power="USA")[0].ship
    assert play(game, Lose([seat])).units(power="USA") == {"fighter": 2}


@pytest.mark.parametrize(
    ("zone", "carriers", "refuge"),
    [
        ("Wake Waters", 2, "Wake Waters"),
        ("Wake Waters", 1, "Wake Island"),
        ("North Pacific", 1, None),
        ("Midway Waters", 1, None),
        ("Sea of Okhotsk", 1, None),  # whose coast is no island
    ],
)
def test_g29_defending_fighters_outlive_their_carrier(zone, carriers, refuge):
    start = "Aleutian Waters" if zone == "Sea of Okhotsk" else "Hawaiian Waters"
    stacks = f"USA in {start}: submarine", f"Japan in {zone}: {carriers} carrier, fighter"
    game = game_with(*stacks, owners={"Soviet Far East": "Japan"})
    (fighter,) = [piece for piece in game.pieces() if piece.unit == "fighter"]
    first_round(play(game, Move("submarine", start, zone)), zone, HIT, *[HIT] * carriers)
    assert game.phase == "noncombat_move"
    assert [p.place for p in game.pieces() if p.id == fighter.id] == [refuge] * bool(refuge)


def test_g29_the_island_must_still_be_friendly_after_all_battles():
    game = game_with(
        "USA in Hawaiian Waters: submarine",
        "Japan in Wake Waters: carrier, fighter",
        owners={"Wake Island": "USA"},
    )
    first_round(
        play(game, Move("submarine", "Hawaiian Waters", "Wake Waters")), "Wake Waters", HIT, HIT
    )
    assert not game.pieces()


def test_g30_g31_each_gun_on_the_way_fires_once_when_all_orders_are_final():
    game = game_with(
        "USSR in Karelia: 2 bomber, armor",
        "Germany in Eastern Europe: aa_gun",
        "Germany in Southern Europe: aa_gun, infantry",
    )
    play(game, Move({"bomber": 2}, "Karelia", "Southern Europe", via=["Eastern Europe"]))
    play(game, Move("armor", "Karelia", "Eastern Europe"), EndPhase(), dice=[HIT, 2])
    assert (game.owner["Eastern Europe"], game.units()["bomber"]) == ("USSR", 1)
    play(game, Engage("Southern Europe"), Roll(), dice=[2, MISS, MISS])
    assert dice_of(game) == [("flak", [1]), ("attack", [4]), ("defend", [2])]
    assert play(game, Retreat(), EndPhase()).units("Karelia") == {"bomber": 1}


def test_g30_guns_fire_neither_in_non_combat_nor_from_transports():
    game = game_with(
        "UK in United Kingdom: 2 bomber",
        "Germany in North Sea: transport, aa_gun",
        "Germany in Norway: aa_gun",
    )
    play(game, Move("bomber", "United Kingdom", "North Sea"))
    first_round(game, "North Sea", HIT, MISS)
    play(game, Move("bomber", "United Kingdom", "Karelia", via=["North Sea", "Norway"]))
    assert game.units() == army("2 bomber, aa_gun")  # G32: the other gun sank


def raiding(**keywords):
    return game_with(
        "UK in United Kingdom: 2 bomber, fighter, complex",
        "Germany in Germany: aa_gun, complex, fighter",
        "Germany in Western Europe: aa_gun",
        **keywords,
    )


RAID = Raid("bomber", "United Kingdom", "Germany")
HEAVY = {"developments": {"UK": "heavy bombers"}}


def test_worked_example_a_raid():
    game = play(raiding(), RAID)
    assert game.actions[-1].via == ("North Sea", "Baltic Sea")
    assert game.raid_odds("Germany") == pytest.approx((35 / 12, 1 / 6))
    assert play(raiding(**HEAVY), RAID).raid_odds("Germany")[0] == pytest.approx(35 / 4)
    poor = play(raiding(treasury={"Germany": 4}), RAID)
    assert poor.raid_odds("Germany").expected_damage == pytest.approx(5 / 2)
    overland = Raid("bomber", "United Kingdom", "Germany", via=["North Sea", "Western Europe"])
    assert play(raiding(), overland).raid_odds("Germany")[1] == pytest.approx(1 - 25 / 36)


def test_g33_a_raid():
    game = raiding(treasury={"Germany": 20}, **HEAVY)
    refused(game, Raid("fighter", "United Kingdom", "Germany"), "G33", "Only bombers")
    for place in "Western Europe", "United Kingdom", "North Sea":
        refused(game, Raid("bomber", "United Kingdom", place), "G33")
    play(game, RAID, RAID, EndPhase())
    assert (game.battles, game.raids) == ([], ["Germany"])
    assert play(game.copy(), Finish(), dice=[2, 2] + [6] * 6).treasury["Germany"] == 0
    play(play(game, Engage("Germany"), dice=[1, 2, 1, 2, 3]), EndPhase())
    assert (game.treasury["Germany"], game.units("United Kingdom")["bomber"]) == (14, 1)
    assert game.treasury["UK"] == 60 and len(game.pieces("Germany")) == 3


def test_g34_g49_a_raid_and_an_attack_by_heavy_bombers():
    game = play(raiding(**HEAVY), RAID, Move("bomber", "United Kingdom", "Germany"), EndPhase())
    play(game, Engage("Germany"), dice=[HIT])
    play(game, Engage("Germany"), Roll(), dice=[MISS] * 5)
    assert dice_of(game) == [("flak", [1]), ("attack", [4, 4, 4]), ("defend", [4])]


def test_g49_heavy_bombers_defend_and_jets_attack_as_usual():
    held = {"USSR": "jet power", "Germany": "heavy bombers"}
    game = game_with("USSR in Karelia: fighter", "Germany in Norway: bomber", developments=held)
    first_round(play(game, Move("fighter", "Karelia", "Norway")), "Norway", MISS, MISS)
    assert dice_of(game) == [("attack", [3]), ("defend", [1])]
    assert until(play(game, Retreat()), "research", "Germany").units("Karelia") == {"fighter": 1}
