"""Reading and writing the parts of the core's memory that not every seat knows."""

from collections.abc import Mapping
from typing import NamedTuple

from .core.layout import MISSION_COLUMNS, State
from .mission import Mission, mission_in, row_of
from .pieces import Card
from .setting import Setting
from .translate import cards_in


class Sighting(NamedTuple):
    """A territory as fog closed over it. Round 0 is the end of claiming."""

    owner: int
    armies: int
    round: int


def read_hand(memory: bytes | bytearray, setting: Setting, seat: int) -> tuple[Card, ...]:
    slots = setting.layout.card_slots
    first = setting.layout.byte["hands"] + seat * slots
    return cards_in(memory[first : first + slots], setting.numbering)


def read_missions(memory: bytes | bytearray, setting: Setting) -> tuple[Mission | None, ...]:
    """By seat, with None for one that has none or whose mission is unknown."""
    words, first = memoryview(memory).cast("q"), setting.layout.word["missions"]
    starts = range(first, first + setting.seats * MISSION_COLUMNS, MISSION_COLUMNS)
    continents = setting.board.continents
    return tuple(mission_in(words[at : at + MISSION_COLUMNS].tolist(), continents) for at in starts)


def write_mission(state: State, setting: Setting, seat: int, mission: Mission) -> None:
    for column, number in enumerate(row_of(mission, setting.board.continents)):
        state.missions[seat, column] = number


def read_sightings(state: State, setting: Setting, side: int) -> dict[str, Sighting]:
    grids = state.last_owner, state.last_armies, state.last_round
    return {
        name: Sighting(*(int(grid[side, number]) for grid in grids))
        for number, name in enumerate(setting.board.territories)
        if grids[1][side, number]
    }


def write_sightings(
    state: State, setting: Setting, side: int, sightings: Mapping[str, Sighting]
) -> None:
    for name, (owner, armies, round) in sightings.items():
        at = side, setting.numbering.territory(name)
        state.last_owner[at], state.last_armies[at], state.last_round[at] = owner, armies, round
