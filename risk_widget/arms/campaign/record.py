"""Saved campaigns: versioned JSON that replays through the rules. See docs/campaign-scripts.md."""

import zlib
from pathlib import Path
from typing import Annotated, Any

import msgspec

from ...inputs import shown
from .actions import AnyAction, StandingOrders
from .opening import Start
from .state import State
from .turns import apply

FORMAT = "risk-widget campaign"
VERSION = 1
MOST_BYTES = 16 * 2**20
_Faces = Annotated[str, msgspec.Meta(pattern=r"\A[1-6]*\Z")]


class Record(msgspec.Struct, forbid_unknown_fields=True):
    format: str
    version: int
    start: Start
    actions: list[AnyAction]
    dice: _Faces  # all that have been rolled
    end: str  # a fingerprint of the position that they lead to
    seed: Annotated[str, msgspec.Meta(pattern=r"\A-?[0-9a-f]{1,1000}\Z")] | None = None
    supplied: _Faces = ""  # and not yet used
    standing_orders: dict[str, StandingOrders] = {}
    finishing: list[str] = []  # the battles that the attacker has asked to have fought at once
    table: Any = None  # what a table stored beside the game, if one did


class _Heading(msgspec.Struct):
    format: Any = None
    version: Any = None


def fingerprint(state: State) -> str:
    pieces = [(p.id, p.unit, p.power, p.place, p.ship) for _, p in sorted(state.pieces.items())]
    held = {power: sorted(developments) for power, developments in state.developments.items()}
    facts = state.round, state.power, state.phase, state.owner, state.treasury, held, pieces
    return f"{zlib.crc32(msgspec.json.encode(facts, order='sorted')):08x}"


def read(path: Path) -> bytes:
    """No more than it takes to tell that a file is too large."""
    with path.open("rb") as source:
        return source.read(MOST_BYTES + 1)


def decode(content: bytes, name: str) -> Record:
    if len(content) > MOST_BYTES:
        raise ValueError(f"{name} is too large for a campaign: the limit is {MOST_BYTES >> 20} MB")
    try:
        text = content.decode("utf-8-sig")
        heading = msgspec.json.decode(text, type=_Heading)
        if heading.format == FORMAT and heading.version == VERSION:
            return msgspec.json.decode(text, type=Record)
    except (ValueError, msgspec.MsgspecError, RecursionError) as error:
        raise ValueError(f"{name} is not a saved campaign, or is damaged: {error}") from None
    if heading.format != FORMAT:
        raise ValueError(f"{name} is not a saved campaign. Its format is {shown(heading.format)}")
    if type(heading.version) is not int or heading.version < VERSION:
        raise ValueError(f"{name} is damaged. Its format version is {shown(heading.version)}")
    raise ValueError(
        f"{name} has format version {shown(heading.version)}, and this release reads version "
        f"{VERSION}. Upgrade risk-widget to open it"
    )


def replay(state: State, action: AnyAction, index: int) -> None:
    try:
        apply(state, action)
    except ValueError as error:
        raise ValueError(f"Action {index + 1:,} cannot be replayed: {error}") from None
