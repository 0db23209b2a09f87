"""A kernel's socket to a broker. It reconnects, and sends each request until it is answered."""

import asyncio
import ssl
import threading
import time
from collections.abc import Callable
from concurrent.futures import Future
from contextlib import closing, suppress
from typing import Any

import msgspec
from tornado.httpclient import AsyncHTTPClient, HTTPClientError, HTTPRequest
from tornado.iostream import StreamClosedError
from tornado.websocket import WebSocketClientConnection, WebSocketError, websocket_connect

from ..engine.record import MAX_BYTES
from ..table.messages import Json, Request
from .messages import CREDITS_A_SECOND, FETCHES_FILES, KNOWS_MODES, MOST_CREDITS, Join, cost

ANSWER_TIME, SILENCE, RETRY_TIME = 8.0, 12.0, 0.5  # seconds
_LONGEST_RETRY_TIME, _FETCH_TIME = 4.0, 300.0
_BROKEN = (OSError, HTTPClientError, StreamClosedError, WebSocketError, msgspec.MsgspecError)


class Refusal(ValueError):
    """The broker's answer was no."""


class Client:
    """`on_message` and `on_status` are called on the client's own thread, and must not wait.

    The status is None while the socket is up, and otherwise says why it is not.
    """

    def __init__(
        self,
        url: str,
        join: Join,
        on_message: Callable[[Json], None],
        on_status: Callable[[str | None], None],
    ) -> None:
        self._url, self._join = url, join
        self._on_message, self._on_status = on_message, on_status
        self.joined: Future[None] = Future()
        self.ending: str | None = None
        self.was_turned_away = False
        self._waiting: dict[str, tuple[Request, Future[Any]]] = {}
        self._sent_at: dict[str, float] = {}
        self._socket: WebSocketClientConnection | None = None
        self._board: tuple[str, Json] = "", {}  # the last that was fetched, with its key
        self._is_up, self._paid_until = False, 0.0
        self._lock, self._loop = threading.Lock(), asyncio.new_event_loop()
        self._task = self._loop.create_task(self._keep_up())

    def start(self) -> None:
        threading.Thread(target=self._run, name="risk client", daemon=True).start()

    def request(self, request: Request) -> "Future[Any]":
        answer: Future[Any] = Future()
        with self._lock:
            if self.ending:
                answer.set_exception(ConnectionError(self.ending))
                return answer
            answer = self._waiting.setdefault(request.id, (request, answer))[1]
            self._loop.call_soon_threadsafe(self._send_waiting)
        return answer

    def close(self) -> None:
        with self._lock:
            if not self.ending:
                self.ending = "You have left this game"
                self._loop.call_soon_threadsafe(self._task.cancel)

    def _run(self) -> None:
        try:
            with suppress(asyncio.CancelledError):
                self._loop.run_until_complete(self._task)
        finally:
            with self._lock:
                self.ending = self.ending or "The connection has failed"
            if not self.joined.done():
                failure = Refusal if self.was_turned_away else ConnectionError
                self.joined.set_exception(failure(self.ending))
            for _, answer in self._waiting.values():
                answer.set_exception(ConnectionError(self.ending))
            self._on_status(self.ending)
            self._loop.run_until_complete(asyncio.sleep(0.1))  # for the closing handshake
            self._loop.close()

    async def _keep_up(self) -> None:
        pause, has_connected = RETRY_TIME, False
        while not self.ending:
            try:
                self._socket, has_connected = await self._connect(), True
                problem = await self._listen(self._socket)
            except _BROKEN as error:
                problem = f"Cannot reach {self._url}" + ("" if has_connected else f": {error}")
            finally:
                if self._socket:
                    self._socket.close()
            pause = RETRY_TIME if self._is_up else min(2 * pause, _LONGEST_RETRY_TIME)
            self._socket, self._is_up, self._sent_at = None, False, {}
            if not has_connected:
                self.ending = problem
            if not self.ending:
                self._on_status(problem)
                await asyncio.sleep(pause)

    def _trusted(self) -> ssl.SSLContext | None:
        return ssl.create_default_context() if self._url.startswith("https") else None

    async def _connect(self) -> WebSocketClientConnection:
        url = f"ws{self._url[4:]}socket?{FETCHES_FILES}=1&{KNOWS_MODES}=1"
        request = HTTPRequest(url, connect_timeout=10, ssl_options=self._trusted())
        return await websocket_connect(request, max_message_size=2 * MAX_BYTES)

    async def _fetch(self, key: str) -> Any:
        with closing(AsyncHTTPClient(force_instance=True)) as http:
            response = await http.fetch(
                f"{self._url}files/{key}",
                request_timeout=_FETCH_TIME,
                follow_redirects=False,
                ssl_options=self._trusted(),
            )
        return msgspec.json.decode(response.body)

    async def _add_files(self, message: Json) -> None:
        """Put in a message what it only names. js/transport/files.js does the same."""
        part = message.get("result", message)
        if isinstance(part, dict) and "file" in part:
            message["result"] = await self._fetch(part["file"])
        elif isinstance(part, dict) and (key := part.pop("board_file", None)):
            if key != self._board[0]:
                self._board = key, await self._fetch(key)
            part["board"] = self._board[1]

    async def _listen(self, socket: WebSocketClientConnection) -> str:
        """Returns why it stopped."""
        await socket.write_message(msgspec.json.encode(self._join))
        expected, heard_at, reading = 0, time.monotonic(), None
        while True:
            reading = reading or asyncio.ensure_future(socket.read_message())
            await asyncio.wait([reading], timeout=ANSWER_TIME / 4)
            now = time.monotonic()
            if not reading.done():
                asked_at = min(self._sent_at.values(), default=now)
                if now - heard_at > SILENCE or now - asked_at > ANSWER_TIME:
                    return "The server does not answer"
                continue
            if (text := reading.result()) is None:
                return "The connection was lost"
            number, message = msgspec.json.decode(text, type=tuple[int, dict[str, Any]])
            heard_at, reading = now, None
            if number > expected:
                return "A message was lost"
            if number == expected:
                expected += 1
                if message["type"] == "closed":
                    self.was_turned_away = message["for_good"]
                    if self.was_turned_away or not self.joined.done():
                        self.ending = message["reason"]
                    return str(message["reason"])
                await self._add_files(message)
                self._receive(message)

    def _receive(self, message: Json) -> None:
        if message["type"] == "answer":
            self._sent_at.pop(message["id"], None)
            with self._lock:
                _, answer = self._waiting.pop(message["id"], (None, None))
            if answer and "error" in message:
                answer.set_exception(Refusal(message["error"]))
            elif answer:
                answer.set_result(message["result"])
        elif message["type"] != "beat":
            self._on_message(message)
        if message["type"] == "update" and not self._is_up:
            self._is_up, self._join = True, self._join.for_returning()
            self._on_status(None)
            if not self.joined.done():
                self.joined.set_result(None)
            self._send_waiting()

    def _send_waiting(self) -> None:
        """Well within the broker's limit on the rate."""
        with self._lock:
            unsent = [each for each, _ in self._waiting.values() if each.id not in self._sent_at]
        for request in unsent if self._socket and self._is_up else ():
            now = time.monotonic()
            if (early := self._paid_until - now - MOST_CREDITS / CREDITS_A_SECOND / 2) > 0:
                self._loop.call_later(early, self._send_waiting)
                return
            self._paid_until = max(self._paid_until, now) + cost(request) / CREDITS_A_SECOND
            self._sent_at[request.id] = now
            with suppress(*_BROKEN):
                assert self._socket
                written = self._socket.write_message(msgspec.json.encode(request))
                written.add_done_callback(lambda done: done.cancelled() or done.exception())
