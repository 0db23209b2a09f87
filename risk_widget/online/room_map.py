"""A room's map. The room plays on the bare board, and its drawing is a file that clients fetch."""

import gzip
import hashlib
from collections.abc import Sequence
from functools import cache, lru_cache
from typing import NamedTuple

import msgspec

from ..engine import map_file, record
from ..engine.board import WORLD, Board, restored_board, stored_board
from ..engine.map_file import StoredBoard
from ..table.risk.positions import board_display

_MOST_PLAIN_BYTES = 100_000  # of a compressed drawing


class File(NamedTuple):
    """JSON that is too large to send down a socket again and again."""

    key: str  # a hash of the content, so that nobody can guess it and a browser can keep it
    gzipped: bytes

    @classmethod
    def of(cls, content: object) -> "File":
        text = msgspec.json.encode(content)
        return cls(hashlib.sha256(text).hexdigest()[:32], gzip.compress(text, 6))


class RoomMap(NamedTuple):
    board: Board  # without its artwork
    drawing: File  # a BoardDisplay
    has_artwork: bool  # of its own, which a saved game has to carry
    is_plain: bool  # whether it suits a client that cannot fetch files


def is_plain(board: Board) -> bool:
    """Whether release 3f841b9 can play on it."""
    return msgspec.structs.replace(stored_board(board), artwork=None).least_version() == 1


@cache
def world_map() -> RoomMap:
    return prepared(stored_board(WORLD))


def prepared(stored: StoredBoard) -> RoomMap:
    """Checking a drawing or laying one out can take seconds, so a broker has a worker do it."""
    board = restored_board(stored)
    bare = restored_board(msgspec.structs.replace(stored_board(board), artwork=None))
    drawing = File.of(board_display(board))
    is_small = len(drawing.gzipped) <= _MOST_PLAIN_BYTES
    return RoomMap(bare, drawing, stored.artwork is not None, is_small and is_plain(board))


def prepared_from(parts: Sequence[bytes]) -> RoomMap:
    """From the parts of a map file."""
    try:
        return prepared(map_file.decode(b"".join(parts)))
    except ValueError as error:
        raise ValueError(f"The server cannot use this map: {error}") from None


@lru_cache(maxsize=16)
def inline(drawing: File) -> msgspec.Raw:
    return msgspec.Raw(gzip.decompress(drawing.gzipped))


def record_with_artwork(saved_game: bytes, drawing: File) -> File:
    """Also work for a worker."""
    data = msgspec.json.decode(saved_game)
    data["board"]["artwork"] = msgspec.json.decode(gzip.decompress(drawing.gzipped))["artwork"]
    del data["checksum"]
    return File.of(msgspec.json.encode({**data, "checksum": record.checksum(data)}).decode())
