"""`risk-widget tournament`."""

import warnings
from collections.abc import Callable
from concurrent.futures import BrokenExecutor
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer
from typer import Option

from ..arena.errors import BotError
from ..arena.running.isolation.limits import USUAL_MEMORY
from . import entering as shared
from .terminal import explained_errors, tell

if TYPE_CHECKING:
    from ..arena.results import Results

_INTERRUPTED = 130  # as shells report Ctrl+C


def _played(play: Callable[[], "Results"]) -> tuple["Results", Exception | None]:
    """The games that were finished, even if a worker died or the checkpoint's disk filled up."""
    try:
        with warnings.catch_warnings():
            warnings.filterwarnings("ignore", "Interrupted")  # the summary says so
            warnings.showwarning = lambda message, *_, **__: tell(message, err=True)
            return play(), None
    except BotError as error:
        story = str(error).rpartition("\n\n")[0]  # without the advice that is for a notebook
        raise ValueError(f"{story}\n\nTo play on past such errors: --on-error forfeit") from None
    except Exception as error:
        if results := vars(error).get("results"):
            return results, error
        if isinstance(error, BrokenExecutor):
            raise ValueError(f"A worker died.\n{error}") from None
        raise


def tournament(
    bots: shared.Bots,
    games: Annotated[int, Option(help="Rounded up to whole deals.")] = 1000,
    seats: shared.Seats = 4,
    seed: Annotated[int | None, Option(help="Repeats a tournament.")] = None,
    jobs: Annotated[int, Option(help="Worker processes, or -1 for one a core.")] = 1,
    out: Annotated[
        Path, Option(help="The standings. The games, the errors and the logs go beside it.")
    ] = Path("tournament.csv"),
    rules: shared.Preset = "classic",
    cards: shared.Cards = None,
    setup: shared.SetUp = None,
    option: shared.Changes = None,
    board: shared.BoardName = "world",
    max_rounds: Annotated[int, Option(help="After this, a game is unfinished.")] = 200,
    timeout: shared.Timeout = 5,
    on_error: Annotated[str, Option(help="forfeit that game, or raise and stop.")] = "forfeit",
    checkpoint: Annotated[Path | None, Option(help="Keep the games here, and resume.")] = None,
    progress: Annotated[bool, Option(help="Show a progress bar.")] = True,
    game_timeout: shared.GameTimeout = None,
    memory: shared.Memory = USUAL_MEMORY,
    roster: shared.RosterFile = None,
    site: Annotated[Path | None, Option(help="A folder for pages to publish.")] = None,
    site_games: Annotated[int, Option(min=0, help="The site's games for each bot.")] = 5,
    aliases: Annotated[bool, Option(help="Replace the students' names on the site.")] = False,
    aliases_from: Annotated[
        Path | None, Option(help="Use the aliases in this file, from an earlier week.")
    ] = None,
) -> None:
    """Play bots against each other, print the standings and write them as CSV."""
    # Here, so that the other commands start without pandas.
    from ..arena import tournaments
    from ..arena.competition.flags import add_flags, flag_searchers
    from ..arena.planning.settings import planned
    from ..publishing.site import checked_folder, write_site
    from . import reports

    with explained_errors():
        if (aliases := aliases or bool(aliases_from)) and not site:
            raise ValueError("--aliases is for the pages of --site, which is missing")
        limits = shared.chosen_limits(timeout, game_timeout, memory)
        played = shared.chosen_rules(rules, cards, setup, option)
        plan = planned({}, seats, 0, played, shared.chosen_board(board), max_rounds)
        options: dict[str, Any] = {
            "rules": plan.rules,
            "board": plan.board,
            "max_rounds": max_rounds,
            "on_error": on_error,
            "checkpoint": checkpoint,
            **limits._asdict(),
        }
        paths = reports.writable_paths(out.expanduser(), roster)
        folder = checked_folder(site.expanduser()) if site else None
        if aliases and folder and paths["aliases"].resolve().is_relative_to(folder.resolve()):
            raise ValueError("--out is inside --site, where it would publish the real names")
        earlier = reports.earlier_aliases(aliases_from, paths["aliases"]) if aliases else {}
        with shared.entering(bots, roster, limits, plan.board) as entered:
            key = reports.key_of_aliases(entered, earlier) if aliases else None
            add_flags(entered.entries, plan, entered.processes)
            entered.processes.close()
            reports.tell_warnings(entered.entries)
            field = {entry.name: entry.bot for entry in entered.entries}
            results, crash = _played(
                lambda: tournaments.tournament(field, games, seats, seed, jobs, progress, **options)
            )
        flag_searchers(entered.entries, results)
        try:
            written = reports.write_files(results, paths, entered, key)
        finally:  # on a full disk, the screen is all that there is
            tell(results)
            reports.tell_flags(entered.entries)
        if crash:
            cause = "A worker died" if isinstance(crash, BrokenExecutor) else "The run stopped"
            raise ValueError(f"{cause}. The games so far are in {paths['games']}.\n{crash}")
        if folder and len(results):
            write_site(results, folder, site_games, reports.public_left_out(entered), key)
            written.append(folder / "index.html")
    tell(f"Wrote {', '.join(map(str, written))}")
    if results.interrupted:
        raise typer.Exit(_INTERRUPTED)
