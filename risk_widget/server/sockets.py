"""One visitor's WebSocket: checking what comes in, and numbering what goes out."""

import asyncio
import sqlite3
import time
from collections.abc import Awaitable, Callable
from contextlib import suppress
from functools import partial
from typing import Any, NamedTuple

import msgspec
from tornado.websocket import WebSocketHandler, WebSocketProtocol13

from ..online.campaign_messages import JoinCampaign
from ..online.class_messages import JoinClass, ToClass
from ..online.messages import (
    CREDITS_A_SECOND,
    FETCHES_FILES,
    KNOWS_MODES,
    MOST_CREDITS,
    Join,
    ListGames,
    ToBroker,
    cost,
)
from ..table.campaign.messages import ToCampaign
from ..table.messages import Request
from .broker import Broker
from .classes import NotOpen
from .fast_websocket import FastWebSocket
from .store import MOST_ROOMS

MOST_SOCKETS = 10 * MOST_ROOMS  # six players, the host's kernel and a few spectators in each
MOST_BYTES = 64 * 1024  # in a message
_BEAT = 3.333  # seconds. A silence lasts two at most, and clients give up after 12 seconds.
_BEATS_TO_JOIN = 3
_CAMPAIGN_COST = 10  # since each of its moves sends everyone the whole position
_DECODER: "msgspec.json.Decoder[Request]" = msgspec.json.Decoder(
    ToBroker | ToClass | JoinClass | ToCampaign | JoinCampaign
)


class _Place(NamedTuple):
    """The room, the class or the campaign that a socket has joined."""

    receive: Callable[[Request], None]
    leave: Callable[[], None]
    least_cost: int  # of a request


class _Named(msgspec.Struct):
    id: str


class Socket(WebSocketHandler):
    """A message goes out as [number, message], so that a client can tell if it has missed one."""

    max_message_size = MOST_BYTES
    ping_interval = ping_timeout = 20

    def initialize(self, broker: Broker, is_on_network: bool = False) -> None:
        self._broker, self.is_on_network = broker, is_on_network
        self.fetches_files = FETCHES_FILES in self.request.query_arguments
        self.knows_modes = KNOWS_MODES in self.request.query_arguments
        self._place: _Place | None = None
        self._beat: asyncio.TimerHandle | None = None
        self._credits, self._credited_at = float(MOST_CREDITS), time.monotonic()
        self._sent = self._sent_by_last_beat = 0
        self._has_asked_to_join = False

    def check_origin(self, origin: str = "") -> bool:
        return True  # no cookie counts here, so another site gains nothing

    def get_websocket_protocol(self) -> FastWebSocket | None:
        if isinstance(usual := super().get_websocket_protocol(), WebSocketProtocol13):
            return FastWebSocket(self, mask_outgoing=False, params=usual.params)
        return None

    def open(self, *args: str, **kwargs: str) -> None:
        if len(self._broker.sockets) >= MOST_SOCKETS:
            self.hang_up(f"The server has its limit of {MOST_SOCKETS:,} connections", False)
            return
        self.set_nodelay(True)
        self._broker.sockets.add(self)
        self._plan_beat()

    def on_close(self) -> None:
        if self._beat:
            self._beat.cancel()
        self._broker.sockets.discard(self)
        place, self._place = self._place, None
        if place:  # not at once: this may be the middle of a broadcast
            asyncio.get_running_loop().call_soon(place.leave)

    def send(self, *messages: object) -> None:
        texts = [msgspec.json.encode(numbered) for numbered in enumerate(messages, self._sent)]
        self._sent += len(texts)
        if isinstance(self.ws_connection, FastWebSocket) and not self.ws_connection.is_closing():
            self.ws_connection.write_texts(texts)

    def hang_up(self, reason: str, for_good: bool = True) -> None:
        self.send({"type": "closed", "reason": reason, "for_good": for_good})
        self._drop()

    def _drop(self) -> None:
        self.close()
        self.on_close()

    def _plan_beat(self) -> None:
        self._beat = asyncio.get_running_loop().call_later(_BEAT, self._send_beat)

    def _send_beat(self) -> None:
        self._plan_beat()
        if not self._has_asked_to_join and self._sent + 1 >= _BEATS_TO_JOIN:
            self.hang_up("A connection has to join a room at once", for_good=False)
        elif self._sent == self._sent_by_last_beat:
            self.send({"type": "beat"})
        self._sent_by_last_beat = self._sent

    def on_message(self, message: str | bytes) -> Awaitable[None] | None:
        if self not in self._broker.sockets:
            return None
        try:
            request: Request | str = _DECODER.decode(message)
        except (ValueError, msgspec.MsgspecError, RecursionError) as error:
            request = f"That message is not understood: {str(error)[:200]}"
        if not self._can_pay(max(cost(request), self._place.least_cost if self._place else 0)):
            self.hang_up("Too many messages. Slow down", for_good=False)
        elif isinstance(request, str):
            self._refuse(message, request)
        elif self._place:
            self._place.receive(request)
        elif isinstance(request, ListGames):
            self.send(self._broker.game_list(request, self.is_on_network))
            self._drop()
        elif isinstance(request, Join):
            return self._join(request)
        else:
            self.hang_up("The first message has to be Join", for_good=False)
        return None

    def _can_pay(self, price: int) -> bool:
        now = time.monotonic()
        earned = (now - self._credited_at) * CREDITS_A_SECOND
        self._credits, self._credited_at = min(MOST_CREDITS, self._credits + earned) - price, now
        return self._credits >= 0

    def _refuse(self, message: str | bytes, reason: str) -> None:
        with suppress(ValueError, msgspec.MsgspecError, RecursionError):
            if self._place:
                named = msgspec.json.decode(message, type=_Named)
                self.send({"type": "answer", "id": named.id, "error": reason})
                return
        self.hang_up(reason)

    async def _join(self, join: Join) -> None:
        self._has_asked_to_join = True
        try:
            broker = self._broker
            keepers: dict[type, Any] = {JoinClass: broker.classes, JoinCampaign: broker.campaigns}
            keeper = keepers.get(type(join), broker)
            place = await keeper.join(self, join)
            receive, leave = partial(keeper.receive, *place), partial(keeper.leave, *place)
            self._place = _Place(receive, leave, _CAMPAIGN_COST * isinstance(join, JoinCampaign))
        except NotOpen as error:
            self.hang_up(str(error), for_good=False)
        except (ValueError, sqlite3.Error) as error:
            self.hang_up(str(error), for_good=isinstance(error, ValueError))
        if self not in self._broker.sockets:  # a failed write has hung up
            self.on_close()
