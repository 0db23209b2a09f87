"""The processes of a tournament's bots. Each lasts from game to game, until it fails."""

import ctypes
import os
import sys
import threading
from collections import defaultdict
from collections.abc import Callable
from contextlib import suppress
from functools import cache
from itertools import count
from typing import Any, Self

from ....bots.base import Bot
from ....bots.move_log import LazyHistory
from ....engine.actions import Action
from ....engine.board import Board
from ....engine.game import View
from ....engine.public_state import setting_of
from ....engine.state import GameState
from ....files import allow_open_files
from ..tracebacks import BotFailed
from .bot_process import BotProcess
from .isolated_bot import IsolatedBot
from .launching import CAN_FORK, USUAL_HASH_SEED
from .limits import Limits
from .logs import BotLog

_MOST_PROCESSES = 200 if CAN_FORK else 64  # one that is no fork shares no memory
_OPEN_FILES = 2048  # each process takes up to five
_SECONDS_BETWEEN_CHECKS = 0.05
_CHECKS_BETWEEN_IDLE_ONES = 40


def _other_cores() -> set[int]:
    """Linux likes to wake a bot on its caller's core, where each would wait for the other."""
    if sys.platform != "linux":
        return set()
    return os.sched_getaffinity(0) - {_libc().sched_getcpu()}


@cache
def _libc() -> ctypes.CDLL:
    return ctypes.CDLL(None)


class BotProcesses:
    """They play one game at a time, while a thread holds them to their limits."""

    def __init__(self, limits: Limits, board: Board, hash_seed: int = USUAL_HASH_SEED) -> None:
        self._limits, self.board, self._hash_seed = limits, board, hash_seed
        self._processes: dict[IsolatedBot, BotProcess] = {}
        self._playing: list[IsolatedBot] = []
        self._loading: Any = None  # the last bot to be loaded
        self.logs: defaultdict[IsolatedBot, BotLog] = defaultdict(BotLog)
        allow_open_files(_OPEN_FILES)
        self._is_closed = threading.Event()
        threading.Thread(target=self._enforce, name="risk limits", daemon=True).start()

    def _enforce(self) -> None:
        for check in count():
            if self._is_closed.wait(_SECONDS_BETWEEN_CHECKS):
                return
            bots = self._playing if check % _CHECKS_BETWEEN_IDLE_ONES else self._processes
            for process in filter(None, map(self._processes.get, [*bots, self._loading])):
                process.enforce()

    def load(self, bot: IsolatedBot) -> Any:
        """In a new process. Returns the facts that its recipe gives, or raises `BotFailed`."""
        self.drop(bot)
        if len(self._processes) >= _MOST_PROCESSES:  # the bot that has just played waits longest
            self.drop(next(each for each in reversed(self._processes) if each not in self._playing))
        self._loading = bot
        process = self._processes[bot] = BotProcess(self._limits, self._hash_seed)
        try:
            facts = process.load(bot.recipe, self.board)
        except BaseException:
            self._keep_output(bot, "Loading")
            self.drop(bot)
            raise
        self._keep_output(bot, "Loading")
        return facts

    def join(self, bot: IsolatedBot, opening: GameState) -> None:
        """Gets a bot ready for a game, which does not count as its thinking."""
        if bot in self._playing:
            return
        self._playing.append(bot)
        game = setting_of(opening), opening.bot_seed(-1)
        if (process := self._processes.get(bot)) and not process.is_over:
            with suppress(BotFailed):  # it has died since its last game, which costs it no game
                process.begin_game(*game)
                return
        self.load(bot)
        self._processes[bot].begin_game(*game)

    def start(
        self, bot: IsolatedBot, opening: GameState, history: LazyHistory
    ) -> Callable[[View], Action]:
        seat = history.seat
        self._processes[bot].keep_to(_other_cores())
        return self._processes[bot].start(opening.observe(seat), opening.bot_seed(seat), history)

    def end_game(self, title: str, errors: dict[Bot, str]) -> None:
        for bot in self._playing:
            if process := self._processes.get(bot):
                self.logs[bot].searches += process.end_game()
            self._keep_output(bot, title, errors.get(bot, ""))
        self._playing.clear()

    def _keep_output(self, bot: IsolatedBot, title: str, error: str = "") -> None:
        printed = self._processes[bot].take_output() if bot in self._processes else ""
        if entry := printed + (error and f"{error}\n"):
            self.logs[bot].write(f"--- {title} ---\n{entry}")

    def drop(self, bot: IsolatedBot) -> None:
        if process := self._processes.pop(bot, None):
            process.close()

    def close(self) -> None:
        self._is_closed.set()
        for bot in list(self._processes):
            self.drop(bot)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()
