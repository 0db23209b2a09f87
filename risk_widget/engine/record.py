"""Saved games: versioned JSON that replays through the rules. See docs/saved-games.md."""

import json
import os
import re
import zlib
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import Annotated, Any, NamedTuple

import msgspec

from ..files import replacing
from ..inputs import MAX_ARMIES, MAX_NAME_LENGTH, one_line, printable_name, shown
from .actions import AnyAction
from .board import Board, Card, Continent, board_from
from .core.bitsets import BIT
from .core.layout import DRAW, ROLL, WILD_CARD
from .core.setup import scatter_choices
from .errors import BadRecord
from .game import Game
from .handovers import Handover
from .position import Position, empty_memory, position_of
from .rules import Rules
from .translate import action_of, faces_of, move_of, roll_of

FORMAT = "risk-widget game"
VERSION = 1
MAX_BYTES = 64 * 2**20
# A game that is played on can pile up more armies than a new position may start with.
MOST_STORED_ARMIES = 1000 * MAX_ARMIES
_ROLL = re.compile(r"([1-6]{1,3}) v ([1-6]{1,2})")

_Word = Annotated[int, msgspec.Meta(ge=0, lt=2**32)]
_Stream = tuple[_Word, _Word, _Word, _Word]


class StoredBoard(msgspec.Struct):
    # Lists keep their order in tools that sort an object's keys.
    territories: list[tuple[str, str, list[str]]]  # name, card symbol, neighbors
    continents: list[tuple[str, int, list[str]]]
    wilds: int
    starting_armies: list[tuple[int, int]]


class _Position(Position):
    hands: list[list[Card]]
    discards: list[Card]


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
    start: _Position
    actions: list[AnyAction]
    chance: list[str | None]
    end: Any
    generator: _Generator
    table: Any = None
    names: list[str] | None = None
    handovers: tuple[Handover, ...] = ()


class Saved(NamedTuple):
    game: Game
    table: Any  # what a table stored beside the game, if one did


def encode(game: Game, table: object = None) -> bytes:
    game = game.copy()  # which no other thread is playing
    board, state = game.board, game._state[0]
    data = msgspec.to_builtins(
        {
            "format": FORMAT,
            "version": VERSION,
            "board": stored_board(board),
            "rules": game.rules,
            "seats": game.seats,
            "choose_defense": game.choose_defense,
            "start": _stored_position(game._restarted(game._opening)),
            "actions": [action_of(move, board) for move in game._moves],
            "chance": stored_chance(game),
            "end": _stored_position(game),
            "generator": {
                "dice": [int(state.dice_stream[word]) for word in range(4)],
                "deck": [int(state.deck_stream[word]) for word in range(4)],
                "bots": f"{game._bot_key:032x}",
            },
            "table": table,
            "names": game._names,
            **({"handovers": game._handovers} if game._handovers else {}),
        }
    )
    content = msgspec.json.encode({**data, "checksum": checksum(data)}) + b"\n"
    if len(content) > MAX_BYTES:
        raise ValueError(f"This game is too long to save: the limit is {MAX_BYTES >> 20} MB")
    return content


def checksum(data: object) -> str:
    """Of the values and not the text, so that a file may be reformatted."""
    return f"{zlib.crc32(msgspec.json.encode(data, order='sorted')):08x}"


def stored_board(board: Board) -> StoredBoard:
    pictured = zip(board.territories, board.cards, strict=False)
    return StoredBoard(
        [(name, card.symbol, list(board.neighbors[name])) for name, card in pictured],
        [(name, each.bonus, list(each.territories)) for name, each in board.continents.items()],
        len(board.cards) - len(board.territories),
        list(board.starting_armies.items()),
    )


def restored_board(stored: StoredBoard) -> Board:
    return board_from(
        {
            "neighbors": {name: near for name, _, near in stored.territories},
            "continents": {
                n: Continent(bonus, tuple(land)) for n, bonus, land in stored.continents
            },
            "cards": {name: symbol for name, symbol, _ in stored.territories},
            "wilds": stored.wilds,
            "starting_armies": dict(stored.starting_armies),
        }
    )


def _stored_position(game: Game) -> Position:
    return position_of(game, list(game._hands))


def stored_chance(game: Game, first: int = 0) -> list[str | None]:
    names = game.board.territories
    # A roll's digits make a larger number than any card or territory has.
    return [
        _roll_text(outcome)
        if outcome > WILD_CARD
        else None
        if outcome == WILD_CARD
        else names[outcome]
        for outcome in game._outcomes[first:]
    ]


def _roll_text(roll: int) -> str:
    return " v ".join("".join(map(str, faces)) for faces in faces_of(roll))


def write(path: str | os.PathLike[str], content: bytes) -> None:
    """Write a file whole or not at all."""
    target = Path(path).expanduser().resolve()
    try:
        with replacing(target) as draft, draft.open("xb") as file:
            file.write(content)
            file.flush()
            os.fsync(file.fileno())
    except OSError as error:
        raise type(error)(error.errno, error.strerror or str(error), str(target)) from None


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
    replay(game, record.actions, record.chance)
    if json.loads(msgspec.json.encode(_stored_position(game))) != record.end:
        raise ValueError("it is damaged: its actions do not lead to its final position")
    if checksum(data) != stated_checksum:
        raise ValueError("it is damaged: its checksum does not match its contents")
    return Saved(game, record.table)


def _opening(record: _Record) -> Game:
    board = restored_board(record.board)
    memory = empty_memory(record.seats, record.rules, board, record.choose_defense)
    game = Game._arranged(record.start, board, record.rules, memory, 0, MOST_STORED_ARMIES)
    generator = record.generator
    if not any(generator.dice) or not any(generator.deck):
        raise ValueError("the state of its dice is all zeros")
    for word in range(4):  # replaying draws nothing from them
        game._state[0].dice_stream[word] = generator.dice[word]
        game._state[0].deck_stream[word] = generator.deck[word]
    game._bot_key = int(generator.bots, 16)
    if record.names is not None:
        if len(record.names) != record.seats:
            raise ValueError(f"it names {len(record.names)} seats, not {record.seats}")
        game._names = tuple(map(_seat_name, record.names))
    game._handovers = record.handovers
    return game


def _seat_name(stored: str) -> str:
    """Tidied and not refused, since a game must not be lost to a name."""
    with suppress(ValueError):
        return printable_name(stored, "seat")
    return one_line(stored[:MAX_NAME_LENGTH]) or "Bot"


def replay(game: Game, actions: list[AnyAction], chance: list[str | None]) -> None:
    outcomes = _checked_outcomes(chance, game)
    for number, action in enumerate(actions, 1):
        try:
            game._make(move_of(action, game.board), outcomes)
        except ValueError as error:
            raise ValueError(
                f"action {number}, {shown(action)}, does not replay: {error}"
            ) from None
    if len(game._outcomes) < len(chance):
        raise ValueError("it is damaged: it has more dice and cards than its actions use")


def _checked_outcomes(stored: list[str | None], game: Game) -> Iterator[int]:
    """Each stored outcome, if it is possible at the step that the game has reached."""
    state, board = game._state[0], game.board
    for text in stored:
        if state.awaits == ROLL:
            roll = _ROLL.fullmatch(text or "")
            if not roll or tuple(map(len, roll.groups())) != (
                state.attack_dice,
                state.defense_dice,
            ):
                raise ValueError(
                    f"{shown(text)} is not a roll of {state.attack_dice} dice "
                    f"against {state.defense_dice}"
                )
            yield roll_of(tuple(map(int, roll[1])), tuple(map(int, roll[2])))
        elif state.awaits == DRAW:
            card = WILD_CARD if text is None else board._territory(text)
            if not state.deck[card]:
                raise ValueError(f"the {text or 'wild'} card is not in the deck")
            yield card
        else:
            territory = board._territory(text)
            if not scatter_choices(state) & BIT[territory]:
                raise ValueError(f"auto-place could not have put an army in {text}")
            yield territory
    raise ValueError("the file has no dice or card for it")
