"""The pages that show a table, and the messages on their way to them."""

import time
from collections import deque
from collections.abc import Callable, Mapping
from typing import Any

import msgspec

from ..scheduling import Debouncer, Scheduler
from ..table.compiling import REPORT_DELAY
from ..table.messages import Hello, Json
from .shorthand import shortened

_BATCH_DELAY = 0.05
_MOST_UPDATES_A_SECOND = 100  # Jupyter drops a kernel's messages above 1,000 a second
_MESSAGES_KEPT = 200
_ONLY_ONCE = "board", "frames", "chat"


class Pages:
    """Messages are numbered and kept for a while, so that a page can ask for those it has missed.

    Colab delivers none that a thread sends.
    """

    def __init__(
        self,
        scheduler: Scheduler,
        send: Callable[[Json], None],
        on_position: Callable[[Json], None],
    ) -> None:
        self.lock, self._send, self._on_position = scheduler.lock, send, on_position
        self.open: set[str] = set()
        self.greetings = 0  # how many pages have ever opened
        self.origin: str | None = None
        self.zone: str | None = None
        self._batch = Debouncer(scheduler, _BATCH_DELAY, self.flush)
        self._progress = Debouncer(scheduler, REPORT_DELAY, self.post)
        self._flushed_at = deque([float("-inf")] * _MOST_UPDATES_A_SECOND, _MOST_UPDATES_A_SECOND)
        self._sent: deque[Json] = deque(maxlen=_MESSAGES_KEPT)
        self._serial = 0
        self.follow(lambda _: {})

    def follow(self, status: Callable[[Json], Mapping[str, Any]]) -> None:
        """Begin anew. `status` gives what the kernel adds to an update as it is sent."""
        self._status, self._unsent = status, Json()
        self._latest = {"type": "update", "prompt": None, "compiling": None, "abandoned": False}

    def greet(self, hello: Hello) -> None:
        self.greetings += 1
        self.open.add(hello.view)
        self.origin, self.zone = hello.origin, hello.zone

    def post(self, update: Mapping[str, Any] | None = None, can_wait: bool = False) -> None:
        """Send an update now or, with others, in a moment. Without one, the status has changed."""
        update = msgspec.to_builtins(update or {})
        with self.lock:
            self._latest.update((key, update[key]) for key in update if key not in _ONLY_ONCE)
            if "board" in update:
                self._unsent = {"board": update["board"]}
            for part in "frames", "chat":
                self._unsent.setdefault(part, []).extend(update.get(part, ()))
            if can_wait or time.monotonic() - self._flushed_at[0] < 1:
                self._batch.request()
            else:
                self.flush()
            if update.get("frames"):
                self._on_position(update["frames"][-1]["position"])

    def flush(self) -> None:
        with self.lock:
            if unsent := self._unsent:
                self._unsent = {}
                self._flushed_at.append(time.monotonic())
                self._send_numbered(self.with_status({**self._latest, **unsent}))

    def with_status(self, update: Mapping[str, Any]) -> Json:
        whole = {**update, **msgspec.to_builtins(self._status({**update}))}
        if whole.get("compiling") and self.open:
            self._progress.request()
        return whole

    def answer(self, answer: Json) -> None:
        """It follows the updates that its request has caused."""
        self.flush()
        if isinstance(result := answer.get("result"), dict) and "missed" in result:
            self._send(answer)  # it carries numbered messages, and is not one itself
        else:
            self._send_numbered(msgspec.to_builtins(answer))

    def _send_numbered(self, message: Json) -> None:
        self._sent.append({**shortened(message), "serial": self._serial})
        self._serial += 1
        self._send(self._sent[-1])

    def sent_since(self, serial: int) -> list[Json] | None:
        """None if they are no longer all there."""
        self.flush()
        missed = [message for message in self._sent if message["serial"] >= serial]
        return missed if len(missed) == self._serial - serial else None
