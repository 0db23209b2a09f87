"""How often one Search beats a table of an opponent, with its seat rotated over each deal."""

import argparse
import time
from collections.abc import Iterator
from typing import NamedTuple

import risk_widget as rw
from risk_widget.arena.checking.bot_files import entries
from risk_widget.bots import Search

SEED = 1_000_000  # neither training nor the tuning of the search has used its deals
CLASSIC, FIXED, CLUB = rw.Rules(), rw.Rules(cards="fixed"), rw.Rules.club()


class Row(NamedTuple):
    title: str
    bot: rw.Bot
    opponent: rw.Bot
    seats: int = 4
    rules: rw.Rules = CLASSIC


def without_replies() -> Search:
    """Hard, with the same work, but evaluating each plan as soon as its own turn ends."""
    bot = Search()
    bot._effort = bot._effort._replace(replies=0)
    return bot


class Scatterer(Search):
    """Leaves its first armies to chance."""

    def act(self, view: rw.View) -> rw.Action:
        return rw.AutoPlace() if view.phase == "setup" else super().act(view)


def rows(sparring: str | None) -> Iterator[tuple[str, Row]]:
    hard = Search()
    if sparring:
        hunter, builder = entries([f"{sparring}:Hunter", f"{sparring}:Builder"]).bots.values()
        yield "incremental", Row("hard against 3 Hunters", hard, hunter)
        yield "fixed", Row("hard against 3 Hunters, fixed cards", hard, hunter, rules=FIXED)
        yield "club", Row("hard against 3 Hunters, club rules", hard, hunter, rules=CLUB)
        yield "six", Row("hard against 5 Hunters", hard, hunter, 6)
        yield "duel", Row("hard against 1 Hunter", hard, hunter, 2)
        yield "builders", Row("hard against 3 Builders", hard, builder)
        yield "blind", Row("hard without replies against 3 Hunters", without_replies(), hunter)
    yield "easy", Row("easy against 3 Greedy", Search("easy"), rw.bots.Greedy())
    for level, below in [("medium", "easy"), ("hard", "medium"), ("expert", "hard")]:
        yield level, Row(f"{level} against 3 {below}", Search(level), Search(below))
    yield "replies", Row("hard against 3 that ignore replies", hard, without_replies())
    medium, scatterer, manual = Search("medium"), Scatterer("medium"), rw.Rules(setup="manual")
    yield "setup", Row("medium against 3 that scatter", medium, scatterer, 4, manual)
    yield "setup-duel", Row("medium against 1 that scatters", medium, scatterer, 2, manual)


def match(row: Row, games: int, jobs: int, seed: int = SEED) -> None:
    bots = {"search": row.bot, "opponent": row.opponent}
    lineup = ["search", *["opponent"] * (row.seats - 1)]
    results = rw.tournament(bots, games, None, seed, jobs, rules=row.rules, lineup=lineup)
    ours, seats = results.standings.loc["search"], results.seats.query("bot == 'search'")
    print(
        f"{row.title}: {ours['win_rate']:.1%} ({ours['low']:.1%} to {ours['high']:.1%}) "
        f"of {len(seats)} games, {ours['unfinished']:.0f} unfinished, "
        f"{ours['ms_per_turn']:.1f} ms a turn",
        flush=True,
    )


class Timed(Search):
    def __init__(self, level: str) -> None:
        super().__init__(level)
        self.seconds: dict[tuple[int, int], float] = {}  # by game and round
        self.moves_tried: dict[tuple[int, int], int] = {}

    def act(self, view: rw.View) -> rw.Action:
        began, turn = time.perf_counter(), (self._seed, view.round)
        action = super().act(view)
        self.seconds[turn] = self.seconds.get(turn, 0) + time.perf_counter() - began
        self.moves_tried[turn] = int(self._memory.searches["spent"][0]) if self._memory else 0
        return action


def thinking(games: int = 12) -> None:
    rw.play([Search(), Search("easy")], max_rounds=1)  # compiling is not thinking
    for level in ("hard", "expert"):
        bot = Timed(level)
        for number in range(games):
            rules = (CLASSIC, FIXED, CLUB)[number % 3]
            rw.play([bot, *[Search("medium")] * 3], rules, SEED + number)
        turns = list(bot.seconds.values())
        print(
            f"{level}: {1000 * sum(turns) / len(turns):.0f} ms a turn over {len(turns)} turns, "
            f"{1000 * max(turns):.0f} at most, "
            f"{sum(bot.moves_tried.values()) / sum(turns):,.0f} moves tried a second",
            flush=True,
        )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("only", nargs="*", help="rows by name, or 'thinking'")
    parser.add_argument("--sparring", metavar="FILE.py", help="defines Hunter and Builder")
    parser.add_argument("--games", type=int, default=1000)
    parser.add_argument("--jobs", type=int, default=1)
    args = parser.parse_args()
    by_name = dict(rows(args.sparring))
    if unknown := set(args.only) - {*by_name, "thinking"}:
        parser.error(f"no row {min(unknown)}. Without --sparring there are {', '.join(by_name)}")
    for name in args.only or [*by_name, "thinking"]:
        if name == "thinking":
            thinking()
        else:
            match(by_name[name], args.games, args.jobs)


if __name__ == "__main__":
    main()
