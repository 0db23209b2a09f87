"""Is one bot better than another? Play until the answer is in."""

import math
import warnings
from dataclasses import dataclass
from typing import Literal

import numpy as np

from ..bots.base import BotLike
from ..engine.board import Board
from ..engine.rules import Rules
from ..engine.seeds import short_seed
from ..inputs import count, flag, positive, printable_name, shown
from .analysis import summary
from .analysis.frames import winning_bots
from .analysis.sequential import SequentialTest, Verdict
from .planning.settings import TournamentPlan, named_bots, planned
from .results import Results, summary_of
from .running.runner import Run, progress_bar
from .storage.played_games import UNFINISHED, PlayedGames
from .tournaments import job_for, raise_any_failure


@dataclass(frozen=True, repr=False)
class Comparison:
    """`difference` is the first bot's win rate per seat less the second's.

    `low` and `high` allow for the early stop, which the intervals in `results` do not.
    """

    verdict: Verdict
    difference: float
    low: float
    high: float
    games: int
    confidence: float
    margin: float
    results: Results

    def _lines(self) -> list[str]:
        whole = summary_of(self.results)
        (a, b), games = whole.plan.names, count(self.games, "game", "games")
        headline = {
            "better": f"{a} is better than {b}",
            "worse": f"{a} is worse than {b}",
            "no real difference": f"No real difference: {a} and {b} are within "
            f"{100 * self.margin:g} points",
            "undecided": f"Undecided between {a} and {b}",
        }[self.verdict]
        if not self.games:
            return [f"{headline}: no games were played."]
        rates = self.results.standings["win_rate"]
        return [
            f"{headline}, after {games}.",
            f"Wins per seat: {a} {rates[a]:.1%}, {b} {rates[b]:.1%}. The difference is "
            f"{100 * self.difference:+.1f} points ({100 * self.confidence:g}% interval: "
            f"{100 * self.low:+.1f} to {100 * self.high:+.1f}).",
            f"The test gives a wrong verdict at most {100 * (1 - self.confidence):g}% of the time. "
            f"{whole.plan.seats} seats, seed {self.results.seed}.",
            *summary.mishaps(whole),
        ]

    def __repr__(self) -> str:
        return "\n".join(self._lines())

    def _repr_html_(self) -> str:
        headline, *details = self._lines()
        return summary.page([headline], "", details)


class _Scorer:
    """Feeds the test trials in which the two bots have had the same number of seats."""

    def __init__(self, plan: TournamentPlan, test: SequentialTest) -> None:
        self._test, self._waiting = test, list[int]()
        self.games_a_trial = plan.games_a_deal * (1 + plan.sides % 2)
        self.games = 0
        self.verdict: Verdict = "undecided"

    def add(self, played: PlayedGames) -> None:
        next_game, size = self.games + len(self._waiting), self.games_a_trial
        if not len(played.rows) or played.rows["game"][0] != next_game:
            return  # an earlier batch was cut short
        waiting = self._waiting + np.array([1, -1, 0])[winning_bots(played.rows)].tolist()
        used = 0
        while self.verdict == "undecided" and used + size <= len(waiting):
            self.verdict = self._test.add(sum(waiting[used : used + size]) / size)
            used += size
        self.games, self._waiting = self.games + used, waiting[used:]


def compare(
    a: BotLike,
    b: BotLike,
    seats: int | None = None,
    seed: int | None = None,
    n_jobs: int | None = None,
    progress: bool = True,
    *,
    confidence: float = 0.95,
    margin: float = 0.05,
    max_games: int = 100_000,
    names: tuple[str, str] | None = None,
    rules: Rules | None = None,
    board: Board | str | None = None,
    max_rounds: int = 200,
    timeout: float | None = None,
    on_error: Literal["raise", "forfeit"] = "raise",
    isolate: bool = False,
    game_timeout: float | None = None,
    memory: float | None = None,
) -> Comparison:
    """Seat two bots at one table until `a` proves better, worse, or within `margin` of `b`.

    confidence: whatever the bots, the verdict is wrong with a chance of at most 1 - confidence.
    margin: the difference in win rate per seat that is too small to matter.
    max_games: where the test gives up as "undecided".

    The other arguments are those of `tournament`.
    """
    bots = named_bots([a, b] if names is None else _by_name(names, a, b))
    plan = planned(bots, seats, short_seed(seed), rules, board, max_rounds)
    scale = 2 / plan.sides  # from a share of the games to wins per seat
    confidence, margin = positive(confidence, "confidence", 1), positive(margin, "margin", scale)
    test, deals = SequentialTest(confidence, margin / scale), plan.deals_for(max_games, "max_games")
    job = job_for(plan, bots, on_error, isolate, timeout, game_timeout, memory)
    scorer, run = _Scorer(plan, test), Run(job, n_jobs)
    with progress_bar(flag(progress, "progress"), None) as bar:

        def score(played: PlayedGames) -> None:
            scorer.add(played)
            if not math.isnan(test.mean):
                bar.set_postfix_str(f"{100 * scale * test.mean:+.1f} points", refresh=False)
            bar.update(len(played.rows))
            if scorer.verdict != "undecided":
                run.stop()

        # Games past the verdict are dropped, so that it is the same for any n_jobs.
        played = run.play(range(deals), score, in_order=True).before(scorer.games)
    says_little = 2 * (played.rows["winner"] == UNFINISHED).sum() > len(played.rows)
    verdict = (
        "undecided" if says_little and scorer.verdict == "no real difference" else scorer.verdict
    )
    is_cut_short = run.interrupted and scorer.verdict == "undecided"
    results = Results(plan, played, is_cut_short, run.logs)
    if scorer.verdict == "undecided":
        raise_any_failure(run, results)
    if is_cut_short:
        warnings.warn(f"Interrupted after {len(results):,} games", stacklevel=2)
    difference, low, high = (scale * figure for figure in (test.mean, *test.interval()))
    return Comparison(verdict, difference, low, high, len(results), confidence, margin, results)


def _by_name(names: object, a: BotLike, b: BotLike) -> dict[str, BotLike]:
    if not isinstance(names, list | tuple) or len(names) != 2 or names[0] == names[1]:
        raise ValueError(f"names must be two different names, not {shown(names)}")
    return {printable_name(names[0], "bot's"): a, printable_name(names[1], "bot's"): b}
