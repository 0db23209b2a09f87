"""Exact odds at sea, against the worked examples, a plain calculation and played battles."""

from collections import Counter
from copy import copy
from functools import cache

import pytest

from risk_widget.arms import (
    Battle,
    EndPhase,
    Finish,
    Fire,
    Lose,
    Move,
    SeaBattle,
    StandingOrders,
)
from risk_widget.arms.combat import order

from .helpers import HIT, MISS, army, first_round, game_with, play

RESULTS = ("attacker_wins", "defender_wins", "both_destroyed", "stalemate")
VALUES = {
    "transport": (0, 1),
    "submarine": (2, 2),
    "carrier": (1, 3),
    "battleship": (4, 4),
    "fighter": (3, 4),
    "bomber": (4, 1),
}
PEARL = "submarine fighter carrier battleship"


def chances(odds):
    return [getattr(odds, result) for result in RESULTS]


def in_order(ours, theirs, **keywords):
    """Each side is listed in its order of loss."""
    ours, theirs = ours.split(), theirs.split()
    orders = {"attacker_order": [*Counter(ours)], "defender_order": [*Counter(theirs)]}
    return SeaBattle(ours, theirs, **orders, **keywords)


@pytest.mark.parametrize(
    ("ours", "theirs", "expected"),
    [
        ("submarine", "transport", (3 / 4, 1 / 4, 0)),
        ("submarine", "submarine", (3 / 5, 2 / 5, 0)),
        ("submarine", "battleship", (3 / 7, 4 / 7, 0)),
        ("submarine", "carrier fighter", (0, 1, 0)),
        ("fighter", "transport submarine", (5 / 7, 2 / 7, 0)),
        ("fighter", "submarine transport", (25 / 49, 19 / 49, 5 / 49)),
        (PEARL, "submarine fighter carrier", (0.748069, 0.186136, 0.065795)),
        (PEARL, "submarine carrier fighter", (0.718071, 0.196135, 0.085794)),
    ],
)
def test_the_worked_examples(ours, theirs, expected):
    assert chances(in_order(ours, theirs).odds()) == pytest.approx([*expected, 0], abs=5e-7)


def test_a_submarine_sinks_a_carrier_three_times_in_eight():
    outcomes = SeaBattle("submarine", ["carrier", "fighter"]).odds().outcomes
    assert sum(p for _, left, p in outcomes if not left["carrier"]) == pytest.approx(3 / 8)


def hits(units, side):
    found = Counter({0: 1.0})
    for chance in [VALUES[unit][side] / 6 for unit in units]:
        before, found = found, Counter()
        for number, p in before.items():
            found.update({number: p * (1 - chance), number + 1: p * chance})
    return found.items()


def split(fleet):
    return [u for u in fleet if u == "submarine"], [u for u in fleet if u != "submarine"]


def after(fleet, torpedoes, others=0):
    ships = [n for n, unit in enumerate(fleet) if unit not in ("fighter", "bomber")]
    return tuple(unit for n, unit in enumerate(fleet) if n not in ships[:torpedoes])[others:]


def one_round(ours, theirs):
    ends = Counter()
    for struck, p in hits(split(ours)[0], 0):
        firing = after(theirs, struck)
        for scored, q in hits(split(ours)[1], 0):
            for torpedoes, r in hits(split(firing)[0], 1):
                for others, s in hits(split(firing)[1], 1):
                    ends[after(ours, torpedoes, others), after(firing, 0, scored)] += p * q * r * s
    return ends


@cache
def plain_odds(ours, theirs, dives=False, rounds=None):
    """Written from G14 to G18 alone."""
    if not ours or not theirs or rounds == 0:
        result = {(1, 0): 0, (0, 1): 1, (0, 0): 2, (1, 1): 3}[bool(ours), bool(theirs)]
        return [float(n == result) for n in range(4)]
    total, again = [0.0] * 4, 0.0
    for (left, facing), p in one_round(ours, theirs).items():
        facing = tuple(split(facing)[1]) if dives and left else facing
        if (left, facing) == (ours, theirs) and rounds is None:
            again += p
        else:
            later = plain_odds(left, facing, dives, rounds and rounds - 1)
            total = [so_far + p * chance for so_far, chance in zip(total, later, strict=True)]
    return [chance / (1 - again) for chance in total]


FLEETS = [
    ("submarine submarine bomber transport", "fighter submarine submarine carrier"),
    ("fighter fighter submarine carrier", "submarine submarine transport battleship"),
    ("transport transport", "submarine transport"),
    ("bomber battleship", "submarine submarine submarine"),
    ("submarine submarine submarine", "transport fighter fighter carrier"),
]


@pytest.mark.parametrize("rounds", [None, 1, 3])
@pytest.mark.parametrize("dives", [False, True, lambda now: True])
@pytest.mark.parametrize(("ours", "theirs"), FLEETS)
def test_against_a_plain_calculation(ours, theirs, dives, rounds):
    odds = in_order(ours, theirs, submarines_withdraw=dives, retreat_after_round=rounds).odds()
    expected = plain_odds(tuple(ours.split()), tuple(theirs.split()), bool(dives), rounds)
    assert chances(odds) == pytest.approx(expected, abs=1e-9)


def assert_near(count, games, chance):
    assert abs(count - games * chance) <= 3.5 * (games * chance * (1 - chance)) ** 0.5 + 1e-6


DEVELOPED = in_order(
    *FLEETS[0],
    attacker_developments=["heavy bombers", "super submarines"],
    defender_developments="jet power",
)
WARY = in_order(
    *FLEETS[1],
    submarines_withdraw=lambda now: now.round > 1,
    retreat_when=lambda now: now.attacker["fighter"] < 1,
)


@pytest.mark.parametrize("battle", [DEVELOPED, WARY])
def test_played_fights_agree_with_the_odds(battle):
    results = Counter(battle.fight(seed).result for seed in range(300))
    for result, chance in zip(RESULTS, chances(battle.odds()), strict=True):
        assert_near(results[result], 300, chance)


@pytest.mark.parametrize("battle", [DEVELOPED, WARY])
def test_the_odds_at_each_step_are_the_mean_of_those_after_it(battle):
    for seed in range(3):
        fight = battle.start(seed)
        while fight.step != "over":
            before, mean = chances(fight.odds()), [0.0] * 4
            for branch, p in branches(fight):
                mean = [m + p * c for m, c in zip(mean, chances(branch.odds()), strict=True)]
            assert before == pytest.approx(mean, abs=1e-9)
            fight.advance()
        assert getattr(fight.odds(), fight.result) == 1


@pytest.mark.parametrize(
    "parts",
    [
        [("strike",), ("attack",), ("defend",), ("withdraw",)],
        [("defend",), ("withdraw",), ("attack",), ("strike",)],
        [("withdraw",), ("attack", "defend"), ("strike",)],
    ],
)
def test_play_and_odds_both_follow_the_one_order_of_a_round(monkeypatch, parts):
    ours, theirs = {"submarine": 2, "fighter": 1}, {"submarine": 1, "carrier": 1, "battleship": 1}
    battle, games = SeaBattle(ours, theirs, submarines_withdraw=True), 600
    usual = battle.odds().attacker_wins
    monkeypatch.setattr(order, "ROUND", parts)
    chance = battle.odds().attacker_wins
    assert abs(chance - usual) > 0.02
    assert battle.replace(retreat_after_round=999).odds().attacker_wins == pytest.approx(chance)
    assert_near(sum(battle.fight(n).result == "attacker_wins" for n in range(games)), games, chance)


def branches(fight):
    rolls = {(): 1.0}
    for unit, needs in fight.to_roll:
        before, rolls = rolls, Counter()
        for faces, p in before.items():
            for face, q in (HIT, needs / 6), (MISS, 1 - needs / 6):
                rolls[tuple(sorted([*faces, (unit, face)]))] += p * q
    for faces, p in rolls.items():
        branch, units = copy(fight), [unit for unit, _ in fight.to_roll]
        if faces:
            branch.roll([face for _, face in sorted(faces, key=lambda f: units.index(f[0]))])
        else:
            branch.advance()
        yield branch, p


def test_a_landing_after_its_sea_battle():
    landing = Battle(defender="infantry", transports=["armor"], battleships=1)
    odds = SeaBattle("battleship", "submarine", landing=landing).odds()
    cleared = plain_odds(("battleship", "transport"), ("submarine",))[0]
    assert odds.transports_through() == pytest.approx({0: 1 - cleared, 1: cleared})
    assert odds.landing.attacker_captures == pytest.approx(cleared / 2)  # no bombardment (G20)
    assert sum(chances(odds.landing)) == pytest.approx(1)
    assert list(odds.landing.frame()["transports"]) == [0, 1]
    assert "The landing captures" in repr(odds) and "Transports" in odds.landing._repr_html_()
    unopposed = SeaBattle("battleship", landing=landing).odds().landing
    assert unopposed.attacker_captures == pytest.approx(landing.odds().attacker_captures)


def test_developments_count_ashore_too():
    game = game_with(
        "UK in Barents Sea: transport, armor, battleship",
        "UK in United Kingdom: bomber",
        "Germany in North Sea: submarine",
        "Germany in Norway: fighter, infantry",
        developments={"UK": "heavy bombers", "Germany": "jet power"},
    )
    play(game, Move(["armor", "battleship"], "Barents Sea", "Norway"))
    play(game, Move("bomber", "United Kingdom", "Norway"))
    battle = SeaBattle(
        "battleship",
        "submarine",
        landing=Battle(
            "bomber", ["fighter", "infantry"], transports=["armor"], keep_land_unit=True
        ),
        attacker_developments="heavy bombers",
        defender_developments="jet power",
    )
    assert chances(battle.odds().landing) == pytest.approx(chances(game.odds("Norway")))


def passengers():
    game = game_with(
        "UK in North Sea: 2 carrier, submarine, fighter",
        "USA in North Sea: 3 fighter",
        "Germany in Baltic Sea: 2 submarine, carrier, fighter",
        "Japan in Baltic Sea: fighter",
        developments={"Japan": "jet power"},
    )
    return play(game, Move(game.pieces(power="UK"), None, "Baltic Sea")), "Baltic Sea"


def two_fleets():
    game = game_with(
        "UK in Labrador Sea: 2 transport, artillery, 2 infantry, submarine",
        "UK in Baltic Sea: transport, armor, battleship",
        "UK in United Kingdom: bomber",
        "Germany in North Sea: submarine",
        "Germany in Norway: artillery, infantry, fighter, aa_gun",
        "Japan in Norway: fighter, trooper",
        developments={"UK": "heavy bombers", "Japan": "jet power"},
    )
    play(game, Move(army("artillery, 2 infantry, submarine"), "Labrador Sea", "Norway"))
    play(game, Move("armor", "Baltic Sea", "Norway"), Fire("battleship", "Baltic Sea", "Norway"))
    return play(game, Move("bomber", "United Kingdom", "Norway")), "Norway"


@pytest.mark.parametrize("ordered", [passengers, two_fleets])
def test_a_campaigns_battles_agree_with_its_odds(ordered):
    (game, place), games, wins, captures = ordered(), 200, 0, 0
    odds = game.odds(place)
    game.set_standing_orders("Germany", StandingOrders())
    assert chances(play(game, EndPhase()).odds(place)) == chances(odds)
    for seed in range(games):
        played = play(game.copy(seed), Finish())
        sides = {p.power in ("UK", "USA") for p in played.pieces(place) if p.unit != "aa_gun"}
        wins += sides == {True}
        captures += played.owner.get(place) == "UK"
    assert 0.1 < odds.attacker_wins < 0.9
    assert_near(wins, games, odds.attacker_wins)
    assert_near(captures, games, odds.attacker_captures)


def test_a_campaigns_odds_in_the_middle_of_a_battle():
    game = game_with("UK in North Sea: submarine", "Germany in Baltic Sea: submarine, battleship")
    first_round(play(game, Move("submarine", "North Sea", "Baltic Sea")), "Baltic Sea", HIT)
    assert game.odds("Baltic Sea").attacker_wins == pytest.approx(1 / 3 * 3 / 7)
    play(game, Lose("battleship"), dice=[MISS])
    assert game.odds("Baltic Sea").attacker_wins == pytest.approx(3 / 5)


@pytest.mark.parametrize(
    ("keywords", "words"),
    [
        ({"attacker": ()}, "at least one"),
        ({"attacker": "infantry"}, "Cargo goes in landing"),
        ({"defender": "allied_fighter"}, "ships and planes"),
        ({"defender": 3}, "must be a dict"),
        ({"defender": {"submarine": 101}}, "100"),
        ({"attacker_order": ["carrier", "Carriers"]}, "once"),
        ({"attacker_developments": "lasers"}, "no development"),
        ({"submarines_withdraw": "yes"}, "True or False"),
        ({"retreat_when": 2}, "function"),
        ({"landing": Battle("armor", "armor")}, "no transports"),
        ({"landing": "armor"}, "rw.arms.Battle"),
    ],
)
def test_a_sea_battle_that_makes_no_sense(keywords, words):
    with pytest.raises(ValueError, match=words):
        SeaBattle("Submarines", "transport").replace(**keywords)
