"""Made-up tournaments whose true figures are known, for checking the statistics."""

from collections import Counter
from collections.abc import Sequence
from itertools import product
from typing import Any

import numpy as np
from numpy.typing import NDArray

import risk_widget as rw
from risk_widget.arena.analysis.sequential import SequentialTest
from risk_widget.arena.planning.schedule import rotated
from risk_widget.arena.planning.settings import named_bots, planned
from risk_widget.arena.storage.played_games import PlayedGames, row_dtype

SEATS = 4


def results(strengths: Sequence[float], deals: int, shared: float, seed: int) -> rw.Results:
    """A seat wins in proportion to its strength. In a `shared` part of the deals, one draw
    settles all the games: the worst case for an interval that counts games as independent."""
    bots = named_bots({str(number): rw.bots.Greedy() for number in range(len(strengths))})
    plan, draw = planned(bots, SEATS, seed, None, None, 200), np.random.default_rng(seed)
    schedule, rows = plan.schedule(), np.zeros((deals, SEATS), row_dtype(SEATS))
    firsts = [schedule.deal(number)[1] for number in range(deals)]
    rows["lineup"] = [[rotated(first, turn) for turn in range(SEATS)] for first in firsts]
    rows["game"] = np.arange(rows.size).reshape(rows.shape)
    luck = draw.random((deals, SEATS))
    luck = np.where(draw.random((deals, 1)) < shared, luck[:, :1], luck)
    weights = np.array(strengths)[firsts].cumsum(1)
    place = (luck[:, :, None] > (weights / weights[:, -1:])[:, None]).sum(2)
    rows["winner"] = (place + np.arange(SEATS)) % SEATS
    return rw.Results(plan, PlayedGames(rows.ravel(), {}, {}))


def coverage(
    strengths: Sequence[float], deals: int, shared: float, runs: int
) -> tuple[float, float]:
    """The share of intervals that hold the true win rate, and the true rating."""
    strength, rates, ratings = np.array(strengths), [], []
    rating = 1500 + 400 * np.log10(strength / strength.mean())
    for seed in range(runs):
        made = results(strengths, deals, shared, seed)
        lineups, table = made._played.rows["lineup"], made.standings.sort_index(key=_number)
        chances = strength[lineups] / strength[lineups].sum(1, keepdims=True)
        rate = np.bincount(lineups.ravel(), chances.ravel()) / table["games"]
        rates.append(((table["low"] <= rate) & (rate <= table["high"])).mean())
        ratings.append((abs(table["rating"] - rating) <= table["rating_margin"]).mean())
    return float(np.mean(rates)), float(np.mean(ratings))


def _number(names: Any) -> Any:
    return names.astype(int)


def verdicts(difference: float, shared: float, runs: int) -> tuple[Counter[str], float, float]:
    """`compare` at its defaults, given the true difference in wins per seat.

    Returns the verdicts, the share of intervals that hold the truth, and the median games.
    """
    scale, draw = 2 / SEATS, np.random.default_rng(0)
    found, held, games = Counter[str](), 0, []
    for _ in range(runs):
        test, verdict, deals = SequentialTest(0.95, 0.05 / scale), "undecided", 0
        while verdict == "undecided":
            for score in _scores((1 + difference / scale) / 2, shared, draw).tolist():
                verdict, deals = test.add(score), deals + 1
                if verdict != "undecided":
                    break
        low, high = test.interval()
        found[verdict] += 1
        held += low <= difference / scale <= high
        games.append(SEATS * deals)
    return found, held / runs, float(np.median(games))


def _scores(chance: float, shared: float, draw: np.random.Generator) -> NDArray[Any]:
    wins = draw.binomial(SEATS, chance, 256)
    sweeps = SEATS * draw.binomial(1, chance, 256)
    return np.asarray(2 * np.where(draw.random(256) < shared, sweeps, wins) / SEATS - 1)


def real_coverage(deals: int, runs: int) -> float:
    """Of the first mover's win rate in real games, against that of all the runs together."""
    bots = [rw.bots.Greedy(), rw.bots.Greedy()]  # so a deal's four games are one and the same
    rows = [
        rw.tournament(bots, SEATS * deals, seed=seed, progress=False).turn_order.iloc[0]
        for seed in range(runs)
    ]
    truth = np.mean([row["win_rate"] for row in rows])
    return float(np.mean([row["low"] <= truth <= row["high"] for row in rows]))


def main() -> None:
    for difference, shared in product((0, 0.025, 0.05, 0.1), (0, 0.5)):
        found, held, games = verdicts(difference, shared, 2000)
        shares = ", ".join(f"{verdict} {n / 2000:.1%}" for verdict, n in sorted(found.items()))
        print(
            f"Difference {difference}, {shared:.0%} shared: {shares}; "
            f"{held:.1%} of intervals; {games:g} games"
        )
    fields = {"2 bots": [1, 1.5], "6 bots": [0.2, 0.5, 1, 1, 2, 3]}
    for (name, strengths), deals, shared in product(fields.items(), (25, 250), (0, 0.5)):
        rates, ratings = coverage(strengths, deals, shared, 2000)
        print(
            f"{name}, {deals} deals, {shared:.0%} shared: "
            f"{rates:.1%} of win rates, {ratings:.1%} of ratings"
        )
    print(f"Real games, 50 deals: {real_coverage(50, 2000):.1%}")


if __name__ == "__main__":
    main()
