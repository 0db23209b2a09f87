"""A room's large files, beside its socket: the map's drawing, and a saved game that carries it."""

from contextlib import suppress

from tornado.iostream import StreamClosedError
from tornado.web import HTTPError, RequestHandler

from .broker import Broker

_PIECE = 64 * 1024  # bytes, so that a slow guest costs no more memory than this


class Files(RequestHandler):
    def initialize(self, broker: Broker, is_on_network: bool = False) -> None:
        self._broker, self._is_on_network = broker, is_on_network

    async def get(self, key: str) -> None:
        if not (file := self._broker.file(key, self._is_on_network)):
            raise HTTPError(404)
        self.set_header("Content-Type", "application/json")
        self.set_header("Content-Encoding", "gzip")
        self.set_header("Content-Length", len(file.gzipped))
        self.set_header("X-Content-Type-Options", "nosniff")
        self.set_header("Cache-Control", "private, max-age=31536000, immutable")
        with suppress(StreamClosedError):
            for start in range(0, len(file.gzipped), _PIECE):
                self.write(file.gzipped[start : start + _PIECE])
                await self.flush()
