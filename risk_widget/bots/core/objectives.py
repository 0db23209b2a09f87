"""What a seat has left to take for the game's goal, where that is not the whole world."""

from ...engine.core.bitsets import members, size
from ...engine.core.compiler import compiled
from ...engine.core.land import same_side, side_land, surroundings
from ...engine.core.layout import (
    CAPITALS,
    COUNT,
    EACH,
    FORTRESS,
    MISSIONS,
    NONE,
    OTHERS,
    PERCENT,
    TARGET,
    BoardData,
    State,
)
from ...engine.core.missions import named_land, territories_with
from .greedy import front, strongest
from .routes import price_at, price_of

_A_DEAD_END = 4  # in armies
_FOR_THE_NEXT_STEP = 0.6
_TOO_DEAR = 5  # armies, which a sweep goes around if it can


@compiled
def capitals_of(state: State, board: BoardData) -> int:
    """All of them, where they are the goal."""
    capitals = board.playable & 0
    for seat in range(state.seats if state.goal == CAPITALS or state.goal == FORTRESS else 0):
        if state.capital[seat] != NONE:
            capitals |= board.bit[state.capital[seat]]
    return capitals


@compiled
def _cheapest(state: State, territories: int) -> int:
    best = NONE
    for territory in members(territories):
        if best == NONE or state.armies[territory] < state.armies[best]:
            best = territory
    return best


@compiled
def _best_step(state: State, board: BoardData, targets: int, closed: int) -> int:
    """A cheap territory that leads on to another cheap one."""
    best, least = NONE, 0.0
    for target in members(targets):
        onward = _cheapest(state, board.near[target] & ~closed)
        after = _A_DEAD_END if onward == NONE else min(state.armies[onward], _A_DEAD_END)
        cost = state.armies[target] + _FOR_THE_NEXT_STEP * after
        if best == NONE or cost < least:
            best, least = target, cost
    return best


@compiled
def _cheapest_spread(state: State, board: BoardData, seat: int, wanted: int, more: int) -> int:
    """Some land and so many more territories: each stack's own sweep, and the rest by the main."""
    closed, borders = side_land(state, seat) | wanted, front(state, board, seat)
    main = strongest(state, borders)
    for source in members(borders ^ board.bit[main]):
        head, spare = source, state.armies[source] - 1.0
        while more and board.near[head] & ~closed:
            head = _best_step(state, board, board.near[head] & ~closed, closed)
            spare -= price_at(state, board, head)
            if spare < 0:
                break
            wanted, closed, more = wanted | board.bit[head], closed | board.bit[head], more - 1
    edge, head = board.near[main], main
    for _ in range(more):
        ahead = board.near[head] & ~closed
        head = _best_step(state, board, ahead or edge & ~closed, closed)
        if head == NONE or state.armies[head] > _TOO_DEAR:
            head = _cheapest(state, surroundings(board.near, closed) & ~closed)
        if head == NONE:
            break
        wanted, closed = wanted | board.bit[head], closed | board.bit[head]
        edge |= board.near[head]
    return wanted


@compiled
def _mission_land(state: State, board: BoardData, seat: int) -> int:
    missions, own = state.missions, state.held[seat]
    if missions[seat, TARGET] != NONE:
        return state.held[missions[seat, TARGET]]
    wanted = named_land(board, missions, seat)
    for _ in range(missions[seat, OTHERS]):
        best, least = NONE, 0.0
        for continent in range(board.continents):
            if not board.land[continent] & wanted:
                price = price_of(state, board, board.land[continent] & ~own)
                if best == NONE or price < least:
                    best, least = continent, price
        wanted |= board.land[best]
    more = missions[seat, COUNT] - size(own | wanted)
    return _cheapest_spread(state, board, seat, wanted & ~own, more) if more > 0 else wanted & ~own


@compiled
def _capital_land(state: State, board: BoardData, seat: int) -> int:
    friendly, rivals = side_land(state, seat), capitals_of(state, board)
    wanted = board.playable & 0
    for founder in range(state.seats):
        if same_side(state, seat, founder) and state.capital[founder] != NONE:
            wanted |= board.bit[state.capital[founder]]
    rivals &= ~wanted
    for _ in range(min(state.needed, size(rivals)) - size(rivals & friendly)):
        wanted |= board.bit[_cheapest(state, rivals & ~friendly & ~wanted)]
    return wanted & ~friendly


@compiled
def winning_land(state: State, board: BoardData, seat: int) -> int:
    """About the cheapest territories whose conquest would win."""
    if state.goal == MISSIONS:
        return _mission_land(state, board, seat)
    if state.goal == PERCENT:
        more = max(1, state.needed - size(side_land(state, seat)))
        return _cheapest_spread(state, board, seat, board.playable & 0, more)
    return _capital_land(state, board, seat)


@compiled
def garrison_wanted(state: State, seat: int) -> int:
    """The armies that a mission asks for on each territory."""
    is_asked = state.goal == MISSIONS and state.missions[seat, TARGET] == NONE
    return state.missions[seat, EACH] if is_asked else 1


@compiled
def garrisons_lacking(state: State, seat: int, conquests: int) -> int:
    """At most the armies that a mission still asks for, on top of one for each territory."""
    each = garrison_wanted(state, seat)
    if each < 2:
        return 0
    short = state.missions[seat, COUNT] - territories_with(state, seat, each)
    return max(short, conquests) * (each - 1)
