"""Layouts without crossings. Places are complex numbers, and `links` has a row for each border."""

from itertools import pairwise

import numpy as np

from .space import Array

_CLEARANCE, _SPACING = 0.5, 0.95  # from a link and from a territory, in borders' lengths
_STEPS, _REWEIGHINGS = 120, 25


def crosses(places: Array, links: Array) -> bool:
    starts, ends = places[links.T]
    sides = np.sign(((places - starts[:, None]) * (ends - starts).conj()[:, None]).imag.round(9))
    parts = sides[:, links[:, 0]] * sides[:, links[:, 1]] < 0
    return bool((parts & parts.T).any())


def flat(count: int, links: Array) -> Array | None:
    """Tutte's layout, if the graph is planar: every territory at a mean of its neighbors.

    Any positive weights keep it flat, so long links are tightened until lengths are even.
    """
    import networkx
    from scipy.sparse import coo_array, diags_array
    from scipy.sparse.linalg import spsolve

    _, embedding = networkx.check_planarity(networkx.Graph(links.tolist()))
    if not isinstance(embedding, networkx.PlanarEmbedding):
        return None
    seen: set[tuple[int, int]] = set()
    faces = [embedding.traverse_face(*side, seen) for side in embedding.edges if side not in seen]
    mesh, rim = _triangulated(count, links, sorted(faces, key=len))
    places = np.zeros(rim.stop, complex)
    places[rim] = np.exp(2j * np.pi * np.linspace(0, 1, rim.stop - rim.start, endpoint=False))
    weights, inner = np.ones(len(mesh)), slice(rim.start)
    for _ in range(_REWEIGHINGS):
        half = coo_array((weights, tuple(mesh.T)), shape=(rim.stop, rim.stop)).tocsr()
        pulls = half + half.T
        laplacian = (diags_array(pulls.sum(1)) - pulls).tocsc()[inner, inner]
        places[inner] = spsolve(laplacian, pulls[inner, rim] @ places[rim])
        lengths = abs(np.subtract(*places[mesh.T]))
        weights = np.clip(weights * (lengths / lengths.mean()) ** 0.5, 1e-3, 1e3)
    return np.asarray(places[:count] / np.mean(abs(np.subtract(*places[links.T]))))


def _triangulated(count: int, links: Array, faces: list[list[int]]) -> tuple[Array, slice]:
    """Lines each face with a ring of extra points. The last is the outside: its ring is the rim."""
    mesh = links.tolist()
    for face in faces:
        if len(face) == 3 and face is not faces[-1]:
            continue
        ring = range(count, count := count + len(face))
        for (a, p), (b, q) in pairwise([*zip(face, ring, strict=True), (face[0], ring[0])]):
            mesh += [(a, p), (b, p), (p, q)]
        if face is not faces[-1]:
            mesh += [(count, p) for p in ring]
            count += 1
    return np.array(mesh), slice(ring.start, ring.stop)


def offsets(places: Array, links: Array) -> tuple[Array, Array]:
    """To each territory from the nearest point of each link, and how far along the link that is."""
    starts, ends = places[links.T]
    steps, relative = ends - starts, places[:, None] - starts
    along = np.clip((relative * (1 / (steps + 1e-9))).real, 0, 1)
    away = relative - along * steps
    away[links.T, np.arange(len(links))] = 1e6  # its own ends do not count
    return away, along


def cleared(places: Array, links: Array, hops: Array) -> Array:
    """Eases territories off each other and off links, in steps too short to make a crossing."""
    pulls = np.divide(1, hops**2, out=np.zeros_like(hops), where=hops > 0).astype(np.float32)
    pulls /= pulls.sum(1, keepdims=True)
    places, hops = places.astype(np.complex64), hops.astype(np.float32)
    for step in range(_STEPS):
        apart = places[:, None] - places
        lengths = abs(apart) + 1e-6
        wishes = pulls * (hops / lengths - 1) + 0.4 * np.maximum(_SPACING / lengths - 1, 0)
        np.fill_diagonal(wishes, 0)
        moves = wishes.sum(1) * places - wishes @ places
        away, along = offsets(places, links)
        gaps = abs(away)
        near, link = np.nonzero(gaps < _CLEARANCE)
        gap, share = gaps[near, link] + 1e-6, along[near, link]
        push = away[near, link] / gap * 0.4 * np.minimum(_CLEARANCE / gap - 1, 20)
        np.add.at(moves, near, push)
        np.add.at(moves, links[link], -push[:, None] * np.column_stack([1 - share, share]))
        room = gaps.min(1)
        np.minimum.at(room, links, gaps.min(0)[:, None])
        longest = np.minimum(0.45 * room, 0.5 * (1.02 - step / _STEPS))
        places += moves * np.minimum(1, longest / (abs(moves) + 1e-9))
    return places.astype(complex)
