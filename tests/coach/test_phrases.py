"""A plan in a sentence."""

import re
from itertools import pairwise

import pytest

import risk_widget as rw
from risk_widget.bots.phrases import plan_in_words, turn_in_words

from ..helpers import position

NAMES = "You", "Red", "Green"
NORTH = dict.fromkeys(("Kamchatka", "Iceland", "Ural"), 9)


@pytest.mark.parametrize(
    ("targets", "words"),
    [
        (["Mongolia"], "Take Mongolia for a card."),
        (["Mongolia", "Irkutsk", "Yakutsk"], "Take 3 territories."),
        (["Mongolia", "Alaska"], "Take Mongolia, then try to break into North America at Alaska."),
        (["Argentina", "Alaska"], "Try to take South America for +2 a turn, then take Alaska too."),
        (["Japan", "Argentina"], "Try to wipe out Green for 2 cards, then take Argentina too."),
        (
            ["Argentina", "Mongolia", "Irkutsk", "Yakutsk"],
            "Try to take South America for +2 a turn, then keep going, for 4 territories in all.",
        ),
    ],
)
def test_a_plan_with_no_goal_is_named_for_the_most_that_it_gains(targets, words):
    mine = NORTH | dict.fromkeys(("Venezuela", "Brazil", "Peru"), 9)
    view = position(mine, hands={2: 2}, phase="attack").view(0)
    actions = [rw.Blitz("Peru" if name == "Argentina" else "Kamchatka", name) for name in targets]
    assert plan_in_words(view, actions, (), None, NAMES) == words


def test_the_way_to_a_goal_is_not_counted_as_going_on():
    view = position({"Ural": 30}, phase="attack").view(0)
    route = "Ural", "Siberia", "Yakutsk", "Irkutsk", "Mongolia", "Japan"
    actions = [rw.Blitz(*ends) for ends in pairwise(route)]
    assert plan_in_words(view, actions, ["Japan"], 0.9, NAMES) == "Wipe out Green (90% to succeed)."
    played = turn_in_words(view, actions, route[1:], NAMES)
    assert played == "Attack 5 territories to wipe out Green."


def test_a_route_that_stops_short_of_its_goal_is_no_other_attack():
    """As under fog, where a plan's actions end at hidden land."""
    view = position({"Ural": 30}, phase="attack", rules=rw.Rules(fog=True)).view(0)
    words = plan_in_words(view, [rw.Blitz("Ural", "Siberia")], ["Yakutsk"], 0.9, NAMES)
    assert words == "Take Yakutsk (90% to succeed)."


def test_a_played_turn_names_its_two_weightiest_gains():
    view = position({"Kamchatka": 30}, phase="attack").view(0)
    taken = "Alaska", "Japan", "Alberta", "Mongolia"
    actions = [rw.Blitz("Alaska" if name == "Alberta" else "Kamchatka", name) for name in taken]
    assert turn_in_words(view, actions, taken, NAMES) == (
        "Attack 4 territories to wipe out Green and break into North America at Alaska."
    )


def test_a_capital_counts_for_more_than_a_break():
    capitals = {"Kamchatka": 0, "Alaska": 1, "Japan": 2}
    game = position(
        {"Kamchatka": 30}, phase="attack", rules=rw.Rules(goal="capitals"), capitals=capitals
    )
    words = plan_in_words(game.view(0), [rw.Blitz("Kamchatka", "Alaska")], (), None, NAMES)
    assert words == "Try to take the capital in Alaska."


def test_an_analysis_lists_no_plan_twice_with_and_without_its_odds():
    game = rw.play([rw.bots.Search("medium")] * 4, seed=5, max_rounds=6)
    summaries = [plan.summary for plan in rw.analyze(game.view(game.to_move)).plans]
    bare = {re.sub(r"try to | \([^)]* to succeed\)", "", each) for each in summaries}
    assert len(bare) == len(summaries) > 2


def test_wiping_out_the_last_rival_is_said_to_win():
    owner = dict.fromkeys(rw.WORLD.territories, 0) | {"Japan": 1}
    game = rw.Game.from_position(owner, dict.fromkeys(owner, 9), phase="attack")
    words = plan_in_words(game.view(0), [rw.Blitz("Mongolia", "Japan")], ["Japan"], 0.5, NAMES)
    assert words == "Wipe out Red (50% to succeed), then win the game if the dice hold."
