"""Continents and bonuses for maps that come without them."""

from collections import Counter
from collections.abc import Collection, Mapping

import numpy as np

from ..drawing.artwork import Point

Neighbors = Mapping[str, Collection[str]]

_COMPASS = {
    "North": (0, -1),
    "Northeast": (0.8, -0.8),
    "East": (1, 0),
    "Southeast": (0.8, 0.8),
    "South": (0, 1),
    "Southwest": (-0.8, 0.8),
    "West": (-1, 0),
    "Northwest": (-0.8, -0.8),
    "Center": (0, 0),
}


def suggested_bonus(neighbors: Neighbors, territories: Collection[str]) -> int:
    """More for a continent that is larger, or that has more territories open to attack.

    The weights are fitted to the classic world.
    """
    inside = set(territories)
    exposed = {b for a, near in neighbors.items() if a not in inside for b in near if b in inside}
    return max(1, round(0.4 * len(inside) + 0.55 * len(exposed) - 0.4))


def grouped(neighbors: Neighbors, centers: Mapping[str, Point]) -> dict[str, list[str]]:
    """Compact continents, each in one piece, named for where they lie. Borders are two-way."""
    groups = _merged(neighbors, centers, max(2, round(0.92 * len(neighbors) ** 0.5)))
    _shorten_frontiers(neighbors, groups)
    lands = [[name for name in neighbors if name in group] for group in groups]
    return dict(zip(_names(neighbors, lands, centers), lands, strict=True))


def _merged(neighbors: Neighbors, centers: Mapping[str, Point], count: int) -> list[set[str]]:
    """Again and again, the smallest group joins the small, near one that it borders most."""
    groups = {name: [name] for name in neighbors}
    home = {name: name for name in neighbors}
    middles = {name: complex(*centers[name]) for name in neighbors}
    while len(groups) > count:
        links = {
            key: Counter(home[b] for a in land for b in neighbors[a] if home[b] != key)
            for key, land in groups.items()
        }
        key = min(groups, key=lambda key: (len(groups[key]), len(links[key])))
        costs = {
            other: len(groups[other]) * abs(middles[key] - middles[other]) ** 0.5 / shared
            for other, shared in links[key].items()
        }
        other = min(sorted(costs), key=costs.__getitem__)
        home.update(dict.fromkeys(groups[key], other))
        groups[other] += groups.pop(key)
        middles[other] = sum(complex(*centers[name]) for name in groups[other]) / len(groups[other])
    return [set(land) for land in groups.values()]


def _shorten_frontiers(neighbors: Neighbors, groups: list[set[str]]) -> None:
    """Moves single territories for as long as that saves borders, or evens out sizes."""
    evenness = 1.5 * len(groups) / len(neighbors)
    settled = False
    while not settled:
        settled = True
        for name, near in neighbors.items():
            old = next(group for group in groups if name in group)
            old.remove(name)
            options = [old, *(group for group in groups if not group.isdisjoint(near))]
            best = max(options, key=lambda g: len(g.intersection(near)) - evenness * len(g))
            if best is not old and len(old) > 1 and _is_one_piece(neighbors, old):
                old, settled = best, False
            old.add(name)


def _is_one_piece(neighbors: Neighbors, land: set[str]) -> bool:
    left = set(land)
    unexplored = [left.pop()]
    while unexplored:
        found = left.intersection(neighbors[unexplored.pop()])
        left -= found
        unexplored += found
    return not left


def _names(neighbors: Neighbors, lands: list[list[str]], centers: Mapping[str, Point]) -> list[str]:
    """Points of the compass if they all fit, or else the territories at their hearts."""
    from scipy.optimize import linear_sum_assignment

    middles = np.array([np.median([centers[name] for name in land], axis=0) for land in lands])
    middles -= (middles.min(0) + middles.max(0)) / 2
    middles /= np.maximum(abs(middles).max(0), 0.6 * abs(middles).max()) + 1e-9
    misses = ((middles[:, None] - np.array([*_COMPASS.values()])) ** 2).sum(2)
    rows, columns = linear_sum_assignment(misses)
    if len(rows) == len(lands) and misses[rows, columns].max() < 0.5:
        return [list(_COMPASS)[column] for column in columns]
    hearts = [
        max(land, key=lambda name: (len(set(land).intersection(neighbors[name])), -len(name)))
        for land in lands
    ]
    return [name if len(name) > 20 else f"{name} Region" for name in hearts]
