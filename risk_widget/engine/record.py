"""Saved games: versioned JSON that replays through the rules. See docs/saved-games.md."""

import json
import os
import re
import zlib
from collections import deque
from collections.abc import Iterator
from contextlib import suppress
from functools import lru_cache
from pathlib import Path
from typing import Annotated, Any, NamedTuple

import msgspec

from ..inputs import MAX_ARMIES, MAX_NAME_LENGTH, one_line, printable_name, shown
from .actions import Action, MissTurn, RecordedAction
from .board import restored_board, stored_board
from .core.balanced import LOSSES, MOST_ATTACKERS
from .core.bitsets import members
from .core.cards import MOST_SET_VALUE
from .core.layout import BALANCED, DRAW, ROLL
from .core.setup import scatter_choices
from .errors import BadRecord
from .handovers import Handover
from .map_file import StoredBoard
from .position import StoredPosition
from .public_state import setting_of
from .rules import Rules, is_classic, stored_rules
from .setting import Setting
from .state import GameState
from .translate import Faces, faces_of, losses_of, outcome_of, recorded_move, roll_of

FORMAT = "risk-widget game"
VERSION = 3
MAX_BYTES = 64 * 2**20
# A game that is played on can pile up more armies than a new position may start with.
MOST_STORED_ARMIES = 1000 * MAX_ARMIES
_LOSSES = re.compile(r"lost (\d{1,4}), destroyed (\d{1,4})")
_UNCAPPED = 2**62  # a set's value, before version 3

_Word = Annotated[int, msgspec.Meta(ge=0, lt=2**32)]
_Stream = tuple[_Word, _Word, _Word, _Word]


class _Generator(msgspec.Struct):
    dice: _Stream
    deck: _Stream
    bots: Annotated[str, msgspec.Meta(pattern="^[0-9a-f]{32}$")]


class _Record(msgspec.Struct):
    format: str
    version: int
    board: StoredBoard
    rules: Rules
    seats: int
    choose_defense: list[int]
    start: StoredPosition
    actions: list[RecordedAction]
    chance: list[str | None]
    end: Any
    generator: _Generator
    table: Any = None
    names: list[str] | None = None
    handovers: tuple[Handover, ...] = ()


class Saved(NamedTuple):
    game: GameState
    table: Any  # what a table stored beside the game, if one did


def encode(game: GameState, table: object = None, least_version: int = 1) -> bytes:
    """In the earliest version that can hold the game, so that more releases can read it."""
    board, state, actions = stored_board(game.board), game.core[0], game.actions()
    data = msgspec.to_builtins(
        {
            "format": FORMAT,
            "version": 3
            if _needs_version_3(game, actions)
            else max(least_version, board.least_version()),
            "board": board,
            "rules": stored_rules(game.rules),
            "seats": game.seats,
            "choose_defense": game.choose_defense,
            "start": game.restarted().position(),
            "actions": actions,
            "chance": stored_chance(game),
            "end": game.position(),
            "generator": {
                "dice": [int(state.dice_stream[word]) for word in range(4)],
                "deck": [int(state.deck_stream[word]) for word in range(4)],
                "bots": f"{game.bot_key:032x}",
            },
            "table": table,
            "names": game.names,
            **({"handovers": game.handovers} if game.handovers else {}),
        }
    )
    content = msgspec.json.encode({**data, "checksum": checksum(data)}) + b"\n"
    if len(content) > MAX_BYTES:
        raise ValueError(f"This game is too long to save: the limit is {MAX_BYTES >> 20} MB")
    return content


def checksum(data: object) -> str:
    """Of the values and not the text, so that a file may be reformatted."""
    return f"{zlib.crc32(msgspec.json.encode(data, order='sorted')):08x}"


def _reaches_cap(sets_traded: int) -> bool:
    """Whether the classic values, which rise by 5, may have come to their limit."""
    return 5 * sets_traded >= MOST_SET_VALUE


def _needs_version_3(game: GameState, actions: list[Action]) -> bool:
    was_capped = _reaches_cap(game.sets_traded) and game.core[0].set_cap != _UNCAPPED
    return (
        was_capped
        or MissTurn() in actions
        or any(game.restarted().misses)
        or not is_classic(game.rules, game.seats)
    )


def stored_chance(game: GameState, first: int = 0) -> list[str | None]:
    return [_outcome_text(outcome, setting_of(game)) for outcome in game.outcomes[first:]]


def _outcome_text(outcome: int, setting: Setting) -> str | None:
    names = setting.board.territories
    if outcome < LOSSES:
        return names[outcome] if outcome < len(names) else None  # a wild card
    if outcome < 2 * LOSSES:
        return "lost {}, destroyed {}".format(*losses_of(outcome))
    return _roll_text(outcome, setting.faces)


@lru_cache(maxsize=4096)
def _roll_text(roll: int, dice: tuple[Faces, Faces]) -> str:
    return " v ".join(_separator(dice).join(map(str, faces)) for faces in faces_of(roll, dice))


def _separator(dice: tuple[Faces, Faces]) -> str:
    return "" if all(die[0] >= 0 and die[-1] <= 9 for die in dice) else ","


def _checked_roll(text: str | None, numbers: tuple[int, int], setting: Setting) -> int:
    with suppress(ValueError):
        sides = (text or "").split(" v ")
        attack, defense = (
            tuple(map(int, side.split(",") if _separator(setting.faces) else side))
            for side in sides
        )
        if (len(attack), len(defense)) == numbers:
            return roll_of(attack, defense, setting.faces)
    raise ValueError(f"{shown(text)} is not a roll of {numbers[0]} dice against {numbers[1]}")


def _checked_losses(text: str | None, attackers: int, defenders: int) -> int:
    if found := _LOSSES.fullmatch(text or ""):
        left = attackers - int(found[1]), defenders - int(found[2])
        if min(left) == 0 < max(left):
            return outcome_of(int(found[1]), int(found[2]))
    raise ValueError(f"{shown(text)} is no end of a blitz of {attackers} against {defenders}")


def read(path: str | os.PathLike[str]) -> Saved:
    try:
        with Path(path).expanduser().open("rb") as file:
            content = file.read(MAX_BYTES + 1)
    except OSError as error:
        raise BadRecord(f"Cannot read {os.fspath(path)}: {error.strerror}") from error
    return decode(content, Path(path).name)


def decode(content: bytes, name: str) -> Saved:
    try:
        return _decoded(content)
    except (ValueError, RecursionError) as error:
        cause = "it is nested too deeply" if isinstance(error, RecursionError) else error
        raise BadRecord(f"Cannot load {name}: {cause}") from None


def _decoded(content: bytes) -> Saved:
    if len(content) > MAX_BYTES:
        raise ValueError(f"it is larger than the limit of {MAX_BYTES >> 20} MB")
    if not content.strip():
        raise ValueError("the file is empty")
    try:
        data = json.loads(content)
    except ValueError as error:
        raise ValueError(f"it is truncated, damaged or not JSON ({error})") from None
    if not isinstance(data, dict) or data.get("format") != FORMAT:
        raise ValueError("it is not a saved game of risk-widget")
    version = data.get("version")
    if type(version) is not int or version < 1:
        raise ValueError(f"it is damaged: its format version is {shown(version)}")
    if version > VERSION:
        raise ValueError(
            f"it is from a newer release (format version {shown(version)}, and this release "
            f"reads up to {VERSION}). Upgrade risk-widget to open it"
        )
    stated_checksum = data.pop("checksum", None)
    try:
        record = msgspec.convert(data, _Record)
        game = _opening(record)
    except (ValueError, msgspec.ValidationError) as error:
        raise ValueError(f"it is damaged: {error}") from None
    deque(replay(game, record.actions, record.chance), maxlen=0)
    if json.loads(msgspec.json.encode(game.position())) != record.end:
        raise ValueError("it is damaged: its actions do not lead to its final position")
    if checksum(data) != stated_checksum:
        raise ValueError("it is damaged: its checksum does not match its contents")
    return Saved(game, record.table)


def _opening(record: _Record) -> GameState:
    board = restored_board(record.board)
    game = GameState.arranged(
        record.start,
        record.seats,
        record.rules,
        0,
        board,
        record.choose_defense,
        MOST_STORED_ARMIES,
    )
    if record.version < 3 and _reaches_cap(record.start.sets_traded + len(record.actions)):
        game.core[0].set_cap = _UNCAPPED
        game.begin()
    generator = record.generator
    if not any(generator.dice) or not any(generator.deck):
        raise ValueError("the state of its dice is all zeros")
    for word in range(4):  # replaying draws nothing from them
        game.core[0].dice_stream[word] = generator.dice[word]
        game.core[0].deck_stream[word] = generator.deck[word]
    game.bot_key = int(generator.bots, 16)
    if record.names is not None:
        if len(record.names) != record.seats:
            raise ValueError(f"it names {len(record.names)} seats, not {record.seats}")
        game.names = tuple(map(_seat_name, record.names))
    game.handovers = record.handovers
    return game


def _seat_name(stored: str) -> str:
    """Tidied and not refused, since a game must not be lost to a name."""
    with suppress(ValueError):
        return printable_name(stored, "seat")
    return one_line(stored[:MAX_NAME_LENGTH]) or "Bot"


def replay(
    game: GameState, actions: list[RecordedAction], chance: list[str | None]
) -> Iterator[None]:
    """Yields after each action, so that a server can do other work meanwhile."""
    outcomes = _checked_outcomes(chance, game)
    for number, action in enumerate(actions, 1):
        try:
            game.make(recorded_move(action, game.numbering), outcomes)
        except ValueError as error:
            raise ValueError(
                f"action {number}, {shown(action)}, does not replay: {error}"
            ) from None
        yield
    if len(game.outcomes) < len(chance):
        raise ValueError("it is damaged: it has more dice and cards than its actions use")


def _checked_outcomes(stored: list[str | None], game: GameState) -> Iterator[int]:
    """Each stored outcome, if it is possible at the step that the game has reached."""
    state = game.core[0]
    for text in stored:
        if state.awaits == ROLL:
            yield _checked_roll(text, (state.attack_dice, state.defense_dice), setting_of(game))
        elif state.awaits == BALANCED:
            ours = min(state.armies[state.source] - state.blitz_keep, MOST_ATTACKERS)
            yield _checked_losses(text, ours, state.armies[state.target])
        elif state.awaits == DRAW:
            card = game.numbering.layout.wild if text is None else game.numbering.territory(text)
            if not state.deck[card]:
                raise ValueError(f"the {text or 'wild'} card is not in the deck")
            yield card
        else:
            territory = game.numbering.territory(text)
            if territory not in members(scatter_choices(state, game.data[0])):
                raise ValueError(f"auto-place could not have put an army in {text}")
            yield territory
    raise ValueError("the file has no dice or card for it")
