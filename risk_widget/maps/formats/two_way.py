"""Making every border two-way."""

from msgspec.structs import replace

from ...engine.board import Board, restored_board, stored_board
from ...engine.board_checks import Neighbors, one_way_borders


def both_ways(neighbors: Neighbors) -> dict[str, list[str]]:
    near = {name: list(others) for name, others in neighbors.items()}
    for name, other in one_way_borders(neighbors):
        near[other].append(name)
    return near


def two_way_board(board: Board) -> Board:
    """Its drawing loses the arrows."""
    stored, near = stored_board(board), both_ways(board.neighbors)
    stored.territories = [(name, symbol, near[name]) for name, symbol, _ in stored.territories]
    if artwork := stored.artwork:
        routes = [replace(route, one_way=False) for route in artwork.routes]
        stored.artwork = replace(artwork, routes=routes)
    return restored_board(stored)
