"""Messages between two processes that speak by turns.

A simple bot decides in less time than a pipe takes to carry the question. So a message goes
through shared memory, which the other side watches for a moment. A pipe only wakes a side that
has gone to sleep, and shows when the other has died.
"""

import mmap
import os
import struct
import threading
from collections import defaultdict
from collections.abc import Hashable
from pathlib import Path

# Each side has a box: whether it is full, whether its owner sleeps, the length, and the message.
_BOX, _FULL, _ASLEEP, _LENGTH_AT, _MESSAGE = 2**13, 0, 1, 4, 8
_ROOM = _BOX - _MESSAGE
_WHOLE, _PART = 1, 2
_LENGTH = struct.Struct("<I")
SHARED_BYTES = 2 * _BOX

_LOOKS = range(2000)  # at the box before sleeping, which take under 0.1 ms
# Where looking has been in vain, as with a slow bot or no spare core, it is seldom tried again.
_MISSES_ALLOWED, _MISSES_BETWEEN_TRIES = 4, 64


class Channel:
    def __init__(self, reading: int, writing: int, shared: Path, is_games_side: bool) -> None:
        self._reading, self._writing = reading, writing
        with shared.open("r+b") as file:
            self._memory = mmap.mmap(file.fileno(), SHARED_BYTES)
        self._own, self._other = (0, _BOX) if is_games_side else (_BOX, 0)
        self._misses: defaultdict[Hashable, int] = defaultdict(int)
        self._lock = threading.Lock()
        self._lock.acquire()

    def _fence(self) -> None:
        """A processor moves no read or write across a lock's release and then its acquiring."""
        self._lock.release()
        self._lock.acquire()

    def exchange(self, message: bytes, occasion: Hashable = None) -> bytes:
        """Sends one, and returns the answer. Raises EOFError or OSError if the other has died.

        On the same `occasion`, an answer is expected to take as long as it did before.
        """
        if len(message) > _ROOM:
            self.send(message)
        else:
            self._put(message, _WHOLE)
        kind, answer = self._take(occasion)
        return answer if kind == _WHOLE else self._with_rest(answer)

    def send(self, message: bytes) -> None:
        start = 0
        while len(message) - start > _ROOM:
            self._put(message[start : (start := start + _ROOM)], _PART)
            self._take()
        self._put(message[start:], _WHOLE)

    def receive(self) -> bytes:
        kind, message = self._take()
        return message if kind == _WHOLE else self._with_rest(message)

    def _with_rest(self, first: bytes) -> bytes:
        kind, parts = _PART, [first]
        while kind == _PART:
            self._put(b"", _WHOLE)
            kind, part = self._take()
            parts.append(part)
        return b"".join(parts)

    def _put(self, message: bytes, kind: int) -> None:
        memory, box = self._memory, self._other
        memory[box + _MESSAGE : box + _MESSAGE + len(message)] = message
        _LENGTH.pack_into(memory, box + _LENGTH_AT, len(message))
        self._fence()
        memory[box + _FULL] = kind
        self._fence()
        if memory[box + _ASLEEP]:
            os.write(self._writing, b"!")

    def _take(self, occasion: Hashable = None) -> tuple[int, bytes]:
        memory, box, misses = self._memory, self._own, self._misses[occasion]
        full = box + _FULL
        for _ in _LOOKS if misses < _MISSES_ALLOWED or not misses % _MISSES_BETWEEN_TRIES else ():
            if memory[full]:
                self._misses[occasion] = 0
                break
        else:
            self._misses[occasion] += 1
            self._sleep()
        self._fence()
        kind, memory[full] = memory[full], 0
        (length,) = _LENGTH.unpack_from(memory, box + _LENGTH_AT)
        return kind, memory[box + _MESSAGE : box + _MESSAGE + length]

    def _sleep(self) -> None:
        memory, box = self._memory, self._own
        memory[box + _ASLEEP] = 1
        self._fence()
        while not memory[box + _FULL]:
            if not os.read(self._reading, 256):  # with any earlier wakings that came too late
                raise EOFError
        memory[box + _ASLEEP] = 0

    def close(self) -> None:
        self._memory.close()
        os.close(self._reading)
        os.close(self._writing)
