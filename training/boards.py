"""Random boards to train on. They differ far more than drawn maps do, and have no artwork."""

import networkx as nx
import numpy as np
from scipy.spatial import Delaunay

import risk_widget as rw
from risk_widget.maps.continents import suggested_bonus

CONTINENT_SIZES = (3.0, 16.0)  # the least and the most for a board's mean
BONUS_FACTORS = (0.45, 1.9)  # of what `suggested_bonus` gives


def _between(limits: tuple[float, float], draw: np.random.Generator) -> float:
    """Evenly on a logarithmic scale."""
    return float(np.exp(draw.uniform(*np.log(limits))))


def random_board(territories: int, draw: np.random.Generator) -> rw.Board:
    """Random points, triangulated, split into continents and thinned, with a few sea routes."""
    points = draw.random((territories, 2)) * (draw.uniform(1, 2.5), 1)
    graph: nx.Graph[int] = nx.Graph()
    for corners in Delaunay(points).simplices.tolist():
        nx.add_cycle(graph, corners)
    for a, b in graph.edges:
        graph[a][b]["weight"] = np.linalg.norm(points[a] - points[b])
    count = max(2, round(territories / _between(CONTINENT_SIZES, draw)))
    lands = nx.voronoi_cells(graph, set(draw.choice(territories, count, replace=False).tolist()))
    home = {territory: center for center, land in lands.items() for territory in land}

    kept_inside, kept_between = draw.uniform(0.25, 1), draw.uniform(0.05, 0.8)
    for a, b in graph.edges:
        graph[a][b]["weight"] += 10 * (home[a] != home[b])  # so that a continent stays in one piece
    thinned = nx.minimum_spanning_tree(graph)
    for a, b in graph.edges:
        if draw.random() < (kept_inside if home[a] == home[b] else kept_between):
            thinned.add_edge(a, b)
    for _ in range(draw.poisson(territories / 25)):
        thinned.add_edge(*draw.choice(territories, 2, replace=False).tolist())

    neighbors = {f"T{each}": [f"T{near}" for near in thinned[each]] for each in sorted(thinned)}
    factor, continents = _between(BONUS_FACTORS, draw), {}
    for center, land in sorted(lands.items()):
        names = [f"T{territory}" for territory in sorted(land)]
        bonus = factor * draw.lognormal(0, 0.25) * suggested_bonus(neighbors, names)
        continents[f"C{center}"] = {"bonus": round(bonus), "territories": names}
    return rw.Board(neighbors, continents)
