"""The broker without Jupyter: in a kernel's thread, or alone as `risk-widget serve`."""

import asyncio
import sqlite3
import sys
import threading
from concurrent.futures import Future
from functools import cache
from pathlib import Path
from typing import Annotated

import typer

from ..bots.compiling import SEARCH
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


def _allow_many_sockets() -> None:
    """A shell's usual limit on open files is below ours on connections."""
    if sys.platform != "win32":
        import resource

        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        wanted = 2 * MOST_SOCKETS if hard == resource.RLIM_INFINITY else min(hard, 2 * MOST_SOCKETS)
        if 0 <= soft < wanted:
            resource.setrlimit(resource.RLIMIT_NOFILE, (wanted, hard))


def serve(
    ip: Annotated[str, typer.Option(help="Where to listen. 0.0.0.0 is every network.")] = LOOPBACK,
    port: Annotated[int, typer.Option(min=0, max=65535)] = 8765,
    public_url: Annotated[
        str | None, typer.Option(help="The address that invite links get, behind a proxy.")
    ] = None,
    data: Annotated[
        Path | None, typer.Option(help="The folder for the rooms and the host key.")
    ] = None,
) -> None:
    """Run a server for online games, on which notebooks can host."""
    folder = data.expanduser() if data else data_folder() / "server"

    async def run() -> None:
        address = None if public_url is None else checked_url(public_url, "--public-url")
        host_key = kept_secret(folder / "host-key")
        broker = Broker(Store(folder / "rooms.db"), host_key, LocalNetwork, address)
        try:
            url = GamePort(broker, ip, port).url
            SEARCH.start()
            typer.echo(f"Serving games at {url}\nHosts need the key in {folder / 'host-key'}")
            await asyncio.Event().wait()
        finally:
            broker.close()

    _allow_many_sockets()
    try:
        asyncio.run(run())
    except (ValueError, OSError, sqlite3.Error) as error:
        typer.echo(f"Cannot serve on {ip}:{port}: {error}", err=True)
        raise typer.Exit(1) from None
