"""What a game's process and a bot's process say to each other, over two pipes."""

import os
import select
import struct
import sys
from typing import Any

import msgspec

_LENGTH = struct.Struct("<I")
_HEADER, _USUAL_BYTES, _MOST_BYTES = _LENGTH.size, 2**13, 2**20
_LOOKS = range(60)


class Reply(msgspec.Struct, tag=True, array_like=True):
    """From the bot's process. It is plain data, while a call to that process is a pickle."""


class Done(Reply):
    value: Any = None


class Moved(Reply):
    move: tuple[int, int, int, int, int]


class Failed(Reply):
    error: str
    traceback: str


class Stuck(Reply):
    """The last words of a process that was asked where it is."""

    frames: str


class WantsHistory(Reply):
    seat: int
    steps_known: int


REPLIES = msgspec.msgpack.Decoder(Done | Moved | Failed | Stuck | WantsHistory)


class Channel:
    """Whole messages, by turns. A decision takes microseconds, so this is spare with its calls."""

    def __init__(self, reading: int, writing: int) -> None:
        self._reading, self._writing = reading, writing
        self._poll = None
        if sys.platform == "linux":
            (poller := select.poll()).register(reading, select.POLLIN)
            self._poll = poller.poll

    def send(self, message: bytes) -> None:
        unsent = _LENGTH.pack(len(message)) + message
        while unsent:
            unsent = unsent[os.write(self._writing, unsent) :]

    def exchange(self, message: bytes) -> bytes:
        """Sends one, and returns the next that comes. Raises EOFError if none can."""
        self.send(message)
        # Most answers come sooner than a sleeping process would wake, so look a few times first.
        if poll := self._poll:
            for _ in _LOOKS:
                os.sched_yield()
                if poll(0):
                    break
        return self.receive()

    def receive(self) -> bytes:
        start = os.read(self._reading, _USUAL_BYTES)
        if len(start) < _HEADER:
            start += self._exactly(_HEADER - len(start))
        if (missing := _HEADER + _LENGTH.unpack_from(start)[0] - len(start)) > 0:
            start += self._exactly(missing)
        return start[_HEADER:]

    def _exactly(self, size: int) -> bytearray:
        content = bytearray()
        while len(content) < size:
            if not (part := os.read(self._reading, min(size - len(content), _MOST_BYTES))):
                raise EOFError
            content += part
        return content

    def close(self) -> None:
        os.close(self._reading)
        os.close(self._writing)
