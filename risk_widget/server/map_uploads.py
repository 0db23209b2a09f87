"""A map on its way from the host's kernel to a lobby, in parts that each fit in a message."""

import asyncio
from collections.abc import Callable
from concurrent.futures import Future

from ..online.messages import MapPart, SetMap
from ..online.room_map import RoomMap, prepared_from
from .preparing import in_worker


class MapUploads:
    """One room's. It prepares one map at a time."""

    def __init__(self) -> None:
        self._parts: dict[int, bytes] = {}
        self._latest: tuple[str, Future[None]] | None = None  # by its request's id

    def add(self, part: MapPart) -> None:
        self._parts[part.number] = part.content

    def finish(self, request: SetMap, use: Callable[[RoomMap], None]) -> "Future[None]":
        if self._latest and not self._latest[1].done():
            if self._latest[0] == request.id:  # sent again by a client that tired of waiting
                return self._latest[1]
            raise ValueError("The server is still preparing the last map")
        parts, self._parts = [self._parts.get(n, b"") for n in range(request.parts)], {}
        if not all(parts):
            raise ValueError("The map did not arrive whole. Try again")

        async def prepare() -> None:
            use(await in_worker(prepared_from, parts))

        done = asyncio.run_coroutine_threadsafe(prepare(), asyncio.get_running_loop())
        self._latest = request.id, done
        return done
