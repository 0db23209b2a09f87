"""Whether the chances to win come true, in fresh games between copies of one level."""

import argparse
import time
from typing import Any

import numpy as np
from numpy.typing import NDArray
from scipy.optimize import minimize_scalar

import risk_widget as rw
from risk_widget.bots._analysis import chances_to_win
from risk_widget.engine.timeline import Timeline

from .strength import CLASSIC, CLUB, FIXED, SEED

Array = NDArray[Any]

SEATS = 4


def forecasts(level: str, games: int) -> tuple[Array, Array, Array]:
    """At the start of each turn, by seat: the chance, the armies and whether it went on to win."""
    rows = []
    for number in range(games):
        rules = (CLASSIC, FIXED, CLASSIC, CLUB)[number % 4]
        game = rw.play([rw.bots.Search(level)] * SEATS, rules, SEED + number)
        for moment, events in Timeline(game).walk() if game.winner is not None else ():
            if events and isinstance(events[-1], rw.TurnBegan):
                view = moment.view(number % SEATS)
                armies = [
                    sum(map(view.armies.__getitem__, view.territories(s))) for s in range(SEATS)
                ]
                rows.append(
                    (chances_to_win(view, trials=40), armies, np.arange(SEATS) == game.winner)
                )
    chances, stacks, won = np.array(rows).transpose(1, 0, 2)
    return chances, stacks, won


def brier(chances: Array, won: Array) -> float:
    return float(((chances - won) ** 2).mean())


def tenths(chances: Array, won: Array) -> list[tuple[int, float, float]]:
    """For each tenth of the range: how many forecasts, their mean, and the share that came true."""
    tenth = np.minimum(chances * 10, 9).astype(int)
    parts = [tenth == each for each in np.unique(tenth)]
    return [(int(part.sum()), chances[part].mean(), won[part].mean()) for part in parts]


def army_share(armies: Array, power: float) -> Array:
    return np.asarray(armies**power / (armies**power).sum(1, keepdims=True))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--level", default="hard")
    parser.add_argument("--games", type=int, default=400)
    args = parser.parse_args()
    chances, armies, won = forecasts(args.level, args.games)
    standing = armies > 0
    for count, forecast, outcome in tenths(chances[standing], won[standing]):
        print(f"{count:,} forecasts of {forecast:.1%} on average: {outcome:.1%} came true")

    def baseline(power: float) -> float:
        return brier(army_share(armies, power)[standing], won[standing])

    # Fitted on these very games, which favors the baseline.
    power = minimize_scalar(baseline, bounds=(0.1, 10), method="bounded").x
    ours = brier(chances[standing], won[standing])
    print(
        f"Brier score {ours:.4f}, against {baseline(power):.4f} for armies to the power {power:.2f}"
    )
    games = [rw.play([rw.bots.Search("medium")] * SEATS, seed=SEED + n) for n in range(5)]
    began = time.perf_counter()
    for game in games:
        rw.review(game)
    print(f"A review takes {(time.perf_counter() - began) / len(games):.1f} s on average")


if __name__ == "__main__":
    main()
