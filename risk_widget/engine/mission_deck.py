"""The missions that a game's seats draw from. Everyone may know which they are."""

from collections.abc import Collection, Iterator, Sequence
from itertools import combinations

import msgspec

from .board import WORLD, Board
from .mission import Mission
from .seeds import shuffled

_WORLD_MISSIONS = (
    Mission(("Asia", "South America")),
    Mission(("Asia", "Africa")),
    Mission(("North America", "Africa")),
    Mission(("North America", "Australia")),
    Mission(("Europe", "Australia"), others=1),
    Mission(("Europe", "South America"), others=1),
)
_MOST_SETS = 6
_LEAST_SHARE, _MOST_SHARE = 30, 45  # percent of the land, in a set of continents
_CONTINENTS_COMBINED = 24  # the largest, since a map may have hundreds


def mission_deck(board: Board, frozen: Collection[str], seats: int) -> tuple[Mission, ...]:
    size = len(board.territories) - len(frozen)
    own = [m for m in board.missions if m.territories <= size and (m.target or 0) < seats]
    if len(own) >= seats:
        return tuple(own)
    most, fewer = -(-4 * size // 7), -(-3 * size // 7)
    return (
        *(_WORLD_MISSIONS if board == WORLD else _continent_missions(board, frozen, size)),
        Mission(territories=most),
        Mission(territories=fewer, armies=2),
        *(Mission(territories=most, target=seat) for seat in range(seats)),
    )


def _continent_missions(board: Board, frozen: Collection[str], size: int) -> list[Mission]:
    """They are drawn by the map and not by the game's seed, so the deck gives nothing away."""
    sets = shuffled(_fitting_sets(board, frozen, size), size, "sets of continents")
    return [Mission(names) for names in sets[:_MOST_SETS]]


def _fitting_sets(board: Board, frozen: Collection[str], size: int) -> Iterator[tuple[str, ...]]:
    sizes = {
        name: len({*continent.territories} - {*frozen})
        for name, continent in board.continents.items()
    }
    small_enough = [name for name in sizes if 100 * sizes[name] < _MOST_SHARE * size]
    largest = sorted(small_enough, key=lambda name: -sizes[name])[:_CONTINENTS_COMBINED]
    for names in (*combinations(largest, 2), *combinations(largest, 3)):
        if _LEAST_SHARE * size <= 100 * sum(map(sizes.__getitem__, names)) <= _MOST_SHARE * size:
            yield names


def as_drawn_by(seat: int, card: Mission, standing: Collection[int]) -> Mission:
    """A seat that draws itself, or a target that is out, is left with the rest of the card."""
    is_void = card.target == seat or card.target not in standing
    return msgspec.structs.replace(card, target=None) if is_void else card


def drawn_missions(deck: Sequence[Mission], seats: int, seed: int) -> list[Mission]:
    return shuffled(deck, seed, "missions")[:seats]
