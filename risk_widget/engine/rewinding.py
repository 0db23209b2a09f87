"""Earlier positions, worked out from a view by undoing the events of its history."""

from collections.abc import Container, Iterator
from typing import NamedTuple

from ..odds.cached import pairs_won
from . import events
from .actions import EndPhase, Fortify
from .game import View
from .view import observation_of


class FortifyChoice(NamedTuple):
    """A turn's position once its battles were over, and what the seat did next."""

    seat: int
    round: int
    owner: tuple[int | None, ...]  # by territory, as are the armies
    armies: tuple[int, ...]
    hand_sizes: tuple[int, ...]
    sets_traded: int
    conquered: bool  # in a game with cards
    played: Fortify | EndPhase


def _shown_by(ending: list[events.Event]) -> tuple[bool, Fortify | EndPhase]:
    """Whether a turn earned a card, and its first fortifying move. The latest event is first."""
    moves = [Fortify(e.source, e.target, e.armies) for e in ending if type(e) is events.Fortified]
    return any(type(e) is events.Drew for e in ending), moves[-1] if moves else EndPhase()


def fortify_choices(view: View, rounds: Container[int]) -> Iterator[FortifyChoice]:
    """Of each turn of those rounds that another has followed, the latest first.

    There are none where the history leaves something out: under fog, with another goal than the
    world, and before a seat was removed for missing its turns.
    """
    if view.rules.fog or view.rules.goal != "world":
        return
    owner, armies, hands = dict(view.owner), dict(view.armies), list(view.hand_sizes)
    sets_traded = view.sets_traded
    ending: list[events.Event] | None = None  # a turn's last events, while they are being undone
    choice = None
    for event in observation_of(view).newest_events_first():
        if ending is not None and isinstance(event, events.Fortified | events.Drew | events.Missed):
            ending.append(event)
        elif ending is not None:
            land = tuple(owner.values()), tuple(armies.values())
            choice, ending = (*land, tuple(hands), sets_traded, *_shown_by(ending)), None
        match event:
            case events.Rolled(source, target, attack, defense):
                won = pairs_won(attack, defense, view.rules.dice)
                armies[source] += won.count(False)
                armies[target] += won.count(True)
            case events.Blitzed(source, target, lost, destroyed):
                armies[source] += lost
                armies[target] += destroyed
            case events.Conquered(target=target, loser=loser):
                owner[target] = loser
            case events.Occupied(_, source, target, n) | events.Fortified(_, source, target, n):
                armies[source] += n
                armies[target] -= n
            case events.Placed(_, territory, n) | events.BonusPlaced(_, territory, n):
                armies[territory] -= n
            case events.Drew(seat):
                hands[seat] -= 1
            case events.Traded(seat, cards):
                hands[seat] += len(cards)
                sets_traded -= 1
            case events.Eliminated(seat, by, card_count):
                hands[seat] += card_count
                hands[by] -= card_count
            case events.Removed():
                return
            case events.TurnBegan(seat, number):
                if choice and number in rounds:
                    yield FortifyChoice(seat, number, *choice)
                ending = []
