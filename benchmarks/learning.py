"""The speed of the environments, of rollouts and of datasets.

python -m benchmarks.learning [environments] [threads] [rollouts] [dataset]
"""

import statistics
import sys
import tempfile
import time
from collections.abc import Callable
from pathlib import Path
from typing import Any

import gymnasium
import numpy as np
import psutil

import risk_widget as rw
from risk_widget.bots.fast_game import FastGame
from risk_widget.bots.kinds import Entrant
from risk_widget.engine.game import state_of

from .engine import MAX_ROUNDS, spread
from .previous import release

REPEATS = 21
Timer = Callable[[], float]  # takes some steps, and gives their number a second


def _at_random(masks: Any, draw: np.random.Generator) -> Any:
    """A legal action for each game. Choosing is the policy's work, and is never timed."""
    legal, counts = np.flatnonzero(masks.view(bool)), np.count_nonzero(masks.view(bool), axis=1)
    return legal[counts.cumsum() - counts + draw.integers(counts)] % masks.shape[1]


def _pettingzoo(package: Any, steps: int) -> Timer:
    env = package.rl.env(4, bots=dict.fromkeys((1, 2, 3), package.bots.Greedy()))
    env.reset(seed=1)
    draw = np.random.default_rng(1)

    def timed() -> float:
        seconds = 0.0
        for _ in range(steps):
            seconds -= time.perf_counter()
            while any((last := env.last())[2:4]):
                env.reset()
            seconds += time.perf_counter()
            action = _at_random(last[0]["action_mask"][None], draw)[0]
            seconds -= time.perf_counter()
            env.step(action)
            seconds += time.perf_counter()
        return steps / seconds

    return timed


def _single(steps: int) -> Timer:
    env, draw = gymnasium.make("risk_widget.rl:Risk-v0"), np.random.default_rng(1)

    def timed() -> float:
        seconds, info = 0.0, env.reset(seed=int(draw.integers(2**32)))[1]
        for _ in range(steps):
            action = _at_random(info["action_mask"][None], draw)[0]
            seconds -= time.perf_counter()
            _, _, terminated, truncated, info = env.step(action)
            info = env.reset()[1] if terminated or truncated else info
            seconds += time.perf_counter()
        return steps / seconds

    return timed


def _batched(games: int, steps: int, **options: Any) -> Timer:
    """The games are played once to find their actions, and then again against the clock."""
    envs, draw = rw.rl.vector_env(games, **options), np.random.default_rng(1)
    info, actions = envs.reset(seed=1)[1], []
    for _ in range(steps):
        actions.append(_at_random(info["action_mask"], draw))
        info = envs.step(actions[-1])[-1]

    def timed() -> float:
        began = time.perf_counter()
        envs.reset(seed=1)
        for each in actions:
            envs.step(each)
        return games * steps / (time.perf_counter() - began)

    return timed


def _in_turns(timers: dict[str, Timer]) -> None:
    """They take turns, so that all meet the same noise, and are compared with the first."""
    speeds = np.array([[timed() for timed in timers.values()] for _ in range(REPEATS + 1)])[1:]
    for name, own, ratios in zip(timers, speeds.T, (speeds / speeds[:, :1]).T, strict=True):
        times = spread(ratios.tolist(), 2)
        print(f"{name}: {statistics.median(own):,.0f} a second, {times} times", flush=True)


def environments() -> None:
    _in_turns(
        {
            "The release's PettingZoo environment": _pettingzoo(release(), 600),
            "PettingZoo": _pettingzoo(rw, 5000),
            "Gymnasium": _single(5000),
            "256 games on one thread": _batched(256, 400, threads=1),
            "The same, as graphs": _batched(256, 400, threads=1, encoding="graph"),
            "1,024 games on one thread": _batched(1024, 200, threads=1),
        }
    )


def threads() -> None:
    for games in 256, 512, 1024:
        timers = {
            f"{games} games on {n}": _batched(games, 200_000 // games, threads=n) for n in (1, 2)
        }
        _in_turns(timers)


def rollouts() -> None:
    """Whole games a second, from the same 40 deals."""

    def timer(starts: list[rw.Game] | list[rw.View], each: int) -> Timer:
        def timed() -> float:
            began = time.perf_counter()
            for start in starts:
                start.rollouts(each, seed=1, rounds=MAX_ROUNDS)
            return len(starts) * each / (time.perf_counter() - began)

        return timed

    games = [rw.Game(4, seed=seed) for seed in range(40)]
    _in_turns(
        {
            "The core": lambda: _in_the_core(games, 200),
            "Rollouts of a game, 200 a call": timer(games, 200),
            "Of a view": timer([game.view(0) for game in games], 200),
        }
    )


def _in_the_core(games: list[rw.Game], each: int) -> float:
    """As `benchmarks.engine` times it: only the seconds that are spent inside."""
    seated, seconds = [Entrant(rw.bots.Greedy())] * 4, 0.0
    for game in games:
        for seed in range(each):
            played = FastGame(state_of(game.copy(seed)), seated, MAX_ROUNDS)
            played.play_on({})
            seconds += sum(played.seconds)
    return len(games) * each / seconds


_EXPORT = """
import sys, risk_widget as rw
rw.rl.save_dataset(rw.Results.load(sys.argv[1]), sys.argv[2], progress=False)
"""


def dataset() -> None:
    """In a new process, whose start is part of the time and of the memory."""
    bots = [rw.bots.Greedy(), rw.bots.Search("medium")]
    rw.rl.dataset(rw.tournament(bots, 4, seed=1, progress=False))  # compiles it
    with tempfile.TemporaryDirectory() as folder:
        results, parts = Path(folder, "games.db"), Path(folder, "dataset")
        rw.tournament(bots, 3000, seed=1, progress=False).save(results)
        began, memory = time.perf_counter(), 0
        export = psutil.Popen([sys.executable, "-c", _EXPORT, results, parts])
        while export.poll() is None:
            memory = max(memory, export.memory_info().rss)
            time.sleep(0.02)
        seconds, files = time.perf_counter() - began, list(parts.iterdir())
        decisions = sum(len(np.load(file)["actions"]) for file in files)
        size = sum(file.stat().st_size for file in files)
    print(f"{decisions:,} decisions in {seconds:.1f} s, with {memory / 1e6:.0f} MB of memory")
    print(f"{len(files)} files of {size / 1e6:.0f} MB in all")


if __name__ == "__main__":
    parts = {part.__name__: part for part in (environments, threads, rollouts, dataset)}
    for name in sys.argv[1:] or parts:
        parts[name]()
