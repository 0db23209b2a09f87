"""Starting and ending a bot's process: by a fork on Linux, and as a new Python elsewhere."""

import atexit
import os
import signal
import socket
import subprocess
import sys
import threading
from collections.abc import Callable
from contextlib import suppress
from typing import Any, NamedTuple

import psutil

from ....files import PACKAGE
from .child import serve
from .fork_server import FORK, NUMBER

CAN_FORK = sys.platform == "linux"  # macOS's own libraries do not survive a fork
USUAL_HASH_SEED = 0  # one for all, so that a loop over a set of names repeats
# Kills a bot's process once this one has gone. A thread of its own could not, in a stuck regex.
_GUARD = "import os, sys; sys.stdin.read(); os.kill(int(sys.argv[1]), 9)"


class Launched(NamedTuple):
    pid: int
    end: Callable[[], int]  # kills it if need be, and returns its exit code


def launched(reading: int, writing: int, log: int, hash_seed: int) -> Launched:
    """The files are those of `child.serve`."""
    if CAN_FORK and hash_seed == USUAL_HASH_SEED:
        return _fork_server().fork([reading, writing, log])
    process = _python(__name__, hash_seed, stdin=reading, stdout=writing, stderr=log)
    command = [sys.executable, "-I", "-S", "-c", _GUARD, str(process.pid)]
    guard = subprocess.Popen(command, stdin=subprocess.PIPE, start_new_session=True)

    def end() -> int:
        with guard:
            guard.kill()
        kill(process.pid)
        return process.wait()

    return Launched(process.pid, end)


def kill(pid: int) -> None:
    """With all that it has started."""
    with suppress(psutil.Error):
        process = psutil.Process(pid)
        for each in [process, *process.children(recursive=True)]:
            with suppress(psutil.Error):
                each.kill()
    if sys.platform != "win32":  # the children of one that has died are found only by their group
        with suppress(OSError):
            os.killpg(pid, signal.SIGKILL)


def main() -> None:
    """A bot's process that is no fork."""
    serve(os.dup(0), os.dup(1), os.dup(2))


def _python(
    module: str, hash_seed: int, *arguments: str, **files: Any
) -> "subprocess.Popen[bytes]":
    return subprocess.Popen(
        [sys.executable, "-c", f"from {module} import main; main()", *arguments],
        cwd=PACKAGE.parent,  # finds this copy of the package, and no user's module
        env={**os.environ, "PYTHONHASHSEED": str(hash_seed)},
        start_new_session=True,  # Ctrl+C is for the game's process to act on
        **files,
    )


class _ForkServer:
    """The caller's side of fork_server.py."""

    def __init__(self) -> None:
        self._requests, theirs = socket.socketpair()
        self._lock, self._owner = threading.Lock(), os.getpid()
        with theirs:
            self._process = _python(
                f"{__package__}.fork_server",
                USUAL_HASH_SEED,
                str(theirs.fileno()),
                pass_fds=[theirs.fileno()],
                stdin=subprocess.DEVNULL,
                stdout=subprocess.DEVNULL,
            )
        atexit.register(self._close)

    def _close(self) -> None:
        self._requests.close()
        with suppress(subprocess.TimeoutExpired):  # it may be compiling, which the next one needs
            self._process.wait(1)

    @property
    def is_open(self) -> bool:
        is_ours = self._owner == os.getpid() and self._requests.fileno() >= 0
        return is_ours and self._process.poll() is None

    def _ask(self, request: int, files: list[int]) -> int:
        with self._lock:
            try:
                socket.send_fds(self._requests, [NUMBER.pack(request)], files)
                if not (answer := self._requests.recv(NUMBER.size)):
                    raise ConnectionError("The process that starts the bots' processes has ended")
            except BaseException:  # such as Ctrl+C, after which answers would be out of step
                self._requests.close()
                raise
        return int(*NUMBER.unpack(answer))

    def fork(self, files: list[int]) -> Launched:
        pid = self._ask(FORK, files)

        def end() -> int:
            try:
                return self._ask(pid, [])
            except OSError:
                kill(pid)
                return 1

        return Launched(pid, end)


_servers: list[_ForkServer] = []
_starting = threading.Lock()


def _fork_server() -> _ForkServer:
    """It is kept for the next tournament, and ends with this process."""
    with _starting:
        if not _servers or not _servers[0].is_open:
            _servers[:] = [_ForkServer()]
        return _servers[0]
