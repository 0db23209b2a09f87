"""The engine's speed on one core: inside the compiled core, and from Python."""

import statistics
import time

import risk_widget as rw
from risk_widget.arena.running.supervised_game import SupervisedGame
from risk_widget.bots.kinds import Entrant
from risk_widget.engine.game import state_of

REPEATS = 9
MAX_ROUNDS = 200


def inside_the_core(seeds: range) -> tuple[float, float]:
    """Turns a second of four Greedy seats, and the share of games that finish."""
    seated = [Entrant(rw.bots.Greedy())] * 4
    games = [SupervisedGame(state_of(rw.Game(4, seed=seed)), seated, MAX_ROUNDS) for seed in seeds]
    for supervised in games:
        supervised.play()
    turns, seconds = sum(sum(b.turns) for b in games), sum(sum(b.seconds) for b in games)
    return turns / seconds, sum(supervised.winner is not None for supervised in games) / len(games)


def from_python(seeds: range) -> float:
    """Microseconds for a view and an action, over all the actions of Greedy games."""
    seconds, steps = 0.0, 0
    for seed in seeds:
        played, game = rw.play([rw.bots.Greedy()] * 4, seed=seed), rw.Game(4, seed=seed)
        actions = state_of(played).actions()
        began = time.perf_counter()
        for action in actions:
            game.view(game.to_move)
            game.play(action)
        seconds += time.perf_counter() - began
        steps += len(actions)
    return 1e6 * seconds / steps


def spread(values: list[float], digits: int) -> str:
    low, middle, high = min(values), statistics.median(values), max(values)
    return f"{middle:,.{digits}f} (from {low:,.{digits}f} to {high:,.{digits}f})"


def main() -> None:
    inside_the_core(range(1))
    core = [inside_the_core(range(3000 * n, 3000 * (n + 1))) for n in range(REPEATS)]
    print(f"Turns a second inside the core: {spread([speed for speed, _ in core], 0)}")
    print(f"Games finished: {statistics.mean(finished for _, finished in core):.1%}")
    calls = [from_python(range(40 * n, 40 * (n + 1))) for n in range(REPEATS)]
    print(f"Microseconds for view() and play(): {spread(calls, 1)}")


if __name__ == "__main__":
    main()
