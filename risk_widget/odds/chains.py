"""A battle as a Markov chain."""

from collections import defaultdict
from collections.abc import Callable, Mapping
from fractions import Fraction
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ..drawing.charts import BLUE, GRAY, RED, Axes, Chart, axes
from ..drawing.report import DataFrame, Facts, Number, Report, chance_in_words, describe
from ..inputs import count, shown, whole
from .battles import Battle, battle_question, checked_start, states_chart, states_frame
from .contest import Contest, State, matchup, wants_exact
from .counting import roll_losses
from .dice import STANDARD, Dice
from .distribution import Distribution
from .forward import ForwardPass, best_first
from .simulation import Simulation

MOST_IN_A_CHAIN = 100  # armies a side
MOST_STATES_IN_A_MATRIX = 3000
_MOST_ARROWS = 200


def _in_order(state: State) -> tuple[int, int]:
    """No roll leads to an earlier state."""
    return -sum(state), -state[0]


class Stepper:
    """Takes a battle's chances forward roll by roll, and keeps the steps that it has taken."""

    def __init__(self, start: State, contest: Contest, exact: bool) -> None:
        self.start, self.contest = start, contest
        self.one: Any = Fraction(1) if exact else 1.0
        self._results: dict[tuple[int, int], list[tuple[int, int, Number]]] = {}
        self._steps: list[dict[State, Number]] = [{start: self.one}]

    def next_states(self, state: State) -> dict[State, Number]:
        if not (rolled := self.contest.dice_at(*state)):
            return {state: self.one}
        if rolled not in self._results:
            losses = roll_losses(*rolled, self.contest.dice).items()
            self._results[rolled] = [(*each, self.one * chance) for each, chance in losses]
        ours, theirs = state
        return {(ours - lost, theirs - beaten): p for lost, beaten, p in self._results[rolled]}

    def after(self, rolls: int) -> "Progress":
        while len(self._steps) <= rolls and not all(map(self.contest.is_over, self._steps[-1])):
            following: defaultdict[State, Any] = defaultdict(int)
            for state, chance in self._steps[-1].items():
                for there, part in self.next_states(state).items():
                    following[there] += chance * part
            self._steps.append(following)
        return Progress(self, rolls, self._steps[min(rolls, len(self._steps) - 1)])

    @cached_property
    def most_rolls(self) -> int:
        return max(ForwardPass(self.contest, {self.start[0]: 1.0}, self.start[1]).rolls())


def _plot_states(chain: Stepper, chances: Mapping[State, Number], ax: "Axes | None") -> Axes:
    ax, (attackers, defenders) = axes(ax, 4.8, 4.2), chain.start
    colors = [BLUE if not s[1] else RED if chain.contest.is_over(s) else GRAY for s in chances]
    areas = np.array(list(chances.values()), float) * (330 / (max(*chain.start, 5) + 1)) ** 2
    ours, theirs = zip(*chances, strict=True)
    ax.scatter(ours, theirs, areas, colors, linewidths=0, clip_on=False)
    ax.set(xlim=(-0.6, attackers + 0.6), ylim=(-0.6, defenders + 0.6))
    ax.set(xlabel="Attackers left", ylabel="Defenders left")
    ax.locator_params(integer=True)
    return ax


class Chain(Report):
    """A state is (attackers left, defenders left), and a step is one roll."""

    def __init__(self, start: State, contest: Contest, exact: bool) -> None:
        self.start, self._contest, self._stepper = start, contest, Stepper(start, contest, exact)

    @cached_property
    def transitions(self) -> dict[State, dict[State, Number]]:
        """For each state, the chance of each state that one roll leads to."""
        found, waiting = {}, [self.start]
        while waiting:
            if (state := waiting.pop()) not in found:
                found[state] = self._stepper.next_states(state)
                waiting += found[state]
        order = sorted(found, key=lambda state: (self._contest.is_over(state), _in_order(state)))
        return {state: found[state] for state in order}

    @property
    def states(self) -> list[State]:
        """All that can be reached: the start first, and the absorbing states last."""
        return list(self.transitions)

    @property
    def absorbing(self) -> list[State]:
        return list(filter(self._contest.is_over, self.transitions))

    @property
    def most_rolls(self) -> int:
        """The length of the longest battle that can happen."""
        return self._stepper.most_rolls

    @property
    def matrix(self) -> NDArray[Any]:
        """[from, to], in the order of `states`."""
        place = {state: index for index, state in enumerate(self.transitions)}
        if len(place) > MOST_STATES_IN_A_MATRIX:
            raise ValueError(
                f"This chain has {len(place):,} states, and a matrix takes up to "
                f"{MOST_STATES_IN_A_MATRIX:,}. Its transitions hold the same chances"
            )
        matrix = np.full((len(place), len(place)), 0 * self._stepper.one)
        for state, onward in self.transitions.items():
            for there, chance in onward.items():
                matrix[place[state], place[there]] = chance
        return matrix

    def frame(self) -> DataFrame:
        """The transition matrix, with the states as labels."""
        import pandas

        labels = pandas.Index(self.states, tupleize_cols=False)
        return pandas.DataFrame(self.matrix, labels.rename("from"), labels.rename("to"))

    def after(self, rolls: int) -> "Progress":
        """Where the battle stands after `rolls` rolls."""
        return self._stepper.after(whole(rolls, "rolls"))

    def plot(self, ax: "Axes | None" = None) -> Axes:
        """The states on a grid. A small chain has an arrow for each transition, with its chance."""
        ax = _plot_states(self._stepper, dict.fromkeys(self.states, 0.06), ax)
        moves = [(s, t, p) for s, on in self.transitions.items() for t, p in on.items() if s != t]
        for start, end, chance in moves if len(moves) <= _MOST_ARROWS else ():
            style = {"arrowstyle": "-|>", "color": GRAY, "shrinkA": 9, "shrinkB": 9}
            ax.annotate("", end, start, arrowprops=style)
            if len(moves) <= _MOST_ARROWS // 5:
                x, y = np.add(start, np.sign(np.subtract(end, start)) * 0.45)
                box = {"color": "white", "pad": 1}
                ax.text(x, y, f"{float(chance):.3f}", size=8, ha="center", va="center", bbox=box)
        ax.set_title(self._title(), fontsize="medium")
        return ax

    def _title(self) -> str:
        return f"The chain of {matchup(*self.start)}"

    def _note(self) -> str:
        return self._contest.note()

    def _facts(self) -> Facts:
        first = self._stepper.next_states(self.start).items()
        return [
            ("States", f"{len(self.transitions):,}"),
            ("Absorbing states", f"{len(self.absorbing):,}"),
            *((f"From {self.start} to {state}", chance_in_words(p)) for state, p in first),
        ]

    def _chart(self) -> Chart:
        return describe(Battle(*self.start, self._contest, exact=False).rolls).chart


class Progress(Report, dict[State, Number]):
    """A dict from each state to the chance of being in it."""

    def __init__(self, chain: Stepper, rolls: int, chances: Mapping[State, Number]) -> None:
        order = sorted(chances, key=best_first)
        super().__init__({state: chances[state] for state in order})
        self._chain, self.rolls = chain, rolls

    def _chance(self, happens: Callable[[State], bool]) -> Number:
        states = list(filter(happens, self))
        total: Number = sum((self[state] for state in states), 0 * self._chain.one)
        return min(total, self._chain.one) if len(states) < len(self) else self._chain.one

    @property
    def won(self) -> Number:
        return self._chance(lambda state: not state[1])

    @property
    def lost(self) -> Number:
        """The chance that the attacker has been beaten, or has stopped."""
        return self._chance(lambda state: state[1] > 0 and self._chain.contest.is_over(state))

    @property
    def undecided(self) -> Number:
        return self._chance(lambda state: not self._chain.contest.is_over(state))

    def frame(self) -> DataFrame:
        return states_frame(self)

    def plot(self, ax: "Axes | None" = None) -> Axes:
        """The states on a grid. A dot's area is its chance."""
        ax = _plot_states(self._chain, self, ax)
        ax.set_title(f"After {count(self.rolls, 'roll', 'rolls')}", fontsize="medium")
        return ax

    def simulate(self, trials: int = 10_000, seed: int | None = None) -> Simulation:
        """Fight that many rolls of the battle `trials` times, die by die."""
        chain = self._chain
        means = {
            name: Distribution(name, [(state[side], float(p)) for state, p in self.items()])
            for side, name in enumerate(("attackers_left", "defenders_left"))
        }
        rolls = min(self.rolls, sum(chain.start))
        question = battle_question(self._title(), chain.contest, chain.start, self, means, rolls)
        return question.simulate(trials, seed)

    def _title(self) -> str:
        return f"{matchup(*self._chain.start)}, after {count(self.rolls, 'roll', 'rolls')}"

    def _note(self) -> str:
        return self._chain.contest.note()

    def _facts(self) -> Facts:
        sums = ("Won", self.won), ("Still fighting", self.undecided), ("Lost or stopped", self.lost)
        return [(name, chance_in_words(chance)) for name, chance in sums]

    def _chart(self) -> Chart:
        return states_chart(self)


def chain(
    attackers: int,
    defenders: int,
    *,
    exact: bool = False,
    stop_at: int = 0,
    hold_back: int = 0,
    dice: Dice = STANDARD,
) -> Chain:
    """The Markov chain of `battle` with the same arguments."""
    contest = Contest.checked(dice, stop_at, hold_back)
    start = checked_start(attackers, defenders, contest)
    if max(start) > MOST_IN_A_CHAIN:
        raise ValueError(
            f"A chain takes up to {MOST_IN_A_CHAIN} armies a side, not {shown(max(start))}"
        )
    return Chain(start, contest, wants_exact(exact, *start, dice))
