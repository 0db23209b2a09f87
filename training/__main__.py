"""Tune the rollout policy, fit the value networks, and write the weights."""

import argparse
import json
from pathlib import Path

import numpy as np

from risk_widget.bots.core.value import AMONG_POLICIES, AMONG_SEARCHES, NETWORK_DTYPE
from risk_widget.bots.weights import WEIGHTS, Weights, trained

from . import network, selfplay, tuning

SEED = 1
DEALS = 20_000
RIVALS = 24  # the kinds of opponent that a search samples
DIGITS = 4


def from_policy_games(steps: int, batches: int) -> Weights:
    """The policies, and the first network twice."""
    draw = np.random.default_rng(SEED)
    openings = selfplay.deals(DEALS, draw)
    tuned = tuning.tune(openings, steps, draw).round(DIGITS)
    layers = [
        layer.astype(float).round(DIGITS) for layer in network.fit(openings, tuned, batches, draw)
    ]
    rivals = tuning.population(tuned, RIVALS, draw)[0][:, 0]
    cast = np.concatenate([tuned[None], rivals]).round(DIGITS - 1)
    return Weights(tuning.as_policies(cast), np.array([tuple(layers)] * 2, NETWORK_DTYPE))


def write(weights: Weights) -> None:
    stored = {
        part: {
            name: records[name].astype(float).round(DIGITS).tolist()
            for name in records.dtype.names or ()
        }
        for part, records in weights._asdict().items()
    }
    Path(str(WEIGHTS)).write_text(json.dumps(stored, separators=(",", ":")) + "\n")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--steps", type=int, default=90, help="of tuning the rollout policy")
    parser.add_argument("--batches", type=int, default=20, help="of games for the first network")
    parser.add_argument("--generations", type=int, default=3, help="of games for the second")
    parser.add_argument("--second-only", action="store_true", help="keep the other weights")
    args = parser.parse_args()
    weights = trained() if args.second_only else from_policy_games(args.steps, args.batches)
    weights.networks[AMONG_SEARCHES] = weights.networks[AMONG_POLICIES]
    draw = np.random.default_rng([SEED, AMONG_SEARCHES])
    network.refit(selfplay.deals(DEALS, draw), weights, args.generations, draw)
    write(weights)


if __name__ == "__main__":
    main()
