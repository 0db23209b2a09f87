"""A whole battle."""

import math
from collections.abc import Mapping
from functools import cached_property

import numpy as np

from ..drawing.charts import BLUE, GRAY, RED, Bar, Chart
from ..drawing.report import DataFrame, Facts, Number, Report, chance_in_words, data_frame
from .contest import Contest, State, armies, matchup, wants_exact
from .dice import STANDARD, Dice
from .distribution import Distribution, mean_and_std
from .forward import ForwardPass, Weight, chances_of, share, total_of
from .simulation import Columns, Question, Simulation
from .throwing import throw_battles


def _state_color(ours: int, theirs: int) -> str:
    return GRAY if bool(ours) == bool(theirs) else BLUE if ours else RED


def states_frame(chances: Mapping[State, Number]) -> DataFrame:
    rows = [(*state, chance) for state, chance in chances.items()]
    return data_frame(rows, "attackers_left", "defenders_left", "chance")


def states_chart(chances: Mapping[State, Number]) -> Chart:
    bars = [Bar(f"{a}:{d}", float(p), _state_color(a, d)) for (a, d), p in chances.items()]
    key = " (gray: both remain)" if any(map(all, chances)) else ""
    return Chart(bars, f"Attackers left : defenders left{key}")


def battle_question(
    title: str,
    contest: Contest,
    start: State,
    outcomes: Mapping[State, Number],
    means: Mapping[str, Distribution],
    most_rolls: int,
) -> Question:
    def play(rng: np.random.Generator, size: int) -> Columns:
        end = throw_battles(rng, contest, np.full(size, start[0], np.int16), start[1], most_rolls)
        return end._asdict()

    return Question(
        title=title,
        note=contest.note(),
        event="Attacker wins",
        happens=lambda end: end[1] == 0,
        outcomes=outcomes,
        means=means,
        play=play,
        dice_a_trial=max(most_rolls, 1) * (contest.dice.attack + contest.dice.defense),
        chart=states_chart(outcomes),
    )


class Battle(Report):
    """How a battle can end. Armies are counted without the one that stays at home."""

    def __init__(self, attackers: int, defenders: int, contest: Contest, exact: bool) -> None:
        self.attackers, self.defenders = attackers, defenders
        self._contest, self._is_exact = contest, exact
        self._forward = ForwardPass(contest, {attackers: 1 if exact else 1.0}, defenders)
        self._ends = self._forward.ends().weights

    @cached_property
    def win(self) -> Number:
        """The chance that the last defender falls."""
        won: list[Weight] = [weight for (_, left), weight in self._ends.items() if not left]
        return share(sum(won) if self._is_exact else math.fsum(won), total_of(self._ends))

    @cached_property
    def outcomes(self) -> dict[State, Number]:
        """The chance of each (attackers left, defenders left), the attacker's best first."""
        return chances_of(self._ends)

    @cached_property
    def attackers_left(self) -> Distribution:
        weights = [(left, weight) for (left, _), weight in self._ends.items()]
        return Distribution("Attackers left", weights, self._note())

    @cached_property
    def defenders_left(self) -> Distribution:
        weights = [(left, weight) for (_, left), weight in self._ends.items()]
        return Distribution("Defenders left", weights, color=RED)

    @cached_property
    def attackers_left_given_win(self) -> Distribution | None:
        """None if the attacker cannot win, or too rarely for floats."""
        weights = [(ours, weight) for (ours, theirs), weight in self._ends.items() if not theirs]
        name = "Attackers left, given a win"
        return Distribution(name, weights, self._note()) if weights else None

    @cached_property
    def defenders_left_given_loss(self) -> Distribution | None:
        """None if the attacker cannot fail, or too rarely for floats."""
        weights = [(theirs, weight) for (_, theirs), weight in self._ends.items() if theirs]
        name = "Defenders left, given that they hold"
        return Distribution(name, weights, color=RED) if weights else None

    @cached_property
    def rolls(self) -> Distribution:
        return Distribution(
            "Rolls until the battle ends", self._forward.rolls().items(), color=GRAY
        )

    def frame(self) -> DataFrame:
        return states_frame(self.outcomes)

    def simulate(self, trials: int = 10_000, seed: int | None = None) -> Simulation:
        """Fight the battle `trials` times, die by die."""
        rounded, start = self._in_floats(), (self.attackers, self.defenders)
        means = {n: getattr(rounded, n) for n in ("attackers_left", "defenders_left", "rolls")}
        title, outcomes = self._title(), rounded.outcomes
        question = battle_question(title, self._contest, start, outcomes, means, sum(start))
        return question.simulate(trials, seed)

    def _in_floats(self) -> "Battle":
        if not self._is_exact:
            return self
        return Battle(self.attackers, self.defenders, self._contest, exact=False)

    def _title(self) -> str:
        return matchup(self.attackers, self.defenders)

    def _note(self) -> str:
        return self._contest.note()

    def _facts(self) -> Facts:
        rounded = self._in_floats()
        counts = {
            "Attackers left (mean ± s.d.)": rounded.attackers_left,
            "Attackers left, given a win": rounded.attackers_left_given_win,
            "Defenders left": rounded.defenders_left,
            "Rolls": rounded.rolls,
        }
        facts = [(name, mean_and_std(each)) for name, each in counts.items() if each]
        return [("Attacker wins", chance_in_words(self.win)), *facts]

    def _chart(self) -> Chart:
        return states_chart(self._in_floats().outcomes)


def checked_start(attackers: object, defenders: object, contest: Contest) -> State:
    start = armies(attackers, "attackers"), armies(defenders, "defenders")
    if not any(start):
        raise ValueError("A battle needs attackers or defenders: both are 0")
    if contest.hold_back > start[0]:
        raise ValueError(f"hold_back is {contest.hold_back:,}, but attackers is only {start[0]:,}")
    return start


def battle(
    attackers: int,
    defenders: int,
    *,
    exact: bool = False,
    stop_at: int = 0,
    hold_back: int = 0,
    dice: Dice = STANDARD,
) -> Battle:
    """A battle in which both sides roll all the dice they may.

    `attackers` does not count the army that stays at home: a territory with 11 has 10.
    `stop_at` ends the attack once that many or fewer are left, so a last roll can leave fewer.
    `hold_back` keeps that many out of the fight, as in a Blitz. `exact` gives Fractions.
    """
    contest = Contest.checked(dice, stop_at, hold_back)
    start = checked_start(attackers, defenders, contest)
    return Battle(*start, contest, wants_exact(exact, *start, dice))
