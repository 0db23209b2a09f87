"""What `risk-widget tournament` tells the teacher, on the screen and in files."""

from collections.abc import Mapping, Sequence
from pathlib import Path

import pandas as pd

from ..arena.competition.entries import Entry
from ..arena.competition.programs import SUFFIXES
from ..arena.results import Results, summary_of
from ..arena.running.tracebacks import storable
from ..hand_ins.roster import read_roster
from ..publishing.aliases import aliases_for
from .entering import Entered
from .spreadsheets import check_writable, csv_path, write_tables, write_texts
from .terminal import tell


def writable_paths(out: Path, roster: Path | None) -> dict[str, Path]:
    """Checked before the games are played, so that they are not lost to a mistyped folder."""
    standings = csv_path(out, "tournament.csv")
    parts = "games", "errors", "aliases"
    paths = {part: standings.with_stem(f"{standings.stem}-{part}") for part in parts}
    check_writable([standings, *paths.values()], roster)
    return {"standings": standings, **paths, "logs": standings.with_name(f"{standings.stem}-logs")}


def _warnings(entry: Entry) -> list[str]:
    oversights = (f"{mistake} {advice}" for mistake, advice in entry.oversights)
    return [*(f"{each.rstrip('.')}." for each in entry.warnings), *oversights]


def tell_warnings(entries: Sequence[Entry]) -> None:
    for entry in entries:
        for warning in _warnings(entry):
            tell(f"Warning for {entry.name}: {warning}", err=True)


def tell_flags(entries: Sequence[Entry]) -> None:
    for entry in entries:
        for flag in entry.flags:
            tell(f"Flag for {entry.name}: {flag}.")


def public_left_out(entered: Entered) -> dict[str, str]:
    """By name, without stray files that are nobody's hand-in."""
    return {
        hand_in.name: cause
        for hand_in, cause in entered.left_out
        if not hand_in.is_loose or hand_in.source.suffix.lower() in SUFFIXES
    }


def earlier_aliases(given: Path | None, own: Path) -> dict[str, str]:
    """From the given file, or else from the one that this run is about to replace."""
    if not given and not own.exists():
        return {}
    path = given.expanduser() if given else own
    if not (key := {each.name: each.alias for each in read_roster(path).students if each.alias}):
        raise ValueError(f"{path} has no aliases. It needs the columns name and alias")
    return key


def key_of_aliases(entered: Entered, earlier: Mapping[str, str]) -> dict[str, str]:
    """It keeps the `earlier` aliases of those who are away this time too."""
    hand_ins = {each.hand_in.name: each.hand_in for each in entered.left_out}
    hand_ins = {name: hand_ins[name] for name in public_left_out(entered)}
    hand_ins |= {each.name: each.hand_in for each in entered.entries if each.hand_in}
    chosen = {name: each.student.alias for name, each in hand_ins.items() if each.student}
    kept = (each.name for each in entered.entries if not each.hand_in)
    chosen = {
        **earlier,
        **{name: alias for name, alias in (chosen | entered.absent).items() if alias},
    }
    return aliases_for({**hand_ins, **entered.absent, **earlier}, chosen, kept)


def write_files(
    results: Results, paths: dict[str, Path], entered: Entered, aliases: Mapping[str, str] | None
) -> list[Path]:
    """Returns what it wrote."""
    games = results.games.reset_index()
    for seat in range(summary_of(results).plan.seats):
        games[f"seat_{seat}"] = [lineup[seat] for lineup in games["lineup"]]
    unplayed = [(str(each.hand_in.source), each.cause) for each in entered.left_out]
    unplayed += [(name, "Nothing was handed in") for name in entered.absent]
    unread = pd.DataFrame(unplayed, columns=["bot", "error"]).map(storable).assign(phase="load")
    tables = {
        paths["standings"]: results.standings.join(_notes(entered.entries)).reset_index(),
        paths["games"]: games.drop(columns="lineup"),
        paths["errors"]: pd.concat([results.errors.astype(object), unread], ignore_index=True),
    }
    if aliases is not None:
        tables[paths["aliases"]] = pd.DataFrame(aliases.items(), columns=["name", "alias"])
    write_tables(tables)
    logs = {
        entry.name: "".join(f"Warning: {each}\n" for each in _warnings(entry))
        + results.logs.get(entry.name, "")
        for entry in entered.entries
        if entry.hand_in
    }
    logs = public_left_out(entered) | logs
    if logs:
        write_texts(paths["logs"], list(logs.items()))
    return [*tables, *[paths["logs"]] * bool(logs)]


def _notes(entries: Sequence[Entry]) -> pd.DataFrame:
    """The standings' further columns for hand-ins."""
    notes = {
        entry.name: {
            **(hand_in.student.ids if hand_in.student else {}),
            "plays": storable(entry.plays),
            "flags": " ".join(f"{flag}." for flag in entry.flags),
            "warnings": storable(" ".join(_warnings(entry))),
        }
        for entry in entries
        if (hand_in := entry.hand_in)
    }
    return pd.DataFrame.from_dict(notes, orient="index")
