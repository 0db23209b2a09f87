"""A broker under load: many rooms of four people, each room moving twice a second."""

import argparse
import asyncio
import itertools
import random
import re
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from typing import Any

import msgspec
import numpy as np
import psutil
from risk_widget.table.requests import Play, Request
from tornado.websocket import WebSocketClientConnection, websocket_connect

import risk_widget as rw
from risk_widget.engine.record import stored_board
from risk_widget.online import messages
from risk_widget.online.access import new_secret
from risk_widget.online.room import Patience
from risk_widget.online.roster import digest
from risk_widget.server.store import Store

SEATS, PACE = 4, 0.5


class Frame(msgspec.Struct):
    number: int


class Heard(msgspec.Struct):
    """The little that a player here reads, so that the clients leave the broker its core."""

    type: str
    frames: list[Frame] = []
    prompt: dict[str, Any] | None = None
    error: str | None = None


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
    def __init__(self, seed: int) -> None:
        self.invite, self._draw, self._ids = new_secret(), random.Random(seed), itertools.count()
        self._sockets: list[WebSocketClientConnection] = []
        self._prompts: list[Any] = [None] * SEATS
        self.numbers = [-1] * SEATS
        self._heard, self._heard_at = asyncio.Event(), 0.0
        self.delays: list[float] = []
        self.refusals = 0

    def _hear(self, seat: int, text: str | bytes | None) -> None:
        message = _DECODER.decode(text)[1] if text else Heard("closed")
        self.refusals += message.error is not None
        if message.type == "update":
            self._prompts[seat], self._heard_at = message.prompt, time.perf_counter()
            self.numbers[seat] = message.frames[-1].number if message.frames else self.numbers[seat]
            self._heard.set()

    def _send(self, seat: int, request: Request) -> None:
        self._sockets[seat].write_message(msgspec.json.encode(request))

    async def _reach(self, number: int) -> None:
        while min(self.numbers) < number:
            self._heard.clear()
            await asyncio.wait_for(self._heard.wait(), 60)

    async def gather(self, url: str, host_key: str) -> None:
        settings = messages.Settings(rw.Rules(), stored_board(rw.WORLD), "easy", ["Bot"] * 3)
        for seat in range(SEATS):
            join = messages.Join("join", self.invite, new_secret(), bot_key=new_secret())
            join.founding = None if seat else messages.Founding(host_key, settings)
            hear = lambda text, seat=seat: self._hear(seat, text)  # noqa: E731
            self._sockets.append(await websocket_connect(url, on_message_callback=hear))
            self._heard.clear()
            self._send(seat, join)
            await self._heard.wait()
        await asyncio.sleep(0.005)
        self._send(0, messages.Start("start"))
        await self._reach(0)

    async def play(self, seconds: float) -> None:
        began = time.perf_counter() + self._draw.random() * PACE
        for move in range(int(seconds / PACE)):
            due = began + move * PACE
            await asyncio.sleep(due - time.perf_counter())
            asked = [seat for seat, prompt in enumerate(self._prompts) if prompt["asks"]]
            if not asked:
                return  # the game is over
            (seat,), number = asked, self.numbers[0]
            action = action_for(self._prompts[seat], self._draw)
            self._send(seat, Play(str(next(self._ids)), number, action))
            await self._reach(number + 1)
            self.delays.append(self._heard_at - due)  # a late start counts against us


async def run(url: str, host_key: str, rooms: int, seconds: float) -> list[Party]:
    parties = [Party(seed) for seed in range(rooms)]
    for party in parties:
        await party.gather(f"ws{url[4:]}socket", host_key)
    await asyncio.gather(*(party.play(seconds) for party in parties))
    return parties


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rooms", type=int, default=200)
    parser.add_argument("--seconds", type=float, default=60)
    args = parser.parse_args()
    command = [sys.executable, "-c", "from risk_widget.cli import app; app()", "serve", "--port=0"]
    with (
        tempfile.TemporaryDirectory() as folder,
        subprocess.Popen([*command, "--data", folder], stdout=subprocess.PIPE, text=True) as server,
    ):
        try:
            assert server.stdout
            (url,) = re.findall(r"http\S+", server.stdout.readline())
            host_key = Path(folder, "host-key").read_text().strip()
            parties = asyncio.run(run(url, host_key, args.rooms, args.seconds))
            memory = psutil.Process(server.pid).memory_info().rss
        finally:
            server.kill()
            server.wait()
        store = Store(Path(folder, "rooms.db"))
        stored = [store.load(digest(party.invite), Patience()) for party in parties]
        lost = sum(
            not room or room[1].number != party.numbers[0]
            for room, party in zip(stored, parties, strict=True)
        )
    delays = 1000 * np.concatenate([party.delays for party in parties])
    print(
        f"{len(delays):,} moves in {args.rooms} rooms. Until all four had a move: "
        f"{np.median(delays):.1f} ms in the median, {np.percentile(delays, 99):.1f} at the 99th "
        f"percentile, {delays.max():.0f} at most. The broker used {memory / 1e6:.0f} MB. "
        f"{sum(party.refusals for party in parties)} moves were refused, and after a kill "
        f"{lost} rooms lacked a move."
    )


if __name__ == "__main__":
    main()
