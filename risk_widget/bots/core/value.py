"""Each seat's chance to win as a turn begins, from a small network that self-play has trained.

One network scores each seat from features that assume nothing of the board or the number of
seats, and the chances are the scores' softmax.
"""

import math
from typing import Annotated, Any

import numpy as np

from ...engine.core.bitsets import BIT, lowest, size
from ...engine.core.cards import FORCED_TRADE, holds_set
from ...engine.core.compiler import compiled
from ...engine.core.land import income, seats_standing
from ...engine.core.layout import MAX_SEATS, NEUTRAL, Layout, State, record_dtype
from ...engine.core.turns import next_seat
from .greedy import front, strongest, surroundings
from .queries import armies_in, largest_in, rivals_of, set_worth
from .routes import price_of

FEATURES, HIDDEN, NARROW = 34, 32, 16
# The games that a network learned from. A lead is worth less among bots that search.
AMONG_QUICK, AMONG_SEARCHES = range(2)

PerSeat = Annotated[Any, np.float64, MAX_SEATS]


class Network:
    first: Annotated[Any, np.float32, (FEATURES + 1, HIDDEN)]  # each layer's last row is its bias
    second: Annotated[Any, np.float32, (HIDDEN + 1, NARROW)]
    last: Annotated[Any, np.float32, NARROW]


class Appraisal:
    """The chances, and the working that leads to them."""

    chances: PerSeat
    features: Annotated[Any, np.float32, (MAX_SEATS, FEATURES)]
    hidden: Annotated[Any, np.float32, HIDDEN]
    narrow: Annotated[Any, np.float32, NARROW]
    armies: PerSeat
    income: PerSeat
    cash: PerSeat  # what its cards can bring on its next turn
    stack: PerSeat  # its largest at the front
    price: PerSeat  # of wiping it out
    wait: PerSeat  # turns until its own
    reach: Annotated[Any, np.int64, MAX_SEATS]  # the territories within two steps of that stack


NETWORK_DTYPE, APPRAISAL_DTYPE = record_dtype(Network), record_dtype(Appraisal)


@compiled
def _tally(state: State, board: Layout, work: Appraisal) -> None:
    seat, wait = state.turn, 0
    for _ in range(state.seats):
        own = state.held[seat]
        if own:
            cards, main = state.hand_size[seat], strongest(state, front(state, board, seat))
            sets = max(1, (cards - 1) // 3) if holds_set(state, board, seat) else 0
            work.armies[seat], work.price[seat] = armies_in(state, own), price_of(state, own)
            work.income[seat], work.cash[seat] = (
                income(state, board, seat),
                sets * set_worth(state, 0),
            )
            work.stack[seat], work.wait[seat] = state.armies[main], wait
            work.reach[seat] = surroundings(board, board.near[main] & ~own)
            wait += 1
        seat = next_seat(state, seat)


@compiled
def _edge(state: State, work: Appraisal, hunter: int, prey: int) -> float:
    """From -1 to 1: how a seat's striking force compares with the price of wiping out another."""
    force = 0.6 * work.stack[hunter] + 0.3 * work.armies[hunter] + work.income[hunter]
    force += work.cash[hunter]
    price = work.price[prey] + 0.7 * size(state.held[prey] & ~work.reach[hunter])
    return float((force - price) / (force + price))


@compiled
def _describe_hunts(state: State, work: Appraisal, seat: int, row: Any, unit: float) -> None:
    danger = early_danger = edge = -1.0
    prize = strongest_rival = 0.0
    for rival in range(state.seats):
        if rival == seat or not state.held[rival]:
            continue
        theirs, ours = _edge(state, work, rival, seat), _edge(state, work, seat, rival)
        danger, edge = max(danger, theirs), max(edge, ours)
        if work.wait[rival] < work.wait[seat]:
            early_danger = max(early_danger, theirs)
        cards = state.hand_size[rival] * set_worth(state, 1) / 3
        prize = max(prize, min(1.0, max(0.0, 0.5 + 2.5 * ours)) * cards / (cards + unit))
        strongest_rival = max(strongest_rival, work.armies[rival] + work.cash[rival])
    row[seat, 0], row[seat, 1], row[seat, 2], row[seat, 3] = danger, early_danger, edge, prize
    row[seat, 4] = strongest_rival / (strongest_rival + work.armies[seat] + work.cash[seat])


@compiled
def _describe_land(
    state: State, board: Layout, work: Appraisal, seat: int, row: Any, unit: float
) -> None:
    own, posts = state.held[seat], front(state, board, seat)
    bonus = safe_bonus = promise = 0.0
    for continent in range(board.continents):
        land = board.land[continent]
        if land & ~own:
            if land & own:
                force = armies_in(state, land & own) - size(land & own) + work.income[seat]
                odds = force / (force + price_of(state, land & ~own) + board.gates[continent])
                cube = odds * odds * odds  # `**` would be one more function to compile
                promise = max(promise, cube * board.bonus[continent] / (board.gates[continent] + 1))
            continue
        gates, safety = land & posts, 1.0
        while gates:
            gate = lowest(gates)
            gates ^= BIT[gate]
            threat = largest_in(state, board.near[gate] & rivals_of(state, seat))
            if threat:
                safety = min(safety, state.armies[gate] / (state.armies[gate] + threat + 2.0))
        bonus += board.bonus[continent]
        safe_bonus += board.bonus[continent] * safety
    row[seat, 5], row[seat, 6] = bonus / (bonus + 5), safe_bonus / (safe_bonus + 3)
    row[seat, 7], row[seat, 8] = promise, safe_bonus / (safe_bonus + 0.2 * unit)
    row[seat, 9], row[seat, 10] = size(own) / board.territories, size(posts) / size(own)
    row[seat, 11] = armies_in(state, posts) / work.armies[seat]
    row[seat, 12] = 1 / size(own)
    exits = surroundings(board, posts) & ~own
    cheap = 0
    while exits:
        foe = lowest(exits)
        exits ^= BIT[foe]
        cheap += state.armies[foe] <= 2
    row[seat, 13] = cheap / (cheap + 2)


@compiled
def describe(state: State, board: Layout, work: Appraisal) -> None:
    """Fill in the features of the seats that are standing."""
    _tally(state, board, work)
    standing, worth, row = seats_standing(state), set_worth(state, 0), work.features
    armies = earnings = 0.0
    for seat in range(state.seats):
        if state.held[seat]:
            armies, earnings = armies + work.armies[seat], earnings + work.income[seat] + 1
    unit = armies / standing
    for seat in range(state.seats):
        if not state.held[seat]:
            continue
        _describe_hunts(state, work, seat, row, unit)
        _describe_land(state, board, work, seat, row, unit)
        own, cards = work.armies[seat], state.hand_size[seat]
        row[seat, 14] = math.log(own / unit) / 2
        row[seat, 15] = math.log((own + work.income[seat] + cards * worth / 3) / (unit + worth)) / 2
        row[seat, 16] = math.log((work.income[seat] + 1) * standing / earnings)
        row[seat, 17] = work.income[seat] / (work.income[seat] + unit)
        row[seat, 18] = work.stack[seat] / own
        row[seat, 19] = work.cash[seat] / (work.cash[seat] + unit)
        row[seat, 20] = min(cards, 8) / 4
        row[seat, 21] = cards >= FORCED_TRADE
        row[seat, 22] = work.cash[seat] > 0
        row[seat, 23] = work.wait[seat] == 0
        row[seat, 24] = work.wait[seat] == 1
        row[seat, 25] = work.wait[seat] / standing
        row[seat, 26] = standing == 2
        row[seat, 27] = standing / MAX_SEATS
        row[seat, 28] = worth / (worth + unit)
        row[seat, 29] = unit / (unit + 40)
        row[seat, 30] = state.fixed_cards
        row[seat, 31] = state.trade_on_elimination
        row[seat, 32] = state.adjacent_fortify
        row[seat, 33] = size(state.held[NEUTRAL]) / board.territories


@compiled
def _score(network: Network, work: Appraisal, seat: int) -> float:
    hidden, narrow, zero = work.hidden, work.narrow, np.float32(0)
    for unit in range(HIDDEN):
        hidden[unit] = network.first[FEATURES, unit]
    for feature in range(FEATURES):
        signal = work.features[seat, feature]
        for unit in range(HIDDEN):
            hidden[unit] += signal * network.first[feature, unit]
    for unit in range(NARROW):
        narrow[unit] = network.second[HIDDEN, unit]
    for earlier in range(HIDDEN):
        signal = max(hidden[earlier], zero)
        for unit in range(NARROW):
            narrow[unit] += signal * network.second[earlier, unit]
    score = 0.0
    for unit in range(NARROW):
        score += float(max(narrow[unit], zero) * network.last[unit])
    return score


@compiled
def appraise(state: State, board: Layout, network: Network, work: Appraisal, doubt: float) -> None:
    """Fill in `work.chances`. `doubt` evens them out, while seats can still gang up on a leader."""
    describe(state, board, work)
    total, trust = 0.0, 1 - doubt if seats_standing(state) > 2 else 1.0
    for seat in range(state.seats):
        score = (
            min(max(_score(network, work, seat), -50.0), 50.0) if state.held[seat] else -math.inf
        )
        work.chances[seat] = math.exp(trust * score)
        total += work.chances[seat]
    for seat in range(state.seats):
        work.chances[seat] /= total
