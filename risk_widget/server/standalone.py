"""The broker without Jupyter: in a kernel's thread, or alone as `risk-widget serve`."""

import asyncio
import gc
import threading
from concurrent.futures import Future
from contextlib import closing
from functools import cache
from pathlib import Path

from ..bots.compiling import SEARCH
from ..files import allow_open_files
from ..online.access import Access, checked_url, data_folder, kept_secret, new_secret
from .broker import Broker
from .ports import LOOPBACK, GamePort, LocalNetwork, familiar_port
from .sockets import MOST_SOCKETS
from .store import Store


@cache
def in_this_process(path: Path) -> Access:
    """Start a broker on loopback, once. It lasts as long as the process."""
    started: Future[Access] = Future()

    async def run() -> None:
        try:
            host_key = new_secret()
            broker = Broker(Store.first_free(path), host_key, LocalNetwork)
            started.set_result(Access(familiar_port(broker, LOOPBACK).url, host_key))
        except Exception as error:
            started.set_exception(error)
            return
        await asyncio.Event().wait()

    threading.Thread(target=lambda: asyncio.run(run()), name="risk broker", daemon=True).start()
    return started.result()


async def run_alone(ip: str, port: int, public_url: str | None, data: Path | None) -> None:
    """As the only work of this process, which it therefore tunes."""
    folder = data.expanduser() if data else data_folder() / "server"
    address = None if public_url is None else checked_url(public_url, "--public-url")
    host_key = kept_secret(folder / "host-key")
    allow_open_files(2 * MOST_SOCKETS)
    with closing(Broker(Store(folder / "rooms.db"), host_key, LocalNetwork, address)) as broker:
        url = GamePort(broker, ip, port).url
        SEARCH.start()
        print(f"Serving games at {url}\nHosts need the key in {folder / 'host-key'}", flush=True)
        await broker.load_rules()
        # Every room waits for a garbage collection, so make those rare and leave modules out.
        gc.freeze()
        gc.set_threshold(10_000, 0, 100)
        await asyncio.Event().wait()
