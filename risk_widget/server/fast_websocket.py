"""Tornado's WebSocket connection, with shortcuts where it would cost more than the rules do."""

import struct
from collections.abc import Iterable
from contextlib import suppress

from tornado.iostream import StreamBufferFullError, StreamClosedError
from tornado.websocket import WebSocketProtocol13

_MOST_UNREAD_BYTES = 16 * 2**20
_READ_BYTES = 2048  # Tornado clears a buffer of this size for every read, and moves are small
_TEXT = 0x81  # a whole message of text


def _text_frame(content: bytes) -> bytes:
    """RFC 6455, section 5.2."""
    if (size := len(content)) < 126:
        return struct.pack("!BB", _TEXT, size) + content
    if size < 2**16:
        return struct.pack("!BBH", _TEXT, 126, size) + content
    return struct.pack("!BBQ", _TEXT, 127, size) + content


class FastWebSocket(WebSocketProtocol13):
    _received = b""

    async def _read_bytes(self, n: int) -> bytes:
        """Tornado reads a frame in parts, and stops and starts listening between them."""
        while len(self._received) < n:
            self.stream.read_chunk_size = _READ_BYTES
            self._received += await self.stream.read_bytes(_READ_BYTES, partial=True)
        part, self._received = self._received[:n], self._received[n:]
        self._wire_bytes_in += n
        return part

    def write_texts(self, texts: Iterable[bytes]) -> None:
        """In one write, and without the task and the two futures of each `write_message`."""
        frames, stream, written = b"".join(map(_text_frame, texts)), self.stream, 0
        with suppress(OSError):  # stream.write deals with a full or a broken connection
            written = 0 if stream.writing() else stream.write_to_fd(memoryview(frames))
        try:
            if written < len(frames):
                stream.max_write_buffer_size = _MOST_UNREAD_BYTES
                stream.write(frames[written:])
        except (StreamBufferFullError, StreamClosedError):
            stream.close()
