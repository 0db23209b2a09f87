"""All that happened in a tournament's games, as a table with a row for each event."""

import gzip
from collections.abc import Iterable, Iterator
from functools import partial
from pathlib import Path
from typing import Any

import msgspec
import pandas as pd

from ...bots.move_log import moves_in
from ...engine import events
from ...engine.pieces import Card
from ...files import written_whole
from ...odds.cached import pairs_won
from ...odds.dice import Dice
from ..planning.settings import TournamentPlan
from ..storage.played_games import PlayedGames
from .csv_text import ENCODING, without_formulas
from .replaying import Replayed, in_parts, replayed_game

_TURNS_A_PART = 2000
_TYPES = {
    **dict.fromkeys(["game", "step", "round"], "int32"),
    "event": "category",
    "seat": "int8",
    "bot": "category",
    "rival": "Int8",
    **dict.fromkeys(["source", "target"], "category"),
    **dict.fromkeys(["armies", "lost", "destroyed"], "Int32"),
    **dict.fromkeys(["attack", "defense", "cards"], "category"),
}


def _cards(cards: Iterable[Card | None]) -> str | None:
    return "; ".join(card.territory or card.symbol for card in cards if card) or None


def _faces(faces: tuple[int, ...]) -> str:
    return " ".join(map(str, faces))


def _cells(event: events.Event, owner: dict[str, int], dice: Dice) -> dict[str, Any]:
    """Each event's fields, under the columns that they share."""
    cells: dict[str, Any] = msgspec.structs.asdict(event)
    if "territory" in cells:
        cells["target"] = cells["territory"]
    match event:
        case events.Rolled():
            won = pairs_won(event.attack, event.defense, dice)
            cells |= {"lost": won.count(False), "destroyed": won.count(True)}
            cells |= {"attack": _faces(event.attack), "defense": _faces(event.defense)}
        case events.TurnBegan():
            cells["armies"] = event.income
        case events.Conquered():
            cells["rival"] = event.loser
        case events.Eliminated():
            cells |= {"rival": event.by, "cards": _cards(event.cards or ())}
        case events.Traded():
            cells["cards"] = _cards(event.cards)
        case events.Drew():
            cells["cards"] = _cards([event.card])
    if isinstance(event, events.Rolled | events.Blitzed):
        cells |= {"seat": owner[event.source], "rival": owner[event.target]}
    return cells


def _rows(plan: TournamentPlan, game: Replayed) -> Iterator[tuple[Any, ...]]:
    state, bots = game.opening.copy(), [plan.names[bot] for bot in game.row["lineup"]]
    owner, round_number, number = dict(state.owner), state.round, int(game.row["game"])
    for step, move in enumerate(moves_in(game.moves)):
        for event in state.make(move):
            cells = _cells(event, owner, plan.rules.dice)
            round_number = cells.get("round", round_number)
            if isinstance(event, events.Conquered | events.Claimed):
                owner[cells["target"]] = event.seat
            cells |= {"game": number, "step": step, "round": round_number}
            cells |= {"event": type(event).__name__, "bot": bots[cells["seat"]]}
            yield tuple(map(cells.get, _TYPES))


def _table(plan: TournamentPlan, played: PlayedGames) -> pd.DataFrame:
    games = (replayed_game(plan, played, row) for row in played.rows)
    rows = [row for game in games for row in _rows(plan, game)]
    return pd.DataFrame(rows, columns=list(_TYPES)).astype(_TYPES)


def event_table(
    plan: TournamentPlan, played: PlayedGames, n_jobs: int | None, progress: bool
) -> pd.DataFrame:
    parts = [*in_parts(partial(_table, plan), played, _TURNS_A_PART, n_jobs, progress)]
    return pd.concat(parts or [_table(plan, played)], ignore_index=True).astype(_TYPES)


def _packed(text: bytes, is_compressed: bool) -> bytes:
    """Pieces of gzip can follow one another in a file."""
    return gzip.compress(text, compresslevel=3, mtime=0) if is_compressed else text


def _lines(plan: TournamentPlan, is_compressed: bool, played: PlayedGames) -> bytes:
    table = without_formulas(_table(plan, played))
    return _packed(
        table.to_csv(index=False, header=False, lineterminator="\n").encode(), is_compressed
    )


def write_events(
    path: Path, plan: TournamentPlan, played: PlayedGames, n_jobs: int | None, progress: bool
) -> None:
    if not path.name.lower().endswith((".csv", ".csv.gz")):
        raise ValueError(f"Events are written as CSV, so {path.name} must end in .csv or .csv.gz")
    is_compressed = path.suffix.lower() == ".gz"
    with written_whole(path) as file:
        file.write(_packed(f"{','.join(_TYPES)}\n".encode(ENCODING), is_compressed))
        lines = partial(_lines, plan, is_compressed)
        file.writelines(in_parts(lines, played, _TURNS_A_PART, n_jobs, progress))
