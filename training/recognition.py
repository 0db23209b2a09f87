"""Fitting the weights by which an analysis tells searches from rules of thumb."""

import numpy as np
from joblib import Parallel, delayed
from scipy.optimize import minimize

import risk_widget as rw
from risk_widget.bots.recognition import OPENING, evidence_by_turn, policy_log_odds
from risk_widget.bots.styles import STYLES

from .policy_games import Array

SEATS = 4
RULES = rw.Rules(), rw.Rules(cards="fixed"), rw.Rules(), rw.Rules.club()
WITHOUT_A_SEARCH = "easy", "casual", "medium", "medium"
SHARES = 0, 0.5, 0.5, 1  # of a table's seats that play at those levels, in place of hard


def _opening(seed: int, number: int) -> tuple[Array, Array]:
    """The evidence so far after each round, and which seats do not search."""
    draw = np.random.default_rng([seed, number])
    is_policy = draw.random(SEATS) < draw.choice(SHARES)
    levels = np.where(is_policy, draw.choice(WITHOUT_A_SEARCH, SEATS), "hard").tolist()
    styles = None, *STYLES
    bots = [rw.bots.Search(level, styles[draw.integers(len(styles))]) for level in levels]
    rules, deal = RULES[number % len(RULES)], int(draw.integers(2**32))
    game = rw.play(bots, rules, deal, max_rounds=OPENING[-1])
    evidence = np.cumsum(evidence_by_turn(game.view(0)), 0)[SEATS - 1 :: SEATS]
    return evidence, np.tile(is_policy, (len(evidence), 1))


def fitted_weights(games: int, seed: int, jobs: int | None) -> Array:
    """By logistic regression."""
    openings = Parallel(jobs)(delayed(_opening)(seed, number) for number in range(games))
    evidence, is_policy = map(np.concatenate, zip(*openings, strict=True))

    def log_loss(weights: Array) -> float:
        log_odds = policy_log_odds(evidence, weights)
        return float(np.logaddexp(0, np.where(is_policy, -log_odds, log_odds)).mean())

    return np.asarray(minimize(log_loss, np.zeros(evidence.shape[-1] + 1)).x)
