"""Tune the quick player, fit the value network to its games, and write the weights."""

import argparse
import json
from pathlib import Path

import numpy as np

from risk_widget.bots._weights import WEIGHTS
from risk_widget.bots.core.value import NETWORK_DTYPE

from . import network, selfplay, styles

SEED = 1
DEALS = 20_000
RIVALS = 24  # the kinds of opponent that a search imagines
DIGITS = 4


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--steps", type=int, default=90, help="of tuning the quick player")
    parser.add_argument("--batches", type=int, default=20, help="of games for the network")
    args, draw = parser.parse_args(), np.random.default_rng(SEED)
    openings = selfplay.deals(DEALS, draw)
    tuned = styles.tune(openings, args.steps, draw).round(DIGITS)
    layers = network.fit(openings, tuned, args.batches, draw)
    rivals = styles.population(tuned, RIVALS, draw)[0][:, 0]
    cast = np.concatenate([tuned[None], rivals]).round(DIGITS - 1)
    weights = {
        "styles": dict(zip(styles.NAMES, cast.transpose(2, 0, 1).tolist(), strict=True)),
        "network": {
            name: layer.astype(float).round(DIGITS).tolist()
            for name, layer in zip(NETWORK_DTYPE.names or (), layers, strict=True)
        },
    }
    Path(str(WEIGHTS)).write_text(json.dumps(weights, separators=(",", ":")) + "\n")


if __name__ == "__main__":
    main()
