"""The network's inputs for each seat, and for each seat against each of its rivals."""

import math

from ....engine.core.bitsets import lowest, members, size
from ....engine.core.cards import FORCED_TRADE
from ....engine.core.compiler import compiled
from ....engine.core.land import (
    TERRITORIES_AN_ARMY,
    armies_in,
    same_side,
    seats_standing,
    side_land,
    sides_standing,
    surroundings,
)
from ....engine.core.layout import NEUTRAL, WORLD, BoardData, State
from ....engine.core.rows import set_row
from ..policy_weights import has_flat_cards
from ..queries import largest_in, set_worth
from ..routes import price_of
from .goal_value import goal_score, lead_score
from .tables import GREEDY_PLAYER, POLICY_PLAYER, SEARCH_PLAYER, Evaluation, Tally
from .tally import share

_A_DETOUR = 5.0  # armies, to get to land that a seat does not border
_MOST_LEAD = 2.0


@compiled
def _region(board: BoardData, land: int) -> int:
    """The part of some land that hangs together with its first territory."""
    region = added = board.bit[lowest(land)]
    while added:
        added = surroundings(board.near, added) & land & ~region
        region |= added
    return region


@compiled
def _armies_to_spare(
    state: State, board: BoardData, tally: Tally, attacker: int, defender: int
) -> float:
    """After wiping out a seat, region by region, each from the main stack or one beside it."""
    left, others = state.held[defender], state.held[attacker] ^ board.bit[tally.main[attacker]]
    reserve, stack = tally.reserve[attacker], state.armies[tally.main[attacker]] - 1.0
    while left:
        region = _region(board, left)
        left ^= region
        price, toll = price_of(state, board, region), math.inf
        for territory in members(region & tally.reach[attacker]):
            toll = min(toll, tally.toll[attacker, territory])
        beside = largest_in(state, surroundings(board.behind, region) & others)
        lack = max(0.0, price + 1 - beside) if beside else price + _A_DETOUR
        if lack and toll + price - stack < lack:
            lack, stack = max(0.0, toll + price - stack), max(0.0, stack - toll - price)
        reserve -= lack
    return float(reserve + stack if reserve >= 0 else reserve)


@compiled
def _describe_rivalry(
    state: State, board: BoardData, work: Evaluation, attacker: int, defender: int
) -> None:
    tally, land = work.tally, state.held[defender]
    price, all_in = tally.price[defender], tally.armies[attacker] + tally.reserve[attacker]
    spare = _armies_to_spare(state, board, tally, attacker, defender) if all_in > price else -price
    cards = state.hand_size[defender] * set_worth(state, board, 1) / 3
    both_hands = state.hand_size[attacker] + state.hand_size[defender]
    facing = tally.targets[attacker] & land
    ours = largest_in(state, tally.targets[defender] & state.held[attacker])
    features = (
        share(all_in, price),
        share(tally.force[attacker], price),
        spare / (abs(spare) + 0.5 * price),
        spare / (abs(spare) + 1.5 * math.sqrt(price)),  # on the scale of the dice's luck
        share(cards, price),
        share(cards, tally.mean_armies),
        min(both_hands, 8) / 8 * state.trade_on_elimination,
        tally.wait[attacker] < tally.wait[defender],
        size(facing) / size(land),
        size(tally.reach[attacker] & land) / size(land),
        share(float(ours), largest_in(state, facing) + 1.0),
        board.near[tally.main[attacker]] & board.bit[tally.main[defender]] != 0,
        tally.reach[attacker] & board.bit[tally.main[defender]] != 0,
        facing & tally.guarded[defender] != 0,
        tally.reach[attacker] & tally.guarded[defender] != 0,
        share(all_in, tally.armies[defender] + tally.reserve[defender]),
    )
    row = work.rivalry_count
    set_row(work.rivalries, row, features)
    work.rivalry_seats[row, 0], work.rivalry_seats[row, 1] = attacker, defender
    work.rivalry_count += 1


@compiled
def _search_chance(work: Evaluation, seat: int) -> float:
    return float((work.players[seat] == SEARCH_PLAYER) - work.like_policy[seat])


@compiled
def _describe_seat(state: State, board: BoardData, work: Evaluation, seat: int) -> None:
    tally, own, cards = work.tally, state.held[seat], state.hand_size[seat]
    armies, income, mean = tally.armies[seat], tally.income[seat], tally.mean_armies
    standing, worth, land = seats_standing(state), set_worth(state, board, 0), size(board.playable)
    goal = lead = weak_neighbors = searching_rivals = greedy_rivals = 0.0
    if state.goal != WORLD:
        force = 0.6 * state.armies[tally.main[seat]] + 0.3 * armies + tally.reserve[seat]
        goal = goal_score(state, board, seat, force, tally.wait[seat] * standing)
    if state.round_limit:
        lead = lead_score(state, board, seat)
    work.head_start[seat] = goal + lead
    for target in members(tally.targets[seat]):
        weak_neighbors += state.armies[target] <= 2
    for rival in members(state.standing ^ 1 << seat):
        searching_rivals += _search_chance(work, rival)
        greedy_rivals += work.players[rival] == GREEDY_PLAYER
    of_armies = (
        math.log(armies / mean),
        math.log((armies + income + cards * worth / 3) / (mean + tally.mean_income + worth)),
        armies_in(state, side_land(state, seat)) / (mean * standing),
        state.armies[tally.main[seat]] / armies,
        armies_in(state, tally.front[seat]) / armies,
        size(tally.reach[seat]) / land,
        share(weak_neighbors, 2.0),
    )
    of_land = (
        math.log((income + 1) / (tally.mean_income + 1)),
        share(income, mean),
        size(own) / land,
        1 / size(own),
        size(own) % TERRITORIES_AN_ARMY / 2 * (size(own) >= 9),
        size(tally.front[seat]) / size(own),
        size(tally.guarded[seat]) / size(own),
    )
    of_cards = (
        min(cards, 8) / 4,
        cards >= 3,
        cards >= FORCED_TRADE,
        tally.set_chance[seat],
        share(tally.card_armies[seat], mean),
    )
    of_play = (
        tally.wait[seat] == 0,
        tally.wait[seat],
        goal,
        min(lead, _MOST_LEAD),
        _search_chance(work, seat),
        (work.players[seat] == POLICY_PLAYER) + work.like_policy[seat],
        work.players[seat] == GREEDY_PLAYER,
        searching_rivals / max(1, standing - 1),
        greedy_rivals / max(1, standing - 1),
    )
    of_game = (
        sides_standing(state) == 2,
        sides_standing(state) == 3,
        standing / 6,
        state.sides != state.seats,
        state.goal != WORLD,
        share(mean, 40.0),
        share(mean * standing, 3.0 * land),
        share(float(land), 42.0),
        size(state.held[NEUTRAL]) / land,
        share(worth, mean),
        share(worth, 2 * tally.mean_income),
        share(max(0.0, set_worth(state, board, 2) - worth), tally.mean_income),
        has_flat_cards(state),
        state.trade_on_elimination,
        state.adjacent_fortify,
        share(board.dice.cost[0], 1.0),
    )
    set_row(work.seats, seat, (of_armies, of_land, of_cards, of_play, of_game))


@compiled
def describe_seats(state: State, board: BoardData, work: Evaluation) -> None:
    work.rivalry_count = 0
    for seat in members(state.standing):
        _describe_seat(state, board, work, seat)
        for rival in members(state.standing):
            if not same_side(state, seat, rival):
                _describe_rivalry(state, board, work, seat, rival)
