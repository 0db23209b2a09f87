"""This checkout's speed as a multiple of another's. They take turns, so both meet the same noise.

python -m benchmarks.beside ANOTHER_CHECKOUT
"""

import statistics
import subprocess
import sys
from pathlib import Path

ROUNDS = 60
_WORKER = """
import sys, time
import risk_widget as rw
from risk_widget.bots import Greedy, Search

class Attacker(rw.Bot):
    def attack(self, view):
        attacks = view.attacks()
        return attacks[0].blitz() if attacks and attacks[0].chance > 0.6 else None

def by_hand(seed):
    game = rw.Game(4, seed=seed)
    while game.round < 12 and game.winner is None:
        actions = game.view(game.to_move).legal_actions()
        game.play(actions[seed % len(actions)])

def tournament(bots, games, seed):
    return rw.tournament(bots, games, seed=seed, progress=False).standings

for job in sys.stdin:
    began = time.process_time()
    eval(job)
    print(time.process_time() - began, flush=True)
"""
JOBS = {
    "The engine from Python": "[by_hand(10 * {seed} + n) for n in range(10)]",
    "A tournament of Greedy": "tournament([Greedy(), Greedy()], 600, {seed})",
    "A tournament with a Python bot": "tournament([Attacker(), Greedy()], 24, {seed})",
    "Hard searches": "rw.play([Search()] * 4, seed={seed}, max_rounds=2)",
}


def seconds(worker: "subprocess.Popen[str]", job: str) -> float:
    assert worker.stdin
    assert worker.stdout
    print(job, file=worker.stdin, flush=True)
    return float(worker.stdout.readline())


def main() -> None:
    command, pipes = [sys.executable, "-c", _WORKER], subprocess.PIPE
    ours, theirs = (
        subprocess.Popen(command, cwd=checkout, stdin=pipes, stdout=pipes, text=True)
        for checkout in (Path(__file__).parents[1], sys.argv[1])
    )
    with ours, theirs:
        for title, job in JOBS.items():
            ratios = []
            for seed in range(ROUNDS + 1):
                order = [ours, theirs][:: 1 if seed % 2 else -1]
                took = {worker: seconds(worker, job.format(seed=seed)) for worker in order}
                ratios += [took[theirs] / took[ours]] if seed else []  # the first loads the core
            low, middle, high = statistics.quantiles(ratios)
            print(f"{title}: {middle:.2f} (quartiles {low:.2f} and {high:.2f})", flush=True)


if __name__ == "__main__":
    main()
