import gymnasium
import numpy as np

import risk_widget as rw

from ..helpers import SMALL
from ..modes.helpers import random_table


def make(**options):
    return gymnasium.make("risk_widget.rl:Risk-v0", **options).unwrapped


def at_random(masks, draw):
    """A legal action for a mask, or for each of a batch."""
    return (masks * (1 + draw.random(masks.shape))).argmax(-1)


def narrow_table(seed):
    """Some game of any mode. The wide boards have a test of their own, and compile for it."""
    seats, rules, board = random_table(seed)
    return seats, rules, board if len(board.territories) <= 64 else rw.WORLD


def scores_bot(seed, board=SMALL, **options):
    """A policy that likes each action by a fixed amount, and that passes last."""
    scores = np.random.default_rng(seed).random(rw.rl.Encoding(board).actions)
    scores[0] = -1
    return rw.rl.PolicyBot(lambda seen: scores + 0 * seen["action_mask"], board, **options)
