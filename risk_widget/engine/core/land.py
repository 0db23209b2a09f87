"""Who holds what, what it earns, and where armies can go."""

from .bitsets import lowest, size
from .compiler import compiled
from .layout import BoardData, State

TERRITORIES_AN_ARMY = 3


@compiled
def set_owner(state: State, board: BoardData, territory: int, seat: int) -> None:
    state.held[state.owner[territory]] &= ~board.bit[territory]
    state.held[seat] |= board.bit[territory]
    state.owner[territory] = seat


@compiled
def seats_standing(state: State) -> int:
    standing = 0
    for seat in range(state.seats):
        standing += state.held[seat] != 0
    return standing


@compiled
def holds_continent(state: State, board: BoardData, seat: int, continent: int) -> bool:
    return board.land[continent] & ~state.held[seat] == 0


@compiled
def income(state: State, board: BoardData, seat: int) -> int:
    if state.held[seat] == 0:
        return 0
    armies = max(size(state.held[seat]) // TERRITORIES_AN_ARMY, state.min_reinforcements)
    for continent in range(board.continents):
        if holds_continent(state, board, seat, continent):
            armies += board.bonus[continent]
    return max(armies, 0)  # a bonus can be negative


@compiled
def hostile_neighbors(state: State, board: BoardData, territory: int) -> int:
    return board.near[territory] & ~state.held[state.owner[territory]]


@compiled
def fortify_reach(state: State, board: BoardData, source: int) -> int:
    """The territories that armies in `source` can be moved to."""
    own = state.held[state.owner[source]]
    reached = board.near[source] & own
    unexplored = 0 if state.adjacent_fortify else reached
    while unexplored:
        territory = lowest(unexplored)
        found = board.near[territory] & own & ~reached
        reached |= found
        unexplored = unexplored ^ board.bit[territory] | found
    return reached & ~board.bit[source]
