"""What a mission asks. One is a row of `state.missions` or of `board.missions`."""

from .bitsets import members, size
from .compiler import compiled
from .land import holds_continent, is_standing
from .layout import (
    COUNT,
    EACH,
    FIRST_CONTINENT,
    MISSION_COLUMNS,
    MISSIONS,
    NONE,
    OTHERS,
    TARGET,
    BoardData,
    Grid,
    State,
)


@compiled
def named_land(board: BoardData, missions: Grid, row: int) -> int:
    """The territories of the continents that a mission names."""
    land = board.playable & 0
    for column in range(FIRST_CONTINENT, MISSION_COLUMNS):
        if missions[row, column] != NONE:
            land |= board.land[missions[row, column]]
    return land


@compiled
def other_continents(state: State, board: BoardData, seat: int, named: int) -> int:
    """How many a seat holds outside some land."""
    held = 0
    for continent in range(board.continents):
        is_other = not board.land[continent] & named
        held += is_other and holds_continent(state, board, seat, continent)
    return held


@compiled
def territories_with(state: State, seat: int, armies: int) -> int:
    """How many of a seat's territories have at least so many armies."""
    if armies < 2:
        return size(state.held[seat])
    held = 0
    for territory in members(state.held[seat]):
        held += state.armies[territory] >= armies
    return held


@compiled
def is_met(state: State, board: BoardData, seat: int) -> bool:
    missions, own = state.missions, state.held[seat]
    if missions[seat, TARGET] != NONE:
        return not is_standing(state, missions[seat, TARGET])
    named = named_land(board, missions, seat)
    if named & ~own or size(own) < missions[seat, COUNT]:
        return False
    return (
        territories_with(state, seat, missions[seat, EACH]) >= missions[seat, COUNT]
        and other_continents(state, board, seat, named) >= missions[seat, OTHERS]
    )


@compiled
def call_off_hunts(state: State, target: int, but: int) -> None:
    """The seats that were to eliminate `target` are left with the rest of their missions."""
    for seat in range(state.seats if state.goal == MISSIONS else 0):
        if seat != but and state.missions[seat, TARGET] == target:
            state.missions[seat, TARGET] = NONE
