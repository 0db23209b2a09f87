"""What the seat to move can do: the core's answers, gathered for views and tables."""

from collections.abc import Collection
from itertools import combinations, compress
from typing import Any, NamedTuple

from .actions import (
    Action,
    Attack,
    AutoPlace,
    Blitz,
    Defend,
    EndPhase,
    Fortify,
    Occupy,
    PickCapital,
    Place,
    Trade,
)
from .core.layout import MOST_DICE, NEUTRAL
from .core.play import price_set
from .observation import Observation, holds_set
from .pieces import Card
from .public_state import PublicState, team_of

PLACING = "reinforce", "setup", "claim", "deferred"  # the phases that take a `Place`


class CardSet(NamedTuple):
    """Three cards that can be traded, and the armies that they bring now."""

    cards: tuple[Card, ...]
    armies: int
    bonuses: tuple[str, ...]  # the territories that could take the bonus

    def trade(self) -> Trade:
        """The action that trades this set."""
        return Trade(self.cards)


def card_sets(seen: Observation) -> list[CardSet]:
    """Every set in a seat's hand, as it would trade now."""
    if len(seen.hand) < 3 or not holds_set(seen.hand):
        return []
    state, numbering, found = seen.known_state(), seen.setting.numbering, []
    for cards in filter(holds_set, dict.fromkeys(combinations(seen.hand, 3))):
        numbers = [numbering.card_number[card] for card in cards]
        armies, earn = price_set(state, seen.setting.data, seen.seat, *numbers)
        bonuses = [str(card.territory) for card in compress(cards, earn)]
        found.append(CardSet(cards, int(armies), tuple(bonuses)))
    return found


def placements(view: PublicState) -> dict[str, int]:
    """The most armies that each territory can be given now."""
    if view.must_trade:
        return {}
    if view.phase == "claim":
        empty = (name for name, owner in view.owner.items() if owner is None)
        return {name: 1 for name in empty if name not in view.frozen}
    reserves: dict[int, Any] = dict.fromkeys(
        team_of(view.to_move, view.seats, view.rules), view.reserve
    )
    reserves[NEUTRAL] = view.neutral_reserve
    return {name: reserves[owner] for name, owner in view.owner.items() if reserves.get(owner)}


def spare_armies(view: PublicState, source: str) -> int:
    """The most armies that can leave a territory."""
    return int(view.armies[source]) - 1


def most_dice(view: PublicState, source: str) -> int:
    """That a territory can attack with."""
    return min(view.rules.dice.attack, spare_armies(view, source))


def fortresses(view: PublicState) -> Collection[str]:
    return view.capitals if view.rules.goal == "fortress" else ()


def most_defense_dice(view: PublicState, target: str) -> int:
    most = MOST_DICE if target in fortresses(view) else view.rules.dice.defense
    return min(most, int(view.armies[target]))


def _least_and_most(least: int, most: int) -> tuple[int, ...]:
    return (least,) if least == most else (least, most)


def legal_actions(view: PublicState, seen: Observation) -> list[Action]:
    phase = view.phase
    if seen.seat != view.to_move or phase == "over":
        return []
    if view.battle and phase == "defend":
        return [Defend(dice + 1) for dice in range(most_defense_dice(view, view.battle.target))]
    if phase == "capital":
        return [PickCapital(name) for name, owner in view.owner.items() if owner == seen.seat]
    if view.battle:
        most = spare_armies(view, view.battle.source)
        return [Occupy(armies) for armies in _least_and_most(view.battle.dice, most)]
    if phase in PLACING:
        return _reinforcing(view, seen)
    actions: list[Action] = []
    for source, targets in seen.destinations().items():
        spare = spare_armies(view, source)
        for target in targets:
            if phase == "fortify":
                actions += [Fortify(source, target, n) for n in _least_and_most(1, spare)]
            else:
                dice = range(1, min(view.rules.dice.attack, spare) + 1)
                actions += [*(Attack(source, target, n) for n in dice), Blitz(source, target)]
    return [*actions, EndPhase()]


def _reinforcing(view: PublicState, seen: Observation) -> list[Action]:
    actions: list[Action] = [
        Place(territory, armies)
        for territory, most in placements(view).items()
        for armies in _least_and_most(1, most)
    ]
    if view.phase != "reinforce":
        return actions if view.phase == "deferred" else [*actions, AutoPlace()]
    for cards, _, bonuses in card_sets(seen):
        actions += [Trade(cards), *(Trade(cards, bonus) for bonus in bonuses[1:])]
    return actions if view.reserve or view.must_trade else [*actions, EndPhase()]
