"""A plan in a sentence."""

import pytest

import risk_widget as rw
from risk_widget.bots.phrases import plan_in_words

from ..helpers import position

NAMES = "You", "Red", "Green"
NORTH = dict.fromkeys(("Kamchatka", "Iceland", "Ural"), 9)


@pytest.mark.parametrize(
    ("targets", "words"),
    [
        (["Mongolia"], "Take Mongolia for a card."),
        (["Mongolia", "Irkutsk", "Yakutsk"], "Take 3 territories."),
        (["Mongolia", "Alaska"], "Break into North America at Alaska."),
        (["Alaska", "Argentina"], "Take South America for +2 a turn."),
        (["Argentina", "Japan"], "Wipe out Green for 2 cards."),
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
