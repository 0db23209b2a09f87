"""Each seat's chance to win as a turn begins, from a small network that self-play has trained.

One network scores each seat from features that assume nothing of the board or the number of
seats, and the chances are the scores' softmax.
"""

import math
from typing import Annotated, Any

import numpy as np

from ...engine.core.bitsets import members, size
from ...engine.core.cards import FORCED_TRADE, holds_set
from ...engine.core.compiler import compiled
from ...engine.core.land import (
    armies_in,
    income,
    same_side,
    seats_standing,
    side_land,
    sides_standing,
    surroundings,
)
from ...engine.core.layout import MAX_SEATS, NEUTRAL, SET, WORLD, BoardData, State, record_dtype
from ...engine.core.turns import next_seat
from . import features
from .goal_value import goal_score, lead_score
from .greedy import front, strongest
from .policy_weights import has_flat_cards
from .queries import largest_in, rivals_of, set_worth
from .routes import price_of

FEATURES, HIDDEN, NARROW = features.COUNT, 32, 16
# The games that a network learned from. A lead is worth less among bots that search.
AMONG_POLICIES, AMONG_SEARCHES = range(2)
_MOST_SEATS_LEARNED = 6
_TRUST_BESIDE_A_GOAL = 0.7  # in the network's score

PerSeat = Annotated[Any, np.float64, MAX_SEATS]


class Network:
    first: Annotated[Any, np.float32, FEATURES + 1, HIDDEN]  # each layer's last row is its bias
    second: Annotated[Any, np.float32, HIDDEN + 1, NARROW]
    last: Annotated[Any, np.float32, NARROW]


class Evaluation:
    """The chances, and the working that leads to them."""

    chances: PerSeat
    features: Annotated[Any, np.float32, MAX_SEATS, FEATURES]
    hidden: Annotated[Any, np.float32, HIDDEN]
    narrow: Annotated[Any, np.float32, NARROW]
    armies: PerSeat
    income: PerSeat
    card_armies: PerSeat  # what its cards can bring on its next turn
    stack: PerSeat  # its largest at the front
    price: PerSeat  # of wiping it out
    wait: PerSeat  # turns until its own
    reach: Annotated[Any, SET, MAX_SEATS]  # the territories within two steps of that stack


NETWORK_DTYPE = record_dtype(Network)


@compiled
def _tally(state: State, board: BoardData, work: Evaluation) -> None:
    seat, wait = state.turn, 0
    for _ in range(state.seats):
        own = state.held[seat]
        if own:
            cards, main = state.hand_size[seat], strongest(state, front(state, board, seat))
            sets = max(1, (cards - 1) // 3) if holds_set(state, board, seat) else 0
            work.armies[seat], work.price[seat] = armies_in(state, own), price_of(state, board, own)
            work.income[seat], work.card_armies[seat] = (
                income(state, board, seat),
                sets * set_worth(state, board, 0),
            )
            work.stack[seat], work.wait[seat] = state.armies[main], wait
            work.reach[seat] = surroundings(board.near, board.near[main] & ~side_land(state, seat))
            wait += 1
        seat = next_seat(state, seat)


@compiled
def _force(work: Evaluation, seat: int) -> float:
    force = 0.6 * work.stack[seat] + 0.3 * work.armies[seat] + work.income[seat]
    return float(force + work.card_armies[seat])


@compiled
def _edge(state: State, work: Evaluation, attacker: int, victim: int) -> float:
    """From -1 to 1: how a seat's striking force compares with the price of wiping out another."""
    force = _force(work, attacker)
    price = work.price[victim] + 0.7 * size(state.held[victim] & ~work.reach[attacker])
    return float((force - price) / (force + price))


@compiled
def _describe_eliminations(
    state: State, board: BoardData, work: Evaluation, seat: int, row: Any, unit: float
) -> None:
    danger = early_danger = edge = -1.0
    elimination_reward = strongest_rival = 0.0
    for rival in range(state.seats):
        if not state.held[rival] or same_side(state, seat, rival):
            continue
        theirs, ours = _edge(state, work, rival, seat), _edge(state, work, seat, rival)
        danger, edge = max(danger, theirs), max(edge, ours)
        if work.wait[rival] < work.wait[seat]:
            early_danger = max(early_danger, theirs)
        cards = state.hand_size[rival] * set_worth(state, board, 1) / 3
        elimination_reward = max(
            elimination_reward, min(1.0, max(0.0, 0.5 + 2.5 * ours)) * cards / (cards + unit)
        )
        strongest_rival = max(strongest_rival, work.armies[rival] + work.card_armies[rival])
    row[seat, features.DANGER] = danger
    row[seat, features.EARLY_DANGER] = early_danger
    row[seat, features.THREAT] = edge
    row[seat, features.CARDS_TO_CAPTURE] = elimination_reward
    row[seat, features.STRONGEST_RIVAL] = strongest_rival / (
        strongest_rival + work.armies[seat] + work.card_armies[seat]
    )


@compiled
def _describe_land(
    state: State, board: BoardData, work: Evaluation, seat: int, row: Any, unit: float
) -> None:
    own, borders = state.held[seat], front(state, board, seat)
    bonus = safe_bonus = promise = 0.0
    for continent in range(board.continents):
        land, worth = board.land[continent], max(0, board.bonus[continent])
        if land & ~own:
            if land & own:
                force = armies_in(state, land & own) - size(land & own) + work.income[seat]
                odds = force / (
                    force + price_of(state, board, land & ~own) + board.entrances[continent]
                )
                cube = odds * odds * odds  # `**` would be one more function to compile
                promise = max(promise, cube * worth / (board.entrances[continent] + 1))
            continue
        safety = 1.0
        for entrance in members(land & board.gateways):
            threat = largest_in(state, board.behind[entrance] & rivals_of(state, seat))
            if threat:
                safety = min(
                    safety, state.armies[entrance] / (state.armies[entrance] + threat + 2.0)
                )
        bonus += worth
        safe_bonus += worth * safety
    row[seat, features.BONUS] = bonus / (bonus + 5)
    row[seat, features.SAFE_BONUS] = safe_bonus / (safe_bonus + 3)
    row[seat, features.NEXT_CONTINENT] = promise
    row[seat, features.SAFE_BONUS_SHARE] = safe_bonus / (safe_bonus + 0.2 * unit)
    row[seat, features.TERRITORIES] = size(own) / board.territories
    row[seat, features.BORDER_SHARE] = size(borders) / size(own)
    row[seat, features.ARMIES_AT_BORDER] = armies_in(state, borders) / work.armies[seat]
    row[seat, features.FEW_TERRITORIES] = 1 / size(own)
    cheap = 0
    for enemy in members(surroundings(board.near, borders) & ~side_land(state, seat)):
        cheap += state.armies[enemy] <= 2
    row[seat, features.WEAK_NEIGHBORS] = cheap / (cheap + 2)


@compiled
def describe(state: State, board: BoardData, work: Evaluation) -> None:
    """Fill in the features of the seats that are standing."""
    _tally(state, board, work)
    standing, worth, row = seats_standing(state), set_worth(state, board, 0), work.features
    armies = earnings = 0.0
    for seat in range(state.seats):
        if state.held[seat]:
            armies, earnings = armies + work.armies[seat], earnings + work.income[seat] + 1
    unit = armies / standing
    for seat in range(state.seats):
        if not state.held[seat]:
            continue
        _describe_eliminations(state, board, work, seat, row, unit)
        _describe_land(state, board, work, seat, row, unit)
        own, cards = work.armies[seat], state.hand_size[seat]
        row[seat, features.ARMIES] = math.log(own / unit) / 2
        row[seat, features.ARMIES_NEXT_TURN] = (
            math.log((own + work.income[seat] + cards * worth / 3) / (unit + worth)) / 2
        )
        row[seat, features.INCOME] = math.log((work.income[seat] + 1) * standing / earnings)
        row[seat, features.INCOME_SHARE] = work.income[seat] / (work.income[seat] + unit)
        row[seat, features.LARGEST_STACK] = work.stack[seat] / own
        row[seat, features.CARD_ARMIES] = work.card_armies[seat] / (work.card_armies[seat] + unit)
        row[seat, features.CARDS] = min(cards, 8) / 4
        row[seat, features.MUST_TRADE] = cards >= FORCED_TRADE
        row[seat, features.HAS_SET] = work.card_armies[seat] > 0
        row[seat, features.MOVES_NOW] = work.wait[seat] == 0
        row[seat, features.MOVES_NEXT] = work.wait[seat] == 1
        row[seat, features.TURNS_TO_WAIT] = work.wait[seat] / standing
        row[seat, features.IS_DUEL] = standing == 2
        row[seat, features.SEATS_STANDING] = min(1.0, standing / _MOST_SEATS_LEARNED)
        row[seat, features.SET_VALUE] = worth / (worth + unit)
        row[seat, features.MEAN_ARMIES] = unit / (unit + 40)
        row[seat, features.FIXED_CARDS] = has_flat_cards(state)
        row[seat, features.TRADE_ON_ELIMINATION] = state.trade_on_elimination
        row[seat, features.ADJACENT_FORTIFY] = state.adjacent_fortify
        row[seat, features.NEUTRAL_TERRITORIES] = size(state.held[NEUTRAL]) / board.territories


@compiled
def _score(network: Network, work: Evaluation, seat: int) -> float:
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
def _full_score(
    state: State, board: BoardData, network: Network, work: Evaluation, seat: int
) -> float:
    score = min(max(_score(network, work, seat), -50.0), 50.0)
    if state.goal != WORLD:
        score *= _TRUST_BESIDE_A_GOAL
        score += goal_score(state, board, seat, _force(work, seat), work.wait[seat])
    return score + lead_score(state, board, seat) if state.round_limit else score


@compiled
def evaluate(
    state: State, board: BoardData, network: Network, work: Evaluation, smoothing: float
) -> None:
    """Fill in each seat's side's chance. `smoothing` evens them while sides can gang up on one."""
    describe(state, board, work)
    total, trust = 0.0, 1 - smoothing if sides_standing(state) > 2 else 1.0
    for seat in range(state.seats):
        score = _full_score(state, board, network, work, seat) if state.held[seat] else -math.inf
        work.chances[seat] = math.exp(trust * score)
        total += work.chances[seat]
    for seat in range(state.sides, state.seats):
        work.chances[seat % state.sides] += work.chances[seat]
    for seat in range(state.seats):
        is_first = seat < state.sides
        work.chances[seat] = (
            work.chances[seat] / total if is_first else work.chances[seat - state.sides]
        )
