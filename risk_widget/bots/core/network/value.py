"""Each seat's chance to win as a turn begins.

Territories pass messages to their neighbors, and are pooled into their owners along with the
continents. The seats then pass messages to their rivals, and each gets a score. The chances are
the scores' softmax. training/model.py is the same network in PyTorch.
"""

import math

from ....engine.core.bitsets import members, size
from ....engine.core.compiler import compiled
from ....engine.core.land import armies_in, seats_standing, side_land
from ....engine.core.layout import NEUTRAL, BoardData, State
from ....engine.core.rows import apply_layer, pool
from . import tables
from .land_features import describe_continents, describe_territories
from .seat_features import describe_seats
from .tables import Evaluation, Network
from .tally import take_tally


@compiled
def describe(state: State, board: BoardData, work: Evaluation, viewer: int) -> None:
    """Fill in the features. Of the hands, they use only those that the viewer may see."""
    take_tally(state, board, work.tally, viewer)
    describe_territories(state, board, work)
    describe_continents(state, board, work)
    describe_seats(state, board, work)


@compiled
def _hear(state: State, work: Evaluation, territory: int, column: int, neighbors: int) -> None:
    """Their mean, in which each counts for its armies."""
    each = 1 / max(1, armies_in(state, neighbors))
    for neighbor in members(neighbors):
        weight = each * state.armies[neighbor]
        pool(work.neighborhoods, territory, column, work.neighborhoods, neighbor, weight)


@compiled
def _pool_land(state: State, board: BoardData, network: Network, work: Evaluation) -> None:
    for territory in members(board.playable):
        apply_layer(network.territory, work.territories, territory, work.neighborhoods)
    owned = board.playable & ~state.held[NEUTRAL]
    for territory in members(owned):
        friendly = side_land(state, state.owner[territory])
        _hear(state, work, territory, tables.FRIENDS, board.behind[territory] & friendly)
        _hear(state, work, territory, tables.ENEMIES, board.behind[territory] & ~friendly)
    by_land = seats_standing(state) / size(board.playable)
    for territory in members(owned):
        owner, by_armies = state.owner[territory], state.armies[territory] / work.tally.mean_armies
        apply_layer(network.neighborhood, work.neighborhoods, territory, work.results)
        pool(work.seats, owner, tables.BY_LAND, work.results, territory, by_land)
        pool(work.seats, owner, tables.BY_ARMIES, work.results, territory, by_armies)
    for row in range(work.continent_count):
        apply_layer(network.continent, work.continents, row, work.results)
        seat, by_bonus = work.continent_seat[row], work.continent_weight[row]
        pool(work.seats, seat, tables.BY_BONUS, work.results, row, by_bonus)


@compiled
def _pool_rivalries(state: State, network: Network, work: Evaluation) -> None:
    for seat in members(state.standing):
        apply_layer(network.seat, work.seats, seat, work.standings)
    for row in range(work.rivalry_count):
        attacker, defender = work.rivalry_seats[row, 0], work.rivalry_seats[row, 1]
        pool(work.rivalries, row, tables.ATTACKER, work.standings, attacker, 1.0)
        pool(work.rivalries, row, tables.DEFENDER, work.standings, defender, 1.0)
        apply_layer(network.rivalry, work.rivalries, row, work.results)
        pool(work.standings, attacker, tables.AS_ATTACKER, work.results, row, 1.0)
        pool(work.standings, defender, tables.AS_DEFENDER, work.results, row, 1.0)


@compiled
def output(network: Network, work: Evaluation, seat: int, which: int) -> float:
    """After `evaluate`, for a seat that is standing."""
    total = float(network.outputs[tables.WIDTH, which])
    for unit in range(tables.WIDTH):
        total += float(work.results[seat, unit]) * float(network.outputs[unit, which])
    return min(max(total, -tables.HIGHEST_SCORE), tables.HIGHEST_SCORE)


@compiled
def evaluate(
    state: State, board: BoardData, network: Network, work: Evaluation, viewer: int
) -> None:
    """Fill in each seat's side's chance, for the players in `work.players`."""
    describe(state, board, work, viewer)
    _pool_land(state, board, network, work)
    _pool_rivalries(state, network, work)
    total = 0.0
    for side in range(state.sides):
        work.chances[side] = 0.0
    for seat in members(state.standing):
        apply_layer(network.standing, work.standings, seat, work.results)
        odds = math.exp(output(network, work, seat, tables.SCORE) + work.head_start[seat])
        work.chances[seat % state.sides] += odds
        total += odds
    for seat in range(state.seats - 1, -1, -1):
        work.chances[seat] = work.chances[seat % state.sides] / total
