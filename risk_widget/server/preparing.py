"""Getting ready for a map, away from the event loop: its checks, its drawing and its rules."""

import asyncio
from collections.abc import Callable
from functools import partial
from typing import Any, TypeVar

import msgspec

from ..bots.compiling import RULES, Compilation, compilations
from ..engine.board import WORLD, Board, restored_board, stored_board
from ..engine.map_file import StoredBoard
from ..online.room_map import RoomMap, prepared, world_map
from .stand_ins import MAP_WORKER, result_from
from .store import StoredMap

Result = TypeVar("Result")


async def in_worker(work: Callable[..., Result], *arguments: Any) -> Result:
    failure = "The server could not prepare the map"
    return await result_from(MAP_WORKER, failure, partial(work, *arguments))


async def room_map(given: StoredMap | StoredBoard | None) -> RoomMap:
    """From what a room was stored or founded with."""
    if isinstance(given, StoredMap):
        return RoomMap(await asyncio.to_thread(_restored, given.board), *given[1:])
    if given is None or given == stored_board(WORLD):
        return world_map()
    return await in_worker(prepared, given)


def _restored(text: bytes) -> Board:
    return restored_board(msgspec.json.decode(text, type=StoredBoard))


def _load(rules: Compilation) -> None:
    # On a thread, the compiler would take Python's lock from the rooms that are in play.
    if rules is not RULES and (process := rules.start_process()):
        process.wait()
    rules.load()


class CompiledRules:
    """The rules for small boards and those for large ones, each loaded when it is first needed."""

    def __init__(self) -> None:
        self._loading: dict[Compilation, asyncio.Task[None]] = {}

    def loading(self, board: Board) -> "asyncio.Task[None]":
        rules = compilations(board).rules
        if rules not in self._loading:
            self._loading[rules] = asyncio.create_task(asyncio.to_thread(_load, rules))
        return self._loading[rules]
