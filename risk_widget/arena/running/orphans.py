"""Ending a worker whose parent was killed, and so could not end it."""

import os
import threading
import time
from contextlib import suppress
from functools import cache

import psutil

_SECONDS_BETWEEN_CHECKS = 0.5


@cache
def exit_with(parent: int) -> None:
    def watch() -> None:
        with suppress(psutil.Error):
            process = psutil.Process(parent)
            while process.is_running() and process.status() != psutil.STATUS_ZOMBIE:
                time.sleep(_SECONDS_BETWEEN_CHECKS)
        os._exit(1)

    threading.Thread(target=watch, name="risk parent", daemon=True).start()
