"""The board, the course of a turn, and money."""

import pytest

from risk_widget import arms
from risk_widget.arms import (
    Buy,
    Campaign,
    EndPhase,
    Engage,
    Finish,
    Move,
    Place,
    Raid,
    Research,
    Roll,
)

from .helpers import HIT, MISS, NEIGHBORS, SEA, first_round, game_with, play, refused, until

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
