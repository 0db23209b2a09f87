"""`risk-widget check`."""

import textwrap
from typing import TYPE_CHECKING, Annotated

import typer

from ..arena.running.isolation.limits import USUAL_MEMORY
from ..engine.rules import Rules
from ..inputs import count, positive
from . import entering as shared
from .terminal import explained_errors, tell

if TYPE_CHECKING:
    from ..arena.competition.entries import Entry


def _report(entry: "Entry", checkup: str) -> str:
    headline, _, problems = checkup.partition("\n\n")
    lines = [f"What plays: {entry.plays}."] if entry.plays else []
    lines += [f"Flag: {flag}." for flag in entry.flags]
    lines += [f"Warning: {warning}." for warning in entry.warnings]
    details = textwrap.indent("\n".join([*lines, problems]), "  ")
    return f"{headline}\n{details}".rstrip()


def check(
    bots: shared.Bots,
    roster: shared.RosterFile = None,
    seats: shared.Seats = 4,
    rules: shared.Preset = "classic",
    cards: shared.Cards = None,
    setup: shared.SetUp = None,
    option: shared.Changes = None,
    board: shared.BoardName = "world",
    timeout: shared.Timeout = 5,
    game_timeout: shared.GameTimeout = None,
    memory: shared.Memory = USUAL_MEMORY,
    seconds: Annotated[float, typer.Option(help="After this, a bot begins no new trial.")] = 20,
    mine: Annotated[
        bool, typer.Option(help="A folder or a zip is one student's hand-in, and not a class's.")
    ] = False,
) -> None:
    """Load hand-ins as a tournament would, try each one, and say what is wrong with it."""
    from ..arena.checking import trials
    from ..arena.checking.checkup import checkup_of
    from ..arena.competition.flags import add_flags
    from ..arena.planning.settings import planned
    from ..arena.running.isolation.isolated_bot import isolated

    with explained_errors():
        limits = shared.chosen_limits(timeout, game_timeout, memory)
        seconds = positive(seconds, "seconds")
        played = shared.chosen_rules(rules, cards, setup, option)
        plan = planned({}, seats, 0, played, shared.chosen_board(board), 1)
        further = [] if played == Rules() else list(trials.further_games(plan.board, played, False))
        with shared.entering(bots, roster, limits, plan.board, mine) as entered:
            entries, left_out, _, processes = entered
            add_flags(entries, plan, processes)
            faulty = 0
            for entry in entries:
                bot = isolated(entry.bot)
                checkup = checkup_of(entry.name, bot, entry.oversights, processes, seconds, further)
                processes.drop(bot)
                faulty += not checkup
                tell(_report(entry, repr(checkup)))
    flagged = sum(bool(entry.flags) for entry in entries)
    tell(
        f"\n{count(len(entries), 'bot', 'bots')} would play: {faulty} with problems, and "
        f"{flagged} flagged. {len(left_out)} would be left out."
    )
    if left_out and not mine and not any(each.hand_in.platform_id for each in left_out):
        tell("If all these files are one student's hand-in, add --mine.")
    if faulty or left_out:
        raise typer.Exit(1)
