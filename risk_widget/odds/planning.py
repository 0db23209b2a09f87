"""Questions that search among battles: how many attackers are enough, and where to defend."""

import math
from collections.abc import Iterable, Sequence
from itertools import islice
from numbers import Integral
from typing import Any

import numpy as np

from ..drawing.charts import RED, Axes, Bar, Chart, axes, percent_ticks
from ..drawing.report import DataFrame, Facts, Number, Report, data_frame, percent
from ..inputs import count, positive, whole
from .backward import Floats, value_grid, values_by_total, win_grid
from .contest import MOST_ARMIES, Contest, armies, wants_exact
from .dice import STANDARD, Dice, checked_dice, dice_note
from .paths import MOST_STEPS, MOST_TERRITORIES, ONE_STAYS, Leg, Path, legs_of

MOST_IN_A_TABLE = 1000
MOST_IN_A_SPLIT = 200  # armies a side
MOST_SPLITS = 20_000_000
_MOST_NUMBERS_HELD = 10_000_000
_SPLITS_RANKED = 10
_ROUNDING = 1e-14  # so that a chance which is met exactly counts as met

Splits = tuple[list[tuple[int, ...]], Floats]  # and a row of numbers for each


def _chances_by_attackers(legs: Sequence[Leg], stop_at: int, hold_back: int, most: int) -> Floats:
    payoffs = np.ones(most + 1)
    for defenders, dice in reversed(legs):
        lines = values_by_total(Contest(dice, stop_at, hold_back), defenders, payoffs)
        chances = np.array([line[-1] for line in islice(lines, defenders, defenders + most + 1)])
        payoffs = np.append(0, chances[:-1])  # one army stays behind
    return chances


def needed(
    defenders: int | Iterable[int],
    chance: float = 0.5,
    *,
    stop_at: int = 0,
    hold_back: int = 0,
    dice: Dice | Sequence[Dice] = STANDARD,
) -> int:
    """The fewest attackers who win with at least `chance`, not counting the army at home.

    `defenders` is one territory's, or a list for a path.
    """
    wanted = positive(chance, "chance", below=1)
    is_path = not isinstance(defenders, Integral | float | str)
    garrisons: Any = defenders if is_path else [armies(defenders, "defenders", 1)]
    legs = legs_of(garrisons, dice)
    stop_at, hold_back = armies(stop_at, "stop_at"), armies(hold_back, "hold_back")
    if len(legs) > 1 and (stop_at or hold_back):
        raise ValueError("stop_at and hold_back are for one battle, not for a path")
    in_all, limit = sum(size for size, _ in legs), min(MOST_ARMIES, MOST_STEPS // len(legs))
    most = in_all + len(legs) + stop_at + hold_back + 10
    while True:
        most = min(most, limit)
        chances = _chances_by_attackers(legs, stop_at, hold_back, most)
        if len(enough := np.flatnonzero(chances >= wanted * (1 - _ROUNDING))):
            return int(enough[0])
        if most == limit:
            raise ValueError(
                f"Even {limit:,} attackers win only {percent(chances.item(-1))} of the time"
            )
        most *= 3


class WinTable(Report):
    """`table[attackers, defenders]` is the chance to win."""

    def __init__(self, attackers: int, defenders: int, contest: Contest) -> None:
        self._contest, self._wins = contest, win_grid(contest, attackers, defenders)
        self._size = attackers, defenders

    def __getitem__(self, battle: tuple[int, int]) -> float:
        if not isinstance(battle, tuple) or len(battle) != 2:
            raise ValueError("A chance is looked up as table[attackers, defenders]")
        attackers = whole(battle[0], "attackers", 1, self._size[0])
        return float(self._wins[attackers, whole(battle[1], "defenders", 1, self._size[1])])

    def frame(self) -> DataFrame:
        import pandas

        rows = pandas.RangeIndex(1, self._size[0] + 1, name="attackers")
        columns = pandas.RangeIndex(1, self._size[1] + 1, name="defenders")
        return pandas.DataFrame(self._wins[1:, 1:], rows, columns, copy=True)

    def plot(self, ax: "Axes | None" = None) -> Axes:
        """A heat map."""
        ax, (attackers, defenders) = axes(ax, 5.2, 4.2), self._size
        extent = 0.5, attackers + 0.5, 0.5, defenders + 0.5
        placing: Any = {"origin": "lower", "extent": extent, "aspect": "auto"}
        image = ax.imshow(self._wins[1:, 1:].T, "RdBu", vmin=0, vmax=1, **placing)
        ax.figure.colorbar(image, ax=ax, format=percent_ticks(), label="Chance to win")
        ax.locator_params(integer=True)
        ax.set(xlabel="Attackers, without the army at home", ylabel="Defenders")
        return ax

    def _title(self) -> str:
        return "Chances to win, up to {:,} attackers against {:,} defenders".format(*self._size)

    def _note(self) -> str:
        return f"{self._contest.note()} frame() has every chance, and plot() draws a heat map."

    def _facts(self) -> Facts:
        sizes = [n for n in (1, 2, 5, 10, 20, 50, 100, 300, 1000) if n <= min(self._size)]
        return [(f"{n:,} against {n:,}", percent(self[n, n])) for n in sizes]

    def _chart(self) -> Chart:
        bars = [Bar(str(n), self._wins[n, n]) for n in range(1, min(self._size) + 1)]
        return Chart(bars, "Armies on each side")


def win_table(
    attackers: int = 20,
    defenders: int = 20,
    *,
    stop_at: int = 0,
    hold_back: int = 0,
    dice: Dice = STANDARD,
) -> WinTable:
    """The chance to win every battle up to this size, in floats."""
    return WinTable(
        whole(attackers, "attackers", 1, MOST_IN_A_TABLE),
        whole(defenders, "defenders", 1, MOST_IN_A_TABLE),
        Contest.checked(dice, stop_at, hold_back),
    )


class Defense(Report):
    """`ranking` has the best splits, each with the attacker's chance to take the whole path."""

    def __init__(self, attackers: int, ranking: dict[tuple[int, ...], Number], dice: Dice) -> None:
        self.attackers, self.ranking, self._dice = attackers, ranking, dice
        self.split, self.win = next(iter(ranking.items()))

    def frame(self) -> DataFrame:
        return data_frame(self.ranking.items(), "split", "win")

    def _title(self) -> str:
        defenders = count(sum(self.split), "defender", "defenders")
        return (
            f"The best splits of {defenders} against {self.attackers:,}, by the attacker's chance"
        )

    def _note(self) -> str:
        return f"The first territory is attacked first. {ONE_STAYS}{dice_note(self._dice)}"

    def _facts(self) -> Facts:
        best = list(self.ranking.items())[:5]
        return [(", ".join(map(str, split)), percent(chance)) for split, chance in best]

    def _chart(self) -> Chart:
        bars = [Bar(",".join(map(str, s)), float(p), RED) for s, p in self.ranking.items()]
        return Chart(bars, "Defenders of each territory", "Attacker's chance")


def _partial_splits(
    start: Floats, steps: Floats, territories: int, spare: int
) -> dict[int, Splits]:
    """Every split over `territories`, by the spare armies it uses, with `start` after its steps."""
    by_used: dict[int, Splits] = {0: ([()], start[None])}
    for _ in range(territories):
        before, by_used = by_used, {}
        for used in range(spare + 1):
            parts = [
                (used - earlier + 1, *before[earlier]) for earlier in before if earlier <= used
            ]
            by_used[used] = (
                [(*split, size) for size, splits, _ in parts for split in splits],
                np.concatenate([rows @ steps[size] for size, _, rows in parts]),
            )
    return by_used


def _best_splits(attackers: int, spare: int, territories: int, dice: Dice) -> list[tuple[int, ...]]:
    """Tries them all, as the products of every first half with every second half."""
    # steps[defenders][fighters, survivors but the one that stays]. The last state is defeat.
    states = np.eye(attackers + 2)
    steps = value_grid(Contest(dice), spare + 1, np.roll(states, 1, axis=0), states[-1])
    steps = steps.swapaxes(0, 1).copy()
    steps[:, -1] = states[-1]
    # Floats tell small chances apart better than large ones, so the rarer result is the one summed.
    is_favored = Path(attackers, [(spare + territories, dice)], exact=False).win > 0.5
    score = -states[-1] if is_favored else 1 - states[-1]
    fronts = _partial_splits(states[attackers], steps, territories // 2, spare)
    backs = _partial_splits(score, steps.swapaxes(1, 2), (territories + 1) // 2, spare)
    found = []
    for used, (first, fighters) in fronts.items():
        last, values = backs[spare - used]
        wins = (fighters @ values.T).ravel()
        kept = min(_SPLITS_RANKED, len(wins))
        for place in np.argpartition(wins, kept - 1)[:kept]:
            found.append((wins[place], first[place // len(last)] + last[place % len(last)][::-1]))
    return [split for _, split in sorted(found)[:_SPLITS_RANKED]]


def best_defense(
    attackers: int, defenders: int, territories: int, *, exact: bool = False, dice: Dice = STANDARD
) -> Defense:
    """How to split `defenders` along a path, at least one a territory, so as best to hold its end.

    `attackers` does not count the army that stays at home.
    """
    attackers = whole(attackers, "attackers", 1, MOST_IN_A_SPLIT)
    territories = whole(territories, "territories", 1, MOST_TERRITORIES)
    defenders = whole(
        defenders, "defenders, with one in each territory,", territories, MOST_IN_A_SPLIT
    )
    exact = wants_exact(exact, attackers, defenders, checked_dice(dice))
    splits, half = math.comb(defenders - 1, territories - 1), (territories + 1) // 2
    numbers_held = math.comb(defenders - territories + half, half) * (attackers + half)
    if splits > MOST_SPLITS or numbers_held > _MOST_NUMBERS_HELD:
        raise ValueError(
            f"{defenders} defenders can be split over {territories} territories in {splits:,} "
            f"ways, too many to try against {attackers} attackers"
        )
    chances = {
        split: Path(attackers, legs_of(split, dice), exact).win
        for split in _best_splits(attackers, defenders - territories, territories, dice)
    }
    ranking = sorted(chances.items(), key=lambda item: item[1]) if exact else chances.items()
    return Defense(attackers, dict(ranking), dice)
