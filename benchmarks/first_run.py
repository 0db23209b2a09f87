"""CPU seconds from an empty cache, for this checkout and for any others that are named.

python -m benchmarks.first_run [ANOTHER_CHECKOUT]
"""

import os
import subprocess
import sys
import tempfile
from pathlib import Path

_REPORT = """
import hashlib, time
import risk_widget as rw
played = {games}
print(time.process_time(), hashlib.sha256(repr(played).encode()).hexdigest()[:8])
"""
_GAME = 'rw.play([rw.bots.Search("{level}")] * 4, seed=1).history'
_TOURNAMENT = (
    "rw.tournament([rw.bots.Search(), rw.bots.Greedy()], games=4, seed=1, progress=False)"
    '.games[["winner", "rounds"]].values.tolist()'
)
# Each step is a process of its own, as when a player later opens another notebook.
JOBS = {
    "A hard game, then a hard tournament": [_GAME.format(level="hard"), _TOURNAMENT],
    "Both in one process": [f"{_GAME.format(level='hard')}, {_TOURNAMENT}"],
    "A medium game": [_GAME.format(level="medium")],
}


def from_empty_cache(checkout: Path, steps: list[str]) -> str:
    with tempfile.TemporaryDirectory() as cache:
        environment = {**os.environ, "NUMBA_CACHE_DIR": cache, "PYTHONPATH": str(checkout)}
        reports = [
            subprocess.check_output(
                [sys.executable, "-c", _REPORT.format(games=step)],
                cwd=cache,
                env=environment,
                text=True,
                timeout=900,
            ).split()
            for step in steps
        ]
    seconds = [float(each) for each, _ in reports]
    parts = " + ".join(f"{each:.1f}" for each in seconds)
    return f"{sum(seconds):.1f} CPU s ({parts}), games {' '.join(games for _, games in reports)}"


def main() -> None:
    checkouts = [Path(__file__).parents[1], *(Path(name).absolute() for name in sys.argv[1:])]
    for title, steps in JOBS.items():
        for checkout in checkouts:
            print(f"{title}, {checkout.name}: {from_empty_cache(checkout, steps)}")


if __name__ == "__main__":
    main()
