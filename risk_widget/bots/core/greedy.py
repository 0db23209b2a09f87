"""Rules of thumb, cheap enough to play whole games inside the core."""

from ...engine.core import moves
from ...engine.core.bitsets import lowest, members, size
from ...engine.core.cards import earns_bonus, holds_set, set_value
from ...engine.core.compiler import compiled, entry_point
from ...engine.core.land import fortify_reach, hostile_neighbors
from ...engine.core.layout import (
    ATTACK,
    DEFEND,
    NONE,
    OCCUPY,
    REINFORCE,
    SETUP,
    BoardData,
    Boxed,
    Ints,
    State,
)
from ...engine.core.moves import Move
from ...odds.standard import MOST_DEFENSE_DICE

PASS = (moves.END_PHASE, 0, 0, 0, 0)
VICTIM_WEIGHT = 4
# On a board with more territories, a stack that never divides ends in a corner turn after turn.
LONGEST_SWEEP = 64


@compiled
def best_trade(state: State, board: BoardData) -> Move:
    """The most armies, then a territory bonus, then the fewest wilds. There must be a set."""
    seat, best, best_score = state.turn, PASS, 0
    kinds = board.wild + 1
    for a in range(kinds):
        for b in range(a, kinds if state.hands[seat, a] else a):
            for c in range(b, kinds if state.hands[seat, b] > int(a == b) else b):
                if state.hands[seat, c] <= int(a == c) + int(b == c):
                    continue
                bonus = wilds = 0
                for card in (a, b, c):
                    bonus |= int(earns_bonus(state, board, seat, card))
                    wilds += card == board.wild
                value = set_value(state, board, a, b, c)
                score = 8 * value + 2 * bonus - 3 * wilds
                if value and score > best_score:
                    best, best_score = (moves.TRADE, a, b, c, NONE), score
    return best


@compiled
def front(state: State, board: BoardData, seat: int) -> int:
    """A seat's territories that can attack, or all of them if one-way borders shut it in."""
    own, borders = state.held[seat], 0
    for territory in members(own):
        if board.near[territory] & ~own:
            borders |= board.bit[territory]
    return borders or own


@compiled
def strongest(state: State, territories: int) -> int:
    best = lowest(territories)
    for territory in members(territories):
        if state.armies[territory] > state.armies[best]:
            best = territory
    return best


@compiled
def _victim_land(state: State) -> int:
    """The territories of the rival who has the fewest."""
    victim_land = 0
    for seat in range(state.seats):
        land = state.held[seat]
        if seat != state.turn and land and (not victim_land or size(land) < size(victim_land)):
            victim_land = land
    return victim_land


@compiled
def _best_attack(state: State, board: BoardData) -> Move:
    """The widest margin of armies, against the victim if it can be attacked."""
    victim_land, best, best_score = _victim_land(state), PASS, 0
    for source in members(state.held[state.turn]):
        targets = hostile_neighbors(state, board, source) if state.armies[source] > 2 else 0
        for target in members(targets):
            margin = state.armies[source] - 1 - state.armies[target]
            score = margin * (VICTIM_WEIGHT if victim_land & board.bit[target] else 1)
            if score > best_score:
                best, best_score = (moves.BLITZ, source, target, 1, 0), score
    return best


@compiled
def _best_placement(state: State, board: BoardData) -> int:
    """The largest stack beside the victim or, if none is, at the front."""
    borders = surroundings(board.behind, _victim_land(state)) & state.held[state.turn]
    return strongest(state, borders or front(state, board, state.turn))


@compiled
def _best_fortify(state: State, board: BoardData) -> Move:
    """Bring the largest idle stack to the front or, failing that, a step nearer to it."""
    borders = front(state, board, state.turn)
    inland = state.held[state.turn] & ~borders
    while inland:
        source = strongest(state, inland)
        if state.armies[source] < 2:
            break
        targets = nearest(board, borders, fortify_reach(state, board, source))
        if targets:
            spare = state.armies[source] - 1
            return moves.FORTIFY_MOVE, source, strongest(state, targets), spare, 0
        inland ^= board.bit[source]  # which one-way borders have trapped
    return PASS


@compiled
def surroundings(borders: Ints, territories: int) -> int:
    """Some territories and their neighbors, by `board.near` or by `board.behind`."""
    around = territories
    for territory in members(territories):
        around |= borders[territory]
    return around


@compiled
def nearest(board: BoardData, goal: int, among: int) -> int:
    """Those of some territories that are the fewest steps from a goal, if any can reach it."""
    while not goal & among:
        wider = surroundings(board.behind, goal)
        if wider == goal:
            break
        goal = wider
    return goal & among


@compiled
def _hostile_region(state: State, board: BoardData, start: int) -> int:
    """All that a stack could go on to conquer, without crossing its own land."""
    region = unexplored = hostile_neighbors(state, board, start)
    while unexplored:
        territory = lowest(unexplored)
        found = board.near[territory] & ~state.held[state.turn] & ~region
        region |= found
        unexplored = unexplored ^ board.bit[territory] | found
    return region


@compiled
def _cost(state: State, territories: int) -> int:
    cost = 0
    for territory in members(territories):
        cost += state.armies[territory] + 1
    return cost


@compiled
def _armies_to_move_in(state: State, board: BoardData) -> int:
    most = state.armies[state.source] - 1
    if not hostile_neighbors(state, board, state.source):
        return most
    if not hostile_neighbors(state, board, state.target):
        return state.attack_dice
    if board.territories <= LONGEST_SWEEP or most <= LONGEST_SWEEP:
        return most
    ahead = _hostile_region(state, board, state.target)
    behind = _hostile_region(state, board, state.source) & ~ahead
    share = _cost(state, ahead) / _cost(state, ahead | behind)
    return max(state.attack_dice, int(most * share))


@compiled
def greedy_move(state: State, board: BoardData) -> Move:
    if state.phase == ATTACK:
        return _best_attack(state, board)
    if state.phase == OCCUPY:
        return moves.MOVE_IN, _armies_to_move_in(state, board), 0, 0, 0
    if state.phase == REINFORCE:
        if holds_set(state, board, state.turn):
            return best_trade(state, board)
        return moves.PLACE, _best_placement(state, board), state.reserve, 0, 0
    if state.phase == SETUP:
        return moves.AUTO_PLACE, 0, 0, 0, 0
    if state.phase == DEFEND:
        return moves.DEFEND_WITH, MOST_DEFENSE_DICE, 0, 0, 0
    return _best_fortify(state, board)


@entry_point
def choose_greedily(states: Boxed[State], boards: Boxed[BoardData]) -> Move:
    state, board = states[0], boards[0]
    return greedy_move(state, board)
