"""Tuning the rollout policy by an evolution strategy.

Every seat of every game has its own random change to the weights, and the weights move toward
the changes that won. Some seats keep untuned weights, so it does not learn only to beat itself.
"""

from collections.abc import Callable

import numpy as np

from risk_widget.bots.core.policy_weights import DUEL, POLICY_DTYPE, POLICY_NAMES
from risk_widget.engine.core.layout import MAX_SEATS

from . import policy_games
from .policy_games import Array

GAMES_A_STEP = 8000
OUTSIDERS = 0.35  # the share of seats that do not learn
OUTSIDERS_SPREAD = 1.0
SPREAD = 0.7
STEP = 0.12
DEALS = 20_000
RIVALS = 24  # the kinds of opponent that a search samples
DIGITS = 3

# Each weight's first guess, and the size of a change that matters.
GUESSES = {
    "elimination_margin": (0.7, 0.4), "home_margin": (0.5, 0.5), "persistence": (0.7, 0.5),
    "elimination_reward": (4, 4), "reward_cards": (1, 0.35), "reward_instant": (0.3, 0.35),
    "elimination_cost": (0.5, 0.2), "elimination_trade_cost": (0.1, 0.2),
    "elimination_overreach": (0.2, 0.3), "trade": (-0.5, 1), "trade_worth": (0, 1.5),
    "trade_danger": (0, 2), "trade_for_home": (1, 1), "trade_best": (0, 1),
    "trade_crowded": (0, 0.7), "home_bonus": (1.5, 0.8), "home_ours": (0.7, 0.3),
    "home_entrances": (2.5, 1.2), "home_size": (0, 0.5), "home_reserve": (0.5, 1),
    "home_limit": (5, 2), "place_stack": (1, 0.4), "place_home": (3, 1.3), "place_inside": (1, 1),
    "place_entrance": (1, 1.3), "place_threat": (1, 1.5), "place_bonus_denied": (0.4, 0.4),
    "place_weak": (1, 1), "place_enemies": (0, 0.4), "place_victim": (0.5, 0.8),
    "place_inland": (1, 0.7), "advance": (1, 1.2), "inertia": (1, 0.8), "guard": (0.7, 0.35),
    "guard_base": (0.5, 1.5), "guard_reach": (1, 0.5), "garrison": (0.6, 0.35),
    "garrison_share": (0.4, 0.2), "border_garrison": (0.3, 0.8), "safe": (0.6, 0.35),
    "risk": (6, 2.5), "card": (4, 2), "card_worth": (0.15, 0.15), "land": (-0.3, 0.7),
    "toward_home": (2.5, 1.2), "completes": (1, 0.7), "bonus_denied": (1.2, 0.6),
    "cost": (0.7, 0.25), "enemies": (0.1, 0.2), "leader": (0.5, 1), "dominance": (1, 0.4),
    "dominant_at": (0.45, 0.07), "neutral": (0, 1), "weakening": (0.2, 0.5),
    "entrance_risk": (0.4, 0.35), "from_stack": (0, 0.12), "closes_border": (0.5, 0.7),
}  # fmt: skip
NAMES = POLICY_DTYPE.names or ()
GUESS, SCALE = np.array([GUESSES[name] for name in NAMES]).T


def as_policies(weights: Array) -> Array:
    return np.ascontiguousarray(weights).view(POLICY_DTYPE)[..., 0]


def as_weights(policies: Array) -> Array:
    return policies[..., None].view(np.float64)


def population(tuned: Array, games: int, draw: np.random.Generator) -> tuple[Array, Array, Array]:
    """Each seat's weights, the changes in them, and whether it is an outsider."""
    changes = draw.standard_normal((games, MAX_SEATS, *tuned.shape), np.float32)
    outsiders = draw.random((games, MAX_SEATS)) < OUTSIDERS
    weights = tuned + SPREAD * SCALE * changes
    weights[outsiders] = GUESS + OUTSIDERS_SPREAD * SCALE * changes[outsiders]
    return weights, changes, outsiders


def evidence(gains: Array, changes: Array) -> Array:
    """For raising each weight, in standard errors, from what some random changes have gained."""
    return np.asarray(np.tensordot(gains, changes, 1) / np.linalg.norm(gains))


def climb(start: Array, steps: int, evidence_at: Callable[[Array], Array]) -> Array:
    """Each weight moves as fast as the evidence for it."""
    weights, drift = start.copy(), np.zeros_like(start)
    for step in range(steps):
        drift = 0.5 * drift + 0.5 * np.clip(evidence_at(weights), -4, 4)
        weights += STEP * min(1, 2.2 - 2 * step / steps) * SCALE * drift
    return weights


def tune(openings: Array, steps: int, draw: np.random.Generator) -> Array:
    """Returns the weights of each kind of game."""

    def evidence_at(tuned: Array) -> Array:
        states = policy_games.with_new_dice(openings, GAMES_A_STEP, draw)
        weights, changes, outsiders = population(tuned, GAMES_A_STEP, draw)
        winners = policy_games.winners(states, as_policies(weights))
        seat, seats = np.arange(MAX_SEATS), states["seats"][:, None]
        learns = (seat < seats) & ~outsiders
        surplus = ((winners[:, None] == seat) - 1 / seats)[learns]
        print(f"{surplus.mean():+.1%} on even, {(winners < 0).mean():.1%} unfinished", flush=True)
        return evidence(surplus - surplus.mean(), changes[learns])

    guess = np.tile(GUESS, (len(POLICY_NAMES), 1))
    guess[DUEL, NAMES.index("dominant_at")] = 0.2
    return climb(guess, steps, evidence_at)


def tuned_with_rivals(steps: int, seed: int) -> Array:
    """The tuned policies, and then a sample of those that they were tuned against."""
    draw = np.random.default_rng(seed)
    tuned = tune(policy_games.deals(DEALS, draw), steps, draw)
    rivals = population(tuned, RIVALS, draw)[0][:, 0]
    return as_policies(np.concatenate([tuned[None], rivals]).round(DIGITS))
