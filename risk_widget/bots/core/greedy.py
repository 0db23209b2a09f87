"""Rules of thumb, cheap enough to play whole games inside the core."""

from ...engine.core import moves
from ...engine.core.bitsets import lowest, members, size
from ...engine.core.cards import earns_bonus, holds_set, set_value
from ...engine.core.compiler import compiled, entry_point
from ...engine.core.dice import most_defense_dice
from ...engine.core.land import fortify_reach, hostile_neighbors, same_side, side_land, surroundings
from ...engine.core.layout import (
    ATTACK,
    CAPITAL,
    CLAIM,
    DEFEND,
    DEFERRED,
    NONE,
    OCCUPY,
    REINFORCE,
    SETUP,
    BoardData,
    Boxed,
    State,
)
from ...engine.core.moves import Move
from .opening_moves import best_capital, best_claim

PASS = (moves.END_PHASE, 0, 0, 0, 0)
VICTIM_WEIGHT = 4
# On a board with more territories, a stack that never divides ends in a corner turn after turn.
LONGEST_SWEEP = 64


@compiled
def _next_card(board: BoardData, pictured: int) -> tuple[int, int]:
    """The first of a set of territories' cards, and the rest. After those come the wilds."""
    if not pictured:
        return board.wild, pictured
    return lowest(pictured), pictured ^ board.bit[lowest(pictured)]


@compiled
def best_trade(state: State, board: BoardData, seat: int) -> Move:
    """The most armies, then a territory bonus, then the fewest wilds. There must be a set."""
    best, best_score, pictured, cards = PASS, 0, 0, state.hand_size[seat]
    for card in range(board.territories):
        pictured |= board.bit[card] if state.hands[seat, card] else 0
    after_a = pictured
    for first in range(cards):
        a, after_a = _next_card(board, after_a)
        after_b = after_a
        for second in range(first + 1, cards):
            b, after_b = _next_card(board, after_b)
            after_c = after_b
            for _ in range(second + 1, cards):
                c, after_c = _next_card(board, after_c)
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
def _facing(board: BoardData, land: int, friendly: int) -> int:
    borders = 0
    for territory in members(land):
        if board.near[territory] & ~friendly:
            borders |= board.bit[territory]
    return borders


@compiled
def front(state: State, board: BoardData, seat: int) -> int:
    """A seat's territories that can attack, or all of them if it is shut in."""
    return _facing(board, state.held[seat], side_land(state, seat)) or state.held[seat]


@compiled
def allied_front(state: State, board: BoardData) -> int:
    """The territories from which the mover's allies can attack."""
    friendly = side_land(state, state.turn)
    return _facing(board, friendly & ~state.held[state.turn], friendly)


@compiled
def front_to_supply(state: State, board: BoardData) -> int:
    """The mover's own front or, if its allies shut it in, theirs."""
    own = state.held[state.turn]
    return _facing(board, own, side_land(state, state.turn)) or allied_front(state, board) or own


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
        is_fewer = land != 0 and (not victim_land or size(land) < size(victim_land))
        if is_fewer and not same_side(state, state.turn, seat):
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
    return strongest(state, borders or front_to_supply(state, board))


@compiled
def supply_front(state: State, board: BoardData) -> Move:
    """Bring the largest idle stack to the front or, failing that, a step nearer to it."""
    own, borders = state.held[state.turn], front_to_supply(state, board)
    inland, allowed = own & ~borders, borders if state.fortifications else own | borders
    while inland:
        source = strongest(state, inland)
        if state.armies[source] < 2:
            break
        targets = nearest(board, borders, fortify_reach(state, board, source) & allowed)
        if targets:
            spare = state.armies[source] - 1
            return moves.FORTIFY_MOVE, source, strongest(state, targets), spare, 0
        inland ^= board.bit[source]  # which one-way borders have trapped
    return PASS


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
        found = board.near[territory] & ~side_land(state, state.turn) & ~region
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
    if state.phase == REINFORCE or state.phase == DEFERRED:
        if state.phase == REINFORCE and holds_set(state, board, state.turn):
            return best_trade(state, board, state.turn)
        return moves.PLACE, _best_placement(state, board), state.reserve, 0, 0
    if state.phase == SETUP:
        return moves.AUTO_PLACE, 0, 0, 0, 0
    if state.phase == DEFEND:
        return moves.DEFEND_WITH, most_defense_dice(state, board, state.target), 0, 0, 0
    if state.phase == CLAIM:
        return moves.PLACE, best_claim(state, board), 1, 0, 0
    if state.phase == CAPITAL:
        return moves.PICK_CAPITAL, best_capital(state, board), 0, 0, 0
    return supply_front(state, board)


@entry_point
def choose_greedily(states: Boxed[State], boards: Boxed[BoardData]) -> Move:
    state, board = states[0], boards[0]
    return greedy_move(state, board)
