"""One roll of the dice."""

from collections import Counter
from collections.abc import Callable
from fractions import Fraction
from itertools import product
from math import prod

import numpy as np
from numpy.typing import NDArray

from ..drawing.charts import BLUE, GRAY, RED, Axes, Bar, Chart, axes
from ..drawing.report import DataFrame, Facts, Number, Report, data_frame, percent
from ..inputs import flag
from .counting import Losses, all_ways, roll_losses, ways_to_win
from .dice import (
    STANDARD,
    Dice,
    Die,
    beats,
    checked_dice,
    dice_count,
    dice_note,
    face_weights,
    versus,
)
from .distribution import Distribution
from .simulation import Columns, Question, Simulation
from .throwing import throw

MOST_OUTCOMES_LISTED = 300_000
Throws = list[tuple[tuple[int, ...], int]]  # one side's faces, and the weight of that


def throws(die: Die, dice: int) -> Throws:
    """Every way for one side's dice to fall, die by die."""
    sides = [side for side in zip(die.faces, die.weights, strict=True) if side[1]]
    return [
        (tuple(face for face, _ in fallen), prod(weight for _, weight in fallen))
        for fallen in product(sides, repeat=dice)
    ]


def sorted_throws(die: Die, dice: int) -> Throws:
    """The same, with those that differ only in order put together."""
    ways: Counter[tuple[int, ...]] = Counter({(): 1})
    for _ in range(dice):
        before, ways = ways, Counter()
        for (faces, weight), (face, more) in product(before.items(), face_weights(die).items()):
            ways[tuple(sorted((*faces, face), reverse=True))] += weight * more
    return sorted(ways.items())


def pairs_won_grid(dice: Dice, attack: Throws, defense: Throws) -> NDArray[np.bool_]:
    """[pair, attacker's throw, defender's throw]"""
    ours, theirs = (-np.sort(-np.array([faces for faces, _ in each])) for each in (attack, defense))
    pairs = range(min(ours.shape[1], theirs.shape[1]))
    return np.array([beats(dice, pair, ours[:, pair, None], theirs[:, pair]) for pair in pairs])


def loss_color(losses: Losses) -> str:
    return BLUE if not losses[0] else RED if not losses[1] else GRAY


def losses_in_words(losses: Losses) -> str:
    lost, beaten = losses
    if lost == beaten:
        return f"Each loses {lost}"
    if lost and beaten:
        return f"Attacker loses {lost}, defender {beaten}"
    return f"Attacker loses {lost}" if lost else f"Defender loses {beaten}"


class Roll(Report, dict[Losses, Number]):
    """A dict from (attacker loses, defender loses) to the chance of that."""

    def __init__(self, attack: int, defense: int, dice: Dice, exact: bool) -> None:
        self._exact = roll_losses(attack, defense, dice)
        self._as: Callable[[Fraction], Number] = Fraction if exact else float
        super().__init__({losses: self._as(chance) for losses, chance in self._exact.items()})
        self.attack, self.defense, self.dice = attack, defense, dice

    @property
    def total(self) -> int:
        """The number of equally likely outcomes. A face of weight 3 counts as three faces."""
        return all_ways(self.attack, self.defense, self.dice)

    @property
    def counts(self) -> dict[Losses, int]:
        """How many of those give each result."""
        return {losses: int(chance * self.total) for losses, chance in self._exact.items()}

    @property
    def win(self) -> Number:
        """The chance that the attacker wins every pair."""
        return self.get((0, min(self.attack, self.defense)), self._as(Fraction(0)))

    @property
    def pairs(self) -> tuple[Number, ...]:
        """The attacker's chance in each pair on its own, the highest pair first."""
        pairs = range(min(self.attack, self.defense))
        ways = [ways_to_win(self.attack, self.defense, self.dice, {pair})[1] for pair in pairs]
        return tuple(self._as(Fraction(each, self.total)) for each in ways)

    @property
    def attacker_loses(self) -> Distribution:
        weights = [(lost, ways) for (lost, _), ways in self.counts.items()]
        return Distribution("Armies that the attacker loses", weights)

    @property
    def defender_loses(self) -> Distribution:
        weights = [(beaten, ways) for (_, beaten), ways in self.counts.items()]
        return Distribution("Armies that the defender loses", weights, color=RED)

    def frame(self) -> DataFrame:
        rows = [(*losses, ways, self[losses]) for losses, ways in self.counts.items()]
        return data_frame(rows, "attacker_loses", "defender_loses", "count", "chance")

    def _grid(self) -> tuple[Throws, Throws, NDArray[np.bool_]]:
        ours, theirs = self.dice.attack_die, self.dice.defense_die
        outcomes = len(ours.faces) ** self.attack * len(theirs.faces) ** self.defense
        if outcomes > MOST_OUTCOMES_LISTED:
            raise ValueError(
                f"These dice can fall in more than {MOST_OUTCOMES_LISTED:,} ways, too many to "
                "list. The roll's counts are still exact"
            )
        attack, defense = throws(ours, self.attack), throws(theirs, self.defense)
        return attack, defense, pairs_won_grid(self.dice, attack, defense)

    def every_outcome(self) -> DataFrame:
        """A row for each way that the dice can fall. `weight` is 1 unless they are loaded."""
        attack, defense, won = self._grid()
        fallen = product(attack, defense)
        rows = [(ours, theirs, n * m) for (ours, n), (theirs, m) in fallen]
        table = data_frame(rows, "attack", "defense", "weight")
        for pair, wins in enumerate(won, start=1):
            table[f"wins_pair_{pair}"] = wins.ravel()
        table["attacker_loses"] = (~won).sum(axis=0).ravel()
        table["defender_loses"] = won.sum(axis=0).ravel()
        return table

    def plot_grid(self, ax: "Axes | None" = None) -> Axes:
        """Every outcome as a cell, colored by its result. A cell's area is its chance."""
        from matplotlib.colors import LinearSegmentedColormap
        from matplotlib.patches import Patch

        attack, defense, won = self._grid()
        ax = axes(ax, 7.5, 3.8)
        colors = LinearSegmentedColormap.from_list("", [RED, "#cfcfcf", BLUE], len(won) + 1)
        across, up = (np.cumsum([0.0, *(float(n) for _, n in side)]) for side in (attack, defense))
        lines = 0.5 if len(attack) <= 40 else 0
        ax.pcolormesh(
            across, up, won.sum(axis=0).T, cmap=colors, vmin=0, vmax=len(won), ec="w", lw=lines
        )
        for axis, edges, side in (ax.xaxis, across, attack), (ax.yaxis, up, defense):
            step = len(side) // len({faces[0] for faces, _ in side})
            labels = [" ".join(map(str, faces)) for faces, _ in side[::step]]
            axis.set_ticks(((edges[:-1] + edges[1:]) / 2)[::step], labels)
        keys = [Patch(color=colors(losses[1]), label=losses_in_words(losses)) for losses in self]
        ax.legend(handles=keys, loc="upper left", bbox_to_anchor=(1, 1), frameon=False)
        ax.set(xlabel="Attacker's dice", ylabel="Defender's dice", title=self._title())
        return ax

    def simulate(self, trials: int = 10_000, seed: int | None = None) -> Simulation:
        """Roll the dice `trials` times."""
        pairs = min(self.attack, self.defense)

        def play(rng: np.random.Generator, size: int) -> Columns:
            beaten = throw(rng, self.dice, self.attack, self.defense, size).beaten
            return {"attacker_loses": pairs - beaten, "defender_loses": beaten}

        return Question(
            title=self._title(),
            note=self._note(),
            event="Attacker wins every pair",
            happens=lambda losses: losses[0] == 0,
            outcomes=self,
            means={"attacker_loses": self.attacker_loses, "defender_loses": self.defender_loses},
            play=play,
            dice_a_trial=self.attack + self.defense,
            chart=self._chart(),
        ).simulate(trials, seed)

    def _title(self) -> str:
        return f"One roll of {versus(self.attack, self.defense)}"

    def _note(self) -> str:
        return dice_note(self.dice).strip()

    def _facts(self) -> Facts:
        facts = []
        for losses, ways in self.counts.items():
            share = f"{ways:,} of {self.total:,} = " if self.total < 10**15 else ""
            facts.append((losses_in_words(losses), share + percent(self[losses])))
        return facts

    def _chart(self) -> Chart:
        bars = [Bar(f"{n[0]} and {n[1]}", float(p), loss_color(n)) for n, p in self.items()]
        return Chart(bars, "Losses of the attacker and the defender")


def roll(
    attack: int | None = None,
    defense: int | None = None,
    *,
    exact: bool = True,
    dice: Dice = STANDARD,
) -> Roll:
    """One roll of `attack` dice against `defense`, by default the most that `dice` allows.

    Its chances are Fractions, or floats with `exact=False`.
    """
    dice = checked_dice(dice)
    attack = dice.attack if attack is None else dice_count(attack, "attack")
    defense = dice.defense if defense is None else dice_count(defense, "defense")
    return Roll(attack, defense, dice, flag(exact, "exact"))
