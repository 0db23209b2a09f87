"""Earlier positions, worked out from a view by undoing the events of its history."""

from collections.abc import Container, Iterator
from itertools import takewhile
from typing import NamedTuple

from ..odds.cached import pairs_won
from . import events
from .actions import EndPhase, Fortify
from .game import View
from .view import observation_of

Turn = list[events.Event]  # the latest first, and without its TurnBegan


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


class _Position:
    def __init__(self, view: View) -> None:
        self._owner, self._armies = dict(view.owner), dict(view.armies)
        self._hands, self._sets_traded = list(view.hand_sizes), view.sets_traded
        self._dice = view.rules.dice

    def undo(self, latest_first: Turn) -> None:
        armies, hands = self._armies, self._hands
        for event in latest_first:
            match event:
                case events.Rolled(source, target, attack, defense):
                    won = pairs_won(attack, defense, self._dice)
                    armies[source] += won.count(False)
                    armies[target] += won.count(True)
                case events.Blitzed(source, target, lost, destroyed):
                    armies[source] += lost
                    armies[target] += destroyed
                case events.Conquered(target=target, loser=loser):
                    self._owner[target] = loser
                case events.Occupied(_, source, target, n) | events.Fortified(_, source, target, n):
                    armies[source] += n
                    armies[target] -= n
                case events.Placed(_, territory, n) | events.BonusPlaced(_, territory, n):
                    armies[territory] -= n
                case events.Drew(seat):
                    hands[seat] -= 1
                case events.Traded(seat, cards):
                    hands[seat] += len(cards)
                    self._sets_traded -= 1
                case events.Eliminated(seat, by, card_count):
                    hands[seat] += card_count
                    hands[by] -= card_count

    def choice(self, began: events.TurnBegan, ending: Turn) -> FortifyChoice:
        """`ending` is what followed this position."""
        moves = [each for each in ending if isinstance(each, events.Fortified)]
        first = moves[-1] if moves else None
        return FortifyChoice(
            began.seat,
            began.round,
            tuple(self._owner.values()),
            tuple(self._armies.values()),
            tuple(self._hands),
            self._sets_traded,
            conquered=any(isinstance(each, events.Drew) for each in ending),
            played=Fortify(first.source, first.target, first.armies) if first else EndPhase(),
        )


def _turns(view: View) -> Iterator[tuple[events.TurnBegan, Turn]]:
    """The latest first, as far back as the last removal of a seat, which cannot be undone."""
    turn: Turn = []
    for event in observation_of(view).newest_events_first():
        if isinstance(event, events.Removed):
            return
        if isinstance(event, events.TurnBegan):
            yield event, turn
            turn = []
        else:
            turn.append(event)


def _placed_its_own_armies(began: events.TurnBegan, turn: Turn) -> bool:
    """A missed turn places none, and the seat's next turn ends by placing those as well."""
    traded = sum(each.armies for each in turn if isinstance(each, events.Traded))
    placed = sum(each.armies for each in turn if isinstance(each, events.Placed))
    return placed == began.income + traded


def fortify_choices(view: View, rounds: Container[int]) -> Iterator[FortifyChoice]:
    """Of each turn of those rounds that another has followed, the latest first.

    There are none where the history leaves something out: under fog, with another goal than the
    world, and before a seat was removed for missing its turns.
    """
    if view.rules.fog or view.rules.goal != "world":
        return
    position = _Position(view)
    for age, (began, turn) in enumerate(_turns(view)):
        ending = list(takewhile(lambda e: isinstance(e, events.Fortified | events.Drew), turn))
        position.undo(ending)
        if age and began.round in rounds and _placed_its_own_armies(began, turn):
            yield position.choice(began, ending)
        position.undo(turn[len(ending) :])
