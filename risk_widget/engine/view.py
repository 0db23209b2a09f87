"""The questions that a player or a bot can ask of a position."""

from operator import attrgetter
from typing import Any

import msgspec

from ..inputs import whole
from ..odds.cached import win_chance
from .actions import Action, Blitz
from .board import numbering_of
from .core import cards, land
from .core.attacks import list_attacks
from .core.bitsets import members
from .core.layout import NEUTRAL
from .events import Event
from .observation import Observation
from .options import CardSet, card_sets, legal_actions
from .pieces import Card
from .public_state import ByTerritory, PublicState, stable_hash, summary

_CHANCE = attrgetter("chance")


class Prospect(msgspec.Struct, frozen=True, gc=False):
    """A possible attack. `attackers` leaves out the army that stays at home."""

    source: str
    target: str
    attackers: int
    defenders: int
    chance: float  # that a blitz takes the target

    def blitz(self, keep: int = 1) -> Blitz:
        """The action that makes this attack."""
        return Blitz(self.source, self.target, keep)


class Progress(msgspec.Struct, frozen=True):
    """How much of a continent a seat holds."""

    bonus: int
    held: tuple[str, ...]
    missing: tuple[str, ...]

    @property
    def share(self) -> float:
        return len(self.held) / (len(self.held) + len(self.missing))


class BaseView(PublicState):
    """All of `View` but `sample`, which makes a game and so is defined beside `Game`."""

    __slots__ = ("_armies", "_observation", "_owner")

    def __init__(self, observation: Observation) -> None:
        self._board, self._rules = observation.board, observation.rules
        self._observation, self._words = observation, memoryview(observation.public).cast("q")
        self._owner: ByTerritory | None = None
        self._armies: ByTerritory | None = None

    @property
    def me(self) -> int:
        return self._observation.seat

    @property
    def hand(self) -> tuple[Card, ...]:
        return self._observation.hand

    @property
    def history(self) -> tuple[Event, ...]:
        """The events so far, without other seats' secrets."""
        return tuple(self._observation.events())

    @property
    def owner(self) -> ByTerritory:
        if self._owner is None:
            self._owner = self._by_territory("owner")
        return self._owner

    @property
    def armies(self) -> ByTerritory:
        if self._armies is None:
            self._armies = self._by_territory("armies")
        return self._armies

    def legal_actions(self) -> list[Action]:
        """What this seat can do now, with the least and the most of each amount."""
        return legal_actions(self, self._observation)

    def territories(self, seat: int | None = None) -> tuple[str, ...]:
        """A seat's territories, by default yours."""
        return self._named(self._held_by(self._seat(seat)))

    def borders(self, seat: int | None = None) -> tuple[str, ...]:
        """A seat's territories that can attack an enemy neighbor, by default yours."""
        held, names = self._held_by(self._seat(seat)), self._board.territories
        near = numbering_of(self._board).near
        return tuple([names[territory] for territory in members(held) if near[territory] & ~held])

    def enemy_neighbors(self, territory: str) -> tuple[str, ...]:
        """The neighbors that a territory's owner does not hold."""
        numbering = numbering_of(self._board)
        number = numbering.territory(territory)
        owner = self._words[numbering.layout.word["owner"] + number]
        return self._named(numbering.near[number] & ~self._held_by(owner))

    def attacks(self) -> list[Prospect]:
        """The attacks that your armies could make from where they stand, the likeliest first."""
        numbering, seen = numbering_of(self._board), self._observation
        names, at = numbering.names, numbering.layout.word
        attacks = list_attacks(seen.public, numbering.data, seen.seat, at["owner"], at["armies"])
        found = [
            Prospect(names[source], names[target], ours, theirs, win_chance(ours, theirs))
            for source, target, ours, theirs in attacks
        ]
        found.sort(key=_CHANCE, reverse=True)
        return found

    def income(self, seat: int | None = None) -> int:
        """The armies that a seat's land would earn if its turn began now, by default yours."""
        seat = self._seat(seat)
        return 0 if seat == NEUTRAL else self._observation.standings().income[seat]

    def continent_progress(self, seat: int | None = None) -> dict[str, Progress]:
        """What a seat holds and lacks of each continent, by default you."""
        seat, owner = self._seat(seat), self.owner
        return {
            name: Progress(
                continent.bonus,
                tuple([each for each in continent.territories if owner[each] == seat]),
                tuple([each for each in continent.territories if owner[each] != seat]),
            )
            for name, continent in self._board.continents.items()
        }

    def sets(self) -> list[CardSet]:
        """The sets in your hand: the most armies first, then the fewest wilds, then a bonus."""

        def rank(found: CardSet) -> tuple[int, int, bool]:
            wilds = sum(card.symbol == "wild" for card in found.cards)
            return -found.armies, wilds, not found.bonuses

        return sorted(card_sets(self._observation), key=rank)

    def next_set_value(self) -> int:
        """What the next set traded is worth. With fixed cards, the most that it can be."""
        fixed = self._rules.cards == "fixed"
        return cards.MIXED_SET if fixed else cards.incremental_value(self.sets_traded)

    def fortify_targets(self, source: str) -> tuple[str, ...]:
        """Where a territory could send armies. Nowhere, if it has none to spare."""
        numbering = numbering_of(self._board)
        number = numbering.territory(source)
        if self._words[numbering.layout.word["armies"] + number] < 2:
            return ()
        state = self._observation.known_state()[0]
        return self._named(land.fortify_reach(state, numbering.data[0], number))

    def position_key(self) -> int:
        """A 64-bit hash of the position as you know it, whatever moves led to it."""
        return stable_hash(self._observation.known_memory() + bytes([self.me]))

    def _seat(self, seat: int | None) -> int:
        if seat is None:
            return self._observation.seat
        return whole(seat, "seat", NEUTRAL, self.seats - 1)

    def _held_by(self, seat: int) -> int:
        return numbering_of(self._board).layout.held_by(self._words, seat)

    def _named(self, territories: int) -> tuple[str, ...]:
        names = self._board.territories
        return tuple([names[territory] for territory in members(territories)])

    def __reduce__(self) -> tuple[Any, ...]:
        copy = self._observation.without_history()
        copy.told = self._observation.events()
        copy.length = len(copy.told)
        return type(self), (copy,)

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, BaseView):
            return NotImplemented
        return self.__reduce__() == other.__reduce__()

    def __hash__(self) -> int:
        return hash((self._observation.public, self.me, self.hand))

    def __repr__(self) -> str:
        return f"<View of seat {self.me}: {summary(self)}>"


def observation_of(view: BaseView) -> Observation:
    """For the rest of the package. It is no attribute, since a view's are public for good."""
    return view._observation  # noqa: SLF001
