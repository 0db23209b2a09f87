"""What a game's process and a bot's process say to each other."""

from typing import Any

import msgspec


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
