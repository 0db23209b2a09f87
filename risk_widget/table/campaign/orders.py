"""The orders of the present phase, as a list from which any can be taken back."""

from collections.abc import Collection
from contextlib import suppress
from itertools import takewhile
from typing import Any

from ...arms import Campaign, Fire, IllegalOrder, Raid
from ...arms.campaign.actions import Order
from ...arms.campaign.campaign import state_of
from ...arms.campaign.state import Piece, tally
from ...arms.units import in_words
from .messages import GivenOrder

_VERBS = {Fire: "fires at", Raid: "raids"}


def _given(campaign: Campaign) -> list[Any]:
    """Spelt out, so that one order of a player's may be several of these."""
    return [*takewhile(lambda action: isinstance(action, Order), reversed(campaign.actions))][::-1]


def given_orders(campaign: Campaign) -> list[GivenOrder]:
    pieces = state_of(campaign).pieces
    orders: dict[tuple[str, str, str], tuple[list[int], list[Piece]]] = {}
    for number, step in enumerate(_given(campaign)):
        moved = [pieces[each] for each in step.units]
        way = step.source or moved[0].path[0], _VERBS.get(type(step), "→"), step.target
        steps, units = orders.setdefault(way, ([], []))
        steps.append(number)
        units += moved
    return [
        {"steps": steps, "way": " ".join(way), "units": in_words(tally(units))}
        for way, (steps, units) in orders.items()
    ]


def take_back(campaign: Campaign, steps: Collection[int]) -> None:
    """With any later orders that depend on them, such as the escort of a landing."""
    given, trial = _given(campaign), campaign.copy()
    if not steps or max(steps) >= len(given):
        raise ValueError("There is no such order to take back")
    first = len(campaign.actions) - len(given)
    for game in trial, campaign:  # the trial shows whether they can still be undone
        while len(game.actions) > first + min(steps):
            game.undo()
    for number in range(len(campaign.actions) - first, len(given)):
        if number not in steps:
            with suppress(IllegalOrder):
                campaign.play(given[number])
