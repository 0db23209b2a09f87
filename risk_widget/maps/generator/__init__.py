"""Random maps. The geometry's libraries load on first use."""

from ...engine.board import Board
from ...engine.board_checks import MAX_TERRITORIES
from ...engine.rules import CLASSIC_SEATS
from ...engine.seeds import short_seed
from ...inputs import whole


def generate(territories: int = 42, seed: int | None = None) -> Board:
    """A random board with its drawing: islands, sea routes and continents, with invented names.

    territories: from 6 to 256.
    seed: gives the same map again. The board's name shows it.
    """
    from .building import build

    return build(
        whole(territories, "territories", CLASSIC_SEATS, MAX_TERRITORIES), short_seed(seed)
    )
