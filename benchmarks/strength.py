"""How often one bot beats a table of an opponent, with its seat rotated over each deal."""

import argparse
import math
import time
import warnings
from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import partial
from itertools import pairwise
from pathlib import Path
from typing import NamedTuple

import pandas as pd
from scipy.stats import binomtest

import risk_widget as rw
from risk_widget.bots import Builder, Greedy, Hunter, Search, Turtle
from risk_widget.bots.search import LEVELS
from risk_widget.bots.styles import STYLES

from .previous import Previous

SEED = 1_000_000  # neither training nor the tuning of the search has used its deals
CLASSIC, FIXED, CLUB = rw.Rules(), rw.Rules(cards="fixed"), rw.Rules.club()
_SMALL = 64  # territories
_SLOWER = {"hard": 2, "expert": 20}  # by which their steps of the ladder get fewer games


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


def rows() -> Iterator[tuple[str, Row]]:
    hard, hunter, old = Search(), Hunter(), Previous()
    yield "release", Row("hard against 3 of the release's hard", hard, old)
    yield "release-fixed", Row("the same, fixed cards", hard, old, rules=FIXED)
    yield "release-expert", Row("expert against 3 of the release's hard", Search("expert"), old)
    yield "hunters", Row("hard against 3 Hunters", hard, hunter)
    yield "hunters-fixed", Row("the same, fixed cards", hard, hunter, rules=FIXED)
    yield "hunters-club", Row("the same, club rules", hard, hunter, rules=CLUB)
    yield "six", Row("hard against 5 Hunters", hard, hunter, 6)
    yield "duel", Row("hard against 1 Hunter", hard, hunter, 2)
    yield "builders", Row("hard against 3 Builders", hard, Builder())
    yield "greedy", Row("hard against 3 Greedy", hard, Greedy())
    for name, home in ("turtle", "Australia"), ("turtle-america", "South America"):
        yield name, Row(f"Turtle in {home} against 3 hard", Turtle(home), hard)
    yield "easy", Row("easy against 3 Greedy", Search("easy"), Greedy())
    for below, level in pairwise(LEVELS):
        yield level, Row(f"{level} against 3 {below}", Search(level), Search(below))
    yield "replies", Row("hard against 3 that ignore replies", hard, without_replies())
    medium, scatterer, manual = Search("medium"), Scatterer("medium"), rw.Rules(setup="manual")
    yield "setup", Row("medium against 3 that scatter", medium, scatterer, 4, manual)
    yield "setup-duel", Row("medium against 1 that scatters", medium, scatterer, 2, manual)


def _played(row: Row, games: int, jobs: int, seed: int, board: rw.Board = rw.WORLD) -> rw.Results:
    bots, lineup = (
        {"bot": row.bot, "opponent": row.opponent},
        ["bot", *["opponent"] * (row.seats - 1)],
    )
    options = {"rules": row.rules, "lineup": lineup, "board": board, "progress": False}
    return rw.tournament(bots, games, None, seed, jobs, **options)  # type: ignore[arg-type]


def match(row: Row, games: int, jobs: int, seed: int = SEED) -> None:
    results = _played(row, games, jobs, seed)
    ours = results.standings.loc["bot"]
    print(
        f"{row.title}: {ours['win_rate']:.1%} ({ours['low']:.1%} to {ours['high']:.1%}) "
        f"of {len(results.games)} games, {ours['unfinished']:.0f} unfinished, "
        f"{ours['ms_per_turn']:.1f} ms a turn, median {results.games['rounds'].median():g} rounds",
        flush=True,
    )


def _boards(folder: Path | None) -> Iterator[rw.Board]:
    if not folder:
        yield from (b for b in map(rw.maps.get, rw.maps.names()) if b != rw.WORLD)
    for path in sorted(folder.rglob("*.map")) if folder else ():
        with warnings.catch_warnings(action="ignore"), suppress(ValueError):
            yield rw.load_map(path)


def other_maps(folder: Path | None, games: int, jobs: int) -> None:
    """Hard against three Greedy, with the same number of games on each map."""
    boards, row = list(_boards(folder)), Row("", Search(), Greedy())
    won: dict[str, list[bool]] = {}
    for number, board in enumerate(boards):
        seats = _played(row, -(-games // len(boards)), jobs, SEED + number, board).seats
        size = f"{'up to' if len(board.territories) <= _SMALL else 'over'} {_SMALL} territories"
        for group in f"{len(boards)} maps", size:
            won.setdefault(group, []).extend(seats.query("bot == 'bot'")["won"])
    for group, wins in won.items():
        low, high = binomtest(sum(wins), len(wins)).proportion_ci(method="wilson")
        share = f"{sum(wins) / len(wins):.1%} ({low:.1%} to {high:.1%}) of {len(wins)} games"
        print(f"hard against 3 Greedy, {group}: {share}", flush=True)


def ladder(games: int, jobs: int) -> None:
    """Each level against the one below, two seats each, with the table's styles."""
    rating, styles = 0.0, list(STYLES)
    for below, level in pairwise(LEVELS):
        steps = []
        for number, (first, second) in enumerate(
            [(styles[:2], styles[2:]), (styles[2:], styles[:2])]
        ):
            bots = [*(Search(level, s) for s in first), *(Search(below, s) for s in second)]
            named = {f"{bot.level} {bot.style}": bot for bot in bots}
            count = games // 2 // _SLOWER.get(level, 1)
            results = rw.tournament(named, count, 4, SEED + number, jobs, progress=False)
            steps += [name.startswith(level) for name in results.games["winner"].dropna()]
        share = sum(steps) / len(steps)
        step = 400 * math.log10(share / (1 - share))
        margin = 1.96 * 400 / math.log(10) / math.sqrt(len(steps) * share * (1 - share))
        rating += step
        print(
            f"{level}: {step:.0f} ± {margin:.0f} above {below}, {rating:.0f} above easy", flush=True
        )


def styles(level: str, games: int) -> None:
    """What each style does in games of all four. Its land and income are those of rounds 3 to 7."""
    bots, turns = [Search(level, style) for style in STYLES], []
    for number in range(games):
        game = rw.play(bots, FIXED if number % 2 else CLASSIC, SEED + number)
        stats = rw.turn_stats(game)
        for seat, bot in enumerate(bots):
            early = stats.query(f"seat == {seat} and 3 <= round < 8")[["territories", "income"]]
            wiped_out = sum(isinstance(e, rw.Eliminated) and e.by == seat for e in game.history)
            facts = {**early.mean(), "wiped_out": wiped_out, "won": game.winner == seat}
            turns.append({"style": bot.style, **facts})
    print(level, pd.DataFrame(turns).groupby("style").mean().round(2).to_string(), sep="\n")


class Timed(Search):
    def __init__(self, level: str) -> None:
        super().__init__(level)
        self.seconds: dict[tuple[int, int], float] = {}  # by game and round

    def act(self, view: rw.View) -> rw.Action:
        began, turn = time.thread_time(), (self._seed, view.round)
        action = super().act(view)
        self.seconds[turn] = self.seconds.get(turn, 0) + time.thread_time() - began
        return action


def thinking(games: int) -> None:
    """In the same games, so that both meet the same positions and the same load."""
    rw.play([Search(), Previous(), Greedy()], max_rounds=1)  # compiling is not thinking
    for level, count in ("hard", games), ("expert", games // 4):
        bot, old, old_turns = Timed(level), Previous(), 0
        for number in range(count):
            seated = [bot, Search("medium"), old, Search("medium")]
            game = rw.play(seated, (CLASSIC, FIXED)[number % 2], SEED + number)
            old_turns += sum(isinstance(e, rw.TurnBegan) and e.seat == 2 for e in game.history)
        turns = list(bot.seconds.values())
        print(
            f"{level}: {1000 * sum(turns) / len(turns):.1f} ms a turn over {len(turns)} turns, "
            f"{1000 * max(turns):.0f} at most. The release's hard: "
            f"{1000 * old.seconds / old_turns:.1f} ms over {old_turns}",
            flush=True,
        )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("only", nargs="*", help="the names of some measurements")
    parser.add_argument(
        "--maps", type=Path, help="a folder of .map files, in place of the built-in"
    )
    parser.add_argument("--games", type=int, default=1000)
    parser.add_argument("--jobs", type=int, default=1)
    args = parser.parse_args()
    by_name: dict[str, Callable[[], None]] = {
        "thinking": partial(thinking, 40),
        **{name: partial(match, row, args.games, args.jobs) for name, row in rows()},
        "maps": partial(other_maps, args.maps, args.games, args.jobs),
        "ladder": partial(ladder, args.games, args.jobs),
        "styles": partial(styles, "tricky", args.games),
    }
    if unknown := set(args.only) - set(by_name):
        parser.error(f"there is no {min(unknown)}, only {', '.join(by_name)}")
    for name in args.only or by_name:
        by_name[name]()


if __name__ == "__main__":
    main()
