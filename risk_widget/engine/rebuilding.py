"""An observation again, from the plain data in which it has travelled."""

from collections.abc import Collection

import msgspec

from ..inputs import named
from .core.cards import give_card
from .core.land import set_owner
from .core.layout import HIDDEN, NOBODY, NONE, State
from .events import Event
from .observation import Observation
from .opening import empty_memory
from .pieces import Card
from .position import StoredPosition
from .public_state import PHASES
from .secrets import read_hand, write_mission, write_sightings
from .setting import Setting

_COUNTS = "to_move", "first", "sets_traded", "conquered", "bonus_taken", "just_eliminated"


class _KnownBattle(msgspec.Struct):
    source: str | None
    target: str
    dice: int


class KnownPosition(StoredPosition):
    """A view's. It has None for what is hidden, and for a rival's hand the number of cards."""

    hands: list[list[Card] | int]  # type: ignore[assignment]
    battle: _KnownBattle | None  # type: ignore[assignment]
    standing: list[int] | None = None  # where the land does not show it


def rebuilt(
    known: KnownPosition, setting: Setting, defenders: Collection[int], seat: int, told: list[Event]
) -> Observation:
    """A view is no whole position, so `arrange` cannot check it."""
    memory, layout = empty_memory(setting, defenders), setting.layout
    state = layout.state_in(memory)[0]
    _write_land(known, state, setting)
    _write_turn(known, state, setting)
    _write_secrets(known, state, setting)
    private = memory[layout.public_bytes : layout.byte["deck"]] if setting.has_secrets else b""
    public, hand = bytes(memory[: layout.public_bytes]), read_hand(memory, setting, seat)
    return Observation(setting, public, bytes(private), seat, hand, told, len(told))


def _number(value: int | None) -> int:
    return NONE if value is None else value


def _write_land(known: KnownPosition, state: State, setting: Setting) -> None:
    data, index = setting.data[0], setting.numbering.index
    for name, number in index.items():
        owner, armies = known.owner[name], known.armies[name]
        set_owner(
            state, data, number, HIDDEN if armies is None else NOBODY if owner is None else owner
        )
        state.armies[number] = armies or 0
    standing = known.standing or [seat for seat in range(setting.seats) if state.held[seat]]
    state.standing = sum(1 << seat for seat in standing)
    for name, founder in (known.capitals or {}).items():
        state.capital[founder] = index[name]
        if setting.rules.goal == "fortress" and known.phase != "capital":
            state.fortresses |= data.bit[index[name]]


def _write_turn(known: KnownPosition, state: State, setting: Setting) -> None:
    for name in *_COUNTS, "fortifications":
        setattr(state, name, getattr(known, name))
    for name in "unplaced", "neutral_unplaced", "misses", "deferred":
        for seat, value in enumerate(getattr(known, name) or ()):
            getattr(state, name)[seat] = _number(value)
    state.phase = PHASES.index(named(known.phase, PHASES, "phase"))
    state.turn, state.round_number = known.to_move, known.round
    state.reserve, state.neutral_reserve = _number(known.reserve), _number(known.neutral_reserve)
    state.blitz_keep = known.blitz_keep or 0
    if battle := known.battle:
        index = setting.numbering.index
        state.source, state.target = index.get(battle.source or "", NONE), index[battle.target]
        state.attack_dice = battle.dice
    if battle and known.phase == "defend":
        state.turn = state.owner[state.source]


def _write_secrets(known: KnownPosition, state: State, setting: Setting) -> None:
    number = setting.numbering.card_number
    for card in known.discards:
        state.discards[number[card]] += 1
    for seat, hand in enumerate(known.hands):
        if isinstance(hand, int):
            state.hand_size[seat] = hand
        for card in () if isinstance(hand, int) else hand:
            give_card(state, seat, number[card])
    for seat, mission in enumerate(known.missions or ()):
        if mission:
            write_mission(state, setting, seat, mission)
    for side, sightings in enumerate(known.last_seen or ()):
        write_sightings(state, setting, side, sightings)
