"""Each seat's chance to win as a turn begins.

Territories pass messages to their neighbors, and are pooled into their owners along with the
continents. The seats then pass messages to their rivals, and each gets a score. The chances are
the scores' softmax. training/model.py is the same network in PyTorch.
"""

import math

from ....engine.core.bitsets import members, size
from ....engine.core.compiler import compiled
from ....engine.core.land import seats_standing, side_land
from ....engine.core.layout import NEUTRAL, BoardData, State
from ....engine.core.rows import add_scaled, apply_layer, block_at, set_block, zero_block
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
def _pool_neighbors(state: State, board: BoardData, work: Evaluation, territory: int) -> None:
    """The means of its friends' and its enemies' results, in which each counts for its armies.

    One loop serves both, since a processor can predict its length and could not predict theirs.
    """
    friendly = side_land(state, state.owner[territory])
    friends = enemies = zero_block()
    all_friendly = all_hostile = 0
    for neighbor in members(board.behind[territory]):
        result = block_at(work.neighborhoods, neighbor, 0)
        ours = state.armies[neighbor] * (friendly & board.bit[neighbor] != 0)
        theirs = state.armies[neighbor] - ours
        friends, all_friendly = add_scaled(friends, result, float(ours)), all_friendly + ours
        enemies, all_hostile = add_scaled(enemies, result, float(theirs)), all_hostile + theirs
    friends = add_scaled(zero_block(), friends, 1 / max(1, all_friendly))
    enemies = add_scaled(zero_block(), enemies, 1 / max(1, all_hostile))
    set_block(work.neighborhoods, territory, tables.FRIENDS, friends)
    set_block(work.neighborhoods, territory, tables.ENEMIES, enemies)


@compiled
def _pool_land(state: State, board: BoardData, network: Network, work: Evaluation) -> None:
    apply_layer(network.territory, work.territories, board.territories, work.neighborhoods)
    for territory in members(board.playable & ~state.held[NEUTRAL]):
        _pool_neighbors(state, board, work, territory)
    apply_layer(network.neighborhood, work.neighborhoods, board.territories, work.results)
    a_territory, an_army = seats_standing(state) / size(board.playable), 1 / work.tally.mean_armies
    for seat in members(state.standing):
        by_land = by_armies = zero_block()
        for territory in members(state.held[seat]):
            result = block_at(work.results, territory, 0)
            by_land = add_scaled(by_land, result, a_territory)
            by_armies = add_scaled(by_armies, result, an_army * state.armies[territory])
        set_block(work.seats, seat, tables.BY_LAND, by_land)
        set_block(work.seats, seat, tables.BY_ARMIES, by_armies)


@compiled
def _pool_continents(state: State, network: Network, work: Evaluation) -> None:
    apply_layer(network.continent, work.continents, work.continent_count, work.results)
    for seat in range(state.seats):
        set_block(work.seats, seat, tables.BY_BONUS, zero_block())
    for row in range(work.continent_count):
        seat, weight = work.continent_seat[row], work.continent_weight[row]
        total, result = block_at(work.seats, seat, tables.BY_BONUS), block_at(work.results, row, 0)
        set_block(work.seats, seat, tables.BY_BONUS, add_scaled(total, result, weight))


@compiled
def _add_to_standing(work: Evaluation, seat: int, column: int, rivalry: int) -> None:
    total, result = block_at(work.standings, seat, column), block_at(work.results, rivalry, 0)
    set_block(work.standings, seat, column, add_scaled(total, result, 1.0))


@compiled
def _pool_rivalries(state: State, network: Network, work: Evaluation) -> None:
    apply_layer(network.seat, work.seats, state.seats, work.standings)
    for seat in range(state.seats):
        set_block(work.standings, seat, tables.AS_ATTACKER, zero_block())
        set_block(work.standings, seat, tables.AS_DEFENDER, zero_block())
    for row in range(work.rivalry_count):
        attacker, defender = work.rivalry_seats[row, 0], work.rivalry_seats[row, 1]
        set_block(work.rivalries, row, tables.ATTACKER, block_at(work.standings, attacker, 0))
        set_block(work.rivalries, row, tables.DEFENDER, block_at(work.standings, defender, 0))
    apply_layer(network.rivalry, work.rivalries, work.rivalry_count, work.results)
    for row in range(work.rivalry_count):
        _add_to_standing(work, work.rivalry_seats[row, 0], tables.AS_ATTACKER, row)
        _add_to_standing(work, work.rivalry_seats[row, 1], tables.AS_DEFENDER, row)


@compiled
def output(network: Network, work: Evaluation, seat: int, which: int) -> float:
    """After `evaluate`, for a seat that is standing."""
    total = float(network.outputs[tables.WIDTH, which])
    for unit in range(tables.WIDTH):
        total += float(work.results[seat, unit]) * float(network.outputs[unit, which])
    return min(max(total, -tables.HIGHEST_SCORE), tables.HIGHEST_SCORE)


@compiled
def _apply_caution(state: State, work: Evaluation, total: float) -> float:
    """To the sides' odds, whose new total it returns."""
    leader, new_total = 0.0, 0.0
    for side in range(state.sides):
        leader = max(leader, work.chances[side] / total)
    caution = work.open_caution * (1 - leader) + work.decided_caution * leader
    for side in range(state.sides):
        work.chances[side] **= 1 - caution
        new_total += work.chances[side]
    return new_total


@compiled
def evaluate(
    state: State, board: BoardData, network: Network, work: Evaluation, viewer: int
) -> None:
    """Fill in each seat's side's chance, for the players in `work.players`."""
    describe(state, board, work, viewer)
    _pool_land(state, board, network, work)
    _pool_continents(state, network, work)
    _pool_rivalries(state, network, work)
    apply_layer(network.standing, work.standings, state.seats, work.results)
    total = 0.0
    for side in range(state.sides):
        work.chances[side] = 0.0
    for seat in members(state.standing):
        odds = math.exp(output(network, work, seat, tables.SCORE) + work.head_start[seat])
        work.chances[seat % state.sides] += odds
        total += odds
    if work.open_caution or work.decided_caution:
        total = _apply_caution(state, work, total)
    for seat in range(state.seats - 1, -1, -1):
        work.chances[seat] = work.chances[seat % state.sides] / total
