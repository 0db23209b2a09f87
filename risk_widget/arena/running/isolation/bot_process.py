"""A bot's process, as the game's process calls on it. child.py is the other end."""

import os
import pickle
import signal
import sys
import tempfile
from collections.abc import Callable
from contextlib import suppress
from math import inf
from pathlib import Path
from time import perf_counter
from typing import Any

import msgspec
import psutil

from ....bots.move_log import LazyHistory
from ....engine.actions import Action
from ....engine.board import Board
from ....engine.game import View
from ....engine.observation import Observation
from ....engine.setting import Setting
from ....engine.translate import action_of
from ....engine.view import observation_of
from ..tracebacks import BotFailed
from .channel import SHARED_BYTES, Channel
from .launching import kill, launched
from .limits import SECONDS_TO_LOAD, Limits
from .logs import LONGEST_ENTRY
from .messages import REPLIES, Failed, Stuck, WantsHistory

_SECONDS_FOR_LAST_WORDS = 0.5
_MEGABYTE = 10**6
_decode = REPLIES.decode


class BotProcess:
    """A call that fails raises `BotFailed`. Past a limit or after a crash, the process is over."""

    def __init__(self, limits: Limits, hash_seed: int) -> None:
        self._limits, self._timeout = limits, limits.timeout or inf
        self._log = tempfile.TemporaryFile("a+b", 0)  # noqa: SIM115
        (their_reading, writing), (reading, their_writing) = os.pipe(), os.pipe()
        self._folder = tempfile.TemporaryDirectory(prefix="risk-bot-", ignore_cleanup_errors=True)
        (shared := Path(self._folder.name, "channel")).write_bytes(bytes(SHARED_BYTES))
        self._channel = Channel(reading, writing, shared, is_games_side=True)
        os.write(writing, os.fsencode(shared))
        try:
            self._launched = launched(their_reading, their_writing, self._log.fileno(), hash_seed)
        finally:
            os.close(their_reading)
            os.close(their_writing)
        self._process = psutil.Process(self._launched.pid)
        self._deadline = self._most_bytes = inf
        self._was_asked_where = self._is_too_large = self.is_over = False
        self._setting: Setting | None = None
        self._cores = set[int]()
        self._histories: dict[int, LazyHistory] = {}

    def load(self, recipe: bytes, board: Board) -> Any:
        """Returns the facts that the recipe gives."""
        path = [str(Path(each).absolute()) for each in sys.path]
        prepared = self._call(inf, "prepare", (board, Path.cwd(), path, dict(os.environ)))
        self._process = psutil.Process(prepared.value)  # on Windows, a launcher came between
        self._folder.cleanup()  # now, so that a kill leaves nothing. Windows refuses until later.
        self._most_bytes = self._process.memory_info().rss + self._limits.memory * _MEGABYTE
        seconds = max(SECONDS_TO_LOAD, self._limits.timeout or 0)
        return self._call(seconds, "load", (recipe,)).value

    def begin_game(self, setting: Setting, seed: int) -> None:
        self._call(
            SECONDS_TO_LOAD, "begin_game", (None if setting == self._setting else setting, seed)
        )
        self._setting = setting

    def keep_to(self, cores: set[int]) -> None:
        if sys.platform == "linux" and cores and cores != self._cores:
            self._cores = cores
            with suppress(OSError):  # it has died
                os.sched_setaffinity(self._process.pid, cores)

    def start(self, seen: Observation, seed: int, history: LazyHistory) -> Callable[[View], Action]:
        """Seats a copy of the bot, and returns its `act`."""
        numbering, seat, hand = seen.setting.numbering, seen.seat, seen.hand
        self._histories[seat], number = history, numbering.card_number.__getitem__
        call, timeout, seconds_left = self._call, self._timeout, self._limits.game_timeout or inf
        known = seen.public, seen.private, list(map(number, hand)), 0
        call(min(timeout, seconds_left), "start", (seat, seed, *known))
        seconds_left -= self._seconds

        def act(view: View) -> Action:
            nonlocal seconds_left, hand
            seen, cards = observation_of(view), None
            if seen.hand is not hand:
                hand, cards = seen.hand, list(map(number, seen.hand))
            seconds = timeout if timeout < seconds_left else seconds_left
            reply = call(seconds, "act", (seat, seen.public, seen.private, cards, seen.length))
            seconds_left -= self._seconds
            return action_of(reply.move, numbering)

        return act

    def end_game(self) -> bool:
        """Returns whether the bot has called the built-in search."""
        try:
            return not self.is_over and bool(self._call(SECONDS_TO_LOAD, "end_game", ()).value)
        except BotFailed:
            return False
        finally:
            self._histories.clear()

    def _call(self, seconds: float, name: str, arguments: Any) -> Any:
        exchange, began = self._channel.exchange, perf_counter()
        self._deadline = began + seconds
        try:
            reply = _decode(exchange(pickle.dumps((name, arguments)), name))
            while type(reply) is WantsHistory:
                history = self._histories[reply.seat].after(reply.steps_known)
                reply = _decode(exchange(pickle.dumps(history)))
        except (EOFError, OSError, msgspec.DecodeError):
            reply = None
        self._deadline = inf  # before the clock is read, so that this agrees with `enforce`
        self._seconds = taken = perf_counter() - began
        if taken > seconds or reply is None or type(reply) is Stuck:
            error = self._cause(self.end(), name, seconds)
            raise BotFailed(error, (reply.frames if type(reply) is Stuck else "") + error, taken)
        if type(reply) is Failed:
            raise BotFailed(reply.error, reply.traceback, taken)
        return reply

    def _cause(self, exit_code: int, call: str, seconds: float) -> str:
        limits = self._limits
        if self._is_too_large:
            return f"MemoryError: It used over the limit of {limits.memory:,g} MB"
        if self._seconds > seconds:
            if call not in ("start", "act"):
                return f"TimeoutError: It did not load within the limit of {seconds:g} s"
            if seconds == limits.timeout:
                return f"TimeoutError: No answer within the limit of {seconds:g} s"
            return f"TimeoutError: It used up the limit of {limits.game_timeout:g} s for a game"
        if exit_code < 0:
            return f"Crash: Its process ended with the signal '{signal.strsignal(-exit_code)}'"
        return f"Crash: Its process ended with exit code {exit_code}"

    def enforce(self) -> None:
        """Called often from another thread. Killing the process ends any wait for it."""
        now = perf_counter()
        overdue = now - self._deadline
        with suppress(psutil.Error, OSError, ValueError):  # it may have just been closed
            if self.is_over:
                return
            used = 0
            with suppress(psutil.Error):
                used = self._process.memory_info().rss
            self._is_too_large |= used > self._most_bytes
            # One that has died uses nothing, but a process that it started may hold its pipe.
            if self._is_too_large or not used or overdue > _SECONDS_FOR_LAST_WORDS:
                kill(self._launched.pid)
            elif overdue > 0 and not self._was_asked_where and sys.platform != "win32":
                self._was_asked_where = True
                self._process.send_signal(signal.SIGUSR1)
            if os.fstat(self._log.fileno()).st_size > 2 * LONGEST_ENTRY:
                self._log.truncate(LONGEST_ENTRY + 1)

    def take_output(self) -> str:
        """What it has printed since this was last called."""
        self._log.seek(0)
        if not (printed := self._log.read(LONGEST_ENTRY + 1)):
            return ""
        self._log.seek(0)
        self._log.truncate()
        text = printed[:LONGEST_ENTRY].decode(errors="replace").rstrip()
        return f"{text}\n" + "[It printed more than this.]\n" * (len(printed) > LONGEST_ENTRY)

    def end(self) -> int:
        """Returns its exit code. Its output can still be taken."""
        self.is_over = True
        self._channel.close()
        return self._launched.end()

    def close(self) -> None:
        if not self.is_over:
            self.end()
        self._log.close()
        self._folder.cleanup()
