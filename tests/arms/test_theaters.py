"""Movement, the results of battles on the map, the opening and the scenarios."""

import contextlib
import json
from collections import Counter
from importlib.resources import files
from itertools import combinations

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from shapely import Point, Polygon

from risk_widget import arms
from risk_widget.arms.theaters.theater import contents_of
from risk_widget.drawing.theater import outline

from .examples import breaking

HOME = {
    "infantry": 3,
    "trooper": 1,
    "cavalry": 1,
    "armor": 1,
    "artillery": 2,
    "fighter": 1,
    "bomber": 1,
    "aa_gun": 1,
}
THEATER = arms.Theater(
    land={
        **dict.fromkeys(["Rear", "Home", "Flank"], "Germany"),
        **dict.fromkeys(["Gap", "Fort", "Town", "Far", "Isle"], "USSR"),
        "Ally": "UK",
        "Alps": None,
    },
    sea=["Bay", "Gulf", "Ocean"],
    borders={
        "Home": ["Rear", "Flank", "Gap", "Fort", "Alps", "Bay"],
        "Fort": ["Flank", "Town", "Ally"],
        "Town": ["Gap", "Far"],
        "Bay": ["Flank", "Gulf"],
        "Gulf": ["Isle", "Ocean"],
    },
    units={
        "Rear": {"Germany": {"artillery": 1, "armor": 1, "aa_gun": 1}},
        "Home": {"Germany": HOME},
        "Flank": {"Germany": {"infantry": 1}},
        "Bay": {"Germany": {"transport": 2, "battleship": 1}},
        "Fort": {"USSR": {"infantry": 1, "aa_gun": 1}, "UK": {"cavalry": 1}},
        "Town": {"USSR": {"infantry": 1}},
        "Isle": {"USSR": {"artillery": 1}},
        "Ocean": {"UK": {"battleship": 1}},
    },
)


@pytest.fixture
def turn():
    return arms.Turn(THEATER, "germany", seed=1)


@pytest.mark.parametrize(
    ("rule", "orders"),
    [
        ("B13", [("move", "infantry", "Flank", "Rear")]),
        ("B13", [("move", "armor", "Home", "Rear", "Fort")]),
        ("B13", [("move", {"armor": 2}, "Home", "Fort")]),
        ("B13", [("move", "infantry", "Town", "Gap")]),
        ("B13", [("move", "transport", "Bay", "Home")]),
        ("13", [("move", "artillery", "Rear", "Fort")]),
        ("B10", [("move", "infantry", "Home", "Gap", "Town")]),
        ("B10", [("move", "armor", "Home", "Fort", "Town")]),
        ("B10", [("move", "bomber", "Home", "Alps")]),
        ("B10", [("move", "cavalry", "Home", "Fort"), ("move", "cavalry", "Fort", "Home")]),
        ("B11", [("move", "armor", "Home", "Bay")]),
        ("B12", [("move", "battleship", "Bay", "Ocean")]),
        ("B14", [("move", "fighter", "Home", "Far")]),
        ("B4", [("move", "aa_gun", "Home", "Gap")]),
        ("B4", [("move", "aa_gun", "Rear", "Home")]),
        ("11", [("fire", "armor", "Home", "Fort")]),
        ("11", [("fire", "artillery", "Home", "Town")]),
        ("11", [("fire", "artillery", "Home", "Fort", "Town")]),
        ("18", [("fire", "artillery", "Home", "Bay")]),
        (
            "16",
            [
                ("fire", "artillery", "Rear", "Home", "Fort"),
                ("move", {"artillery": 3}, "Home", "Fort"),
            ],
        ),
        (
            "27",
            [("ship", {"armor": 1, "cavalry": 1, "infantry": 1}, "Home", "Bay", "Gulf", "Isle")],
        ),
        ("27", [("ship", "fighter", "Home", "Bay", "Gulf", "Isle")]),
        ("B11", [("ship", "armor", "Home", "Bay", "Flank"), ("move", "armor", "Flank", "Fort")]),
        (
            "B11",
            [
                ("move", "cavalry", "Home", "Flank"),
                ("ship", "cavalry", "Flank", "Bay", "Gulf", "Isle"),
            ],
        ),
        ("C2", [("fire", "artillery", "Home", "Fort"), ("launch",)]),
        ("B5", [("fire", "battleship", "Bay", "Gulf", "Isle"), ("launch",)]),
    ],
)
def test_an_illegal_order_names_its_rule_and_changes_nothing(turn, rule, orders):
    for name, *arguments in orders[:-1]:
        getattr(turn, name)(*arguments)
    before, (name, *arguments) = repr((turn, turn.theater)), orders[-1]
    with breaking(rule):
        getattr(turn, name)(*arguments)
    assert repr((turn, turn.theater)) == before


@pytest.mark.parametrize("unit", ["cavalry", "armor"])
def test_a_blitz_takes_the_gap_and_can_retreat_to_it(turn, unit):
    turn.move(unit, "Home", "Town")
    fight = turn.start("Town", dice=[6, 6])
    assert turn.theater.owner["Gap"] == "Germany"
    fight.roll()
    fight.roll()
    with breaking("B7"):
        fight.retreat("Home")
    fight.retreat()
    assert (turn.phase, turn.theater.units("Gap"), turn.theater.owner["Town"]) == (
        "done",
        {unit: 1},
        "USSR",
    )


def test_a_retreat_takes_the_guns_inside_and_leaves_those_outside(turn):
    turn.move({"artillery": 1, "fighter": 1}, "Home", "Fort")
    turn.move("infantry", "Flank", "Fort")
    turn.fire("artillery", "Rear", "Home", "Fort")
    assert turn.battles()["Fort"].remote_artillery == 1
    fight = turn.start("Fort", dice=[6] * 7)
    for _ in range(3):
        fight.roll()
    fight.withdraw("Ally")
    fight.retreat("Flank")
    after = turn.theater
    assert after.units("Flank") == {"infantry": 1, "artillery": 1}
    assert after.units("Home") == HOME
    assert (after.units("Ally", "UK"), after.units("Fort")) == (
        {"cavalry": 1},
        {"infantry": 1, "aa_gun": 1},
    )


def test_a_capture_takes_the_aa_gun_and_planes_fly_home(turn):
    turn.move({"armor": 1, "bomber": 1}, "Home", "Fort")
    turn.start("Fort", dice=[6, 1, 1, 6, 6]).finish()
    after = turn.theater
    assert (after.owner["Fort"], after.units("Fort", "Germany")) == (
        "Germany",
        {"armor": 1, "aa_gun": 1},
    )
    assert (
        after.units("Fort") == after.units("Fort", "Germany") and after.units("Home")["bomber"] == 1
    )
    assert THEATER.owner["Fort"] == "USSR"


def test_aircraft_alone_capture_nothing(turn):
    turn.move("bomber", "Home", "Town")
    turn.move("fighter", "Home", "Gap")
    assert turn.start("Town", dice=[1, 6]).finish().result == "attacker_wins"
    assert turn.theater.owner == THEATER.owner and turn.theater.units("Home") == HOME


def test_aa_guns_fire_at_planes_that_pass_over():
    def downed(*path):
        turns = [arms.Turn(THEATER, "Germany", seed) for seed in range(120)]
        for turn in turns:
            turn.move("bomber", *path)
            turn.launch()
        return sum(turn.phase == "done" for turn in turns)

    assert 10 <= downed("Home", "Fort", "Town") <= 32
    assert downed("Home", "Town") == 0


def test_cavalry_does_not_withdraw_into_another_attack(turn):
    turn.move("armor", "Home", "Town")
    turn.move("infantry", "Home", "Fort")
    assert turn.battles()["Fort"].withdraw_to == ("Ally",)
    turn.undo()
    assert list(turn.battles()) == ["Town"]


def test_a_landing_shares_transports_and_loses_the_sunk(turn):
    turn.ship({"trooper": 1, "artillery": 1}, "Home", "Bay", "Gulf", "Isle")
    turn.send("infantry", "Flank", "Isle")
    turn.send("battleship", "Bay", "Isle")
    plan = turn.battles()["Isle"]
    assert (plan.transports, plan.battleships) == ((("artillery",), ("infantry", "trooper")), 1)
    fight = turn.start("Isle", dice=[1, 1, 6, 6, 6])
    fight.roll()
    fight.lose()
    fight.aim([0])
    fight.finish()
    assert turn.theater.units("Gulf") == {"transport": 1, "battleship": 1}
    assert turn.theater.units("Isle", "Germany") == {"infantry": 1, "trooper": 1}


def census(theater):
    return sum((Counter(theater.units(place)) for place in theater.neighbors), Counter())


STACKS = [(unit, place) for place in THEATER.neighbors for unit in THEATER.units(place, "Germany")]
any_order = st.tuples(
    st.sampled_from(STACKS), st.sampled_from(list(THEATER.neighbors)), st.booleans()
)


@settings(max_examples=60)
@given(st.lists(any_order, min_size=25, max_size=50), st.integers(0, 99))
def test_whatever_is_ordered_no_unit_is_mislaid(orders, seed):
    turn, bot, lost = arms.Turn(THEATER, "Germany", seed), arms.Bot(), Counter()
    for (unit, source), target, next_door in orders:
        with contextlib.suppress(ValueError):
            turn.send(unit, source, target, next_door=next_door)
    while turn.phase == "orders":
        try:
            turn.launch()
        except arms.IllegalOrder:
            turn.undo()
    before = census(turn.theater)
    while battles := turn.battles():
        fight = turn.start(next(iter(battles)))
        while fight.step != "over":
            bot.act(fight)
        lost += (
            Counter(fight.lost["attacker"])
            + Counter(fight.lost["defender"])
            + Counter(transport=len(fight.sunk))
        )
    after = turn.theater
    assert census(after) + lost == before
    # The constructor refuses units on enemy ground, and a second AA gun.
    units = {
        place: {power: after.units(place, power) for power in after.powers}
        for place in after.neighbors
    }
    assert repr(arms.Theater(after.owner, after.neighbors, units, sea=after.sea)) == repr(after)


def test_the_opening_additions():
    opening = arms.Opening()
    assert opening.units("Allies") == {"trooper": 8, "cavalry": 3, "artillery": 2}
    assert opening.units("axis") == {"trooper": 4, "cavalry": 5, "artillery": 3}
    assert (opening.cost("Allies"), opening.cost("Axis")) == (64, 58)
    assert opening.box("USA") == {"trooper": 36, "cavalry": 12, "artillery": 8}
    moved = opening.moved("cavalry", "libya", "Algeria")
    assert moved.cost("Axis") == 58
    assert arms.scenario("North Africa", opening=moved).theater.units("Algeria") == {
        "infantry": 1,
        "cavalry": 1,
    }
    assert "Germany (gray)" in opening._repr_html_()


def test_buying():
    purchase = arms.buy(20, {"trooper": 2, "artillery": 1})
    assert (purchase.cost, purchase.change) == (16, 4)
    assert THEATER.with_units("Flank", "Germany", purchase.units).units("Flank")["trooper"] == 2
    assert arms.buy(100, {"artillery": 9}).cost == 54
    with breaking("B15"):
        arms.buy(15, purchase.units)
    with breaking("C10"):
        arms.buy(100, {"artillery": 7}, box=arms.Opening().box("Germany"))


@pytest.mark.parametrize("name", arms.SCENARIOS)
def test_a_scenario_is_drawn_as_it_is_played(name):
    scenario = arms.scenario(name)
    theater, art = scenario.theater, contents_of(scenario.theater).art
    shapes = {place: Polygon(outline(art[place]["corners"])) for place in theater.neighbors}
    assert all(
        shape.is_valid and shape.contains(Point(art[p]["at"])) for p, shape in shapes.items()
    )
    for one, other in combinations(shapes, 2):
        assert (shapes[one].intersection(shapes[other]).length > 20) == (
            other in theater.neighbors[one]
        )
    turn = scenario.turn(seed=1)
    arms.Bot().give_orders(turn, [scenario.objective])
    assert 0.25 < turn.battles()[scenario.objective].odds().attacker_captures < 1


@pytest.mark.parametrize("name", arms.SCENARIOS)
def test_a_scenario_has_the_borders_of_the_world_board(name):
    board = json.loads((files("risk_widget.arms") / "campaign" / "board.json").read_bytes())
    world = {place: land["neighbors"] for place, land in board["land"].items()} | board["sea"]
    neighbors = arms.scenario(name).theater.neighbors
    for place, others in neighbors.items():
        assert set(others) == set(world[place]) & set(neighbors), place


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ({"land": {"A": "UK", " a": "UK"}}, "Two places"),
        ({"land": {"A": "France"}}, "no power called 'France'"),
        ({"borders": {"A": ["B"]}}, "no place called 'B'"),
        ({"units": {"A": {"Japan": "armor"}}}, "not friendly"),
        ({"units": {"A": {"UK": "transport"}}}, "cannot stand in A"),
    ],
)
def test_a_bad_theater_is_refused(arguments, message):
    with pytest.raises(ValueError, match=message):
        arms.Theater(**{"land": {"A": "UK"}, "borders": {}} | arguments)


def test_a_battle_in_which_nobody_rolls_is_over_as_it_starts():
    rules = arms.Rules().with_unit("infantry", attack=0, defense=0)
    units = {"Home": {"Germany": "infantry"}, "Town": {"USSR": "infantry"}}
    theater = arms.Theater(
        {"Home": "Germany", "Town": "USSR"}, {"Home": "Town"}, units, rules=rules
    )
    turn = arms.Turn(theater, "Germany")
    turn.move("infantry", "Home", "Town")
    assert turn.start("Town").result == "stalemate" and turn.phase == "done"
    assert turn.theater.units("Home") == {"infantry": 1}


def test_a_refused_start_leaves_the_orders_open(turn):
    turn.move("armor", "Home", "Fort")
    for territory, dice in ("Town", None), ("Fort", [7]):
        with pytest.raises(ValueError, match=r"Town|die"):
            turn.start(territory, dice=dice)
    assert turn.phase == "orders"
    assert turn.battles()["fort "].attacker == {"armor": 1}


def test_a_gun_does_not_fire_from_ground_that_it_has_just_taken(turn):
    with breaking("14"):
        turn.fire("artillery", "Home", "Gap", "Town")
    turn.send("artillery", "Home", "Gap")
    assert turn.finish().owner["gap"] == "Germany"


def test_the_bot_loads_its_transport_well_and_its_orders_are_one_step():
    turn = arms.scenario("North Africa").turn()
    arms.Bot().give_orders(turn, "egypt")
    assert turn.battles()["Egypt"].transports == (("infantry", "infantry"),)
    turn.undo()
    assert not turn.log and not turn.battles()
