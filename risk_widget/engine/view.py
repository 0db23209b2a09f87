"""The questions that a player or a bot can ask of a position."""

from operator import attrgetter
from typing import Any

import msgspec

from ..inputs import whole
from .actions import Action, Blitz
from .core import cards, land
from .core.attacks import list_attacks
from .core.bitsets import members
from .core.layout import NEUTRAL
from .core.play import price_next_set
from .events import Event, TurnBegan
from .mission import Mission
from .observation import Observation
from .options import CardSet, card_sets, legal_actions
from .pieces import Card
from .public_state import ByTerritory, Known, PublicState, stable_hash, summary, team_of
from .secrets import Sighting, read_hand, read_missions, read_sightings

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
        self._setting = observation.setting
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
    def allies(self) -> tuple[int, ...]:
        """The other seats of your team, those that are out included."""
        team = team_of(self.me, self.seats, self.rules) if self.me >= 0 else ()
        return tuple(seat for seat in team if seat != self.me)

    @property
    def hands(self) -> tuple[tuple[Card, ...] | None, ...]:
        """By seat: yours and your allies', and None for the others."""
        seen, memory = self._observation, self._observation.known_memory()
        return tuple(
            read_hand(memory, self._setting, seat)
            if seat == self.me or seen.confides(seat)
            else None
            for seat in range(self.seats)
        )

    @property
    def mission(self) -> Mission | None:
        """Yours, as it stands now. None under any other goal."""
        return self.missions[self.me] if self.me >= 0 else None

    @property
    def missions(self) -> tuple[Mission | None, ...]:
        """By seat. The others' are None until the game is over."""
        return read_missions(self._observation.known_memory(), self._setting)

    @property
    def last_seen(self) -> dict[str, Sighting]:
        """The owner, armies and round of each territory that fog has closed over."""
        side = self.me % (self.rules.teams or self.seats)
        return read_sightings(self._observation.known_state()[0], self._setting, side)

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
        seat, names, near = self._seat(seat), self.board.territories, self._setting.near
        held, hostile = members(self._held_by(seat)), ~self._side_land(seat)
        return tuple([names[territory] for territory in held if near[territory] & hostile])

    def enemy_neighbors(self, territory: str) -> tuple[str, ...]:
        """The neighbors that a territory's owner and its allies do not hold."""
        numbering = self._setting.numbering
        number = numbering.territory(territory)
        owner = self._words[numbering.layout.word["owner"] + number]
        return self._named(self._setting.near[number] & ~self._side_land(owner))

    def attacks(self) -> list[Prospect]:
        """The attacks that your armies could make from where they stand, the likeliest first."""
        setting, seen = self._setting, self._observation
        names, at, chances = setting.numbering.names, setting.layout.word, setting.chances
        attacks = list_attacks(seen.public, setting.data, seen.seat, at["owner"], at["armies"])
        strong = setting.layout.set_in(self._words, "fortresses") if setting.has_capitals else 0
        found = []
        for source, target, ours, theirs in attacks:
            chance = chances[strong and strong >> target & 1](ours, theirs)
            found.append(Prospect(names[source], names[target], ours, theirs, chance))
        found.sort(key=_CHANCE, reverse=True)
        return found

    def income(self, seat: int | None = None) -> Known:
        """The armies that a seat's land would earn if its turn began now, by default yours."""
        seat = self._seat(seat)
        return 0 if seat == NEUTRAL else self._observation.standings().income[seat]

    def continent_progress(self, seat: int | None = None) -> dict[str, Progress]:
        """What a seat holds and lacks of each continent, by default you."""
        seat, owner, frozen = self._seat(seat), self.owner, self.frozen
        return {
            name: Progress(
                continent.bonus,
                tuple([each for each in continent.territories if owner[each] == seat]),
                tuple(
                    [
                        each
                        for each in continent.territories
                        if owner[each] != seat and each not in frozen
                    ]
                ),
            )
            for name, continent in self.board.continents.items()
        }

    def sets(self) -> list[CardSet]:
        """The sets in your hand: the most armies first, then the fewest wilds, then a bonus."""

        def rank(found: CardSet) -> tuple[int, int, bool]:
            wilds = sum(card.symbol == "wild" for card in found.cards)
            return -found.armies, wilds, not found.bonuses

        return sorted(card_sets(self._observation), key=rank)

    def next_set_value(self) -> int:
        """What the next set traded is worth. With fixed cards, the most that it can be."""
        if self.rules.cards in ("fixed", "none"):
            return cards.MIXED_SET if self.rules.cards == "fixed" else 0
        return int(price_next_set(self._observation.public_state(), self._setting.data))

    def fortify_targets(self, source: str) -> tuple[str, ...]:
        """Where a territory could send armies. Nowhere, if it has none to spare."""
        numbering = self._setting.numbering
        number = numbering.territory(source)
        if self._words[numbering.layout.word["armies"] + number] < 2:
            return ()
        state = self._observation.known_state()[0]
        return self._named(land.fortify_reach(state, self._setting.data[0], number))

    def position_key(self) -> int:
        """A 64-bit hash of the position as you know it, whatever moves led to it."""
        known = self._observation.known_memory()[: self._setting.layout.byte["last_owner"]]
        return stable_hash(known + bytes([self.me]))

    def _seat(self, seat: int | None) -> int:
        if seat is None:
            return self._observation.seat
        return whole(seat, "seat", NEUTRAL, self.seats - 1)

    def _held_by(self, seat: int) -> int:
        return self._setting.layout.held_by(self._words, seat)

    def _side_land(self, owner: int) -> int:
        if owner < 0 or not self.rules.teams:
            return self._held_by(owner)
        return sum(map(self._held_by, team_of(owner, self.seats, self.rules)))

    def _named(self, territories: int) -> tuple[str, ...]:
        return self._setting.numbering.names_in(territories)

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


def events_since(before: BaseView, after: BaseView) -> list[Event]:
    """What a seat has been told since an earlier view, in which it was to move."""
    earlier, seen = observation_of(before), observation_of(after)
    if not after.rules.fog or after.phase != "over":
        return seen.events(earlier.length)
    # The end has revealed a longer history, of which the seat had seen all of its own last turn.
    told, revealed = (_this_turn(each.events(), after.me) for each in (earlier, seen))
    return revealed[len(told) :]


def _this_turn(events: list[Event], seat: int) -> list[Event]:
    starts = (n for n, e in enumerate(events) if type(e) is TurnBegan and e.seat == seat)
    return events[max(starts, default=0) :]
