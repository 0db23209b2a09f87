"""A tournament's games in an SQLite file. docs/saved-games.md has the format."""

import os
import sqlite3
import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import fields
from pathlib import Path
from typing import Self

import msgspec
import numpy as np

from ...engine.errors import BadRecord
from ...engine.record import StoredBoard, restored_board, stored_board
from ...engine.rules import Rules
from ...inputs import shown
from ..errors import Fault
from ..planning.settings import Plan
from ..running.signature import signature
from ..running.worker import Job
from .played_games import Ledger, merged, row_dtype

APPLICATION_ID = int.from_bytes(b"Risk")
VERSION = 1
_GAMES_A_ROW = 10_000  # SQLite limits a row to 1 GB
# Deals that are played again for a user's bot. A hash cannot see into all that a bot imports.
_DEALS_IF_CHANGED, _DEALS_IF_SAME = 10, 2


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

    def plan(self) -> Plan:
        same = {field.name: getattr(self, field.name) for field in fields(Plan)}
        return Plan(**{**same, "seed": int(self.seed), "board": restored_board(self.board)})


class Checkpoint:
    """Each batch is one transaction, so a kernel that dies leaves a file that is whole."""

    def __init__(self, path: str | os.PathLike[str], must_exist: bool = False) -> None:
        if not isinstance(path, str | os.PathLike):
            raise ValueError(f"A checkpoint is given by its file's path, not as {shown(path)}")
        self._path = Path(path).expanduser()
        self._must_exist = must_exist

    def __enter__(self) -> Self:
        with self._explained():
            if self._must_exist and not self._path.exists():
                raise ValueError("there is no such file")
            # Not as a URI, in which SQLite refuses the host of a Windows network path.
            self._file = sqlite3.connect(self._path.absolute())
            try:
                self._settings = self._read_settings()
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
            raise BadRecord(f"Cannot use {self._path} as a checkpoint: {error}") from None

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
        if self._value("PRAGMA user_version") != VERSION:
            raise ValueError("a newer risk-widget wrote it")
        return msgspec.json.decode(str(self._value("SELECT json FROM settings")), type=_Settings)

    @property
    def seed(self) -> int | None:
        return int(self._settings.seed) if self._settings else None

    def read(self) -> tuple[Plan, Ledger]:
        with self._explained():
            if not self._settings:
                raise ValueError("it holds no tournament")
            plan = self._settings.plan()
            batches = self._file.execute("SELECT games, moves, faults FROM batches ORDER BY rowid")
            ledgers = [
                Ledger(
                    np.frombuffer(rows, row_dtype(plan.seats)),
                    msgspec.msgpack.decode(moves, type=dict[int, bytes]),
                    msgspec.msgpack.decode(faults, type=dict[int, list[Fault]]),
                )
                for rows, moves, faults in batches
            ]
            return plan, merged(ledgers, plan.seats)

    def resume(self, job: Job) -> Ledger:
        """The games so far, if they are those that `job` would play."""
        signatures = [signature(bot) for bot in job.bots]
        if not self._settings:
            with self._transaction():
                self._create(job.plan, signatures, job.timeout)
            return merged([], job.plan.seats)
        plan, ledger = self.read()
        for field in fields(Plan):
            stored, asked = getattr(plan, field.name), getattr(job.plan, field.name)
            if stored != asked and field.name in ("kinds", "defends"):
                raise self._mismatch("other bots of these names")
            if stored != asked:
                raise self._mismatch(f"{field.name}={stored!r:.300}, not {asked!r:.300}")
        if ledger.faults and (job.stop_at_fault or job.timeout != self._settings.timeout):
            raise self._mismatch(
                f'forfeits, from on_error="forfeit", timeout={self._settings.timeout}'
            )
        for bot, (name, stored) in enumerate(
            zip(plan.names, self._settings.signatures, strict=True)
        ):
            has_changed = stored != signatures[bot]
            if has_changed and not _plays_as_before(job, ledger, bot, _DEALS_IF_CHANGED):
                raise self._mismatch(f"a version of {name!r} that played differently")
        for bot, name in enumerate(plan.names):
            if not plan.kinds[bot] and not _plays_as_before(job, ledger, bot, _DEALS_IF_SAME):
                warnings.warn(
                    f"Games of {name!r} in {self._path} do not repeat. If a module that a bot "
                    "imports has changed, these results mix two versions of it",
                    stacklevel=3,
                )
                break
        return ledger

    def _mismatch(self, what: str) -> ValueError:
        return ValueError(
            f"{self._path} holds a tournament with {what}. Name another file, or delete that one"
        )

    def _create(self, plan: Plan, signatures: list[str], timeout: float | None) -> None:
        stored = {"seed": str(plan.seed), "board": stored_board(plan.board)}
        settings = _Settings(**{**vars(plan), **stored}, signatures=signatures, timeout=timeout)
        self._file.execute(f"PRAGMA application_id = {APPLICATION_ID}")
        self._file.execute(f"PRAGMA user_version = {VERSION}")
        self._file.execute("CREATE TABLE settings (json TEXT)")
        self._file.execute("CREATE TABLE batches (games BLOB, moves BLOB, faults BLOB)")
        text = msgspec.json.encode(settings).decode()
        self._file.execute("INSERT INTO settings VALUES (?)", [text])

    def _insert(self, ledger: Ledger) -> None:
        blobs = ledger.rows.tobytes(), *map(msgspec.msgpack.encode, ledger[1:])
        self._file.execute("INSERT INTO batches VALUES (?, ?, ?)", blobs)

    def write(self, plan: Plan, ledger: Ledger) -> None:
        """All the games, or none: a failure leaves an empty file, which can be written again."""
        if self._settings:
            raise ValueError(f"{self._path} already holds a tournament. Name another file")
        with self._transaction():
            self._create(plan, [""] * len(plan.names), None)
            for part in ledger.parts(_GAMES_A_ROW // plan.games_a_deal * plan.games_a_deal):
                self._insert(part)

    def add(self, ledger: Ledger) -> None:
        if len(ledger.rows):
            with self._transaction():
                self._insert(ledger)


def _plays_as_before(job: Job, ledger: Ledger, bot: int, deals: int) -> bool:
    """Plays the first of a bot's deals again. A new comment or a counter changes none."""
    size = job.plan.games_a_deal
    by_deal = ledger.rows.reshape(-1, size)
    for stored in by_deal[np.flatnonzero((by_deal["lineup"][:, 0] == bot).any(1))[:deals]]:
        first = stored[0]
        deal = int(first["game"]) // size, int(first["seed"]), tuple(first["lineup"].tolist())
        batch = Job(job.plan, job.bots, job.timeout, stop_at_fault=False).play([deal])
        if batch.interrupted:
            raise KeyboardInterrupt
        again = batch.ledger
        same_rows = all((again.rows[part] == stored[part]).all() for part in ("winner", "turns"))
        if not same_rows or any(ledger.moves.get(n) != moves for n, moves in again.moves.items()):
            return False
    return True
