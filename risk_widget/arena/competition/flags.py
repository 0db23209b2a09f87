"""Hand-ins that a teacher should look at. A flag is a fact about play, and no proof of cheating."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from hashlib import sha256

from ...bots.base import Bot
from ...bots.kinds import BASELINES, Entrant, built_in_bot, chooses_defense
from ...bots.move_log import packed
from ...bots.simple import Greedy
from ...inputs import some
from ..planning.settings import TournamentPlan
from ..results import Results, searchers_of
from ..running.isolation.isolated_bot import IsolatedBot
from ..running.isolation.pool import BotProcesses
from ..running.seeding import shared_generators
from ..running.supervised_game import SupervisedGame
from .entries import Entry

SEARCHES = "It calls the built-in search"
CHANGES_NOTHING = "It changes nothing: it plays exactly as the defaults do"
# A few games tell most bots apart. Only those that agree so far play the rest.
_GAMES = range(2), range(2, 30)
_ROUNDS = 30


def add_flags(entries: Sequence[Entry], plan: TournamentPlan, processes: BotProcesses) -> None:
    """Each hand-in plays the same deals against Greedy, under the rules of `plan`."""
    hand_ins = [each for each in entries if each.hand_in]
    known = [Entry(f"the built-in {kind}", built_in_bot(kind)) for kind in ("random", *BASELINES)]
    default = Entry("", Greedy())
    groups = [[default, *known, *hand_ins]] if hand_ins else []
    for seeds in _GAMES:
        groups = [part for group in groups for part in _alike(group, seeds, plan, processes)]
    for entry in hand_ins:
        if isinstance(entry.bot, IsolatedBot) and processes.logs[entry.bot].searches:
            entry.flags.append(SEARCHES)
    for group in groups:
        for entry in (each for each in group if each.hand_in):
            others = some([each.name for each in group if each is not entry], 5)
            alike = f"It plays identically to {others} in all {_GAMES[-1].stop} trial games"
            entry.flags.append(CHANGES_NOTHING if group[0] is default else alike)


def flag_searchers(entries: Sequence[Entry], results: Results) -> None:
    """Those too that called the search only in the tournament's own games."""
    for entry in entries:
        if entry.hand_in and entry.name in searchers_of(results) and SEARCHES not in entry.flags:
            entry.flags.append(SEARCHES)


def _alike(
    entries: list[Entry], seeds: range, plan: TournamentPlan, processes: BotProcesses
) -> Iterable[list[Entry]]:
    """The groups whose games are the same, move for move, and that have a hand-in."""
    groups = defaultdict(list)
    for entry in entries:
        if moves := _fingerprint(entry.bot, seeds, plan, processes):
            groups[moves].append(entry)
    return [each for each in groups.values() if len(each) > 1 and each[-1].hand_in]


def _fingerprint(
    bot: Bot, seeds: range, plan: TournamentPlan, processes: BotProcesses
) -> bytes | None:
    """None for a bot that fails, since it is then the default that plays on."""
    digest, seated = sha256(), [Entrant(bot), *[Entrant(Greedy())] * (plan.seats - 1)]
    for seed in seeds:
        opening = plan.dealt(seed).with_defenders([chooses_defense(bot)])
        game = SupervisedGame(
            opening, seated, _ROUNDS, processes if isinstance(bot, IsolatedBot) else None
        )
        game.keeps_moves = True
        with shared_generators():
            game.play(stop_at_fault=True)
        if game.faults:
            return None
        digest.update(packed(game.moves()))
    return digest.digest()
