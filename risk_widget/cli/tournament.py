"""`risk-widget tournament`."""

import json
import sys
import textwrap
import warnings
from collections.abc import Callable
from concurrent.futures import BrokenExecutor
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any, get_args

import typer
from typer import Argument, Option

from ..arena.errors import BotError
from ..arena.running.tracebacks import storable
from ..engine.rules import Schedule, Setup, stored_rules
from ..inputs import named
from ..table.risk.presets import PRESETS, rules_from

if TYPE_CHECKING:
    from ..arena.results import Results

_INTERRUPTED = 130  # as shells report Ctrl+C


def _print(text: object) -> None:
    """A character that the terminal's encoding lacks is escaped, as it is on stderr."""
    encoding = sys.stdout.encoding or "utf-8"
    typer.echo(str(text).encode(encoding, "backslashreplace").decode(encoding))


def _played(play: Callable[[], "Results"]) -> tuple["Results", Exception | None]:
    """The games that were finished, even if a worker died or the checkpoint's disk filled up."""
    try:
        return play(), None
    except Exception as error:
        if isinstance(error, BotError) or not vars(error).get("results"):
            raise
        return vars(error)["results"], error


def _option(text: str) -> tuple[str, object]:
    name, has_value, value = (part.strip() for part in text.lower().partition("="))
    try:
        return name.replace("-", "_"), json.loads(value) if has_value else True
    except ValueError:
        return name.replace("-", "_"), value


def tournament(
    bots: Annotated[
        list[str],
        Argument(
            help="Folders of bot files, files, FILE.py:NAME, or built-in bots: "
            "random, greedy, easy, medium, hard, expert. Only give files that you trust."
        ),
    ],
    games: Annotated[int, Option(help="Rounded up to whole deals.")] = 1000,
    seats: Annotated[int, Option(help="From 2 to 8.")] = 4,
    seed: Annotated[int | None, Option(help="Repeats a tournament.")] = None,
    jobs: Annotated[int, Option(help="Worker processes, or -1 for one a core.")] = 1,
    out: Annotated[
        Path, Option(help="The standings. NAME-games.csv and NAME-errors.csv go beside it.")
    ] = Path("tournament.csv"),
    rules: Annotated[str, Option(help=f"One of {', '.join(PRESETS)}.")] = "classic",
    cards: Annotated[str | None, Option(help=f"One of {', '.join(get_args(Schedule))}.")] = None,
    setup: Annotated[str | None, Option(help=f"One of {', '.join(get_args(Setup))}.")] = None,
    option: Annotated[
        list[str] | None, Option(help="Any other field of Rules, such as fog=true or teams=2.")
    ] = None,
    board: Annotated[str, Option(help="A built-in map's name, or a map file.")] = "world",
    max_rounds: Annotated[int, Option(help="After this, a game is unfinished.")] = 200,
    timeout: Annotated[float, Option(help="Seconds that one decision may take.")] = 5,
    on_error: Annotated[str, Option(help="forfeit that game, or raise and stop.")] = "forfeit",
    checkpoint: Annotated[Path | None, Option(help="Keep the games here, and resume.")] = None,
    progress: Annotated[bool, Option(help="Show a progress bar.")] = True,
) -> None:
    """Play bots against each other, print the standings and write them as CSV."""
    # Here, so that the other commands start without pandas.
    from ..arena import tournaments
    from ..arena.checking import bot_files
    from ..maps.formats import load_map
    from . import spreadsheets

    try:
        changes = {name: value for name, value in {"cards": cards, "setup": setup}.items() if value}
        preset = stored_rules(PRESETS[named(rules, PRESETS, "rule set")].rules)
        options: dict[str, Any] = {
            "rules": rules_from({**preset, **changes, **dict(map(_option, option or []))}),
            "board": load_map(board) if Path(board).name != board or "." in board else board,
            "max_rounds": max_rounds,
            "timeout": timeout,
            "on_error": on_error,
            "checkpoint": checkpoint,
        }
        paths = spreadsheets.writable_paths(out.expanduser())
        entered, left_out = bot_files.entries(bots, for_workers=jobs != 1)
        for path, reason in left_out.items():
            typer.echo(
                f"Left out {storable(str(path))}:\n{textwrap.indent(reason, '  ')}", err=True
            )
        folders = [source for source in bots if Path(source).expanduser().is_dir()]
        if folders and len(entered) == len(bots) - len(folders):
            raise ValueError(f"There is no bot in {', '.join(folders)}")
        with warnings.catch_warnings():
            warnings.filterwarnings("ignore", "Interrupted")  # the summary says so
            warnings.showwarning = lambda message, *_, **__: typer.echo(message, err=True)
            results, crash = _played(
                lambda: tournaments.tournament(
                    entered, games, seats, seed, jobs, progress, **options
                )
            )
        try:
            spreadsheets.write_csv(results, paths, left_out)
        finally:  # on a full disk, the screen is all that there is
            _print(results)
    except BotError as error:
        story = str(error).rpartition("\n\n")[0]  # without the advice that is for a notebook
        typer.echo(f"{story}\n\nTo play on past such errors: --on-error forfeit", err=True)
        raise typer.Exit(1) from None
    except (ValueError, OSError, BrokenExecutor) as error:
        typer.echo(error, err=True)
        raise typer.Exit(1) from None
    if crash:
        cause = "A worker died" if isinstance(crash, BrokenExecutor) else "The run stopped"
        typer.echo(f"{cause}. The games so far are in {paths['games']}.\n{crash}", err=True)
        raise typer.Exit(1)
    _print(f"Wrote {', '.join(map(str, paths.values()))}")
    if results.interrupted:
        raise typer.Exit(_INTERRUPTED)
