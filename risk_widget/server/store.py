"""Rooms in SQLite. docs/hosting.md describes the format."""

import sqlite3
import time
from contextlib import suppress
from dataclasses import dataclass
from itertools import count
from pathlib import Path

import msgspec

from ..engine import record
from ..engine.actions import AnyAction
from ..engine.translate import action_of
from ..online.room import Patience, Room
from ..online.roster import Roster
from ..online.shared import SharedTable

VERSION = 1
MOST_ROOMS = 1000
DAY = 24 * 60 * 60
IDLE_DAYS, IDLE_DAYS_UNSTARTED = 14, 1
REQUESTS_KEPT = 500

_SCHEMA = f"""
PRAGMA journal_mode = WAL;
PRAGMA synchronous = NORMAL;
PRAGMA foreign_keys = ON;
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
PRAGMA user_version = {VERSION};
"""


class InUse(ValueError):
    pass


@dataclass
class Bookmark:
    """How much of a room is stored."""

    invite: str  # a digest
    roster: bytes = b""
    expires: float = 0
    table: SharedTable | None = None
    number: int = -1
    moves: int = 0
    outcomes: int = 0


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
            self._db.executescript(_SCHEMA)
        except (ValueError, sqlite3.Error) as error:
            self._db.close()
            if getattr(error, "sqlite_errorcode", None) == sqlite3.SQLITE_BUSY:
                raise InUse(f"Another server is using {path}") from None
            raise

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
        self._db.close()

    def has(self, invite: str) -> bool:
        return bool(self._db.execute("SELECT 1 FROM rooms WHERE invite = ?", (invite,)).fetchone())

    def check_space(self) -> None:
        if self._db.execute("SELECT count(*) FROM rooms").fetchone()[0] >= MOST_ROOMS:
            raise ValueError(f"This server has its limit of {MOST_ROOMS:,} rooms")

    def save(self, room: Room, mark: Bookmark, request: str | None) -> None:
        """Store what has changed, in one transaction. After a failure the bookmark is useless."""
        table, roster = room.table, msgspec.json.encode(room.roster)
        idle_days = IDLE_DAYS if table or room.roster.is_club else IDLE_DAYS_UNSTARTED
        expires = max(time.time(), room.roster.settings.starts_at or 0) + idle_days * DAY
        with self._db as db:
            if roster != mark.roster or expires > mark.expires + DAY / 24:
                db.execute(
                    "INSERT INTO rooms (invite, roster, network, expires) VALUES (?, ?, ?, ?) "
                    "ON CONFLICT (invite) DO UPDATE SET roster = excluded.roster, "
                    "network = excluded.network, expires = excluded.expires",
                    (mark.invite, roster, room.roster.network, expires),
                )
                mark.roster, mark.expires = roster, expires
            if table and table is not mark.table:
                db.execute("DELETE FROM changes WHERE invite = ?", (mark.invite,))
                opening = record.encode(table.game._restarted(table.game._opening))
                db.execute(
                    "UPDATE rooms SET opening = ?, last_record = ? WHERE invite = ?",
                    (opening, room.last_record, mark.invite),
                )
                mark.table, mark.number, mark.moves, mark.outcomes = table, -1, 0, 0
            if table and table.number != mark.number:
                self._add_change(table, mark, request)

    def _add_change(self, table: SharedTable, mark: Bookmark, request: str | None) -> None:
        game = table.game
        kept = min(mark.moves, len(game._moves))  # fewer after a take-back, which undoes no chance
        actions = msgspec.json.encode([action_of(move, game.board) for move in game._moves[kept:]])
        chance = msgspec.json.encode(record.stored_chance(game, mark.outcomes))
        self._db.execute(
            "INSERT INTO changes VALUES (?, ?, ?, ?, ?, ?, ?)",
            (mark.invite, table.number, table.seconds, kept, actions, chance, request),
        )
        mark.number, mark.moves, mark.outcomes = table.number, len(game._moves), len(game._outcomes)

    def load(self, invite: str, patience: Patience) -> tuple[Room, Bookmark, list[str]] | None:
        """A room, with the last requests that changed its game."""
        query = "SELECT roster, expires, opening, last_record FROM rooms WHERE invite = ?"
        if not (row := self._db.execute(query, (invite,)).fetchone()):
            return None
        stored, expires, opening, last_record = row
        roster, mark = msgspec.json.decode(stored, type=Roster), Bookmark(invite, stored, expires)
        requests = self._replay(opening, roster, mark) if opening else []
        room = Room(roster, mark.table, patience)
        room.last_record = last_record
        return room, mark, requests[-REQUESTS_KEPT:]

    def _replay(self, opening: bytes, roster: Roster, mark: Bookmark) -> list[str]:
        game, actions, chance = record.decode(opening, "the room").game, list[AnyAction](), []
        rows = self._db.execute(
            "SELECT number, seconds, kept, actions, chance, request FROM changes "
            "WHERE invite = ? ORDER BY number",
            (mark.invite,),
        ).fetchall()
        for _, _, kept, added, outcomes, _ in rows:
            actions[kept:] = msgspec.json.decode(added, type=list[AnyAction])
            chance += msgspec.json.decode(outcomes, type=list[str | None])
        record.replay(game, actions, chance)
        mark.number, seconds, *_ = rows[-1]
        mark.moves, mark.outcomes = len(actions), len(chance)
        mark.table = SharedTable(game, roster, mark.number, seconds)
        return [request for *_, request in rows if request]

    def delete(self, invite: str) -> None:
        with self._db as db:
            db.execute("DELETE FROM rooms WHERE invite = ?", (invite,))

    def expired(self) -> list[str]:
        rows = self._db.execute("SELECT invite FROM rooms WHERE expires < ?", (time.time(),))
        return [invite for (invite,) in rows]

    def wants_network(self) -> bool:
        return bool(self._db.execute("SELECT 1 FROM rooms WHERE network").fetchone())

    def port(self, address: str) -> int:
        """The port that links to this address were given, or 0."""
        row = self._db.execute("SELECT port FROM ports WHERE address = ?", (address,)).fetchone()
        return int(row[0]) if row else 0

    def keep_port(self, address: str, port: int) -> None:
        with self._db as db:
            db.execute("INSERT OR REPLACE INTO ports VALUES (?, ?)", (address, port))
