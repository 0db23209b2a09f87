"""Sharing deals among workers, and gathering what they send back."""

import multiprocessing
import pickle
import warnings
from collections import defaultdict
from collections.abc import Callable, Generator, Iterable, Iterator
from contextlib import closing
from functools import lru_cache
from itertools import islice
from typing import Any

import joblib

from ...inputs import integer
from ..storage.played_games import PlayedGames, merged
from .isolation.logs import BotLog
from .pickling import shipped
from .worker import Batch, Deal, Failure, Job

# Long enough to hide the cost of sending a batch, and short enough for the progress bar.
_SECONDS_A_BATCH = 0.25
_MOST_GROWTH = 4


def progress_bar(shown: bool, total: int | None, done: int = 0, unit: str = " games") -> Any:
    from tqdm.auto import tqdm

    return tqdm(total=total, initial=done, unit=unit, disable=not shown, leave=False)


def checked_jobs(n_jobs: int | None) -> int | None:
    if n_jobs is not None and integer(n_jobs, "n_jobs") == 0:
        raise ValueError("n_jobs must be a number of workers, or -1 for one a core, not 0")
    return n_jobs


def _shipped_job(job: Job) -> bytes:
    try:
        return shipped(job, "The bots")
    except ValueError:
        for name, bot in zip(job.plan.names, job.bots, strict=True):
            shipped(bot, f"The bot {name!r}")
        raise


@lru_cache(maxsize=1)
def _unpacked(job: bytes) -> Job:
    unpacked: Job = pickle.loads(job)
    return unpacked


def _play_shipped(job: bytes, deals: list[Deal]) -> Batch:
    from .orphans import exit_with  # it needs psutil

    if (parent := multiprocessing.parent_process()) and parent.pid:
        exit_with(parent.pid)
    return _unpacked(job).play(deals)


class Run:
    """Plays deals until they run out, a bot fails, the user interrupts or `stop` is called."""

    def __init__(self, job: Job, n_jobs: int | None, parts: Iterable[PlayedGames] = ()) -> None:
        self.job, self._n_jobs, self._parts = job, checked_jobs(n_jobs), list(parts)
        self._deals_a_batch, self._is_stopping = 1, False
        self.failure: Failure | None = None
        self.interrupted = False
        self.crash: Exception | None = None
        self.logs: defaultdict[str, BotLog] = defaultdict(BotLog)

    def play(
        self, deals: Iterable[int], on_batch: Callable[[PlayedGames], None], in_order: bool = False
    ) -> PlayedGames:
        try:
            with warnings.catch_warnings(), closing(self._batches(deals, in_order)) as batches:
                warnings.filterwarnings("ignore", r"\d+ tasks ", module="joblib")  # on interrupt
                for batch in batches:
                    self._take(batch)
                    on_batch(batch.played)
        except KeyboardInterrupt:
            self.interrupted = True
        except Exception as error:  # such as a worker's death, or a full disk
            self.crash = error
        self.job.close()
        parts, self._parts = self._parts, []
        return merged(parts, self.job.plan.seats)

    def stop(self) -> None:
        """Batches under way are finished, since aborting them would cost the warm workers."""
        self._is_stopping = True

    def _take(self, batch: Batch) -> None:
        self._parts.append(batch.played)
        for bot, log in batch.logs.items():
            self.logs[self.job.plan.names[bot]].add(log)
        self.interrupted |= batch.interrupted
        if batch.failure and (not self.failure or batch.failure.game < self.failure.game):
            self.failure = batch.failure
        self._is_stopping |= batch.interrupted or bool(batch.failure)
        if deals := len(batch.played.rows) // self.job.plan.games_a_deal:
            fitting = int(deals * _SECONDS_A_BATCH / batch.seconds)
            self._deals_a_batch = max(1, min(fitting, _MOST_GROWTH * deals))

    def _tasks(self, deals: Iterable[int]) -> Iterator[list[Deal]]:
        schedule, waiting = self.job.plan.schedule(), iter(deals)
        while not self._is_stopping and (numbers := list(islice(waiting, self._deals_a_batch))):
            yield [(number, *schedule.deal(number)) for number in numbers]

    def _batches(self, deals: Iterable[int], in_order: bool) -> Generator[Batch, None, None]:
        if joblib.effective_n_jobs(self._n_jobs) == 1:
            yield from map(self.job.play, self._tasks(deals))
            return
        job, order = _shipped_job(self.job), "generator" if in_order else "generator_unordered"
        parallel = joblib.Parallel(self._n_jobs, return_as=order, batch_size=1)
        yield from parallel(joblib.delayed(_play_shipped)(job, task) for task in self._tasks(deals))
