"""A position as plain data."""

from collections.abc import Collection, Mapping, Sequence
from typing import Any

import msgspec
import numpy as np

from ..inputs import shown, whole
from .actions import Assault
from .board import Board, numbering_of
from .mission import Mission
from .pieces import Card
from .public_state import Known, PublicState, setting_of
from .rules import Rules
from .secrets import Sighting, read_missions, read_sightings

Hand = Collection[Card] | int
PerSeat = Sequence[int] | Mapping[int, int]


class Position(msgspec.Struct, kw_only=True, omit_defaults=True):
    """The arguments of `Game.from_position`, as yet unchecked. Only modes need the last few."""

    owner: Mapping[str, int | None]
    armies: Mapping[str, int | None]
    to_move: int
    phase: str
    reserve: int | None
    hands: Any
    sets_traded: int
    conquered: bool
    battle: Any  # an `Assault` or None
    round: int
    first: int
    discards: Any
    bonus_taken: bool
    just_eliminated: bool
    blitz_keep: int | None
    unplaced: Any
    neutral_unplaced: Any
    neutral_reserve: int | None
    frozen: Any = None
    capitals: Any = None
    missions: Any = None
    fortifications: int = 0
    misses: Any = None
    deferred: Any = None
    last_seen: Any = None


class StoredPosition(Position):
    """With the types that plain data is read into."""

    battle: Assault | None
    hands: list[list[Card]]
    discards: list[Card]
    frozen: list[str] | None = None
    capitals: dict[str, int] | None = None
    missions: list[Mission | None] | None = None
    last_seen: list[dict[str, Sighting]] | None = None


_CLASSIC_FACTS = [
    field.name
    for field in msgspec.structs.fields(Position)
    if field.required and field.name != "hands"
]


def position_of(state: PublicState, hands: Sequence[Hand], memory: bytearray | None) -> Position:
    """`memory` has the missions and sightings, in a game that has any."""
    fields: dict[str, Known] = {name: getattr(state, name) for name in _CLASSIC_FACTS}
    fields.update(owner=dict(state.owner), armies=dict(state.armies))
    position, setting = Position(hands=hands, **fields), setting_of(state)
    position.fortifications = state.fortifications
    position.frozen = state.frozen if state.rules.blizzards else None
    position.capitals = dict(state.capitals) if setting.has_capitals else None
    position.misses = state.misses if any(state.misses) else None
    position.deferred = state.deferred if set(state.deferred) != {0} else None
    if memory and state.rules.goal == "missions":
        position.missions = read_missions(memory, setting)
    if memory and state.rules.fog:
        core, sides = setting.layout.state_in(memory)[0], state.rules.teams or state.seats
        position.last_seen = [read_sightings(core, setting, side) for side in range(sides)]
    return position


def by_territory(given: object, board: Board, what: str) -> list[Any]:
    if not isinstance(given, Mapping):
        raise ValueError(f"{what} must be a mapping by territory, not {shown(given)}")
    values: dict[int, Any] = {}
    for name, value in given.items():
        number = numbering_of(board).territory(name)
        if number in values:
            raise ValueError(f"{what} names {board.territories[number]} twice")
        values[number] = value
    if missing := [name for number, name in enumerate(board.territories) if number not in values]:
        others = f" and {len(missing) - 1} more" if len(missing) > 1 else ""
        raise ValueError(f"{what} leaves out {missing[0]}{others}")
    return [values[number] for number in range(len(values))]


def by_seat(given: object, seats: int, what: str) -> dict[int, Any]:
    if given is None:
        return {}
    if not isinstance(given, Mapping | list | tuple | np.ndarray):
        raise ValueError(f"{what} must be a mapping by seat, not {shown(given)}")
    entries = given.items() if isinstance(given, Mapping) else enumerate(given)
    return {whole(seat, f"A seat in {what}", 0, seats - 1): value for seat, value in entries}


def frozen_in(position: Position, rules: Rules, board: Board) -> int:
    """As a set. Unless it is stated, it is the land that has no owner once claiming is over."""
    frozen = position.frozen
    if frozen is None:
        owners = zip(board.territories, by_territory(position.owner, board, "owner"), strict=True)
        is_frozen = rules.blizzards and position.phase != "claim"
        frozen = [name for name, owner in owners if owner is None and is_frozen]
    if isinstance(frozen, str) or not isinstance(frozen, Collection):
        raise ValueError(f"frozen must be a list of territories, not {shown(frozen)}")
    if len(frozen) and not rules.blizzards:
        raise ValueError("Frozen land needs Rules(blizzards=True)")
    numbering = numbering_of(board)
    found = sum({1 << numbering.territory(name) for name in frozen})
    for name, land in zip(board.continents, numbering.lands, strict=True):
        if not land & ~found:
            raise ValueError(f"All of {name} is frozen, and a continent must keep some land")
    return found
