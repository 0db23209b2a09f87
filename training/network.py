"""Fitting the value networks to self-play games, by TD(λ) and Adam."""

import numpy as np

from risk_widget.bots.core.features import SEATS_STANDING
from risk_widget.bots.core.value import AMONG_SEARCHES, FEATURES, HIDDEN, NARROW
from risk_widget.bots.effort import Effort
from risk_widget.bots.weights import Weights

from . import selfplay, tuning
from .selfplay import Array, Played

GAMES_A_BATCH = 10_000
POSITIONS_A_GAME = 60  # room for them
POSITIONS_A_STEP = 512
LATER = 0.85  # λ: the weight of what happened later, against the next position's estimate
STEP = 0.004
GAMES_A_GENERATION, PASSES = 2400, 8
SEARCHES = (Effort(500, 0), *[Effort(3000, 1), Effort(3000, 1, network=AMONG_SEARCHES)] * 2)

Layers = list[Array]


def _forward(layers: Layers, features: Array) -> tuple[Array, Array, list[Array]]:
    """The chances, the seats that are standing, and their signals at each layer."""
    standing = features[:, :, SEATS_STANDING] > 0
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


class _Learner:
    def __init__(self, layers: Layers, draw: np.random.Generator) -> None:
        self.layers, self._draw = layers, draw
        self._means, self._squares = ([np.zeros_like(each) for each in layers] for _ in range(2))

    def log_loss(self, played: Played) -> str:
        winners, features, games = played
        finished = winners[games] >= 0
        chances = _forward(self.layers, features)[0][finished, winners[games[finished]]]
        return f"log loss {-np.log(chances + 1e-9).mean():.4f} on {len(games):,} new positions"

    def study(self, played: Played, later: float, step: float) -> None:
        """One pass over the positions."""
        winners, features, games = played
        targets = _targets(_forward(self.layers, features)[0], games, winners, later)
        order = self._draw.permutation(len(games))
        for chosen in np.array_split(order, len(games) // POSITIONS_A_STEP):
            gradients = _gradients(self.layers, features[chosen], targets[chosen])
            for layer, gradient, mean, square in zip(
                self.layers, gradients, self._means, self._squares, strict=True
            ):
                mean += 0.1 * (gradient - mean)
                square += 0.01 * (gradient**2 - square)
                layer -= step * mean / (np.sqrt(square) + 1e-6)


def _step(done: float) -> float:
    return STEP * min(1, 1.5 * (1 - done))


def fit(openings: Array, tuned: Array, batches: int, draw: np.random.Generator) -> Layers:
    """A new network, from games of the rollout policy."""
    shapes = (FEATURES + 1, HIDDEN), (HIDDEN + 1, NARROW), (NARROW,)
    layers = [draw.normal(0, shape[0] ** -0.5, shape).astype(np.float32) for shape in shapes]
    learner = _Learner(layers, draw)
    for batch in range(batches):
        states = selfplay.with_new_dice(openings, GAMES_A_BATCH, draw)
        weights = tuning.as_policies(tuning.population(tuned, GAMES_A_BATCH, draw)[0])
        played = selfplay.play(states, weights, POSITIONS_A_GAME * GAMES_A_BATCH)
        print(f"Batch {batch}: {learner.log_loss(played)}", flush=True)
        learner.study(played, LATER if batch else 1, _step(batch / batches))
    return layers


def refit(openings: Array, weights: Weights, generations: int, draw: np.random.Generator) -> None:
    """Fit the second network, in place, to searches' games. They are dear, so all are kept."""
    second = weights.networks[AMONG_SEARCHES]
    learner = _Learner([second[name] for name in second.dtype.names], draw)
    kept: list[Played] = []
    for generation in range(generations):
        states = selfplay.with_new_dice(openings, GAMES_A_GENERATION, draw)
        efforts = draw.choice(np.array(SEARCHES), GAMES_A_GENERATION)
        room = 2 * POSITIONS_A_GAME * GAMES_A_GENERATION
        winners, features, games = played = selfplay.play_searched(states, efforts, weights, room)
        print(f"Generation {generation}: {learner.log_loss(played)}", flush=True)
        kept.append((winners, features, games + generation * GAMES_A_GENERATION))
        winners, features, games = map(np.concatenate, zip(*kept, strict=True))
        for done in range(PASSES):
            learner.study((winners, features, games), LATER, _step(done / PASSES) / 2)
