"""A board as it is stored: in a map file, a saved game, a checkpoint or a room."""

import msgspec

from ..drawing.artwork import Artwork
from .mission import Mission
from .rules import CLASSIC_SEATS

FORMAT = "risk-widget map"
VERSION = 1
SUFFIX = ".riskmap"
MAX_BYTES = 6 * 2**20


class StoredBoard(msgspec.Struct, omit_defaults=True):
    # Lists keep their order in tools that sort an object's keys.
    territories: list[tuple[str, str, list[str]]]  # name, card symbol, neighbors
    continents: list[tuple[str, int, list[str]]]
    wilds: int
    starting_armies: list[tuple[int, int]]
    one_way: bool = False
    name: str = ""
    artwork: Artwork | None = None
    missions: list[Mission] = []

    def least_version(self) -> int:
        """Of a saved game or a checkpoint. Version 1 is kept for what earlier releases can read."""
        if self.missions or any(seats > CLASSIC_SEATS for seats, _ in self.starting_armies):
            return 3
        has_penalties = any(bonus < 0 for _, bonus, _ in self.continents)
        return 1 + bool(len(self.territories) > 64 or has_penalties or self.one_way or self.artwork)


class _Header(msgspec.Struct):
    format: str = ""
    version: int = 0


class _MapFile(msgspec.Struct):
    format: str
    version: int
    board: StoredBoard


def encode(board: StoredBoard) -> bytes:
    content = msgspec.json.encode(_MapFile(FORMAT, VERSION, board)) + b"\n"
    if len(content) > MAX_BYTES:
        raise ValueError(f"This map is too large to save: the limit is {MAX_BYTES >> 20} MB")
    return content


def decode(content: bytes | str) -> StoredBoard:
    """Raises ValueError with a cause that can follow "Cannot load the map:"."""
    if len(content) > MAX_BYTES:
        raise ValueError(f"it is larger than the limit of {MAX_BYTES >> 20} MB")
    try:
        header = msgspec.json.decode(content, type=_Header)
        if header.format != FORMAT:
            raise ValueError("it is not a map of risk-widget")
        if header.version > VERSION:
            raise ValueError("it is from a newer release. Upgrade risk-widget to open it")
        return msgspec.json.decode(content, type=_MapFile).board
    except (msgspec.DecodeError, RecursionError) as error:
        raise ValueError(f"it is damaged: {error}") from None
