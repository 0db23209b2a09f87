"""Getting compiled code ready ahead of its first use, in parts, so that nobody waits for more."""

import os
import subprocess
import sys
import threading
from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import NamedTuple

import numpy as np

from ..engine.board import WORLD, Board
from ..engine.core import balanced, play, sight
from ..engine.core.attacks import list_attacks
from ..engine.core.compiler import cache_folders, is_cached, share_compiled
from ..engine.core.layout import NARROW
from ..engine.game import Game, View
from ..engine.rules import Rules
from ..engine.view import observation_of
from ..files import PACKAGE
from ..scheduling import has_threads
from .base import Bot
from .baselines import Turtle
from .core.entry_points import decide_without_search, run_search
from .core.greedy import choose_greedily
from .core.learning.coding import Coding
from .core.learning.observing import encode, find_move, find_number
from .core.random_policy import choose_at_random
from .search import Search, effort_of, require_numba
from .simple import Greedy, Random


@cache
def example_board(is_wide: bool) -> Board:
    """Code that is compiled for one board serves all of the same layout."""
    if not is_wide:
        return WORLD
    names = [str(number) for number in range(NARROW.territories + 1)]
    ring = zip(names, [*names[1:], names[0]], strict=True)
    return Board({name: [after] for name, after in ring}, one_way=True)


def load_rules(board: Board = WORLD) -> None:
    """Compile, or load from the cache, all that a player's own moves need on such a board."""
    game = Game(seed=0, board=example_board(_is_wide(board)))
    game.view(0).income()
    game.view(0).sample(0).view(0).next_set_value()
    _load_modes(game.board)
    _some_view(game.board, cards=5).sets()
    while game.phase != "attack":
        game.play(game.view(game.to_move).legal_actions()[-1])
    game.play(game.view(game.to_move).legal_actions()[0])


def _load_modes(board: Board) -> None:
    game = Game(2, Rules(fog=True, balanced_blitz=True, setup="claim"), 0, board)
    game.play(game.view(game.to_move).legal_actions()[-1])


def _is_wide(board: Board) -> bool:
    return len(board.territories) > NARROW.territories


def _some_view(board: Board, cards: int = 0) -> View:
    """Of a position, since a deal would compile the rules as well."""
    owner = {name: number % 3 for number, name in enumerate(board.territories)}
    armies = dict.fromkeys(owner, 1)
    return Game.from_position(owner, armies, hands={0: cards}, board=board).view(0)


def _load_simple_bots(board: Board) -> None:
    Greedy().act(_some_view(board))
    Random().act(_some_view(board))
    _some_view(board).attacks()


def _load_rollout_policy(board: Board) -> None:
    Search("medium").act(_some_view(board))


def _load_search(board: Board) -> None:
    Search().act(_some_view(board))


def load_bots_tools(board: Board) -> None:
    """Rollouts and the encodings, which only users' bots call on."""
    view = _some_view(example_board(_is_wide(board)))
    view.rollouts(1, rounds=1)
    # Only the arguments' types matter here, so the arrays are merely large enough for any board.
    seen, room = observation_of(view), 2**18
    no_borders = np.zeros((0, 2), np.int64), np.zeros(room, np.int64)
    coding = Coding(False, False, view.seats, False, *no_borders, np.zeros(0))
    position = seen.known_state(), seen.setting.data, coding
    encode(*position, 0, np.zeros(room, np.float32), np.zeros(room, np.int8))
    find_number(*position, find_move(*position, 0, 0))


def compile_bots(board: Board = WORLD) -> None:
    for part in compilations(board)[1:]:
        part.load()
    load_bots_tools(board)


class Compilation:
    """Some entry points for one layout, and the work of compiling them in the background."""

    def __init__(
        self, load: Callable[[Board], None], is_wide: bool, entry_points: Sequence[object]
    ) -> None:
        self._load, self._is_wide, self._entry_points = load, is_wide, entry_points
        self._lock = threading.Lock()
        self._thread: threading.Thread | None = None
        self._has_started = False

    def load(self) -> None:
        self._load(example_board(self._is_wide))

    @property
    def is_cached(self) -> bool:
        return all(is_cached(each, self._is_wide) for each in self._entry_points)

    @property
    def is_busy(self) -> bool:
        return self._thread is not None and self._thread.is_alive()

    @property
    def share_done(self) -> float:
        shares = [share_compiled(each, self._is_wide) for each in self._entry_points]
        return sum(shares) / len(shares)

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
        if self._load is not load_rules and (process := self.start_process()):
            process.wait()
        with suppress(Exception):
            self.load()

    def start_process(self) -> "subprocess.Popen[bytes] | None":
        """Fill the cache from another process, if there is a cache and it needs filling."""
        if self.is_cached or not (folders := cache_folders()):
            return None
        call = f"w.{self._load.__name__}(w.example_board({self._is_wide}))"
        with suppress(OSError):
            return subprocess.Popen(
                [sys.executable, "-c", f"import {__name__} as w; {call}"],
                cwd=PACKAGE.parent,  # finds this copy of the package, and no user's module
                env={**os.environ, "NUMBA_CACHE_DIR": str(folders[0])},
                stdin=subprocess.DEVNULL,
                stdout=subprocess.DEVNULL,
                stderr=subprocess.DEVNULL,
                start_new_session=True,  # it outlives an interrupt or a restart
            )
        return None


class Compilations(NamedTuple):
    rules: Compilation
    simple_bots: Compilation
    rollout_policy: Compilation
    search: Compilation


@cache
def _compilations(is_wide: bool) -> Compilations:
    queries: list[object] = [
        play.list_destinations,
        play.list_standings,
        play.price_set,
        play.price_next_set,
    ]
    queries += [play.deal_hands_for, sight.conceal_from, sight.list_sights, balanced.list_chances]
    return Compilations(
        Compilation(load_rules, is_wide, [play.start, play.submit, play.advance, *queries]),
        Compilation(_load_simple_bots, is_wide, [choose_greedily, choose_at_random, list_attacks]),
        Compilation(_load_rollout_policy, is_wide, [decide_without_search]),
        Compilation(_load_search, is_wide, [run_search]),
    )


def compilations(board: Board) -> Compilations:
    """Boards of up to 64 territories share theirs, and so do all larger ones."""
    return _compilations(_is_wide(board))


RULES, SIMPLE_BOTS, ROLLOUT_POLICY, SEARCH = compilations(WORLD)


def compilation_for(bot: Bot, board: Board = WORLD) -> Compilation:
    parts = compilations(board)
    if isinstance(bot, Turtle):
        return parts.search
    if isinstance(bot, Search):
        return parts.search if effort_of(bot).work else parts.rollout_policy
    return parts.simple_bots


def cache_folder() -> Path | None:
    """Where newly compiled code is kept."""
    require_numba("Compiling")
    return folders[1] if (folders := cache_folders()) else None
