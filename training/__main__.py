"""Make one of the package's files of weights, or find its puzzles."""

import argparse
import json
import os
from pathlib import Path

from risk_widget.bots.effort import Effort
from risk_widget.bots.puzzles import PUZZLES
from risk_widget.bots.recognition import RECOGNITION
from risk_widget.bots.weights import DISTILLED, NETWORK, POLICIES, policies_in, trained_networks
from risk_widget.files import write_whole

from . import distillation, tuning
from .learning import Round, Trainer
from .policy_games import Array
from .puzzles import found_puzzles
from .recognition import fitted_weights

SEED = 1
DIGITS = 4
TUNING_STEPS = 90
DISTILLING_GAMES, DISTILLING_STEPS = 1500, 120
OPENINGS = 600

# Games without a search are cheap, and teach it the board. Its own searches then teach it to play.
POLICY, BRIEF, LONGER = Effort(0, 0), Effort(500, 0), Effort(1500, 0)
SCHEDULE = [
    *[Round(150, 15, POLICY, rate=4e-3, studied=1, window=1, later=1.0)] * 3,
    *[Round(150, 15, POLICY, rate=3e-3, studied=1, window=1, later=0.9)] * 7,
    *(Round(200, 5, BRIEF, rate=3e-3, studied=4, window=max(1, done)) for done in range(12)),
    *(Round(400, 5, LONGER, rate=2e-3, studied=5, window=min(6 + n, 14)) for n in range(20)),
    *[Round(400, 5, LONGER, rate=7e-4, studied=8, window=18)] * 3,
    Round(1, 1, LONGER, rate=3e-4, studied=14, window=14),  # only to study the last games
]


def write(records: Array, path: Path) -> None:
    names = records.dtype.names or ()
    columns = {name: records[name].astype(float).round(DIGITS).tolist() for name in names}
    write_whole(path, json.dumps(columns, separators=(",", ":")).encode() + b"\n")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "part", choices=["policy", "network", "distilled", "recognition", "puzzles"]
    )
    parser.add_argument("--folder", type=Path, default="training-run", help="to stop and resume in")
    parser.add_argument("--seed", type=int, default=SEED)
    parser.add_argument("--jobs", type=int, default=os.cpu_count(), help="that play at once")
    args = parser.parse_args()
    if args.part == "policy":
        write(tuning.tuned_with_rivals(TUNING_STEPS, args.seed), Path(str(POLICIES)))
        return
    if args.part == "distilled":
        policies, networks = policies_in(POLICIES), trained_networks()
        turns = distillation.played_turns(DISTILLING_GAMES, networks, args.seed, args.jobs)
        fitted = distillation.distilled(turns, policies[0], DISTILLING_STEPS, args.seed)
        write(fitted, Path(str(DISTILLED)))
        return
    if args.part == "recognition":
        weights = fitted_weights(OPENINGS, args.seed, args.jobs).round(DIGITS).tolist()
        write_whole(Path(str(RECOGNITION)), json.dumps(weights).encode() + b"\n")
        return
    if args.part == "puzzles":
        write_whole(Path(str(PUZZLES)), found_puzzles(args.jobs))
        return
    trainer = Trainer(args.folder, args.seed)
    for report in trainer.run(SCHEDULE, args.jobs):
        print(f"Round {trainer.rounds} of {len(SCHEDULE)}: {report}", flush=True)
    write(trainer.networks, Path(str(NETWORK)))


if __name__ == "__main__":
    main()
