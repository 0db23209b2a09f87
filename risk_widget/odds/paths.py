"""An attack through several territories in a row."""

from collections.abc import Iterable, Sequence
from functools import cached_property

import numpy as np

from ..drawing.charts import BLUE, RED, Bar, Chart
from ..drawing.report import DataFrame, Facts, Number, Report, chance_in_words, data_frame
from ..inputs import count, listed, shown
from .contest import AT_HOME, Contest, armies, wants_exact
from .dice import STANDARD, Dice, checked_dice, dice_note
from .distribution import Distribution, mean_and_std
from .forward import ForwardPass, Weight, share, total_of
from .simulation import Columns, Question, Simulation
from .throwing import throw_battles

MOST_TERRITORIES = 64
ONE_STAYS = f"{AT_HOME} One army stays in each territory but the last."
MOST_STEPS = 400_000  # attackers times territories
_MOST_EXACT_STEPS = 5000

Leg = tuple[int, Dice]  # a territory's defenders, and the dice there


def legs_of(defenders: Iterable[int], dice: Dice | Iterable[Dice]) -> list[Leg]:
    sizes = listed(defenders, "defenders", MOST_TERRITORIES)
    garrisons = [armies(size, "A territory's defenders", 1) for size in sizes]
    armies(sum(garrisons), "The defenders of all the territories")
    kinds = list(dice) if isinstance(dice, list | tuple) else [dice] * len(garrisons)
    if len(kinds) != len(garrisons):
        raise ValueError(f"dice has {len(kinds)} entries for {len(garrisons)} territories")
    return list(zip(garrisons, map(checked_dice, kinds), strict=True))


class Path(Report):
    """`taken[i]` is the chance to take territory `i`, and so all before it."""

    def __init__(self, attackers: int, legs: Sequence[Leg], exact: bool) -> None:
        self.attackers, self.defenders = attackers, tuple(size for size, _ in legs)
        self._legs = legs
        total: Weight = 1 if exact else 1.0
        fighters: dict[int, Weight] = {attackers: total}
        taken = []
        for defenders, dice in legs:
            self._arrived: dict[int, Weight] = {}
            if fighters:
                ends, growth = ForwardPass(Contest(dice), fighters, defenders).ends()
                self._arrived = {ours: weight for (ours, left), weight in ends.items() if not left}
                total *= growth if exact or not ends else total_of(ends) / total_of(fighters)
            taken.append(share(total_of(self._arrived) if self._arrived else 0, total))
            fighters = {ours - 1: weight for ours, weight in self._arrived.items()}
        self.taken: tuple[Number, ...] = tuple(taken)

    @property
    def win(self) -> Number:
        """The chance to take every territory."""
        return self.taken[-1]

    @cached_property
    def attackers_left_given_win(self) -> Distribution | None:
        """The armies that reach the last territory, or None if none can."""
        name = "Armies in the last territory, given a win"
        return Distribution(name, self._arrived.items(), self._note()) if self._arrived else None

    def frame(self) -> DataFrame:
        return data_frame(zip(self.defenders, self.taken, strict=True), "defenders", "taken")

    def simulate(self, trials: int = 10_000, seed: int | None = None) -> Simulation:
        """Attack along the path `trials` times, die by die."""
        length, most_rolls = len(self._legs), self.attackers + sum(self.defenders)
        reached = [1.0, *map(float, self.taken), 0.0]
        ends = {(n,): max(reached[n] - reached[n + 1], 0) for n in range(length + 1)}
        bars = [Bar(str(n), chance, BLUE if n == length else RED) for (n,), chance in ends.items()]

        def play(rng: np.random.Generator, size: int) -> Columns:
            fighters, taken = np.full(size, self.attackers, np.int16), np.zeros(size, np.int16)
            for defenders, dice in self._legs:
                end = throw_battles(rng, Contest(dice), fighters, defenders, most_rolls)
                taken += end.defenders_left == 0
                fighters = np.maximum(end.attackers_left - 1, 0)
            return {"territories_taken": taken, "attackers_left": end.attackers_left}

        return Question(
            title=self._title(),
            note=self._note(),
            event="Takes every territory",
            happens=lambda end: end[0] == length,
            outcomes=ends,
            means={"territories_taken": Distribution("", [(n, p) for (n,), p in ends.items()])},
            play=play,
            dice_a_trial=most_rolls * max(dice.attack + dice.defense for _, dice in self._legs),
            chart=Chart(bars, "Territories taken"),
        ).simulate(trials, seed)

    def _title(self) -> str:
        attackers = count(self.attackers, "attacker", "attackers")
        return f"{attackers} through {', '.join(map(str, self.defenders))}"

    def _note(self) -> str:
        kinds = {dice for _, dice in self._legs}
        on_dice = dice_note(*kinds) if len(kinds) == 1 else " The dice differ on the way."
        return ONE_STAYS + on_dice

    def _facts(self) -> Facts:
        facts = [("Takes every territory", chance_in_words(self.win))]
        if arrived := self.attackers_left_given_win:
            facts.append(("Armies in the last, given a win (mean ± s.d.)", mean_and_std(arrived)))
        return facts

    def _chart(self) -> Chart:
        bars = [Bar(str(n), float(p)) for n, p in zip(self.defenders, self.taken, strict=True)]
        return Chart(bars, "Defenders of each territory", "Chance to take it")


def path(
    attackers: int,
    defenders: Iterable[int],
    *,
    exact: bool = False,
    dice: Dice | Sequence[Dice] = STANDARD,
) -> Path:
    """An attack on each of `defenders` in turn. All survivors move in, and one stays behind.

    `attackers` does not count the army that stays at home. `dice` may differ by territory.
    """
    attackers, legs = armies(attackers, "attackers"), legs_of(defenders, dice)
    in_all = sum(size for size, _ in legs)
    exact = all(wants_exact(exact, attackers, in_all, each) for _, each in legs)
    most = _MOST_EXACT_STEPS if exact else MOST_STEPS
    if attackers * len(legs) > most:
        raise ValueError(
            f"A path through {len(legs)} territories takes up to {most // len(legs):,} attackers"
            f"{' with exact=True' if exact else ''}, not {shown(attackers)}"
        )
    return Path(attackers, legs, exact)
