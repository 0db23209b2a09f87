"""What `tournament` and `check` share: their options, and entering the hand-ins."""

import json
import textwrap
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import TYPE_CHECKING, Annotated, NamedTuple, get_args

from typer import Argument, Option

from ..arena.running.isolation.limits import Limits, checked_limits
from ..engine.board import Board
from ..engine.collection import as_board
from ..engine.rules import Rules, Schedule, Setup, stored_rules
from ..inputs import named
from ..table.risk.presets import PRESETS, rules_from
from .terminal import tell

if TYPE_CHECKING:
    from ..arena.competition.entries import Entry, LeftOut
    from ..arena.running.isolation.pool import BotProcesses

_DECISIONS_A_GAME = 20  # at the full limit, unless a game's limit is given

Bots = Annotated[
    list[str],
    Argument(
        help="Folders or zips of hand-ins, files, FILE.py:NAME, or built-in bots: random, greedy, "
        "a level such as hard, or a baseline such as hunter. "
        "They run with your rights: this is no sandbox."
    ),
]
RosterFile = Annotated[Path | None, Option(help="A CSV file of the students' names and ids.")]
Seats = Annotated[int, Option(help="From 2 to 8.")]
Preset = Annotated[str, Option(help=f"One of {', '.join(PRESETS)}.")]
Cards = Annotated[str | None, Option(help=f"One of {', '.join(get_args(Schedule))}.")]
SetUp = Annotated[str | None, Option(help=f"One of {', '.join(get_args(Setup))}.")]
Changes = Annotated[
    list[str] | None, Option(help="Any other field of Rules, such as fog=true or teams=2.")
]
BoardName = Annotated[str, Option(help="A built-in map's name, or a map file.")]
Timeout = Annotated[float, Option(help="Seconds that one decision may take.")]
GameTimeout = Annotated[
    float | None,
    Option(
        help=f"Seconds for a seat's whole game. By default, {_DECISIONS_A_GAME} times --timeout."
    ),
]
Memory = Annotated[float, Option(help="Megabytes that one bot may use.")]


def _change(text: str) -> tuple[str, object]:
    name, has_value, value = (part.strip() for part in text.lower().partition("="))
    try:
        return name.replace("-", "_"), json.loads(value) if has_value else True
    except ValueError:
        return name.replace("-", "_"), value


def chosen_rules(
    preset: str, cards: str | None, setup: str | None, more: list[str] | None
) -> Rules:
    changes = {name: value for name, value in {"cards": cards, "setup": setup}.items() if value}
    stored = stored_rules(PRESETS[named(preset, PRESETS, "rule set")].rules)
    return rules_from({**stored, **changes, **dict(map(_change, more or []))})


def chosen_board(board: str) -> Board:
    from ..maps.formats import load_map

    return load_map(board) if Path(board).name != board or "." in board else as_board(board)


def chosen_limits(timeout: float, game_timeout: float | None, memory: float) -> Limits:
    for_a_game = _DECISIONS_A_GAME * timeout if game_timeout is None else game_timeout
    return checked_limits(timeout, for_a_game, memory)


class Entered(NamedTuple):
    entries: "list[Entry]"
    left_out: "list[LeftOut]"
    absent: dict[str, str]  # the roster's students who handed in nothing, with any alias
    processes: "BotProcesses"


@contextmanager
def entering(
    sources: Sequence[str],
    roster_file: Path | None,
    limits: Limits,
    board: Board,
    are_single: bool = False,
) -> Iterator[Entered]:
    """Says who is left out. The bots can play until the block ends."""
    from ..arena.competition.entries import entered
    from ..arena.running.isolation.pool import BotProcesses
    from ..hand_ins.gathering import Gatherer
    from ..hand_ins.roster import read_roster

    roster = read_roster(roster_file.expanduser()) if roster_file else None
    with (
        TemporaryDirectory(prefix="risk-hand-ins-", ignore_cleanup_errors=True) as workspace,
        BotProcesses(limits, board) as processes,
    ):
        entries, left_out = entered(
            sources, Gatherer(Path(workspace), roster), processes, are_single
        )
        left_out = [each for each in left_out if not _is_same(each.hand_in.source, roster_file)]
        for hand_in, cause in left_out:
            tell(f"Left out {hand_in.source}:\n{textwrap.indent(cause, '  ')}", err=True)
        folders = [
            each
            for each in sources
            if Path(each).expanduser().is_dir() or each.lower().endswith(".zip")
        ]
        if folders and len(entries) == len(sources) - len(folders):
            raise ValueError(f"There is no bot in {', '.join(folders)}")
        hand_ins = [*(each.hand_in for each in entries), *(each.hand_in for each in left_out)]
        present = [each.student for each in hand_ins if each]
        students = roster.students if roster else []
        absent = {each.name: each.alias for each in students if each not in present}
        if absent:
            tell(f"Nothing was handed in by {'; '.join(absent)}", err=True)
        yield Entered(entries, left_out, absent, processes)


def _is_same(path: Path, other: Path | None) -> bool:
    return other is not None and path.resolve() == other.expanduser().resolve()
