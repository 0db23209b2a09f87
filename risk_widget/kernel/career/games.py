"""Keeping finished games. Each has two files of its own, so kernels never write over each other."""

import hashlib
import time
import warnings
from pathlib import Path
from typing import Literal, NamedTuple

import msgspec

from ...bots.review import Review
from ...engine import record
from ...engine.board import WORLD
from ...engine.events import TurnBegan
from ...engine.game import Game, game_of, state_of
from ...files import write_whole
from ...odds.seat_luck import luck
from ...online.access import data_folder
from ...table.risk.presets import preset_in_words

ONLINE, OWN_BOTS = "online", "custom"  # in place of a level
_RESULT, _GAME = ".result", ".json"


class Finished(NamedTuple):
    """A game that is over for a table. `seat` is that of its one player, if it has just one."""

    game: Game
    seat: int | None
    level: str
    seconds: float = 0
    is_practice: bool = False

    def is_start_of(self, other: "Finished") -> bool:
        """Bots may have played on since the player was wiped out."""
        ours, theirs = state_of(self.game), state_of(other.game)
        return ours.opening == theirs.opening and ours.moves == theirs.moves[: len(ours.moves)]

    @property
    def has_resigned(self) -> bool:
        """Or has otherwise left the end of the game to a bot."""
        own = [each for each in state_of(self.game).handovers if each.seat == self.seat]
        return bool(own) and own[-1].to_bot


class Result(msgspec.Struct, kw_only=True):
    """docs/saved-games.md has the format."""

    version: Literal[1] = 1
    finished_at: float
    level: str
    map: str
    mode: str
    seats: int
    sides: int
    seat: int
    won: bool
    resigned: bool
    practice: bool
    rounds: int
    turns: int  # the player's
    seconds: float
    luck: float  # in armies
    mistakes: int | None = None  # until the game has been reviewed
    loss: float | None = None  # of chance to win, in all those mistakes


def career_folder(visitor: str | None = None) -> Path:
    """Where strangers may share a kernel's files, each browser has a folder inside the owner's."""
    return data_folder() / "career" / (visitor or "")


def game_file(result_file: Path) -> Path:
    return result_file.with_suffix(_GAME)


def _result_of(finished: Finished, seat: int) -> Result:
    game, rules = finished.game, finished.game.rules
    return Result(
        finished_at=time.time(),
        level=finished.level,
        map="Classic world" if game.board is WORLD else game.board.name or "Unnamed map",
        mode=(preset_in_words(rules) or ["House rules"])[0],
        seats=game.seats,
        sides=rules.teams or game.seats,
        seat=seat,
        won=seat in game.winners and not finished.has_resigned,
        resigned=finished.has_resigned,
        practice=finished.is_practice,
        rounds=game.round,
        turns=max(1, sum(isinstance(e, TurnBegan) and e.seat == seat for e in game.history)),
        seconds=round(finished.seconds),
        luck=round(luck(game.view(seat), seat).armies, 1),
    )


def _digest(*parts: object) -> str:
    return hashlib.sha256(repr(parts).encode()).hexdigest()[:12]


def keep(finished: Finished, folder: Path) -> Path | None:
    """Returns its result's file. A game that is there already, as after a reconnection, stays."""
    if (seat := finished.seat) is None:
        return None
    state = state_of(finished.game)
    deal = _digest(seat, state.bot_seed(seat), game_of(state.restarted()).position_key())
    path = folder / f"{deal}-{_digest(state.moves, state.outcomes)}{_RESULT}"
    if not path.exists():
        folder.mkdir(parents=True, exist_ok=True)
        # Or one save could be won again and again.
        if finished.level != ONLINE and any(folder.glob(f"{deal}-*{_RESULT}")):
            finished = finished._replace(is_practice=True)
        write_whole(game_file(path), record.encode(state))
        write_whole(path, msgspec.json.encode(_result_of(finished, seat)))
    return path


def _read(path: Path) -> Result:
    return msgspec.json.decode(path.read_bytes(), type=Result)


def note_review(path: Path, review: Review) -> None:
    result = _read(path)
    if review.seat == result.seat:
        result.mistakes = len(review.mistakes)
        result.loss = round(sum(mistake.loss for mistake in review.mistakes), 4)
        write_whole(path, msgspec.json.encode(result))


def results_in(folder: Path, with_visitors: bool = False) -> dict[Path, Result]:
    """The oldest first. A file that cannot be read is left as it is, with a warning."""
    found = {}
    for path in (folder.rglob if with_visitors else folder.glob)(f"*{_RESULT}"):
        try:
            found[path] = _read(path)
        except (OSError, msgspec.MsgspecError) as error:
            warnings.warn(f"{path} is left out of the career: {error}", stacklevel=3)
    return dict(sorted(found.items(), key=lambda each: each[1].finished_at))
