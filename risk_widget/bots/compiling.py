"""Getting compiled code ready ahead of its first use, in parts, so that nobody waits for more."""

import os
import subprocess
import sys
import threading
from collections.abc import Callable, Sequence
from contextlib import suppress
from pathlib import Path

from ..engine.board import WORLD
from ..engine.core import play
from ..engine.core.attacks import list_attacks
from ..engine.core.compiler import cache_folders, is_cached, share_compiled
from ..engine.game import Game, View
from ..files import PACKAGE
from ..scheduling import has_threads
from .base import Bot
from .core.entry_points import decide_without_search, run_search
from .core.greedy import choose_greedily
from .core.random_policy import choose_at_random
from .search import Search, effort_of, require_numba
from .simple import Greedy, Random


def load_rules() -> None:
    """Compile, or load from the cache, all that a player's own moves need."""
    game = Game(seed=0)
    game.view(0).income()
    _some_view(cards=5).sets()
    while game.phase != "attack":
        game.play(game.view(game.to_move).legal_actions()[-1])
    game.play(game.view(game.to_move).legal_actions()[0])


def _some_view(cards: int = 0) -> View:
    """Of a position, since a deal would compile the rules as well."""
    owner = {name: number % 3 for number, name in enumerate(WORLD.territories)}
    return Game.from_position(owner, dict.fromkeys(owner, 1), hands={0: cards}).view(0)


def _load_simple_bots() -> None:
    Greedy().act(_some_view())
    Random().act(_some_view())
    _some_view().attacks()


def _load_rollout_policy() -> None:
    Search("medium").act(_some_view())


def _load_search() -> None:
    Search().act(_some_view())


def compile_bots() -> None:
    for part in SIMPLE_BOTS, ROLLOUT_POLICY, SEARCH:
        part.load()


class Compilation:
    """Some entry points, and the work of compiling them in the background."""

    def __init__(self, load: Callable[[], None], entry_points: Sequence[object]) -> None:
        self.load, self._entry_points = load, entry_points
        self._lock = threading.Lock()
        self._thread: threading.Thread | None = None
        self._has_started = False

    @property
    def is_cached(self) -> bool:
        return all(map(is_cached, self._entry_points))

    @property
    def is_busy(self) -> bool:
        return self._thread is not None and self._thread.is_alive()

    @property
    def share_done(self) -> float:
        return sum(map(share_compiled, self._entry_points)) / len(self._entry_points)

    def start(self) -> None:
        with self._lock:
            if not self._has_started and not self.is_cached and has_threads():
                self._thread = threading.Thread(target=self._run, name="risk compiler", daemon=True)
                self._thread.start()
            self._has_started = True

    def wait(self, timeout: float | None = None) -> bool:
        """Returns whether it is over. If it failed, the first use compiles and shows the error."""
        self.start()
        if self._thread:
            self._thread.join(timeout)
        return not self.is_busy

    def _run(self) -> None:
        # Numba has one compiler lock a process, and the rules must not wait for the bots.
        if self is not RULES and (process := self.start_process()):
            process.wait()
        with suppress(Exception):
            self.load()

    def start_process(self) -> "subprocess.Popen[bytes] | None":
        """Fill the cache from another process, if there is a cache and it needs filling."""
        if self.is_cached or not (folders := cache_folders()):
            return None
        with suppress(OSError):
            return subprocess.Popen(
                [sys.executable, "-c", f"import {__name__} as w; w.{self.load.__name__}()"],
                cwd=PACKAGE.parent,  # finds this copy of the package, and no user's module
                env={**os.environ, "NUMBA_CACHE_DIR": str(folders[0])},
                stdin=subprocess.DEVNULL,
                stdout=subprocess.DEVNULL,
                stderr=subprocess.DEVNULL,
                start_new_session=True,  # it outlives an interrupt or a restart
            )
        return None


_VIEW_QUERIES = play.list_destinations, play.list_standings, play.price_set
RULES = Compilation(load_rules, [play.start, play.submit, play.advance, *_VIEW_QUERIES])
SIMPLE_BOTS = Compilation(_load_simple_bots, [choose_greedily, choose_at_random, list_attacks])
ROLLOUT_POLICY = Compilation(_load_rollout_policy, [decide_without_search])
SEARCH = Compilation(_load_search, [run_search])


def compilation_for(bot: Bot) -> Compilation:
    if isinstance(bot, Search):
        return SEARCH if effort_of(bot).work else ROLLOUT_POLICY
    return SIMPLE_BOTS


def cache_folder() -> Path | None:
    """Where newly compiled code is kept."""
    require_numba("Compiling")
    return folders[1] if (folders := cache_folders()) else None
