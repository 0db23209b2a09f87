"""Rooms of simulated people. They do little, so that they leave the broker its core."""

import asyncio
import itertools
import random
import time
from collections.abc import Callable
from functools import partial
from typing import Any

import msgspec

import risk_widget as rw
from risk_widget.engine.board import stored_board
from risk_widget.online import messages
from risk_widget.online.access import new_secret
from risk_widget.table.messages import Play, Request, Resign

SEATS, PACE = 4, 0.5  # a room moves once in so many seconds
_HANDSHAKE = (
    b"GET /socket HTTP/1.1\r\nHost: 127.0.0.1\r\nUpgrade: websocket\r\nConnection: Upgrade\r\n"
    b"Sec-WebSocket-Key: AAAAAAAAAAAAAAAAAAAAAA==\r\nSec-WebSocket-Version: 13\r\n\r\n"
)
_TEXT, _PING, _PONG = 0x81, 0x89, 0x8A


class Socket(asyncio.Protocol):
    """Just enough of a WebSocket client. Tornado's costs more than the broker that it measures."""

    def __init__(self, first: bytes, hear: Callable[[bytes], None]) -> None:
        self._first, self._hear, self._unread = first, hear, b""

    def connection_made(self, transport: Any) -> None:
        self.transport = transport
        transport.write(_HANDSHAKE)

    def send(self, content: bytes, kind: int = _TEXT) -> None:
        size = len(content)
        length = bytes([0x80 | size]) if size < 126 else b"\xfe" + size.to_bytes(2)
        self.transport.write(bytes([kind]) + length + bytes(4) + content)  # masked with zeros

    def data_received(self, data: bytes) -> None:
        data = self._unread + data
        if self._first and b"\r\n\r\n" in data:
            self.send(self._first)
            self._first, data = b"", data.partition(b"\r\n\r\n")[2]
        while not self._first and len(data) >= 2:
            start = {126: 4, 127: 10}.get(data[1], 2)
            end = start + (int.from_bytes(data[2:start]) if start > 2 else data[1])
            if len(data) < end:
                break
            if data[0] == _TEXT:
                self._hear(data[start:end])
            elif data[0] == _PING:
                self.send(data[start:end], _PONG)
            data = data[end:]
        self._unread = data


class Frame(msgspec.Struct):
    number: int


class Heard(msgspec.Struct):
    type: str
    frames: list[Frame] = []
    prompt: dict[str, Any] | None = None
    error: str | None = None
    reason: str | None = None


_DECODER = msgspec.json.Decoder(tuple[int, Heard])


def action_for(prompt: dict[str, Any], draw: random.Random) -> Any:
    if prompt.get("must_trade") or (prompt["asks"] == "reinforce" and prompt["sets"]):
        return rw.Trade(msgspec.convert(prompt["sets"][0]["cards"], tuple[rw.Card, ...]))
    if prompt.get("place"):
        return rw.Place(*draw.choice(list(prompt["place"].items())))
    if prompt["asks"] == "occupy":
        return rw.Occupy(prompt["most"])
    for source, options in prompt.get("sources", {}).items():
        for target, chance in options["targets"].items():
            if chance and chance > 0.7:
                return rw.Blitz(source, target)
    return rw.EndPhase()


class Party:
    """The four clients of one room. `delays` has when each move was due, and how long it took."""

    def __init__(self, seed: int) -> None:
        self._invite, self._keys = new_secret(), [new_secret() for _ in range(SEATS)]
        self._draw, self._ids = random.Random(seed), map(str, itertools.count())
        self._heard, self._heard_at = asyncio.Event(), 0.0
        self.numbers, self.delays = [-1] * SEATS, list[tuple[float, float]]()
        self.problems: list[str] = []

    def _hear(self, seat: int, text: bytes) -> None:
        message = _DECODER.decode(text)[1]
        if problem := message.error or message.reason:
            self.problems.append(problem)
        if message.type == "update":
            self._prompts[seat], self._heard_at = message.prompt, time.perf_counter()
            self.numbers[seat] = message.frames[-1].number if message.frames else self.numbers[seat]
            self._heard.set()

    def _send(self, seat: int, request: Request) -> None:
        request.id = next(self._ids)
        self._sockets[seat].send(msgspec.json.encode(request))

    async def _until(self, is_done: Callable[[], object]) -> None:
        while not is_done():
            self._heard.clear()
            await self._heard.wait()

    async def join(self, port: int, host_key: str | None = None) -> None:
        """With a host key, make the room and start its game."""
        settings = messages.Settings(rw.Rules(), stored_board(rw.WORLD), "hard", ["Bot"] * 3)
        self._sockets, self._prompts = list[Socket](), dict[int, Any]()
        for seat, key in enumerate(self._keys):
            join = messages.Join(self._invite, key, bot_key=new_secret(), id="join")
            join.new_room = messages.NewRoom(host_key, settings) if host_key and not seat else None
            socket = partial(Socket, msgspec.json.encode(join), partial(self._hear, seat))
            opened = await asyncio.get_running_loop().create_connection(socket, "127.0.0.1", port)
            self._sockets.append(opened[1])
            await self._until(partial(self._prompts.__contains__, seat))
        if host_key:
            self._send(0, messages.Start())
        await self._until(lambda: min(self.numbers) >= 0)

    def leave_to_bots(self) -> None:
        for seat in range(SEATS):
            self._send(seat, Resign())

    async def move(self, due: float) -> None:
        asked = [seat for seat, prompt in self._prompts.items() if prompt["asks"]]
        if asked:  # unless the game is over
            (seat,), number = asked, self.numbers[0]
            self._send(seat, Play(number, action_for(self._prompts[seat], self._draw)))
            await self._until(lambda: min(self.numbers) > number)
            self.delays.append((due, self._heard_at - due))  # a late start counts against us

    async def play(self, seconds: float) -> None:
        began = time.perf_counter() + self._draw.random() * PACE
        for move in range(int(seconds / PACE)):
            await asyncio.sleep((due := began + move * PACE) - time.perf_counter())
            if time.perf_counter() < began + 2 * seconds:  # an overloaded broker is given up on
                await self.move(due)
