"""Messages between two processes that speak by turns.

A simple bot decides in less time than a pipe takes to carry the question. So a message goes
through shared memory, which the other side watches for a moment. A pipe only wakes a side that
has gone to sleep, and shows when the other has died.
"""

import mmap
import os
import struct
import threading
from pathlib import Path

# Each side has a box: whether it is full, whether its owner sleeps, the length, and the message.
_BOX, _FULL, _ASLEEP, _LENGTH_AT, _MESSAGE = 2**13, 0, 1, 4, 8
_ROOM = _BOX - _MESSAGE
_WHOLE, _PART = 1, 2
_LENGTH = struct.Struct("<I")
SHARED_BYTES = 2 * _BOX

# Looks at the box before sleeping. The game's side also waits for a bot to wake and to think.
_GAMES_LOOKS, _BOTS_LOOKS = range(4000), range(500)
# With a slow bot, or no spare core, looking is in vain. It is then only tried now and again.
_MISSES_ALLOWED, _MISSES_BETWEEN_TRIES = 8, 32


class Channel:
    def __init__(self, reading: int, writing: int, shared: Path, is_games_side: bool) -> None:
        self._reading, self._writing = reading, writing
        with shared.open("r+b") as file:
            self._memory = mmap.mmap(file.fileno(), SHARED_BYTES)
        self._own, self._other = (0, _BOX) if is_games_side else (_BOX, 0)
        self._looks, self._misses = _GAMES_LOOKS if is_games_side else _BOTS_LOOKS, 0
        self._lock = threading.Lock()
        self._lock.acquire()

    def _fence(self) -> None:
        """A processor moves no read or write across a lock's release and then its acquiring."""
        self._lock.release()
        self._lock.acquire()

    def exchange(self, message: bytes) -> bytes:
        """Sends one, and returns the answer. Raises EOFError or OSError if the other has died."""
        self.send(message)
        return self.receive()

    def send(self, message: bytes) -> None:
        start = 0
        while len(message) - start > _ROOM:
            self._put(message[start : (start := start + _ROOM)], _PART)
            self._take()
        self._put(message[start:], _WHOLE)

    def receive(self) -> bytes:
        kind, message = self._take()
        if kind == _WHOLE:
            return message
        parts = [message]
        while kind == _PART:
            self._put(b"", _WHOLE)
            kind, message = self._take()
            parts.append(message)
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

    def _take(self) -> tuple[int, bytes]:
        memory, box = self._memory, self._own
        is_hopeful = self._misses < _MISSES_ALLOWED or not self._misses % _MISSES_BETWEEN_TRIES
        for _ in self._looks if is_hopeful else ():
            if memory[box]:
                self._misses = 0
                break
        else:
            self._sleep()
        self._fence()
        kind, memory[box + _FULL] = memory[box + _FULL], 0
        (length,) = _LENGTH.unpack_from(memory, box + _LENGTH_AT)
        return kind, memory[box + _MESSAGE : box + _MESSAGE + length]

    def _sleep(self) -> None:
        memory, box = self._memory, self._own
        self._misses += 1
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
