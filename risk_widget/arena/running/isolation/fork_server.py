"""A process that loads the compiled code once, and forks a bot's process in milliseconds.

It never sees a game or a bot, so a fork inherits nothing that it should not know.
"""

import gc
import os
import signal
import socket
import struct
import sys
from contextlib import suppress
from itertools import chain, product

from ....engine.board import WORLD
from ....odds.cached import win_chance
from ..compiling import compile_for_any_bot
from .child import serve

# A request is FORK, with the child's three files, or the id of a process to end.
NUMBER, FORK = struct.Struct("<i"), 0


def _ended(child: int) -> int:
    """Ends whatever it has started, too. Returns its exit code."""
    for kill in os.kill, os.killpg:
        with suppress(ProcessLookupError):
            kill(child, signal.SIGKILL)
    return os.waitstatus_to_exitcode(os.waitpid(child, 0)[1])


def _forked(requests: socket.socket, files: list[int]) -> int:
    if not (child := os.fork()):
        os.setsid()
        requests.close()
        serve(*files)
    for file in files:
        os.close(file)
    return child


def main() -> None:
    requests, children = socket.socket(fileno=int(sys.argv[1])), set[int]()
    compile_for_any_bot(WORLD)
    large, small = product(range(100, 500), [2]), product(range(1, 61), repeat=2)
    for attackers, defenders in chain(large, small):  # once, and not in every child
        win_chance(attackers, defenders)
    gc.freeze()  # or each child's collections would copy the pages that they all share
    with suppress(OSError):
        while (received := socket.recv_fds(requests, NUMBER.size, 3))[0]:
            (request,) = NUMBER.unpack(received[0])
            if request == FORK:
                children.add(answer := _forked(requests, received[1]))
            else:
                children.remove(request)
                answer = _ended(request)
            requests.sendall(NUMBER.pack(answer))
    for child in children:  # the game's process has gone, however it went
        _ended(child)
    os._exit(0)
