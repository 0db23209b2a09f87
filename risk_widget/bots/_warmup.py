"""Getting compiled code ready ahead of its first use."""

import subprocess
import sys
import threading

from ..engine.board import WORLD
from ..engine.core import referee
from ..engine.core.compiler import PACKAGE, is_cached
from ..engine.game import Game
from ._search import Search
from ._simple import Greedy, Random
from .core.consult import consult
from .core.greedy import choose_greedily
from .core.whim import choose_at_random


def rules_are_cached() -> bool:
    entry_points = referee.start, referee.submit, referee.advance, referee.list_destinations
    return all(map(is_cached, entry_points))


def load_rules() -> None:
    """Compile, or load from the cache, all that a player's own moves need."""
    game = Game(seed=0)
    while game.phase != "attack":
        game.play(game.view(game.to_move).legal_actions()[-1])
    game.view(game.to_move).legal_actions()


def compile_bots() -> None:
    # A position, since a deal would compile the rules as well.
    owner = {name: number % 3 for number, name in enumerate(WORLD.territories)}
    view = Game.from_position(owner, dict.fromkeys(owner, 1)).view(0)
    Search().act(view)
    Greedy().act(view)
    Random().act(view)


class BotCompiler:
    """Fills the bots' cache in another process.

    Numba has one compiler lock a process, so compiling them here would hold up the rules.
    """

    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._process: subprocess.Popen[bytes] | None = None

    def start(self) -> None:
        with self._lock:
            entry_points = consult, choose_greedily, choose_at_random
            if self._process or all(map(is_cached, entry_points)):
                return
            self._process = subprocess.Popen(
                [sys.executable, "-c", f"import {__name__} as warmup; warmup.compile_bots()"],
                cwd=PACKAGE.parent,  # finds this copy of the package, and no user's module
                stdin=subprocess.DEVNULL,
                stdout=subprocess.DEVNULL,
                stderr=subprocess.DEVNULL,
                start_new_session=True,  # it outlives an interrupt or a restart
            )

    @property
    def is_busy(self) -> bool:
        return self._process is not None and self._process.poll() is None

    def wait(self) -> None:
        """If the process failed, the first bot to move compiles itself and shows any error."""
        if self._process:
            self._process.wait()


BOT_COMPILER = BotCompiler()
