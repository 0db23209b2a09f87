"""A broker under load, alone or beside another copy of the package. See docs/benchmarks.md."""

import argparse
import asyncio
import gc
import re
import resource
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import NamedTuple

import numpy as np
import psutil

from .load_clients import Party

_SERVE = [sys.executable, "-c", "from risk_widget.cli import app; app()", "serve", "--port=0"]
_STORED_MOVES = 200  # in each room that is reloaded


class Broker(NamedTuple):
    port: int
    host_key: str
    process: psutil.Process

    async def rooms(self, count: int, first_seed: int = 0) -> list[Party]:
        parties = [Party(first_seed + number) for number in range(count)]
        for party in parties:
            await party.join(self.port, self.host_key)
        return parties


@contextmanager
def running(package: Path, data: str) -> Iterator[Broker]:
    """It ends with a kill."""
    command = [*_SERVE, "--data", data]
    with subprocess.Popen(command, cwd=package, stdout=subprocess.PIPE, text=True) as server:
        try:
            assert server.stdout
            (port,) = re.findall(r":(\d+)/", server.stdout.readline())
            yield Broker(
                int(port), Path(data, "host-key").read_text().strip(), psutil.Process(server.pid)
            )
        finally:
            server.kill()


async def play(parties: list[Party], seconds: float) -> None:
    for party in parties:
        party.delays.clear()
    await asyncio.gather(*(party.play(seconds) for party in parties))


def delays(parties: list[Party], since: float = 0, until: float = np.inf) -> str:
    found = [1000 * took for each in parties for due, took in each.delays if since <= due <= until]
    problems = [problem for party in parties for problem in party.problems]
    return (
        f"{len(found):,} moves: median {np.median(found):.2f} ms, p99 "
        f"{np.percentile(found, 99):.1f}, most {max(found):.0f}; {len(problems)} refusals"
    )


async def people(package: Path, data: str, rooms: int, seconds: float) -> str:
    with running(package, data) as broker:
        parties = await broker.rooms(rooms)
        before = sum(broker.process.cpu_times()[:2])
        await play(parties, seconds)
        cpu = (sum(broker.process.cpu_times()[:2]) - before) / sum(len(p.delays) for p in parties)
        memory = broker.process.memory_info().rss
    told = [party.numbers[0] for party in parties]
    with running(package, data) as broker:
        for party in parties:
            await party.join(broker.port)
    lost = sum(party.numbers[0] != number for party, number in zip(parties, told, strict=True))
    return (
        f"{rooms} rooms, {delays(parties)}. {1000 * cpu:.2f} ms of CPU a move, "
        f"{memory / 1e6:.0f} MB. After a kill, {lost} rooms lacked a move."
    )


async def bots(package: Path, data: str, rooms: int, seconds: float) -> str:
    with running(package, data) as broker:
        parties = await broker.rooms(50)
        await play(parties, seconds)
        alone, watched = delays(parties), await broker.rooms(rooms, 50)
        for party in watched:
            party.leave_to_bots()
        while not all(party.numbers[0] for party in watched):  # the bots' code has to load
            await asyncio.sleep(0.1)
        parties = await broker.rooms(50)  # new games, as the first 50 were
        before, began = sum(party.numbers[0] for party in watched), time.perf_counter()
        await play(parties, seconds)
        rate = (sum(party.numbers[0] for party in watched) - before) / (time.perf_counter() - began)
    return (
        f"50 rooms of people alone, {alone}.\n  Beside {rooms} rooms of hard bots that made "
        f"{rate:.0f} moves a second, {delays(parties)}."
    )


async def reload(package: Path, data: str, rooms: int, seconds: float) -> str:
    with running(package, data) as broker:
        stored = await broker.rooms(rooms, 50)
        for _ in range(_STORED_MOVES):
            await asyncio.gather(*(party.move(0) for party in stored))
    with running(package, data) as broker:
        parties = await broker.rooms(50)
        playing = asyncio.ensure_future(play(parties, seconds))
        await asyncio.sleep(2)
        began = time.perf_counter()
        await asyncio.gather(*(party.join(broker.port) for party in stored))
        ended = time.perf_counter()
        await playing
    return (
        f"{rooms} rooms of {_STORED_MOVES} moves reloaded in {ended - began:.1f} s. "
        f"Meanwhile in 50 others, {delays(parties, began, ended)}."
    )


def main() -> None:
    scenarios = {"people": (people, 500), "bots": (bots, 64), "reload": (reload, 200)}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("scenario", choices=scenarios, nargs="?", default="people")
    parser.add_argument("--rooms", type=int)
    parser.add_argument("--seconds", type=float, default=60)
    parser.add_argument("--runs", type=int, default=1)
    parser.add_argument("--beside", type=Path, help="a checkout of another release")
    args = parser.parse_args()
    scenario, rooms = scenarios[args.scenario]
    most_files = resource.getrlimit(resource.RLIMIT_NOFILE)[1]
    resource.setrlimit(resource.RLIMIT_NOFILE, (most_files, most_files))
    gc.disable()  # the clients' pauses would count as the broker's
    for _ in range(args.runs):
        for package in filter(None, [Path(__file__).parents[1], args.beside]):
            with tempfile.TemporaryDirectory() as data:
                result = asyncio.run(scenario(package, data, args.rooms or rooms, args.seconds))
            print(f"{package.name}: {result}", flush=True)
            gc.collect()


if __name__ == "__main__":
    main()
