"""How often one Search beats three of an opponent, with its seat rotated over each deal."""

import argparse
import math
import runpy
import statistics
import time
from collections.abc import Callable
from functools import partial

import risk_widget as rw

SEATS = 4
FIRST_SEED = 1_000_000  # the evaluation was tuned on seeds below 10,000


class Timed(rw.Bot):
    def __init__(self, bot: rw.Bot) -> None:
        self.bot, self.seconds = bot, 0.0

    def start(self, view: rw.View, seed: int) -> None:
        self.bot.start(view, seed)

    def act(self, view: rw.View) -> rw.Action:
        began = time.perf_counter()
        action = self.bot.act(view)
        self.seconds += time.perf_counter() - began
        return action


def match(level: str, name: str, make: Callable[[], rw.Bot], games: int, limit: float) -> None:
    deadline = time.monotonic() + limit
    bot, deals, turns, unfinished = Timed(rw.bots.Search(level)), list[float](), 0, 0
    while len(deals) < 2 or (len(deals) < games // SEATS and time.monotonic() < deadline):
        wins = 0
        for seat in range(SEATS):
            bots = [bot if each == seat else make() for each in range(SEATS)]
            game = rw.play(bots, seed=FIRST_SEED + len(deals))
            wins += game.winner == seat
            unfinished += game.winner is None
            turns += sum(isinstance(e, rw.TurnBegan) and e.seat == seat for e in game.history)
            turns += game.first == seat
        deals.append(wins / SEATS)
    # A deal's four games are not independent, so the interval is taken over deals.
    margin = 1.96 * statistics.stdev(deals) / math.sqrt(len(deals))
    print(
        f"{level} against 3 {name}: {statistics.mean(deals):.1%} ± {margin:.1%} "
        f"of {SEATS * len(deals)} games, {unfinished} unfinished, "
        f"{1000 * bot.seconds / turns:.1f} ms a turn",
        flush=True,
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--against", metavar="FILE.py:Class", help="play hard against your own bot")
    parser.add_argument("--games", type=int, default=400)
    parser.add_argument("--seconds", type=float, default=300, help="the time limit of a row")
    args = parser.parse_args()
    rw.play([rw.bots.Search(), rw.bots.Greedy()], max_rounds=1)  # compiling is not thinking
    if args.against:
        path, _, name = args.against.rpartition(":")
        match("hard", name, runpy.run_path(path)[name], args.games, args.seconds)
        return
    for level in ("easy", "hard"):
        match(level, "Greedy", rw.bots.Greedy, args.games, args.seconds)
    for level, below in [("medium", "easy"), ("hard", "medium"), ("expert", "hard")]:
        match(level, below, partial(rw.bots.Search, below), args.games, args.seconds)


if __name__ == "__main__":
    main()
