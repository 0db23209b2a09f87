"""Who holds what, what it earns, and where armies can go."""

from .bitsets import lowest, members, size
from .compiler import compiled
from .layout import BoardData, Ints, State

TERRITORIES_AN_ARMY = 3
FORTRESS_INCOME = 2


@compiled
def set_owner(state: State, board: BoardData, territory: int, seat: int) -> None:
    state.held[state.owner[territory]] &= ~board.bit[territory]
    state.held[seat] |= board.bit[territory]
    state.owner[territory] = seat


@compiled
def seats_standing(state: State) -> int:
    return size(state.standing)


@compiled
def is_standing(state: State, seat: int) -> bool:
    return state.standing >> seat & 1 != 0


@compiled
def sides_standing(state: State) -> int:
    if state.sides == state.seats:
        return size(state.standing)
    sides = 0
    for seat in members(state.standing):
        sides |= 1 << seat % state.sides
    return size(sides)


@compiled
def same_side(state: State, seat: int, owner: int) -> bool:
    if state.sides == state.seats or owner < 0:
        return seat == owner
    return seat % state.sides == owner % state.sides


@compiled
def side_land(state: State, owner: int) -> int:
    """The territories of a seat and its allies, or of the neutral army."""
    land = state.held[owner]
    if state.sides != state.seats and owner >= 0:
        for seat in range(owner % state.sides, state.seats, state.sides):
            land |= state.held[seat]
    return land


@compiled
def armies_in(state: State, territories: int) -> int:
    armies = 0
    for territory in members(territories):
        armies += state.armies[territory]
    return armies


@compiled
def surroundings(borders: Ints, territories: int) -> int:
    """Some territories and their neighbors, by `board.near` or by `board.behind`."""
    around = territories
    for territory in members(territories):
        around |= borders[territory]
    return around


@compiled
def holds_continent(state: State, board: BoardData, seat: int, continent: int) -> bool:
    return board.land[continent] & ~state.held[seat] == 0


@compiled
def income(state: State, board: BoardData, seat: int) -> int:
    if state.held[seat] == 0:
        return 0
    armies = max(size(state.held[seat]) // TERRITORIES_AN_ARMY, state.min_reinforcements)
    armies += FORTRESS_INCOME * size(state.held[seat] & state.fortresses)
    for continent in range(board.continents):
        if holds_continent(state, board, seat, continent):
            armies += board.bonus[continent]
    return max(armies, 0)  # a bonus can be negative


@compiled
def hostile_neighbors(state: State, board: BoardData, territory: int) -> int:
    return board.near[territory] & ~side_land(state, state.owner[territory])


@compiled
def fortify_reach(state: State, board: BoardData, source: int) -> int:
    """The territories that armies in `source` can be moved to."""
    friendly = side_land(state, state.owner[source])
    passable = friendly if state.through_allies else state.held[state.owner[source]]
    reached = board.near[source] & friendly
    unexplored = 0 if state.adjacent_fortify else reached & passable
    while unexplored:
        territory = lowest(unexplored)
        found = board.near[territory] & friendly & ~reached
        reached |= found
        unexplored = unexplored ^ board.bit[territory] | found & passable
    return reached & ~board.bit[source]
