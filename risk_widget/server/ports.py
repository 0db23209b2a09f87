"""Ports that serve the game and nothing else."""

import ipaddress
import os
import socket
from contextlib import suppress

import psutil
from tornado.httpserver import HTTPServer
from tornado.netutil import bind_sockets
from tornado.web import Application

from .broker import Broker
from .files import Files
from .pages import Page
from .sockets import MOST_BYTES, Socket

LOOPBACK = "127.0.0.1"
NETWORK_ADDRESS = "RISK_WIDGET_NETWORK_ADDRESS"


class GamePort:
    def __init__(
        self, broker: Broker, address: str, port: int, is_on_network: bool = False
    ) -> None:
        options = {"broker": broker, "is_on_network": is_on_network}
        application = Application(
            [("/socket", Socket, options), ("/files/(.*)", Files, options), ("/(.*)", Page)],
            compress_response=True,
            log_function=lambda _handler: None,  # a mangled link may have its secret in the path
        )
        sockets = bind_sockets(port, address)
        self._server = HTTPServer(application, max_body_size=MOST_BYTES, idle_connection_timeout=60)
        self._server.add_sockets(sockets)
        self.port: int = sockets[0].getsockname()[1]
        self.url = f"http://{f'[{address}]' if ':' in address else address}:{self.port}/"
        broker.page_url = broker.page_url or (None if is_on_network else self.url)

    def close(self) -> None:
        self._server.stop()


def familiar_port(broker: Broker, address: str, is_on_network: bool = False) -> GamePort:
    """On the port that earlier links name, unless something else has it now."""
    with suppress(OSError):
        if port := broker.store.port(address):
            return GamePort(broker, address, port, is_on_network)
    opened = GamePort(broker, address, 0, is_on_network)
    if not broker.store.port(address):
        broker.store.keep_port(address, opened.port)
    return opened


def _network_address() -> str:
    """This computer's address on the local network. Home routers' addresses come first."""
    is_up = {name for name, status in psutil.net_if_stats().items() if status.isup}
    addresses = [
        ipaddress.IPv4Address(entry.address)
        for name, entries in psutil.net_if_addrs().items()
        for entry in entries
        if name in is_up and entry.family == socket.AF_INET
    ]
    local = [a for a in addresses if a.is_private and not a.is_loopback and not a.is_link_local]
    if not local:
        raise ValueError(f"This computer is on no local network. Set {NETWORK_ADDRESS} to choose")
    return str(max(local, key=lambda address: (address.packed[0] == 192, address.packed[0] == 10)))


class LocalNetwork:
    def __init__(self, broker: Broker) -> None:
        self._broker = broker
        self._port: GamePort | None = None
        self.url: str | None = None

    def open(self) -> None:
        if not self._port:
            address = os.environ.get(NETWORK_ADDRESS, "").strip() or _network_address()
            try:
                self._port = familiar_port(self._broker, address, is_on_network=True)
            except OSError as error:
                raise ValueError(f"No port can be opened on {address}: {error.strerror}") from None
            self.url = self._port.url

    def close(self) -> None:
        if self._port:
            self._port.close()
        self._port = self.url = None
