"""Fitting the value network to self-play games, by TD(λ) and Adam."""

import numpy as np

from risk_widget.bots.core.value import FEATURES, HIDDEN, NARROW

from . import selfplay, styles
from .selfplay import Array

GAMES_A_BATCH = 10_000
POSITIONS_A_GAME = 60  # room for them
POSITIONS_A_STEP = 512
LATER = 0.85  # λ: the weight of what happened later, against the next position's estimate
STEP = 0.004
_STANDING = 27  # a feature that is 0 only for a seat that is out

Layers = list[Array]


def _forward(layers: Layers, features: Array) -> tuple[Array, Array, list[Array]]:
    """The chances, the seats that are standing, and their signals at each layer."""
    standing = features[:, :, _STANDING] > 0
    signals = [features[standing]]
    for layer in layers[:2]:
        signals.append(np.maximum(signals[-1] @ layer[:-1] + layer[-1], 0))
    scores = np.full(standing.shape, -np.inf, np.float32)
    scores[standing] = signals[-1] @ layers[2]
    odds = np.exp(scores - scores.max(1, keepdims=True))
    return odds / odds.sum(1, keepdims=True), standing, signals


def _gradients(layers: Layers, features: Array, targets: Array) -> Layers:
    chances, standing, signals = _forward(layers, features)
    error = (chances - targets)[standing] / len(features)
    gradients, error = [error @ signals[2]], np.outer(error, layers[2])
    for depth in (1, 0):
        error *= signals[depth + 1] > 0
        gradients.insert(0, np.vstack([signals[depth].T @ error, error.sum(0)]))
        error = error @ layers[depth][:-1].T
    return gradients


def _targets(chances: Array, games: Array, winners: Array, later: float) -> Array:
    """Each position's mix of the estimates that followed it and its game's result."""
    targets = np.where(winners[games, None] < 0, chances, winners[games, None] == np.arange(6))
    ends = np.flatnonzero(np.diff(games, append=-1))
    here = ends - 1
    while len(here := here[(here >= 0) & (games[here] == games[here + 1])]):
        targets[here] = later * targets[here + 1] + (1 - later) * chances[here + 1]
        here = here - 1
    return targets.astype(np.float32)


def fit(openings: Array, tuned: Array, batches: int, draw: np.random.Generator) -> Layers:
    shapes = (FEATURES + 1, HIDDEN), (HIDDEN + 1, NARROW), (NARROW,)
    layers = [draw.normal(0, shape[0] ** -0.5, shape).astype(np.float32) for shape in shapes]
    means, squares = ([np.zeros_like(layer) for layer in layers] for _ in range(2))
    for batch in range(batches):
        states = selfplay.with_new_dice(openings, GAMES_A_BATCH, draw)
        weights = styles.as_styles(styles.population(tuned, GAMES_A_BATCH, draw)[0])
        winners, features, games = selfplay.play(states, weights, POSITIONS_A_GAME * GAMES_A_BATCH)
        chances = _forward(layers, features)[0]
        finished = winners[games] >= 0
        loss = -np.log(chances[finished, winners[games[finished]]] + 1e-9).mean()
        print(f"Batch {batch}: log loss {loss:.4f} on {len(games):,} new positions", flush=True)
        targets = _targets(chances, games, winners, LATER if batch else 1)
        step = STEP * min(1, 1.5 * (1 - batch / batches))
        for chosen in np.array_split(draw.permutation(len(games)), len(games) // POSITIONS_A_STEP):
            gradients = _gradients(layers, features[chosen], targets[chosen])
            for layer, gradient, mean, square in zip(
                layers, gradients, means, squares, strict=True
            ):
                mean += 0.1 * (gradient - mean)
                square += 0.01 * (gradient**2 - square)
                layer -= step * mean / (np.sqrt(square) + 1e-6)
    return layers
