"""What the seat to move can do: the core's answers, gathered for views and tables."""

from itertools import combinations, compress
from typing import NamedTuple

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
from .board import numbering_of
from .core.combat import most_attack_dice
from .core.layout import NEUTRAL
from .core.play import price_set
from .observation import Observation, holds_set
from .pieces import Card
from .public_state import PublicState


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
    state, numbering, found = seen.known_state(), numbering_of(seen.board), []
    for cards in filter(holds_set, dict.fromkeys(combinations(seen.hand, 3))):
        numbers = [numbering.card_number[card] for card in cards]
        armies, earn = price_set(state, numbering.data, seen.seat, *numbers)
        bonuses = [str(card.territory) for card in compress(cards, earn)]
        found.append(CardSet(cards, int(armies), tuple(bonuses)))
    return found


def placements(view: PublicState) -> dict[str, int]:
    """The most armies that each territory can be given now."""
    if view.must_trade:
        return {}
    reserves = {view.to_move: view.reserve, NEUTRAL: view.neutral_reserve}
    return {name: reserves[owner] for name, owner in view.owner.items() if reserves.get(owner)}


def spare_armies(view: PublicState, source: str) -> int:
    """The most armies that can leave a territory."""
    return view.armies[source] - 1


def most_dice(armies: int) -> int:
    """That a territory with so many armies can attack with."""
    return most_attack_dice(armies, 1)


def _least_and_most(least: int, most: int) -> tuple[int, ...]:
    return (least,) if least == most else (least, most)


def legal_actions(view: PublicState, seen: Observation) -> list[Action]:
    if seen.seat != view.to_move or view.phase == "over":
        return []
    if view.phase == "defend":
        return [Defend(1), Defend(2)]
    if view.battle:
        most = spare_armies(view, view.battle.source)
        return [Occupy(armies) for armies in _least_and_most(view.battle.dice, most)]
    if view.phase in ("setup", "reinforce"):
        return _reinforcing(view, seen)
    actions: list[Action] = []
    for source, targets in seen.destinations().items():
        spare = spare_armies(view, source)
        for target in targets:
            if view.phase == "fortify":
                actions += [Fortify(source, target, n) for n in _least_and_most(1, spare)]
            else:
                dice = range(1, most_dice(view.armies[source]) + 1)
                actions += [*(Attack(source, target, n) for n in dice), Blitz(source, target)]
    return [*actions, EndPhase()]


def _reinforcing(view: PublicState, seen: Observation) -> list[Action]:
    actions: list[Action] = [
        Place(territory, armies)
        for territory, most in placements(view).items()
        for armies in _least_and_most(1, most)
    ]
    if view.phase == "setup":
        return [*actions, AutoPlace()]
    for cards, _, bonuses in card_sets(seen):
        actions += [Trade(cards), *(Trade(cards, bonus) for bonus in bonuses[1:])]
    return actions if view.reserve or view.must_trade else [*actions, EndPhase()]
