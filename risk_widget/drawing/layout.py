"""Where the territories of a graph go. Places are complex numbers, about a border apart."""

import numpy as np

from .flattening import cleared, crosses, flat
from .space import Array

_STEPS = 80
_LONGEST_STRIP = 14  # a longer and thin layout is coiled


def laid_out(count: int, links: Array) -> Array:
    """With no crossings if the graph is planar. `links` has a row for each border."""
    hops = hops_between(count, links)
    places = _level(_least_stress(hops), links)
    if (lattice := _on_lattice(places, links)) is not None:
        return _coiled(lattice)
    if len(links) > 4 * count:
        return places
    if crosses(places, links) and (planar := flat(count, links)) is not None:
        places = planar
    places = _level(cleared(places, links, hops), links)
    return places if crosses(coil := _coiled(places), links) else coil


def completed(places: Array, is_known: Array, links: Array) -> Array:
    """Fills in unknown places from the graph's own layout, bent to meet the known ones."""
    hops = hops_between(len(places), links)
    free, known = _least_stress(hops), places[is_known]
    fits = []
    for each in free, free.conj():
        terms = np.column_stack([each, np.ones(len(each))])
        fits.append(terms @ np.linalg.lstsq(terms[is_known], known)[0])
    fit = min(fits, key=lambda each: abs(each[is_known] - known).sum())
    weights = 1 / np.maximum(hops[:, is_known], 1) ** 4
    return np.where(is_known, places, fit + weights @ (known - fit[is_known]) / weights.sum(1))


def hops_between(count: int, links: Array) -> Array:
    hops = np.full((count, count), count, np.int16)
    hops[*links.T] = hops[*links.T[::-1]] = 1
    np.fill_diagonal(hops, 0)
    for via in range(count):
        np.minimum(hops, hops[:, via, None] + hops[via], out=hops)
    return hops.astype(float)


def _least_stress(hops: Array) -> Array:
    """Stress majorization, from classical scaling: distances follow the number of borders."""
    squares = hops**2 - (hops**2).mean(0)
    values, vectors = np.linalg.eigh(squares.mean(1, keepdims=True) - squares)
    places = vectors[:, -2:] * np.sqrt(abs(values[-2:]) / 2) @ (1j, 1)
    places += 0.05 * np.exp(2.4j * np.arange(len(hops)))  # parts those with the same neighbors
    pulls = np.divide(1, hops, out=np.zeros_like(hops), where=hops > 0)
    solver = np.linalg.inv(np.diag((pulls**2).sum(1)) - pulls**2 + 1 / len(hops))
    for _ in range(_STEPS):
        shares = pulls / (abs(places[:, None] - places) + 1e-9)
        places = solver @ (shares.sum(1) * places - shares @ places)
    return np.asarray(places)


def _level(places: Array, links: Array) -> Array:
    """Turns the long axis across the page, and the first territory toward the top left."""
    places = places - places.mean()
    places = places * np.exp(-0.5j * np.angle((places**2).sum()))
    x, y = (along * (-1 if along[0] > 0 else 1) for along in (places.real, places.imag))
    return np.asarray((x + 1j * y) / np.median(abs(np.subtract(*places[links.T]))))


def _on_lattice(places: Array, links: Array) -> Array | None:
    """The same layout made exact, if it is one of squares or of triangles."""
    steps = np.subtract(*places[links.T])
    incidence = np.zeros((len(places),) * 2)
    incidence[*links.T] = incidence[*links.T[::-1]] = -1
    laplacian = incidence - np.diag(incidence.sum(1)) + 1 / len(places)
    for sides in 4, 6, 8:
        turn = np.angle(np.exp(1j * sides * np.angle(steps)).sum()) / sides
        exact = np.exp(2j * np.pi / sides * np.round((np.angle(steps) - turn) * sides / 2 / np.pi))
        exact = exact.round() if sides == 8 else exact  # squares with their diagonals
        totals = np.zeros(len(places), complex)
        np.add.at(totals, links, np.column_stack([exact, -exact]))
        lattice = np.linalg.solve(laplacian, totals)
        is_exact = abs(np.subtract(*lattice[links.T]) - exact).max() < 1e-6
        is_apart = (abs(lattice[:, None] - lattice) < 0.5).sum() == len(places)
        if (
            is_exact
            and is_apart
            and not (sides == 8 and len(links) <= 3 * len(places) and crosses(lattice, links))
        ):
            return lattice
    return None


def _coiled(places: Array) -> Array:
    """A long, thin layout as a spiral, which a page can hold."""
    length, thickness = np.ptp(places.real), np.ptp(places.imag)
    if length < _LONGEST_STRIP * (thickness + 1):
        return places
    pitch = (thickness + 1.2) / (2 * np.pi)
    angles = np.sqrt(2 * (places.real - places.real.min()) / pitch + (3 * np.pi) ** 2)
    return np.asarray((pitch * angles + places.imag - places.imag.max()) * np.exp(1j * angles))
