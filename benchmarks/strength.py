"""How often one Search beats three of an opponent, with its seat rotated over each deal."""

import argparse

import risk_widget as rw
from risk_widget.arena.bot_files import entries

SEED = 1_000_000  # the evaluation was tuned on the deals of rw.play's seeds below 10,000


def match(level: str, name: str, opponent: rw.Bot, games: int) -> None:
    bots = {"search": rw.bots.Search(level), "opponent": opponent}
    lineup = ["search", *["opponent"] * 3]
    row = rw.tournament(bots, games, seed=SEED, lineup=lineup, timeout=60).standings.loc["search"]
    print(
        f"{level} against 3 {name}: {row['win_rate']:.1%} ({row['low']:.1%} to {row['high']:.1%}) "
        f"of {row['games']:.0f} games, {row['unfinished']:.0f} unfinished, "
        f"{row['ms_per_turn']:.1f} ms a turn",
        flush=True,
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--against", metavar="FILE.py:Class", help="play hard against your own bot")
    parser.add_argument("--games", type=int, default=400)
    args = parser.parse_args()
    if args.against:
        for name, bot in entries([args.against]).bots.items():
            match("hard", name, bot, args.games)
        return
    for level in ("easy", "hard"):
        match(level, "Greedy", rw.bots.Greedy(), args.games)
    for level, below in [("medium", "easy"), ("hard", "medium"), ("expert", "hard")]:
        match(level, below, rw.bots.Search(below), args.games)


if __name__ == "__main__":
    main()
