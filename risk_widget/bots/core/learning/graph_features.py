"""What a graph's territory is told of its place on the map, since its number means nothing."""

from typing import Any

from ....engine.core.bitsets import lowest, members, size
from ....engine.core.compiler import compiled
from ....engine.core.land import side_land
from ....engine.core.layout import NEUTRAL, BoardData, State
from .scaling import put, squashed

TERRITORY_FEATURES = 9


@compiled
def _write_continent(
    state: State, board: BoardData, me: int, territory: int, features: Any, at: int
) -> None:
    continent, owner = lowest(board.home[territory]), state.owner[territory]
    land, bonus = board.land[continent], board.bonus[continent]
    values = (
        squashed(max(bonus, 0), 3),
        squashed(max(-bonus, 0), 3),
        squashed(size(land), 6),
        size(land & state.held[me]) / size(land),
        size(land & state.held[owner]) / size(land) if owner >= 0 else 0.0,
        board.gateways & board.bit[territory] != 0,
    )
    put(features, at, values)


@compiled
def write_territory(
    state: State, board: BoardData, me: int, territory: int, features: Any, at: int
) -> int:
    owner, armies, neighbors = (
        state.owner[territory],
        state.armies[territory],
        board.behind[territory],
    )
    hostile = neighbors & ~side_land(state, owner)
    threat = strongest = 0
    for neighbor in members(hostile & ~state.held[NEUTRAL]):
        threat, strongest = threat + state.armies[neighbor], max(strongest, state.armies[neighbor])
    values = (
        size(hostile) / max(size(neighbors), 1),
        squashed(threat, 10),
        armies / max(armies + strongest, 1),
    )
    after = put(features, at, values)
    if board.home[territory]:
        _write_continent(state, board, me, territory, features, after)
    return at + TERRITORY_FEATURES
