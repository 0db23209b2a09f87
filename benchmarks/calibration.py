"""Whether games end, and their chances to win come true.

The table is four copies of one level on the world map, the same on each of the built-in maps, one
copy against three other kinds of bot, or four Hunters.
"""

import argparse
import time
from typing import Any

import numpy as np
from joblib import Parallel, delayed
from numpy.typing import NDArray
from scipy.optimize import minimize_scalar

import risk_widget as rw
from risk_widget.bots.analysis import chances_to_win
from risk_widget.engine.game import state_of
from risk_widget.engine.timeline import Timeline

from .strength import CLASSIC, CLUB, FIXED

Array = NDArray[Any]

SEATS = 4
SEED = 2_100_000  # which neither training nor tuning has used


def forecasts(level: str, table: str, number: int) -> tuple[str, int | None, list[Any]]:
    """One game's cards, its length unless it is unfinished, and a row as each turn begins.

    A row has, by seat, the chance, the armies and whether it went on to win.
    """
    rules, rows = (CLASSIC, FIXED, CLASSIC, CLUB)[number % 4], []
    bots: list[rw.Bot] = [rw.bots.Search(level)] * SEATS
    if table == "opponents":
        bots[1:] = rw.bots.Hunter(), rw.bots.Search("medium"), rw.bots.Builder()
    elif table == "hunters":
        bots = [rw.bots.Hunter() for _ in range(SEATS)]
    maps = rw.maps.names() if table == "maps" else ["world"]
    game = rw.play(bots, rules, SEED + number, board=maps[number // 4 % len(maps)])
    if game.winner is None:
        return str(rules.cards), None, []
    for moment, events in Timeline(state_of(game)).walk():
        if events and isinstance(events[-1], rw.TurnBegan):
            view = rw.View(moment.observe(number // 4 % SEATS))
            armies = [sum(map(view.armies.__getitem__, view.territories(s))) for s in range(SEATS)]
            rows.append((chances_to_win(view, trials=40), armies, np.arange(SEATS) == game.winner))
    return str(rules.cards), game.round, rows


def print_endings(cards: str, lengths: list[int | None]) -> None:
    rounds = [length for length in lengths if length]
    print(
        f"With {cards} cards, {lengths.count(None)} of {len(lengths)} games are unfinished. "
        f"The others take {np.median(rounds):g} rounds in the median, "
        f"and {max(rounds, default=0)} at most"
    )


def brier(chances: Array, won: Array) -> float:
    return float(((chances - won) ** 2).mean())


def tenths(chances: Array, won: Array) -> list[tuple[int, float, float]]:
    """For each tenth of the range: how many forecasts, their mean, and the share that came true."""
    return [(int(part.sum()), chances[part].mean(), won[part].mean()) for part in _parts(chances)]


def margins(chances: Array, won: Array, games: Array) -> list[float]:
    """For each tenth's error, at 95%. A game is one draw, since its forecasts go together."""
    found = []
    for part in _parts(chances):
        errors = won[part] - chances[part]
        by_game = np.bincount(games[part], errors - errors.mean())
        found.append(float(1.96 * np.linalg.norm(by_game) / part.sum()))
    return found


def _parts(chances: Array) -> list[Array]:
    tenth = np.minimum(chances * 10, 9).astype(int)
    return [tenth == each for each in np.unique(tenth)]


def army_share(armies: Array, power: float) -> Array:
    return np.asarray(armies**power / (armies**power).sum(1, keepdims=True))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--level", default="hard")
    parser.add_argument(
        "--table", choices=["alike", "maps", "opponents", "hunters"], default="alike"
    )
    parser.add_argument("--games", type=int, default=1000)
    parser.add_argument("--jobs", type=int, default=1)
    args = parser.parse_args()
    played = Parallel(args.jobs)(
        delayed(forecasts)(args.level, args.table, n) for n in range(args.games)
    )
    for kind in ("incremental", "fixed"):
        print_endings(kind, [length for cards, length, _ in played if cards == kind])
    chances, armies, won = np.array([row for *_, rows in played for row in rows]).transpose(1, 0, 2)
    standing = armies > 0
    numbers = np.array([[n] * SEATS for n, (*_, rows) in enumerate(played) for _ in rows])
    scored = chances[standing], won[standing]
    for (count, forecast, outcome), margin in zip(
        tenths(*scored), margins(*scored, numbers[standing]), strict=True
    ):
        print(
            f"{count:,} forecasts of {forecast:.1%} on average: {outcome:.1%} came true, "
            f"{100 * (outcome - forecast):+.1f} ± {100 * margin:.1f}"
        )

    def baseline(power: float) -> float:
        return brier(army_share(armies, power)[standing], won[standing])

    # Fitted on these very games, which favors the baseline.
    power = minimize_scalar(baseline, bounds=(0.1, 10), method="bounded").x
    ours = brier(chances[standing], won[standing])
    print(
        f"Brier score {ours:.4f}, against {baseline(power):.4f} for armies to the power {power:.2f}"
    )
    games = [rw.play([rw.bots.Search(args.level)] * SEATS, seed=SEED + n) for n in range(5)]
    began = time.perf_counter()
    for game in games:
        rw.review(game)
    print(f"A review takes {(time.perf_counter() - began) / len(games):.1f} s on average")


if __name__ == "__main__":
    main()
