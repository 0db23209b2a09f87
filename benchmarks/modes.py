"""The modes: whether hard plays to the goal, whether its games end, and what an action costs.

python -m benchmarks.modes strength|endings|speed [MODE ...]
"""

import argparse
import statistics
import time

import risk_widget as rw
from risk_widget.bots import Greedy, Search
from risk_widget.bots.fast_game import FastGame
from risk_widget.bots.kinds import Entrant
from risk_widget.engine.core.layout import WORLD, Boxed, State
from risk_widget.engine.core.moves import Move
from risk_widget.engine.game import state_of
from risk_widget.engine.setting import Setting
from risk_widget.odds import Dice

from .strength import SEED, Row, match

GOALS = "missions", "capitals", "fortress", "percent"
MODES = {
    "classic": (4, rw.Rules()),
    **{goal: (4, rw.Rules(goal=goal)) for goal in GOALS},  # type: ignore[arg-type]
    "short game": (5, rw.Rules(goal="capitals", short_game=True)),
    "round limit": (4, rw.Rules(round_limit=10)),
    "fog": (4, rw.Rules(fog=True)),
    "2v2": (4, rw.Rules(teams=2)),
    "2v2v2": (6, rw.Rules(teams=3)),
    "boxed game": (4, rw.Rules.hasbro()),
    "fair deal": (4, rw.Rules(fair_deal=True)),
    "blizzards": (4, rw.Rules(blizzards=True)),
    "no neutral": (2, rw.Rules(neutral=False)),
    "eight seats": (8, rw.Rules()),
    "capped cards": (4, rw.Rules(cards="capped")),
    "slow cards": (4, rw.Rules(cards="slow")),
    "exponential cards": (4, rw.Rules(cards="exponential")),
    "no cards": (4, rw.Rules(cards="none")),
    "unlimited fortifying": (4, rw.Rules(fortify="unlimited")),
    "balanced blitz": (4, rw.Rules(balanced_blitz=True)),
    "ties to the attacker": (4, rw.Rules(dice=Dice(ties="attacker"))),
    "three defense dice": (4, rw.Rules(dice=Dice(defense=3))),
    "eight-sided attack dice": (4, rw.Rules(dice=Dice(attack_die=8))),
}
_REPEATS, _GAMES_IN_CORE, _GAMES_FROM_PYTHON, _TIMED_ROUNDS = 9, 200, 6, 15


class Conqueror(Search):
    """Hard, told that the goal is the world. It still knows that a fortress has a third die."""

    def _default_move(self, state: Boxed[State], setting: Setting) -> Move:
        state[0].goal = WORLD
        return super()._default_move(state, setting)


def strength(name: str, games: int, jobs: int, seed: int) -> None:
    is_fog = name == "fog"
    title = f"{name}: hard against 3 {'medium' if is_fog else 'that ignore the goal'}"
    opponent = Search("medium") if is_fog else Conqueror()
    match(Row(title, Search(), opponent, *MODES[name]), games, jobs, seed)


def endings(name: str, games: int, jobs: int, seed: int) -> None:
    seats, rules = MODES[name]
    played = rw.tournament([Search()], games, seats, seed, jobs, False, rules=rules).games
    ended, rounds = played["winner"].notna().sum(), played["rounds"]
    print(f"{name}: {ended} of {len(played)} end, median {rounds.median():g} rounds", flush=True)


def _in_core(name: str, seeds: range) -> float:
    """Seconds an action. The log of a game's moves is kept only to count them."""
    seats, rules = MODES[name]
    seated = [Entrant(Greedy())] * seats
    games = [FastGame(state_of(rw.Game(seats, rules, n)), seated, _TIMED_ROUNDS) for n in seeds]
    for game in games:
        game.keeps_moves = True
        game.play_on({})
    return sum(sum(game.seconds) for game in games) / sum(game.steps() for game in games)


def _from_python(name: str, seeds: range) -> float:
    """Seconds for a view, Greedy's choice and playing it."""
    (seats, rules), bot = MODES[name], Greedy()
    games, began = [rw.Game(seats, rules, seed) for seed in seeds], time.perf_counter()
    for game in games:
        while game.winner is None and game.round <= _TIMED_ROUNDS:
            game.play(bot.act(game.view(game.to_move)))
    return (time.perf_counter() - began) / sum(len(state_of(game).moves) for game in games)


def speed(name: str, *_: int) -> None:
    figures = []
    for cost, games in (_in_core, _GAMES_IN_CORE), (_from_python, _GAMES_FROM_PYTHON):
        batches = [range(n * games, (n + 1) * games) for n in range(_REPEATS + 1)]
        ratios = [cost(name, seeds) / cost("classic", seeds) for seeds in batches]
        figures.append(statistics.median(ratios[1:]))  # the first loads the core
    print("{}: {:.2f} in the core, {:.2f} from Python".format(name, *figures), flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parts = {part.__name__: part for part in (strength, endings, speed)}
    parser.add_argument("part", choices=parts)
    parser.add_argument("modes", nargs="*", help=", ".join(MODES))
    parser.add_argument("--games", type=int, default=400)
    parser.add_argument("--jobs", type=int, default=2)
    parser.add_argument("--seed", type=int, default=SEED, help="another one, for tuning")
    given = parser.parse_args()
    for name in given.modes or ([*GOALS, "fog"] if given.part == "strength" else MODES):
        parts[given.part](name, given.games, given.jobs, given.seed)


if __name__ == "__main__":
    main()
