"""What the seat to move can do: the core's answers, gathered for views and tables."""

from itertools import combinations
from typing import TYPE_CHECKING, Any, NamedTuple

import numpy as np

from .actions import (
    Action,
    Attack,
    AutoPlace,
    Blitz,
    Defend,
    EndPhase,
    Fortify,
    Occupy,
    Place,
    Trade,
)
from .board import Card
from .core.bitsets import members
from .core.cards import earns_bonus, set_value
from .core.combat import most_attack_dice
from .core.layout import NEUTRAL
from .core.play import list_destinations

if TYPE_CHECKING:
    from .view import View


class CardSet(NamedTuple):
    """Three cards that can be traded, and the armies that they bring now."""

    cards: tuple[Card, ...]
    armies: int
    bonuses: tuple[str, ...]  # the territories that could take the bonus

    def trade(self) -> Trade:
        """The action that trades this set."""
        return Trade(self.cards)


def card_sets(view: "View") -> list[CardSet]:
    """Every set in the viewer's hand, as it would trade now."""
    if len(view.hand) < 3:
        return []
    state, board = view._known_state()[0], view.board
    bonus = {c for c in view.hand if earns_bonus(state, view.me, board._card_number[c])}
    return [
        CardSet(cards, int(armies), tuple(str(c.territory) for c in cards if c in bonus))
        for cards in dict.fromkeys(combinations(view.hand, 3))
        if (armies := set_value(state, board._layout[0], *(board._card_number[c] for c in cards)))
    ]


def placements(view: "View") -> dict[str, int]:
    """The most armies that each territory can be given now."""
    if view.must_trade:
        return {}
    reserves = {view.to_move: view.reserve, NEUTRAL: view.neutral_reserve}
    return {name: reserves[owner] for name, owner in view.owner.items() if reserves.get(owner)}


def destinations(view: "View") -> dict[str, list[str]]:
    """Where each territory can attack or, in the fortify phase, send armies."""
    names = view.board.territories
    found: Any = np.empty(len(names), np.int64)
    list_destinations(view._known_state(), view.board._layout, found)
    return {
        source: [names[target] for target in members(targets)]
        for source, targets in zip(names, found.tolist(), strict=True)
        if targets
    }


def spare_armies(view: "View", source: str) -> int:
    """The most armies that can leave a territory."""
    return view.armies[source] - 1


def _least_and_most(least: int, most: int) -> tuple[int, ...]:
    return (least,) if least == most else (least, most)


def legal_actions(view: "View") -> list[Action]:
    if view.me != view.to_move or view.phase == "over":
        return []
    if view.phase == "defend":
        return [Defend(1), Defend(2)]
    if view.battle:
        most = spare_armies(view, view.battle.source)
        return [Occupy(armies) for armies in _least_and_most(view.battle.dice, most)]
    if view.phase in ("setup", "reinforce"):
        return _reinforcing(view)
    actions: list[Action] = []
    for source, targets in destinations(view).items():
        armies, spare = view.armies[source], spare_armies(view, source)
        for target in targets:
            if view.phase == "fortify":
                actions += [Fortify(source, target, n) for n in _least_and_most(1, spare)]
            else:
                dice = range(1, most_attack_dice(armies, 1) + 1)
                actions += [*(Attack(source, target, n) for n in dice), Blitz(source, target)]
    return [*actions, EndPhase()]


def _reinforcing(view: "View") -> list[Action]:
    actions: list[Action] = [
        Place(territory, armies)
        for territory, most in placements(view).items()
        for armies in _least_and_most(1, most)
    ]
    if view.phase == "setup":
        return [*actions, AutoPlace()]
    for cards, _, bonuses in card_sets(view):
        actions += [Trade(cards), *(Trade(cards, bonus) for bonus in bonuses[1:])]
    return actions if view.reserve or view.must_trade else [*actions, EndPhase()]
