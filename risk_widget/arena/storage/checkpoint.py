"""A tournament's games in an SQLite file. docs/saved-games.md has the format."""

import os
import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import fields
from pathlib import Path
from typing import Self

import msgspec
import numpy as np
from numpy.lib.recfunctions import require_fields

from ...engine.board import restored_board, stored_board
from ...engine.errors import BadRecord
from ...engine.map_file import StoredBoard
from ...engine.rules import Rules, is_classic, stored_rules
from ...inputs import shown
from ..planning.settings import TournamentPlan
from .played_games import Fault, PlayedGames, Rows, merged, places_dtype, row_dtype, stored_dtype

APPLICATION_ID = int.from_bytes(b"Risk")
VERSION = 3
_GAMES_A_ROW = 10_000  # SQLite limits a row to 1 GB


class _Settings(msgspec.Struct):
    names: tuple[str, ...]
    kinds: tuple[str | None, ...]
    defends: tuple[bool, ...]
    seats: int
    seed: str  # it may pass 64 bits
    rules: Rules
    board: StoredBoard
    max_rounds: int
    lineup: tuple[int, ...] | None
    signatures: list[str]
    timeout: float | None

    def plan(self) -> TournamentPlan:
        same = {field.name: getattr(self, field.name) for field in fields(TournamentPlan)}
        return TournamentPlan(
            **{**same, "seed": int(self.seed), "board": restored_board(self.board)}
        )


class Checkpoint:
    """Each batch is one transaction, so a kernel that dies leaves a file that is whole."""

    def __init__(self, path: str | os.PathLike[str], must_exist: bool = False) -> None:
        if not isinstance(path, str | os.PathLike):
            raise ValueError(f"A checkpoint is given by its file's path, not as {shown(path)}")
        self.path = Path(path).expanduser()
        self._must_exist = must_exist

    def __enter__(self) -> Self:
        with self._explained():
            if self._must_exist and not self.path.exists():
                raise ValueError("there is no such file")
            # Not as a URI, in which SQLite refuses the host of a Windows network path.
            self._file = sqlite3.connect(self.path.absolute())
            try:
                self.settings = self._read_settings()
            except BaseException:
                self._file.close()
                raise
        return self

    def __exit__(self, *_: object) -> None:
        self._file.close()

    @contextmanager
    def _explained(self) -> Iterator[None]:
        try:
            yield
        except (sqlite3.Error, OSError, ValueError) as error:
            raise BadRecord(f"Cannot use {self.path} as a checkpoint: {error}") from None

    @contextmanager
    def _transaction(self) -> Iterator[None]:
        with self._explained(), self._file:
            self._file.execute("BEGIN")
            yield

    def _value(self, query: str) -> object:
        return (self._file.execute(query).fetchone() or [None])[0]

    def _read_settings(self) -> _Settings | None:
        if not self._value("SELECT count(*) FROM sqlite_master"):
            return None
        if self._value("PRAGMA application_id") != APPLICATION_ID:
            raise ValueError("it is another program's database")
        if self._value("PRAGMA user_version") not in range(1, VERSION + 1):
            raise ValueError("a newer risk-widget wrote it")
        return msgspec.json.decode(str(self._value("SELECT json FROM settings")), type=_Settings)

    @property
    def seed(self) -> int | None:
        return int(self.settings.seed) if self.settings else None

    def read(self) -> tuple[TournamentPlan, PlayedGames]:
        with self._explained():
            if not self.settings:
                raise ValueError("it holds no tournament")
            plan, seats = self.settings.plan(), self.settings.seats
            batches = self._file.execute("SELECT games, moves, faults FROM batches ORDER BY rowid")
            parts = [
                PlayedGames(
                    require_fields(np.frombuffer(rows, stored_dtype(seats)), row_dtype(seats)),
                    msgspec.msgpack.decode(moves, type=dict[int, bytes]),
                    msgspec.msgpack.decode(faults, type=dict[int, list[Fault]]),
                )
                for rows, moves, faults in batches
            ]
            played = merged(parts, seats)
            self._read_places(played.rows, seats)
            return plan, played

    def _read_places(self, rows: Rows, seats: int) -> None:
        if self._value("SELECT count(*) FROM sqlite_master WHERE name = 'places'"):
            stored = b"".join(part for (part,) in self._file.execute("SELECT games FROM places"))
            known = np.frombuffer(stored, places_dtype(seats))
            _, ours, theirs = np.intersect1d(rows["game"], known["game"], return_indices=True)
            rows["places"][ours] = known["places"][theirs]

    def create(self, plan: TournamentPlan, signatures: list[str], timeout: float | None) -> None:
        with self._transaction():
            self._create(plan, signatures, timeout)

    def _create(self, plan: TournamentPlan, signatures: list[str], timeout: float | None) -> None:
        stored = {"seed": str(plan.seed), "board": stored_board(plan.board)}
        settings = _Settings(**{**vars(plan), **stored}, signatures=signatures, timeout=timeout)
        self._file.execute(f"PRAGMA application_id = {APPLICATION_ID}")
        version = settings.board.least_version() if is_classic(plan.rules, plan.seats) else 3
        self._file.execute(f"PRAGMA user_version = {version}")
        self._file.execute("CREATE TABLE settings (json TEXT)")
        self._file.execute("CREATE TABLE batches (games BLOB, moves BLOB, faults BLOB)")
        values = {**msgspec.structs.asdict(settings), "rules": stored_rules(plan.rules)}
        text = msgspec.json.encode(values).decode()
        self._file.execute("INSERT INTO settings VALUES (?)", [text])

    def _insert(self, played: PlayedGames) -> None:
        seats = played.rows["lineup"].shape[1]
        games, places = (
            require_fields(played.rows, of(seats)) for of in (stored_dtype, places_dtype)
        )
        blobs = games.tobytes(), *map(msgspec.msgpack.encode, played[1:])
        self._file.execute("INSERT INTO batches VALUES (?, ?, ?)", blobs)
        self._file.execute("CREATE TABLE IF NOT EXISTS places (games BLOB)")
        self._file.execute("INSERT INTO places VALUES (?)", [places.tobytes()])

    def write(self, plan: TournamentPlan, played: PlayedGames) -> None:
        """All the games, or none: a failure leaves an empty file, which can be written again."""
        if self.settings:
            raise ValueError(f"{self.path} already holds a tournament. Name another file")
        with self._transaction():
            self._create(plan, [""] * len(plan.names), None)
            for part in played.parts(_GAMES_A_ROW // plan.games_a_deal * plan.games_a_deal):
                self._insert(part)

    def add(self, played: PlayedGames) -> None:
        if len(played.rows):
            with self._transaction():
                self._insert(played)
