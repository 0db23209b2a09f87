"""Ships, transports and sea battles."""

import pytest

from risk_widget.arms import (
    EndPhase,
    Engage,
    Finish,
    Fire,
    Lose,
    Move,
    Retreat,
    Roll,
    Ship,
    StandingOrders,
    Stay,
    Withdraw,
)

from .helpers import HIT, MISS, army, dice_of, first_round, game_with, ids, play, refused, until


def attack(ours, theirs, *more, **keywords):
    """The UK sails from the North Sea against Germany in the Baltic Sea."""
    game = game_with(
        f"UK in North Sea: {ours}", f"Germany in Baltic Sea: {theirs}", *more, **keywords
    )
    return play(game, Move(army(ours), "North Sea", "Baltic Sea"))


def test_g6_g8_any_enemy_ship_closes_a_zone():
    stacks = "UK in Barents Sea: 2 submarine", "Germany in North Sea: transport"
    game = game_with(*stacks, "Germany in Baltic Sea: transport")
    refused(game, Move("submarine", "Barents Sea", "Baltic Sea"), "G8", "North Sea")
    refused(game, Move("submarine", "Barents Sea", "Karelia"), "B13", "stay at sea")
    refused(play(game.copy(), EndPhase()), Move("submarine", "Barents Sea", "North Sea"), "G6")
    play(game, Move("submarine", "Barents Sea", "North Sea"))
    refused(game, Move("submarine", "North Sea", "Barents Sea"), "G8")
    first_round(game, "North Sea", HIT)
    refused(game, Move("submarine", "North Sea", "Barents Sea"), "G5")
    assert play(game, Move("submarine", "Barents Sea", "Labrador Sea")).units("Labrador Sea")


@pytest.mark.parametrize(
    ("start", "end", "bank"),
    [
        ("Red Sea", "Eastern Mediterranean", "Egypt"),
        ("Eastern Mediterranean", "Red Sea", "Syria"),
        ("Caribbean Sea", "Gulf of Panama", "Panama"),
    ],
)
def test_g9_canals(start, end, bank):
    stacks = f"USSR in {start}: carrier, fighter", f"UK in {end}: carrier"
    sail = Move("carrier", start, end)
    assert play(game_with(*stacks, phase="noncombat_move"), sail).units(end)["carrier"] == 2
    game = game_with(*stacks, phase="noncombat_move", owners={bank: "Japan"})
    refused(game, sail, "G9", bank)
    assert play(game, Move("fighter", start, end)).units(end)["fighter"] == 1


def test_g9_a_canal_opens_only_in_the_turn_after_its_capture():
    game = game_with("UK in Red Sea: submarine", "UK in Syria: armor", owners={"Egypt": "Germany"})
    sail = Move("submarine", "Red Sea", "Eastern Mediterranean")
    refused(play(game, Move("armor", "Syria", "Egypt"), EndPhase()), sail, "G9")
    play(until(play(game, EndPhase()), "noncombat_move", "UK"), sail)
    assert game.units("Eastern Mediterranean") == {"submarine": 1}


def test_g9_g18_a_closed_canal_bars_a_withdrawal():
    game = game_with("UK in Indian Coast: submarine", "Germany in Red Sea: submarine")
    play(game, Move("submarine", "Indian Coast", "Red Sea"))
    play(first_round(game, "Red Sea", MISS, MISS), Stay())
    refused(game, Withdraw("Eastern Mediterranean"), "G18")


def test_g10_g11_loading_on_the_way_and_splitting_the_cargo():
    game = game_with(
        "UK in Labrador Sea: transport",
        "UK in Eastern Canada: infantry",
        "UK in United Kingdom: trooper",
        owners={"Norway": "UK"},
        phase="noncombat_move",
    )
    play(
        game,
        Move("infantry", "Eastern Canada", "North Sea"),
        Move("trooper", "United Kingdom", "Baltic Sea"),
    )
    assert game.units("Baltic Sea") == army("infantry, trooper, transport")
    refused(game, Move("infantry", "Baltic Sea", "Germany"), "G6")
    play(game, Move("infantry", "Baltic Sea", "Norway"), Move("trooper", "Baltic Sea", "Karelia"))
    refused(game, Move("infantry", "Norway", "Karelia"), "G5")
    assert game.units("Karelia") == {"trooper": 1}


def test_g10_b11_a_ferry_without_sailing_and_what_it_uses_up():
    game = game_with(
        "UK in North Sea: transport",
        "UK in United Kingdom: 2 armor",
        owners={"Norway": "UK"},
        phase="noncombat_move",
    )
    (ship,) = ids(game, "North Sea", "transport")
    play(game, Move("armor", "United Kingdom", "Norway"))
    refused(game, Move("transport", "North Sea", "Baltic Sea"), "B11", "Unloading")
    refused(game, Move("armor", "United Kingdom", "Norway"), "B11", "No transport with room")
    refused(game, Ship("armor", "United Kingdom", "Norway", ship, via=()), "27")


def test_b11_a_unit_that_has_marched_cannot_board():
    game = game_with(
        "USSR in Russia: armor", "USSR in Barents Sea: transport", phase="noncombat_move"
    )
    refused(
        play(game, Move("armor", "Russia", "Karelia")),
        Move("armor", "Karelia", "Barents Sea"),
        "B11",
    )


@pytest.mark.parametrize(
    ("cargo", "fits"),
    [
        *[(cargo, True) for cargo in ("2 infantry", "infantry, trooper", "cavalry", "aa_gun")],
        *[(cargo, False) for cargo in ("3 trooper", "2 cavalry", "artillery, infantry", "fighter")],
    ],
)
def test_27_a_transports_load(cargo, fits):
    game = game_with(
        "UK in North Sea: transport", f"UK in United Kingdom: {cargo}", phase="noncombat_move"
    )
    order = Ship(army(cargo), "United Kingdom", "North Sea", game.pieces("North Sea")[0].id, via=())
    if not fits:
        return refused(game, order, "27")
    until(until(play(game, order), "research", "USA"), "research", "UK")
    assert game.units("North Sea") == army(f"{cargo}, transport")
    return None


def test_g10_no_loading_in_a_hostile_zone():
    game = game_with(
        "USSR in North Sea: transport",
        "USSR in Karelia: infantry",
        "Germany in Baltic Sea: transport",
    )
    (ship,) = ids(game, "North Sea", "transport")
    refused(game, Ship("infantry", "Karelia", "Germany", ship, via=["Baltic Sea"]), "G10")


def test_g4_g11_one_territory_in_combat():
    game = game_with("UK in North Sea: transport, 2 infantry")
    (ship,) = ids(game, "North Sea", "transport")
    refused(game, Move("infantry", "North Sea", "United Kingdom"), "G4")
    play(game, Move("infantry", "North Sea", "Norway"))
    refused(game, Ship("infantry", "North Sea", "Western Europe", ship, via=()), "G11")
    refused(game, Move("infantry", "North Sea", "Western Europe"), "G11", "lands in Norway")
    refused(game, Move("transport", "North Sea", "Baltic Sea"), "B11")
    assert play(game, EndPhase()).owner["Norway"] == "UK"
    refused(game, Move("infantry", "North Sea", "United Kingdom"), "G5")


def test_g12_an_allys_transport():
    game = game_with(
        "UK in Eastern Canada: 2 infantry", "USA in Labrador Sea: transport", phase="noncombat_move"
    )
    (ship,) = ids(game, "Labrador Sea", "transport")
    refused(game, Ship("infantry", "Eastern Canada", "North Sea", ship, ["North Sea"]), "G12")
    play(game, Move({"infantry": 2}, "Eastern Canada", "Labrador Sea"))
    refused(game, Move("infantry", "Labrador Sea", "Western Canada"), "G12", "later turn")
    play(until(game, "noncombat_move", "USA"), Move("transport", "Labrador Sea", "North Sea"))
    refused(game, Ship(game.pieces(power="UK"), None, "United Kingdom"), "B13")
    play(until(game, "combat_move", "UK"), Move("infantry", "North Sea", "Norway"), EndPhase())
    assert game.owner["Norway"] == "UK"
    refused(game, Ship("infantry", "North Sea", "United Kingdom", ship, via=()), "G5")


def test_g13_cargo_never_fights_and_sinks_with_its_own_transport():
    game = attack("submarine", "2 transport, armor, infantry")
    first_round(game, "Baltic Sea", HIT)
    refused(game, Lose("infantry"), "B2")
    (armor,) = [piece for piece in game.pieces() if piece.unit == "armor"]
    usual = play(game.copy(), Lose(), dice=[MISS])
    assert usual.units(power="Germany") == army("transport, armor")
    play(game, Lose([armor.ship]), dice=[MISS])
    assert game.units(power="Germany") == army("transport, infantry")
    assert dice_of(game)[1] == ("defend", [1])


def test_g13_cargo_stays_on_its_transport():
    game = game_with("UK in North Sea: 2 transport, armor", phase="noncombat_move")
    empty = ids(game, "North Sea", "transport")[1]
    refused(game, Ship("armor", "North Sea", "North Sea", empty, via=()), "G13")


def test_g14_attacking_submarines_strike_first_in_every_round():
    game = attack("2 submarine, battleship", "3 submarine")
    play(first_round(game, "Baltic Sea", 2, 3, 5, 3, 3), Stay(), Stay())
    play(game, Roll(), dice=[2, 3, 4, MISS])
    assert game.units("Baltic Sea") == army("2 submarine, battleship")
    assert [e.text for e in game.log if e.kind == "loss"] == [
        "Germany lost 1 submarine in Baltic Sea"
    ] * 3


def test_g14_defending_submarines_do_not_strike_first():
    game = first_round(attack("battleship", "submarine"), "Baltic Sea", 4, 2)
    assert not game.pieces() and game.phase == "noncombat_move"


def test_g15_submarines_hit_only_ships():
    game = first_round(
        attack("3 submarine", "carrier, 2 fighter"), "Baltic Sea", *[HIT] * 3, MISS, MISS
    )
    assert dice_of(game) == [("strike", [2, 2, 2]), ("defend", [4, 4])]


def test_g15_a_defending_submarines_hit_comes_before_the_others():
    game = attack("submarine, carrier, fighter", "submarine, transport")
    first_round(game, "Baltic Sea", MISS, MISS, MISS, MISS, HIT)
    refused(game, Lose("fighter"), "G15", "1 ship")
    game = attack("carrier, 2 fighter", "submarine, transport")
    first_round(game, "Baltic Sea", MISS, MISS, MISS, HIT, HIT)
    assert game.units("Baltic Sea", "UK") == {"fighter": 1}


def test_g16_who_takes_part():
    game = attack(
        "transport, battleship",
        "carrier, fighter",
        "UK in United Kingdom: bomber",
        "Japan in Baltic Sea: transport",
        "Germany in Germany: fighter",
    )
    first_round(
        play(game, Move("bomber", "United Kingdom", "Baltic Sea")),
        "Baltic Sea",
        MISS,
        MISS,
        HIT,
        MISS,
        MISS,
    )
    assert dice_of(game) == [("attack", [4, 4]), ("defend", [1, 3, 4])]
    assert play(game, Lose("transport")).units("Baltic Sea", "UK") == army("battleship, bomber")


def test_g17_g18_the_order_of_leaving():
    game = attack("3 submarine, battleship", "2 submarine, transport")
    first_round(game, "Baltic Sea", *[MISS] * 7)
    assert (game.to_move, game.legal_actions()) == ("UK", [Stay(), Withdraw("North Sea")])
    refused(game, Retreat("North Sea"), "G19", "withdraw submarines or stay")
    refused(game, Withdraw("Barents Sea"), "G18")
    refused(game, Withdraw("North Sea", "battleship"), "G18")
    blocked = play(game.copy(), Stay(), Withdraw("North Sea", "submarine"))
    refused(blocked, Retreat("North Sea"), "G19")
    assert blocked.legal_actions() == [Roll()]
    play(game, Withdraw("North Sea", {"submarine": 2}))  # which leaves the defenders no way out
    assert (game.to_move, game.legal_actions()) == ("UK", [Stay(), Retreat("North Sea")])
    assert play(game, Retreat()).units("North Sea") == army("3 submarine, battleship")


def test_g17_the_last_side_left_stays():
    game = first_round(attack("submarine", "submarine"), "Baltic Sea", MISS, MISS)
    play(game, Withdraw("North Sea"))
    assert (game.phase, game.units("Baltic Sea")) == ("noncombat_move", {"submarine": 1})


def test_g18_g19_the_ways_out():
    game = game_with(
        "UK in Labrador Sea: battleship",
        "UK in Barents Sea: transport",
        "UK in Iberian Coast: transport",
        "Germany in North Sea: submarine",
    )
    play(
        game,
        Move("battleship", "Labrador Sea", "North Sea"),
        Move("transport", "Barents Sea", "North Sea"),
    )
    first_round(game, "North Sea", MISS, MISS)
    assert {each.to for each in game.legal_actions()[1:]} == {
        "Baltic Sea",
        "Barents Sea",
        "Labrador Sea",
    }
    refused(play(game, Stay()), Retreat("Iberian Coast"), "G19")
    assert play(game, Retreat("Barents Sea")).units("Barents Sea") == army("transport, battleship")


def test_g19_planes_alone_can_always_break_off():
    game = game_with("USSR in Karelia: fighter", "Germany in Baltic Sea: transport")
    first_round(play(game, Move("fighter", "Karelia", "Baltic Sea")), "Baltic Sea", MISS, MISS)
    refused(game, Retreat("North Sea"), "G19", "only planes")
    assert play(game, Retreat(), EndPhase()).units("Karelia") == {"fighter": 1}


def contested_landing(garrison="infantry", guard="submarine"):
    """The cargo has been aboard since an earlier turn."""
    game = game_with(
        "UK in North Sea: transport, armor, 2 battleship",
        "UK in Karelia: infantry",
        f"Germany in Baltic Sea: {guard}",
        f"Germany in Eastern Europe: {garrison}",
    )
    return play(game, Move(["armor", "battleship"], "North Sea", "Eastern Europe"))


def test_g7_g20_a_landing_follows_its_sea_battle_without_bombardment():
    game = contested_landing("artillery")
    refused(game, Fire("battleship", "North Sea", "Eastern Europe"), "G20")
    assert play(game, EndPhase()).battles == ["Baltic Sea", "Eastern Europe"]
    refused(game, Engage("Eastern Europe"), "G7", "Baltic Sea comes before")
    play(play(game, Engage("Baltic Sea"), Roll(), dice=[MISS, MISS]), Stay())
    game.set_standing_orders("Germany", StandingOrders())
    play(game, Finish("Eastern Europe"), dice=[HIT, MISS, MISS, HIT, MISS])
    assert game.units("Eastern Europe") == {"armor": 1} and game.owner["Eastern Europe"] == "UK"


def test_g20_a_withdrawal_clears_the_zone():
    game = game_with("UK in Barents Sea: transport, armor", "Germany in North Sea: submarine")
    game.set_standing_orders("Germany", StandingOrders(withdraw_submarines=True))
    first_round(play(game, Move("armor", "Barents Sea", "Norway")), "North Sea", MISS)
    assert (game.owner["Norway"], game.units("North Sea")) == ("UK", {"transport": 1})


@pytest.mark.parametrize("sinks", [False, True])
def test_g21_without_the_landing_the_others_fight_an_ordinary_battle(sinks):
    game = play(contested_landing(guard="transport"), Move("infantry", "Karelia", "Eastern Europe"))
    first_round(game, "Baltic Sea", MISS, HIT if sinks else MISS)
    play(game, *[Lose("transport")] * sinks, Retreat())
    play(play(game, Engage("Eastern Europe"), Roll(), dice=[MISS, MISS]), Retreat("Karelia"))
    assert game.units("North Sea")["armor"] == game.units()["armor"] == (not sinks)
    assert game.units("Karelia") == {"infantry": 1}


def test_g22_transports_alone_fight_to_a_finish():
    game = play(attack("transport", "transport"), EndPhase(), Finish(), dice=[MISS, MISS, HIT])
    assert (game.phase, game.units(power="UK")) == ("noncombat_move", {})


def test_g49_super_submarines_only_attack_better():
    both = dict.fromkeys(["UK", "Germany"], "super submarines")
    game = first_round(attack("submarine", "submarine", developments=both), "Baltic Sea", 4, 3)
    assert dice_of(game) == [("strike", [3]), ("defend", [2])]


def test_escorts_join_a_landing_and_battleships_fire_only_when_told():
    game = game_with(
        "UK in North Sea: transport, armor, submarine",
        "UK in Labrador Sea: carrier, 2 battleship",
        "Germany in Norway: infantry",
    )
    play(
        game,
        Move("armor", "North Sea", "Norway"),
        Move(["carrier", "battleship"], "Labrador Sea", "Norway"),
    )
    play(game, Move("battleship", "Labrador Sea", "North Sea"))
    with pytest.raises(ValueError, match="there already"):
        game.play(Move("submarine", "North Sea", "Norway"))
    assert dice_of(first_round(game, "Norway", MISS, MISS, MISS))[0] == ("bombard", [4])


def test_the_odds_of_a_landing_wait_for_fighters_that_outlive_their_carrier():
    game = first_round(contested_landing(guard="carrier, fighter"), "Baltic Sea", HIT)
    play(game, Lose("carrier"), dice=[MISS, MISS])
    through = game.odds("Baltic Sea").transports_through()[1]
    assert through < 0.95
    assert game.odds("Eastern Europe").attacker_captures == pytest.approx(through / 2)
