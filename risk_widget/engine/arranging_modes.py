"""The parts of a position that only the modes have: capitals, missions, sightings and misses."""

from collections.abc import Mapping

import msgspec

from ..inputs import MAX_ARMIES, shown, whole
from .core import layout
from .core.bitsets import members
from .core.layout import NEUTRAL, NONE, State
from .core.missed_turns import MOST_MISSES
from .core.sight import MOST_REMEMBERED
from .mission import checked_mission
from .mission_deck import as_drawn_by, drawn_missions
from .position import Position, by_seat
from .secrets import Sighting, write_mission, write_sightings
from .setting import Setting


def arrange_modes(position: Position, state: State, setting: Setting, seed: int) -> None:
    """On a board that already has its land, its phase and its seat to move."""
    rules, seats = setting.rules, setting.seats
    for name, needs, is_met in (
        ("capitals", 'goal="capitals" or "fortress"', setting.has_capitals),
        ("missions", 'goal="missions"', rules.goal == "missions"),
        ("last_seen", "fog=True", rules.fog),
    ):
        given = getattr(position, name)
        is_blank = given is None or (isinstance(given, list | tuple) and not any(given))
        if not is_met and not is_blank and given != {}:
            raise ValueError(f"{name} belongs to Rules({needs})")
    most = state.most_fortifications - 1 if state.phase == layout.FORTIFY else 0
    state.fortifications = whole(position.fortifications, "fortifications", 0, int(most))
    for seat, turns in by_seat(position.misses, seats, "misses").items():
        state.misses[seat] = whole(turns, "misses", 0, MOST_MISSES - bool(state.held[seat]))
    for seat, armies in by_seat(position.deferred, seats, "deferred").items():
        state.deferred[seat] = whole(armies, "deferred", 0, MAX_ARMIES)
    if setting.has_capitals:
        _arrange_capitals(position, state, setting)
    elif state.phase == layout.CAPITAL:
        raise ValueError('The "capital" phase belongs to Rules(goal="capitals" or "fortress")')
    if rules.goal == "missions":
        _arrange_missions(position, state, setting, seed)
    for side, given in by_seat(position.last_seen, int(state.sides), "last_seen").items():
        write_sightings(state, setting, side, _checked_sightings(given, seats))


def _arrange_capitals(position: Position, state: State, setting: Setting) -> None:
    """Unless they are stated, each is where its seat has the most armies."""
    seats, data, given = setting.seats, setting.data[0], position.capitals
    founders = [(int(state.first) + place) % seats for place in range(seats)]
    if state.phase in (layout.CLAIM, layout.SETUP, layout.CAPITAL):
        founders = founders[: founders.index(state.turn) if state.phase == layout.CAPITAL else 0]
    if given is None:
        lands = {seat: members(state.held[seat]) for seat in founders if state.held[seat]}
        largest = {seat: max(land, key=state.armies.__getitem__) for seat, land in lands.items()}
        given = {setting.board.territories[at]: seat for seat, at in largest.items()}
    if not isinstance(given, Mapping):
        raise ValueError(f"capitals must map territories to their founders, not {shown(given)}")
    for name, founder in given.items():
        at, seat = setting.numbering.territory(name), whole(founder, "A founder", 0, seats - 1)
        if seat not in founders or state.capital[seat] != NONE:
            raise ValueError(f"Seat {seat} cannot have picked {name} as its capital")
        if state.owner[at] < NEUTRAL or (state.phase == layout.CAPITAL and state.owner[at] != seat):
            raise ValueError(f"{name} was not seat {seat}'s, so it cannot be its capital")
        state.capital[seat] = at
        if state.phase != layout.CAPITAL and state.goal == layout.FORTRESS:
            state.fortresses |= data.bit[at]
        elif state.phase != layout.CAPITAL:
            state.deck[at] = 0
    for seat in founders:
        if state.held[seat] and state.capital[seat] == NONE:
            raise ValueError(f"capitals has none for seat {seat}")


def _arrange_missions(position: Position, state: State, setting: Setting, seed: int) -> None:
    """Those that are not stated are drawn."""
    stated, board = by_seat(position.missions, setting.seats, "missions"), setting.board
    standing = members(state.standing)
    for seat, card in enumerate(drawn_missions(setting.missions, setting.seats, seed)):
        if stated.get(seat) is None:
            mission = as_drawn_by(seat, card, standing)
        else:
            card = checked_mission(stated[seat], board.continents, setting.size)
            mission = as_drawn_by(seat, card, range(setting.seats))
        write_mission(state, setting, seat, mission)


def _checked_sightings(given: object, seats: int) -> dict[str, Sighting]:
    try:
        sightings = msgspec.convert(given, dict[str, Sighting])
    except msgspec.ValidationError:
        raise ValueError("last_seen has (owner, armies, round) by territory for a side") from None
    for owner, armies, round in sightings.values():
        whole(owner, "An owner in last_seen", NEUTRAL, seats - 1)
        whole(armies, "The armies in last_seen", 1, MOST_REMEMBERED)
        whole(round, "A round in last_seen", 0, MOST_REMEMBERED)
    return sightings
