"""Campaigns in the broker's database. docs/hosting.md describes the format."""

import sqlite3
import time
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from itertools import takewhile
from operator import is_

import msgspec

from ..arms import Campaign
from ..arms.campaign import record
from ..arms.campaign.actions import AnyAction
from ..arms.campaign.campaign import record_of, restored
from ..online.roster import DAY
from ..table.campaign.referee import Seat

MOST_CAMPAIGNS = 200  # that have not finished
IDLE_DAYS = 30  # after which one expires
_Change = tuple[int, bytes, int, str]


class CampaignRoster(msgspec.Struct):
    """All that is stored of a campaign besides its game."""

    host: str  # a digest, as are the seats' keys
    seats: list[Seat]
    network: bool = False
    number: int = 0
    changed_at: float = msgspec.field(default_factory=time.time)
    requests: list[str] = []  # the last ones that changed it, which a client may send again


@dataclass
class CampaignBookmark:
    """How much of a campaign is in the database."""

    invite: str  # a digest
    actions: Sequence[AnyAction] = ()
    dice: int = 0


def replayed(head: bytes, changes: list[_Change]) -> Campaign:
    """It is slow, so it runs in another process."""
    saved, dice = record.decode(head, "The stored campaign"), list[str]()
    for kept_actions, actions, kept_dice, faces in changes:
        saved.actions[kept_actions:] = msgspec.json.decode(actions, type=list[AnyAction])
        dice[kept_dice:] = faces
    return restored(msgspec.structs.replace(saved, dice="".join(dice)), "The stored campaign")


def _shared(stored: Sequence[AnyAction], present: Sequence[AnyAction]) -> int:
    """How many of the stored actions have not been taken back."""
    return sum(takewhile(bool, map(is_, stored, present)))


class CampaignStore:
    def __init__(self, db: sqlite3.Connection) -> None:
        self._db = db

    def check_space(self) -> None:
        query = "SELECT count(*) FROM campaigns WHERE unfinished"
        if self._db.execute(query).fetchone()[0] >= MOST_CAMPAIGNS:
            raise ValueError(f"This server has its limit of {MOST_CAMPAIGNS} campaigns")

    def write(self, bookmark: CampaignBookmark, roster: CampaignRoster, campaign: Campaign) -> None:
        saved = record_of(campaign)
        head = msgspec.json.encode(msgspec.structs.replace(saved, actions=[], dice=""))
        kept, expires = _shared(bookmark.actions, saved.actions), time.time() + IDLE_DAYS * DAY
        row = msgspec.json.encode(roster), head, roster.network, not campaign.is_over, expires
        with self._db as db:
            db.execute(
                "INSERT INTO campaigns VALUES (?, ?, ?, ?, ?, ?) ON CONFLICT (invite) "
                "DO UPDATE SET (roster, head, network, unfinished, expires) = (excluded.roster, "
                "excluded.head, excluded.network, excluded.unfinished, excluded.expires)",
                (bookmark.invite, *row),
            )
            if not kept == len(saved.actions) == len(bookmark.actions):
                new = (
                    msgspec.json.encode(saved.actions[kept:]),
                    bookmark.dice,
                    saved.dice[bookmark.dice :],
                )
                change = bookmark.invite, roster.number, kept, *new
                db.execute("INSERT INTO campaign_changes VALUES (?, ?, ?, ?, ?, ?)", change)
        bookmark.actions, bookmark.dice = campaign.actions, len(saved.dice)

    def read(self, invite: str) -> tuple[CampaignRoster, bytes, list[_Change]] | None:
        query = "SELECT roster, head FROM campaigns WHERE invite = ?"
        if not (row := self._db.execute(query, (invite,)).fetchone()):
            return None
        changes = self._db.execute(
            "SELECT kept_actions, actions, kept_dice, dice FROM campaign_changes "
            "WHERE invite = ? ORDER BY number",
            (invite,),
        )
        return msgspec.json.decode(row[0], type=CampaignRoster), row[1], changes.fetchall()

    def delete_expired(self, but: Collection[str]) -> None:
        query = "SELECT invite FROM campaigns WHERE expires < ?"
        expired = [row for row in self._db.execute(query, (time.time(),)) if row[0] not in but]
        with self._db as db:
            db.executemany("DELETE FROM campaigns WHERE invite = ?", expired)
