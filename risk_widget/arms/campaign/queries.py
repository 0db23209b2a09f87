"""All that can be asked of a campaign's present position."""

import copy
from collections import Counter
from collections.abc import Mapping
from functools import partial

from ...drawing.report import DataFrame, data_frame
from ..battles.fight import Fight
from ..developments import DEVELOPMENTS
from ..names import Army, ByName
from ..odds.landing import LandingOdds
from ..odds.report import Odds
from ..units import Unit, Units, in_words
from . import battle_setup, choices, economy
from .actions import AnyAction, Move, Picked
from .battle_setup import RaidOdds
from .board import NEIGHBORS, TEAM, TURN_ORDER, VALUES, place_named, power_named
from .fighting import decider
from .picking import picked, unit_named
from .state import Phase, Piece, State, tally
from .turns import PHASE_NAMES

_NEIGHBORS, _VALUES = ByName(NEIGHBORS), ByName(VALUES)


class Queries:
    """The part of `Campaign` that only reads its state."""

    _state: State

    @property
    def round(self) -> int:
        return self._state.round

    @property
    def power(self) -> str:
        """Whose turn it is."""
        return self._state.power

    @property
    def phase(self) -> Phase:
        return self._state.phase

    @property
    def to_move(self) -> str | None:
        return None if self.is_over else decider(self._state)

    @property
    def is_over(self) -> bool:
        return self._state.phase == "over"

    @property
    def winner(self) -> str | None:
        """The side that has won: "Allies" or "Axis"."""
        return self._state.winner

    @property
    def owner(self) -> Mapping[str, str | None]:
        """By territory. None is for a neutral."""
        return ByName(self._state.owner)

    @property
    def value(self) -> Mapping[str, int]:
        """By territory, in IPC."""
        return _VALUES

    @property
    def neighbors(self) -> Mapping[str, tuple[str, ...]]:
        """By place: a territory or a sea zone."""
        return _NEIGHBORS

    @property
    def income(self) -> Mapping[str, int]:
        """By power: the value of its territories."""
        return ByName({power: self._state.income(power) for power in TURN_ORDER})

    @property
    def treasury(self) -> Mapping[str, int]:
        return ByName(self._state.treasury)

    @property
    def developments(self) -> Mapping[str, tuple[str, ...]]:
        held = self._state.developments
        return ByName({p: tuple(d for d in DEVELOPMENTS if d in held[p]) for p in TURN_ORDER})

    @property
    def unit_types(self) -> Mapping[str, Unit]:
        return ByName(self._state.types)

    @property
    def prices(self) -> Mapping[str, int]:
        """For the power whose turn it is."""
        return ByName({u: economy.price(self._state, u, self.power) for u in self._state.types})

    @property
    def purchases(self) -> Units:
        """Those that are still to be placed."""
        return self._army(self._state.purchases)

    @property
    def battles(self) -> list[str]:
        """The places with a battle still to fight or, in the combat move, with one ordered."""
        is_planning = self.phase == "combat_move"
        return battle_setup.planned_battles(self._state) if is_planning else [*self._state.battles]

    @property
    def raids(self) -> list[str]:
        is_planning = self.phase == "combat_move"
        return battle_setup.planned_raids(self._state) if is_planning else [*self._state.raids]

    @property
    def battle(self) -> str | None:
        """The place in which a battle is being fought."""
        return self._state.battle.place if self._state.battle else None

    @property
    def fight(self) -> Fight | None:
        """A copy of that battle, whose `step` says what is wanted."""
        return copy.copy(self._state.battle.fight) if self._state.battle else None

    def _army(self, counts: Mapping[str, int]) -> Units:
        types = self._state.types
        return Army({unit: counts.get(unit, 0) for unit in types}, partial(unit_named, [*types]))

    def pieces(self, place: str | None = None, power: str | None = None) -> list[Piece]:
        """Each unit by itself, with its id: on the whole board or in a place, of all or of one."""
        state, whose = self._state, None if power is None else power_named(power)
        found = state.pieces.values() if place is None else state.stacks[place_named(place)]
        return [piece for piece in found if whose in (None, piece.power)]

    def units(self, place: str | None = None, power: str | None = None) -> Units:
        """The same pieces, counted by type."""
        return self._army(tally(self.pieces(place, power)))

    def is_friendly(self, place: str) -> bool:
        """To the power whose turn it is."""
        return self._state.is_friendly(place_named(place))

    def destinations(
        self, units: Picked, source: str | None = None, order: choices.OrderType = Move
    ) -> list[str]:
        """The targets for which `order(units, source, target)` is legal now."""
        if order not in choices.ORDER_TYPES:
            raise ValueError("order is one of the classes Move, Ship, Fire and Raid")
        return choices.destinations(self._state, picked(self._state, units, source), order)

    def sites(self, unit: str) -> Mapping[str, int]:
        """Where new units of a type can be placed, and how many of them."""
        return ByName(economy.sites(self._state, unit_named(self._state.types, unit)))

    def legal_actions(self) -> list[AnyAction]:
        """Each purchase, order and placement is for one unit, and losses are the likely ones."""
        return choices.legal_actions(self._state)

    def odds(self, place: str) -> Odds | LandingOdds:
        """Of one of `battles`, fought to the end with the usual losses."""
        if (place := place_named(place)) not in self.battles:
            raise ValueError(f"There is no battle in {place}")
        return battle_setup.battle_odds(self._state, place)

    def raid_odds(self, place: str) -> RaidOdds:
        if (place := place_named(place)) not in self.raids:
            raise ValueError(f"There is no raid on {place}")
        return battle_setup.raid_odds(self._state, place)

    def frame(self) -> DataFrame:
        """A row for each type of unit that a power has in a place."""
        counts = Counter((p.place, p.power, p.unit) for p in self._state.pieces.values())
        rows = [(*stack, number) for stack, number in sorted(counts.items())]
        return data_frame(rows, "place", "power", "unit", "number")

    def __repr__(self) -> str:
        state = self._state
        now = (
            f"the {self.winner} have won"
            if self.is_over
            else f"{self.power}'s {PHASE_NAMES[self.phase]}"
        )
        lines = [f"Round {self.round}: {now}"]
        for power in TURN_ORDER:
            money = f"{state.treasury[power]:>3} IPC, income {state.income(power):>2}"
            lines.append(
                f"  {power:<8} {TEAM[power]:<6} {money}: {in_words(self.units(power=power))}"
            )
        return "\n".join(lines)
