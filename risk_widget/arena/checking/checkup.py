"""Finding what a bot gets wrong before a tournament does."""

import re
import textwrap
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass, replace
from html import escape
from itertools import islice
from time import perf_counter

from ...bots.base import BotLike, checked_bot, name_of
from ...bots.kinds import Entrant
from ...bots.move_log import packed, replayed, unpacked
from ...bots.simple import Greedy
from ...engine.board import WORLD, Board
from ...engine.collection import as_board
from ...engine.events import Blitzed, Rolled, TurnBegan
from ...engine.game import View
from ...engine.rules import Rules
from ...inputs import count, flag, positive
from ..running.compiling import compile_for_views
from ..running.isolation.isolated_bot import IsolatedBot, isolated
from ..running.isolation.launching import USUAL_HASH_SEED
from ..running.isolation.limits import Limits
from ..running.isolation.pool import BotProcesses
from ..running.supervised_game import SupervisedGame
from ..running.tracebacks import BotFailed
from ..running.worker import compile_tournaments
from ..storage.played_games import Fault
from . import trials
from .oversights import oversights
from .trials import Trial

_GAMES_REPEATED = 3
_ADVICE = {
    "start": "The bot is copied for each seat, and then start(view, seed) is called.",
    "setup": "Place(territory, armies) up to view.reserve, or view.neutral_reserve on the "
    "neutral army's land. AutoPlace() is always legal.",
    "claim": "Place(territory) on one whose owner is None, or AutoPlace().",
    "capital": "PickCapital(territory), with one of view.territories().",
    "reinforce": "Place(territory, armies) up to view.reserve. If view.must_trade, "
    "view.sets()[0].trade() comes first.",
    "attack": "view.attacks() lists the legal attacks, and may be empty. None or EndPhase() stops.",
    "defend": "One of view.legal_actions(), such as Defend(1).",
    "occupy": "Occupy(armies), from view.battle.dice to view.armies[view.battle.source] - 1.",
    "fortify": "view.fortify_targets(source) lists where armies can go, and one army must stay. "
    "None or EndPhase() passes.",
}


@dataclass(frozen=True)
class Problem:
    """`view` is the position in which the bot failed, to try it on again."""

    summary: str
    advice: str
    traceback: str = ""
    view: View | None = None

    def __str__(self) -> str:
        return "\n".join(filter(None, [self.summary, self.traceback, self.advice]))


@dataclass(frozen=True, repr=False)
class Checkup:
    """True if no problem was found."""

    name: str
    problems: tuple[Problem, ...]
    trials: int  # the games and positions played
    skipped: int  # those that there was no time for
    log: str = ""  # what the bot printed

    def __bool__(self) -> bool:
        return not self.problems

    def _headline(self) -> str:
        found = count(len(self.problems), "problem", "problems") if self.problems else "no problems"
        skipped = f" There was no time for {self.skipped} more." if self.skipped else ""
        return f"{self.name} has {found} in {self.trials} games and positions.{skipped}"

    def __repr__(self) -> str:
        items = [
            f"{n}. " + textwrap.indent(str(p), "   ")[3:] for n, p in enumerate(self.problems, 1)
        ]
        return "\n\n".join([self._headline(), *items])

    def _repr_html_(self) -> str:
        items = "".join(
            f"<li>{escape(each.summary)}"
            + (f"<pre>{escape(each.traceback)}</pre>" if each.traceback else "")
            + f"<p>{escape(each.advice)}</p></li>"
            for each in self.problems
        )
        body = f"<p><strong>{escape(self._headline())}</strong></p><ol>{items}</ol>"
        return f'<div class="tex2jax_ignore mathjax_ignore">{body}</div>'


def check_bot(
    bot: BotLike,
    *,
    board: Board | str = WORLD,
    timeout: float = 5,
    seconds: float = 60,
    rules: Rules | None = None,
    modes: bool = False,
) -> Checkup:
    """Play a bot through every phase and classic option, and explain what it gets wrong.

    timeout: the seconds that one decision may take.
    seconds: after this long, no further game is begun.
    rules: play games under these too, with each number of seats that they allow.
    modes: play a game of every mode too, such as fog, teams and capitals.
    """
    checked, board = checked_bot(bot), as_board(board)
    limits, seconds = Limits(positive(timeout, "timeout")), positive(seconds, "seconds")
    name, mistakes = name_of(checked), list(oversights(checked))
    further = list(trials.further_games(board, rules, flag(modes, "modes")))
    try:
        apart = isolated(checked, "It")
    except ValueError as error:
        cause = f"It cannot be sent to another process: {error.__cause__}"
        return Checkup(
            name, (Problem(cause, "Open files, locks and the like belong in start()."),), 0, 0
        )
    with BotProcesses(limits, board) as processes:
        checkup = checkup_of(name, apart, mistakes, processes, seconds, further)
        if checkup.problems or checkup.skipped:
            return checkup
        with BotProcesses(limits, board, USUAL_HASH_SEED + 1) as elsewhere:
            if _repeated(apart, processes) == _repeated(apart, elsewhere):
                return checkup
    advice = "Each process orders a set of names differently: loop over sorted(names)."
    problem = Problem("It plays differently in another process, so n_jobs matters.", advice)
    return replace(checkup, problems=(problem,))


def checkup_of(
    name: str,
    bot: IsolatedBot,
    mistakes: Iterable[tuple[str, str]],
    processes: BotProcesses,
    seconds: float,
    further: Iterable[Trial],
) -> Checkup:
    board = processes.board
    compile_for_views(board)
    compile_tournaments(board, with_search=False)
    with suppress(BotFailed):  # its first trial then says so
        processes.load(bot)
    deadline, due = (
        perf_counter() + seconds,
        [*trials.positions(board), *trials.games(board), *further],
    )
    faults: dict[tuple[str, ...], Problem] = {}
    played: list[bytes] = []
    for trial in due:
        moves, fault = _play(bot, trial, processes)
        played.append(moves)
        if fault:
            faults.setdefault(_kind_of(fault, board), _explained(fault, trial, moves))
        if perf_counter() > deadline or (fault and fault.error.startswith("TimeoutError")):
            break
    problems, log = (
        [*(Problem(*each) for each in mistakes), *faults.values()],
        processes.logs[bot].text,
    )
    if not faults and len(played) == len(due):
        if not any(map(_attacks, due, played)):
            advice = "Return a Blitz or an Attack in the attack phase, such as from view.attacks()."
            problems.append(Problem("It never attacks, so it cannot win.", advice))
        if _repeated(bot, processes) != _repeated(bot, processes):
            advice = (
                "Draw on the random module, or on random.Random(seed) made in start(view, seed). "
                "Do not read the clock, or keep state in globals or in the class."
            )
            problems.append(Problem("The same seed gives different games.", advice))
    return Checkup(name, tuple(problems), len(played), len(due) - len(played), log)


def _play(bot: IsolatedBot, trial: Trial, processes: BotProcesses) -> tuple[bytes, Fault | None]:
    seated = [Entrant(bot, through_python=True), *[Entrant(Greedy())] * (trial.opening.seats - 1)]
    supervised = SupervisedGame(trial.opening, seated, trial.max_rounds, processes)
    supervised.play(stop_at_fault=True, title=f"Given {trial.situation}")
    return packed(supervised.moves()), next(iter(supervised.faults), None)


def _repeated(bot: IsolatedBot, processes: BotProcesses) -> list[bytes]:
    games = islice(trials.games(processes.board), _GAMES_REPEATED)
    return [_play(bot, trial, processes)[0] for trial in games]


def _kind_of(fault: Fault, board: Board) -> tuple[str, ...]:
    """What two faults with the same cause have in common."""
    if lines := re.findall(r"File .*, line \d+", fault.traceback):
        return lines[-1], fault.error.partition(":")[0]
    if _is_out_of_phase(fault):
        return ("out of phase",)
    particulars = "|".join(map(re.escape, sorted(board.territories, key=len, reverse=True)))
    return fault.phase, re.sub(rf"{particulars}|[\d,]|arm(y|ies)", "", fault.error)[:40]


def _is_out_of_phase(fault: Fault) -> bool:
    refusal = r"You cannot .* in the \w+ phase|trade a set first\. It answered (?!Place|EndPhase)"
    return fault.error.startswith("IllegalAction") and bool(re.search(refusal, fault.error))


def _advice(fault: Fault, view: View) -> str:
    if fault.error.startswith("TimeoutError"):
        return "Look for an endless loop, or pass a longer timeout."
    if fault.error.startswith("MemoryError"):
        return "Look for a list or a cache that grows without end."
    if fault.error.startswith("Crash"):
        return "Look for os._exit, or for a library that has crashed. The log may say more."
    if "NoneType" in fault.error and view.rules.fog:
        return "Under fog, view.owner and view.armies have None for a territory that is not seen."
    if _is_out_of_phase(fault):
        return "A plain function, like act(), is asked in every phase: look at view.phase first."
    if fault.error.startswith(("IllegalAction", "IndexError", "ValueError", "StopIteration")):
        return _ADVICE[fault.phase]
    return "To try this position again in a cell: bot.act(rw.check_bot(bot).problems[0].view)"


def _explained(fault: Fault, trial: Trial, moves: bytes) -> Problem:
    when = "At the start" if fault.phase == "start" else f"In the {fault.phase} phase"
    view = View(replayed(trial.opening, unpacked(moves), fault.step).observe(0))
    return Problem(f"{when}, given {trial.situation}:", _advice(fault, view), fault.traceback, view)


def _attacks(trial: Trial, moves: bytes) -> bool:
    turn = trial.opening.turn
    for event in replayed(trial.opening, unpacked(moves)).history:
        turn = event.seat if isinstance(event, TurnBegan) else turn
        if isinstance(event, Rolled | Blitzed) and turn == 0:
            return True
    return False
