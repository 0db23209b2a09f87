"""A tournament's results as CSV files."""

from contextlib import ExitStack
from pathlib import Path
from tempfile import TemporaryFile

import pandas as pd

from ..arena.exporting.csv_text import ENCODING, without_formulas
from ..arena.results import Results, summary_of
from ..arena.running.tracebacks import storable
from ..files import replacing


def writable_paths(standings: Path) -> dict[str, Path]:
    """Checked before the games are played, so that they are not lost to a mistyped folder."""
    if standings.is_dir():
        standings /= "tournament.csv"
    if standings.suffix.lower() != ".csv":
        standings = Path(f"{standings}.csv")
    beside = {part: standings.with_stem(f"{standings.stem}-{part}") for part in ("games", "errors")}
    paths = {"standings": standings, **beside}
    standings.parent.mkdir(parents=True, exist_ok=True)
    TemporaryFile(dir=standings.parent).close()
    for path in filter(Path.exists, paths.values()):
        path.open("a").close()
    return paths


def write_csv(results: Results, paths: dict[str, Path], left_out: dict[Path, str]) -> None:
    games = results.games.reset_index()
    for seat in range(summary_of(results).plan.seats):
        games[f"seat_{seat}"] = [lineup[seat] for lineup in games["lineup"]]
    unread = pd.DataFrame(
        {
            "bot": [storable(str(path)) for path in left_out],
            "phase": "load",
            "error": left_out.values(),
        }
    )
    errors = pd.concat([results.errors.astype(object), unread], ignore_index=True)
    tables = {
        "standings": results.standings.reset_index(),
        "games": games.drop(columns="lineup"),
        "errors": errors,
    }
    try:
        _write_together({paths[name].resolve(): table for name, table in tables.items()})
    except OSError as error:
        raise OSError(f"Cannot write {paths['standings']}: {error.strerror or error}") from None


def _write_together(tables: dict[Path, pd.DataFrame]) -> None:
    """No file is replaced until all are written, so a full disk leaves the earlier ones whole."""
    with ExitStack() as drafts:
        for path, table in tables.items():
            draft = drafts.enter_context(replacing(path))
            without_formulas(table).to_csv(draft, index=False, encoding=ENCODING)
