"""A plan in a sentence."""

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
        (["Mongolia", "Alaska"], "Break into North America at Alaska, then take Mongolia too."),
        (["Argentina", "Alaska"], "Take South America for +2 a turn, then take Alaska too."),
        (["Japan", "Argentina"], "Wipe out Green for 2 cards, then take Argentina too."),
        (
            ["Mongolia", "Irkutsk", "Yakutsk", "Argentina"],
            "Take South America for +2 a turn, then keep going, for 4 territories in all.",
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


def test_wiping_out_the_last_rival_is_said_to_win():
    owner = dict.fromkeys(rw.WORLD.territories, 0) | {"Japan": 1}
    game = rw.Game.from_position(owner, dict.fromkeys(owner, 9), phase="attack")
    words = plan_in_words(game.view(0), [rw.Blitz("Mongolia", "Japan")], ["Japan"], 0.5, NAMES)
    assert words == "Wipe out Red (50% to succeed), then win the game if the dice hold."
