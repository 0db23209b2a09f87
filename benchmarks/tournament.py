"""A tournament's speed, scaling and memory. The times include building the results' tables."""

import resource
import subprocess
import sys
import time
from collections.abc import Sequence
from typing import Any

import risk_widget as rw
from risk_widget.bots.kinds import BASELINES, built_in_bot

from .engine import spread

REPEATS = 7
SECONDS_A_LONG_RUN = 60
GREEDY = [rw.bots.Greedy(), rw.bots.Greedy()]


class Attacker(rw.Bot):
    def attack(self, view: rw.View) -> rw.Action | None:
        attacks = view.attacks()
        return attacks[0].blitz() if attacks and attacks[0].chance > 0.6 else None


def timed(bots: Sequence[rw.Bot], games: int, **options: Any) -> tuple[float, int]:
    """Seconds and turns."""
    began = time.perf_counter()
    results = rw.tournament(bots, games, progress=False, **options)
    turns, _ = int(results.games["turns"].sum()), results.standings
    return time.perf_counter() - began, turns


def speeds() -> None:
    rows: dict[str, tuple[Sequence[rw.Bot], int]] = {
        "Greedy, as two entrants": (GREEDY, 20_000),
        "Greedy, as one entrant": (GREEDY[:1], 20_000),
        "A Python bot against Greedy": ([Attacker(), rw.bots.Greedy()], 800),
        "A Python bot in every seat": ([Attacker()], 400),
    }
    found: dict[str, list[float]] = {name: [] for name in rows}
    for seed in range(REPEATS + 1):
        for name, (bots, games) in rows.items():
            seconds, turns = timed(bots, games, seed=seed)
            found[name] += [turns / seconds] if seed else []  # the first run loads the core
    for name, figures in found.items():
        print(f"{name}: {spread(figures, 0)} turns a second", flush=True)


def isolation() -> None:
    """Each pair of runs plays the same games, one after the other."""
    four = [Attacker() for _ in range(4)]
    rows: dict[str, tuple[Sequence[rw.Bot], int, int]] = {
        "A Python bot against Greedy": ([Attacker(), rw.bots.Greedy()], 800, 1),
        "A Python bot in every seat": ([Attacker()], 400, 1),
        "Four Python bots": (four, 400, 1),
        "A class of 32 Python bots": ([Attacker() for _ in range(32)], 1000, 1),
        "The four baselines": ([built_in_bot(kind) for kind in BASELINES], 12, 1),
        "Four Python bots, on two workers": (four, 400, 2),
    }
    for name, (bots, games, n_jobs) in rows.items():
        timed(bots, 40, n_jobs=n_jobs, timeout=5)  # starts the fork server, and loads the core
        speeds, shares = [], []
        for seed in range(5):
            together, _ = timed(bots, games, seed=seed, n_jobs=n_jobs)
            apart, turns = timed(bots, games, seed=seed, n_jobs=n_jobs, timeout=5, game_timeout=100)
            speeds.append(turns / apart)
            shares.append(together / apart)
        print(
            f"{name}: {spread(speeds, 0)} turns a second, {spread(shares, 2)} of the speed",
            flush=True,
        )


def workers() -> None:
    timed(GREEDY, 100)
    games = round(20_000 * SECONDS_A_LONG_RUN / timed(GREEDY, 20_000)[0])
    for seed in range(2):
        one, two = (timed(GREEDY, games, seed=seed, n_jobs=n_jobs)[0] for n_jobs in (1, 2))
        print(f"{games:,} games: {one:.1f} s, or {two:.1f} s on two workers: {one / two:.2f} times")


def growth() -> None:
    timed(GREEDY, 100)
    for games in (100_000, 1_000_000, 100_000):
        seconds, _ = timed(GREEDY, games, seed=1)
        peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024  # Linux counts in kB
        print(f"{games:,} games: {seconds:.1f} s, with a peak so far of {peak:.0f} MB", flush=True)


def main() -> None:
    parts = {"speeds": speeds, "isolation": isolation, "workers": workers, "growth": growth}
    if sys.argv[1:]:
        parts[sys.argv[1]]()
        return
    for part in parts:  # each in a new process, so that its memory is its own
        subprocess.run([sys.executable, "-m", __spec__.name, part], check=True)


if __name__ == "__main__":
    main()
