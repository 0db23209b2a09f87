"""Rooms in SQLite. docs/hosting.md describes the format."""

import sqlite3
import time
from collections.abc import Generator
from contextlib import suppress
from dataclasses import dataclass
from itertools import count
from pathlib import Path
from typing import NamedTuple

import msgspec

from ..engine import record
from ..engine.board import stored_board
from ..engine.game import game_of
from ..engine.map_file import StoredBoard
from ..online.room import Room, Timeouts
from ..online.room_map import File, RoomMap, world_map
from ..online.roster import DAY, IDLE_DAYS, IDLE_DAYS_UNSTARTED, Roster
from ..table.risk.game import replay
from ..table.router import ANSWERS_KEPT
from .campaign_store import CampaignStore
from .log_flusher import LogFlusher

MOST_ROOMS = 1000  # whose games have not finished
MOST_MAP_BYTES = 2**30  # of all rooms together

# Each room writes to a page of its own: keep those in memory, and seldom copy them from the WAL.
_SETTINGS = """
    PRAGMA journal_mode = WAL; PRAGMA synchronous = NORMAL; PRAGMA foreign_keys = ON;
    PRAGMA cache_size = -32000; PRAGMA wal_autocheckpoint = 4000;
"""
# The script at index n takes a database from format version n to n + 1.
_MIGRATIONS = (
    """
    CREATE TABLE IF NOT EXISTS rooms (
        invite TEXT PRIMARY KEY, roster BLOB NOT NULL, network INTEGER NOT NULL,
        expires REAL NOT NULL, opening BLOB, last_record BLOB
    );
    CREATE TABLE IF NOT EXISTS changes (
        invite TEXT REFERENCES rooms ON DELETE CASCADE, number INTEGER, seconds REAL NOT NULL,
        kept INTEGER NOT NULL, actions BLOB NOT NULL, chance BLOB NOT NULL, request TEXT,
        PRIMARY KEY (invite, number)
    ) WITHOUT ROWID;
    CREATE TABLE IF NOT EXISTS ports (address TEXT PRIMARY KEY, port INTEGER NOT NULL);
    """,
    # Only a replay can tell if an older room's game is over, so it counts once someone opens it.
    """
    ALTER TABLE rooms ADD COLUMN unfinished INTEGER NOT NULL DEFAULT 0;
    CREATE INDEX unfinished_rooms ON rooms (unfinished);
    CREATE INDEX rooms_on_network ON rooms (network);
    CREATE INDEX rooms_by_expiry ON rooms (expires);
    """,
    # An older room has its board in its roster, until someone opens it.
    """
    CREATE TABLE maps (
        invite TEXT PRIMARY KEY REFERENCES rooms ON DELETE CASCADE, key TEXT NOT NULL,
        has_artwork INTEGER NOT NULL, is_plain INTEGER NOT NULL, board BLOB NOT NULL,
        drawing BLOB NOT NULL
    );
    """,
    # Rosters now have timers, and games may be of any mode.
    """
    ALTER TABLE rooms ADD COLUMN due REAL;
    CREATE INDEX due_rooms ON rooms (due) WHERE due IS NOT NULL;
    """,
    """
    CREATE TABLE campaigns (
        invite TEXT PRIMARY KEY, roster BLOB NOT NULL, head BLOB NOT NULL,
        network INTEGER NOT NULL, unfinished INTEGER NOT NULL, expires REAL NOT NULL
    );
    CREATE TABLE campaign_changes (
        invite TEXT REFERENCES campaigns ON DELETE CASCADE, number INTEGER,
        kept_actions INTEGER NOT NULL, actions BLOB NOT NULL, kept_dice INTEGER NOT NULL,
        dice TEXT NOT NULL, PRIMARY KEY (invite, number)
    ) WITHOUT ROWID;
    """,
)
VERSION = len(_MIGRATIONS)


class InUse(ValueError):
    pass


@dataclass
class Bookmark:
    """How much of a room is stored."""

    invite: str  # a digest
    row: tuple[object, ...] | None = None  # what tells if the room's row is up to date
    expires: float = 0
    referee: object = None
    number: int = -1
    map: RoomMap | None = None


class StoredMap(NamedTuple):
    """A `RoomMap` whose board has yet to be checked and built."""

    board: bytes
    drawing: File
    has_artwork: bool
    is_plain: bool


class StoredRoom(NamedTuple):
    room: Room
    mark: Bookmark
    requests: list[str]  # the last ones that changed its game


class Store:
    def __init__(self, path: Path) -> None:
        path.parent.mkdir(parents=True, exist_ok=True)
        path.touch(0o600)  # it has every hand
        self._db = sqlite3.connect(path, timeout=0)
        try:
            self._db.execute("PRAGMA locking_mode = EXCLUSIVE")  # a room has one true game
            if (version := self._db.execute("PRAGMA user_version").fetchone()[0]) > VERSION:
                raise ValueError(
                    f"{path.name} is from a newer release (format version {version}). "
                    "Upgrade risk-widget to open it"
                )
            steps = "".join(_MIGRATIONS[version:])
            self._db.executescript(
                f"{_SETTINGS} BEGIN; {steps} PRAGMA user_version = {VERSION}; COMMIT;"
            )
        except (ValueError, sqlite3.Error) as error:
            self._db.close()
            if getattr(error, "sqlite_errorcode", None) == sqlite3.SQLITE_BUSY:
                raise InUse(f"Another server is using {path}") from None
            raise
        self.campaigns, self._flusher = CampaignStore(self._db), LogFlusher(path.resolve())

    @classmethod
    def first_free(cls, path: Path) -> "Store":
        """This database or, while another broker has it, a numbered one beside it."""
        for number in count(2):
            with suppress(InUse):
                store = cls(path)
                break
            path = path.with_name(f"{path.name.split('.')[0]}.{number}.db")
        return store

    def close(self) -> None:
        self._flusher.close()
        self._db.close()

    def has(self, invite: str) -> bool:
        return bool(self._db.execute("SELECT 1 FROM rooms WHERE invite = ?", (invite,)).fetchone())

    def check_space(self) -> None:
        query = "SELECT count(*) FROM rooms WHERE unfinished = 1"
        if self._db.execute(query).fetchone()[0] >= MOST_ROOMS:
            raise ValueError(f"This server has its limit of {MOST_ROOMS:,} rooms")

    def check_map_space(self, room_map: RoomMap) -> None:
        query = "SELECT total(length(board) + length(drawing)) FROM maps"
        if room_map is not world_map() and self._db.execute(query).fetchone()[0] >= MOST_MAP_BYTES:
            raise ValueError(f"This server has its limit of {MOST_MAP_BYTES >> 20:,} MB of maps")

    def write(self, room: Room, mark: Bookmark, request: str | None) -> None:
        """Add what has changed to the next commit. After a failure the bookmark is useless."""
        db, referee, roster = self._db, room.referee, room.roster
        # The settings are replaced when they change, and the chat changes only at its end.
        changing = msgspec.structs.replace(roster, settings=None, chat=roster.chat[-1:])
        row = msgspec.json.encode(changing), not room.is_finished, roster.settings
        is_kept = referee or roster.is_club or roster.is_correspondence
        idle_days = IDLE_DAYS if is_kept else IDLE_DAYS_UNSTARTED
        expires = max(time.time(), roster.settings.starts_at or 0) + idle_days * DAY
        if row != mark.row or expires > mark.expires + DAY / 24:
            db.execute(
                "INSERT INTO rooms (invite, roster, unfinished, network, expires, due) "
                "VALUES (?, ?, ?, ?, ?, ?) ON CONFLICT (invite) DO UPDATE SET "
                "(roster, unfinished, network, expires, due) = (excluded.roster, "
                "excluded.unfinished, excluded.network, excluded.expires, excluded.due)",
                (
                    mark.invite,
                    msgspec.json.encode(roster),
                    row[1],
                    roster.network,
                    expires,
                    room.due_at,
                ),
            )
            mark.row, mark.expires = row, expires
        if room.map is not mark.map:
            self._write_map(mark.invite, room.map)
            mark.map = room.map
        if referee and referee is not mark.referee:
            db.execute("DELETE FROM changes WHERE invite = ?", (mark.invite,))
            db.execute(
                "UPDATE rooms SET opening = ?, last_record = ? WHERE invite = ?",
                (referee.game.encode_opening(), room.last_record, mark.invite),
            )
            mark.referee, mark.number = referee, -1
        if referee and referee.number != mark.number:
            db.execute(
                "INSERT INTO changes VALUES (?, ?, ?, ?, ?, ?, ?)",
                (mark.invite, referee.number, referee.seconds, *referee.game.new_steps(), request),
            )
            mark.number = referee.number

    def _write_map(self, invite: str, room_map: RoomMap) -> None:
        self._db.execute("DELETE FROM maps WHERE invite = ?", (invite,))
        if room_map.drawing.key != world_map().drawing.key:
            board, (key, drawing), *flags = room_map
            row = invite, key, *flags, msgspec.json.encode(stored_board(board)), drawing
            self._db.execute("INSERT INTO maps VALUES (?, ?, ?, ?, ?, ?)", row)

    def map_of(self, invite: str) -> StoredMap | StoredBoard | None:
        """None stands for the world."""
        query = "SELECT board, key, drawing, has_artwork, is_plain FROM maps WHERE invite = ?"
        if row := self._db.execute(query, (invite,)).fetchone():
            return StoredMap(row[0], File(row[1], row[2]), bool(row[3]), bool(row[4]))
        row = self._db.execute("SELECT roster FROM rooms WHERE invite = ?", (invite,)).fetchone()
        return msgspec.json.decode(row[0], type=Roster).settings.board if row else None

    def commit(self) -> None:
        self._db.commit()

    def flush_soon(self) -> None:
        """Have all that is committed written to the disk, in the background."""
        self._flusher.follow(self._db.total_changes)

    def roll_back(self) -> None:
        self._db.rollback()

    def load(
        self, invite: str, timeouts: Timeouts, room_map: RoomMap | None = None
    ) -> Generator[None, None, StoredRoom | None]:
        """It yields after each small part of the work, so that other rooms can play on.

        `room_map` is what `map_of` has led to, unless that is the world.
        """
        query = "SELECT roster, expires, opening, last_record FROM rooms WHERE invite = ?"
        if not (row := self._db.execute(query, (invite,)).fetchone()):
            return None
        text, expires, opening, last_record = row
        roster, room_map = msgspec.json.decode(text, type=Roster), room_map or world_map()
        mark = Bookmark(invite, None, expires, map=None if roster.settings.board else room_map)
        room = Room(roster, timeouts, room_map)
        room.last_record = last_record
        if not opening:
            return StoredRoom(room, mark, [])
        state = record.decode(opening, "the room").game
        yield
        rows = self._db.execute(
            "SELECT number, seconds, request, kept, actions, chance FROM changes "
            "WHERE invite = ? ORDER BY number",
            (invite,),
        ).fetchall()
        yield from replay(state, [row[3:] for row in rows])
        mark.number, seconds, *_ = rows[-1]
        room.play(game_of(state), mark.number, seconds)
        mark.referee = room.referee
        return StoredRoom(room, mark, [row[2] for row in rows if row[2]][-ANSWERS_KEPT:])

    def delete(self, invite: str) -> None:
        with self._db as db:
            db.execute("DELETE FROM rooms WHERE invite = ?", (invite,))

    def roster_of(self, invite: str) -> tuple[Roster, bool] | None:
        """And whether its game is unfinished."""
        query = "SELECT roster, unfinished FROM rooms WHERE invite = ?"
        row = self._db.execute(query, (invite,)).fetchone()
        return (msgspec.json.decode(row[0], type=Roster), bool(row[1])) if row else None

    def due(self, now: float) -> list[str]:
        """The correspondence games in which a deadline has passed, or a bot is to move."""
        return [
            row[0] for row in self._db.execute("SELECT invite FROM rooms WHERE due <= ?", (now,))
        ]

    def expired(self) -> list[str]:
        rows = self._db.execute("SELECT invite FROM rooms WHERE expires < ?", (time.time(),))
        return [invite for (invite,) in rows]

    def wants_network(self) -> bool:
        query = "SELECT 1 FROM rooms WHERE network = 1 UNION SELECT 1 FROM campaigns WHERE network"
        return bool(self._db.execute(query).fetchone())

    def port(self, address: str) -> int:
        """The port that links to this address were given, or 0."""
        row = self._db.execute("SELECT port FROM ports WHERE address = ?", (address,)).fetchone()
        return int(row[0]) if row else 0

    def keep_port(self, address: str, port: int) -> None:
        with self._db as db:
            db.execute("INSERT OR REPLACE INTO ports VALUES (?, ?)", (address, port))
