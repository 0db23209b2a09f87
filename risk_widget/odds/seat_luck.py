"""How unusual a seat's dice were."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from functools import cache, cached_property
from typing import Any, NamedTuple

import numpy as np

from ..drawing.charts import BLUE, GRAY, Bar, Chart
from ..drawing.report import DataFrame, Facts, Report, data_frame, percent
from ..inputs import shown, whole
from .backward import Floats
from .cached import attacker_losses
from .counting import roll_losses
from .dice import pairs_won


class SeatRoll(NamedTuple):
    """A roll in a game, and the seats on its two sides."""

    attacker: int
    defender: int
    attack: tuple[int, ...]
    defense: tuple[int, ...]


class Kind(NamedTuple):
    is_attacking: bool
    attack: int  # dice
    defense: int
    won: int  # pairs, by the seat


def tally(rolls: Iterable[SeatRoll], seat: int) -> Counter[Kind]:
    kinds: Counter[Kind] = Counter()
    for (attacker, defender, attack, defense), times in Counter(rolls).items():
        if seat in (attacker, defender):
            won = pairs_won(attack, defense).count(seat == attacker)
            kinds[Kind(seat == attacker, len(attack), len(defense), won)] += times
    return kinds


@cache
def _pairs_to_expect(is_attacking: bool, attack: int, defense: int) -> float:
    results = roll_losses(attack, defense).items()
    return sum(float(chance) * losses[is_attacking] for losses, chance in results)


class Luck(Report):
    """The pairs that a seat won, in attack and defense, beside fair dice in the same rolls."""

    def __init__(self, kinds: Mapping[Kind, int], name: str, faces: Iterable[int] = ()) -> None:
        self._name, self.faces = name, list(faces)
        self._rolls: Counter[tuple[bool, int, int]] = Counter()
        self._won: Counter[tuple[bool, int, int]] = Counter()
        for kind, times in sorted(kinds.items(), reverse=True):
            self._rolls[kind[:3]] += times
            self._won[kind[:3]] += times * kind.won
        self.rolls, self.won = self._rolls.total(), self._won.total()
        self.expected = sum((n * _pairs_to_expect(*kind) for kind, n in self._rolls.items()), 0.0)

    @property
    def armies(self) -> float:
        """Pairs won beyond those expected. Each saved an army, and cost the enemy one."""
        return self.won - self.expected

    @cached_property
    def _chances(self) -> tuple[int, Floats]:
        """The fewest pairs that fair dice would win, and the chances from there up."""
        fewest, total = 0, np.ones(1)
        for (is_attacking, attack, defense), rolls in self._rolls.items():
            least, chances = attacker_losses(attack, defense, rolls)
            most = least + len(chances) - 1
            fewest += rolls * min(attack, defense) - most if is_attacking else least
            total = np.convolve(total, chances[::-1] if is_attacking else chances)
        return fewest, total

    @property
    def percentile(self) -> float:
        """The share of fair dice that do worse, and half of those that do the same: 0 to 1."""
        least, chances = self._chances
        worse = chances[: max(self.won - least, 0)].sum()
        no_better = chances[: max(self.won - least + 1, 0)].sum()
        return min(float(worse + no_better) / 2, 1)

    @property
    def p_value(self) -> float:
        """Twice the chance of a result at least this far to its side, and at most 1."""
        least, chances = self._chances
        won = least + np.arange(len(chances))
        return min(
            2 * float(min(chances[won <= self.won].sum(), chances[won >= self.won].sum())), 1
        )

    def frame(self) -> DataFrame:
        rows: list[Any] = [
            (*kind, rolls, self._won[kind], rolls * _pairs_to_expect(*kind))
            for kind, rolls in self._rolls.items()
        ]
        return data_frame(
            rows, "attacking", "attack_dice", "defense_dice", "rolls", "won", "expected"
        )

    def _title(self) -> str:
        return f"The luck of {self._name}"

    def _note(self) -> str:
        return "Each pair that is won saves an army, and costs the enemy one."

    def _facts(self) -> Facts:
        return [
            ("Rolls", f"{self.rolls:,}"),
            ("Pairs won", f"{self.won:,}"),
            ("Pairs to expect", f"{self.expected:,.1f}"),
            ("Luck, in armies", f"{self.armies:+,.1f}"),
            ("Luckier than", f"{percent(self.percentile)} of fair dice"),
            ("Two-sided p-value", f"{self.p_value:.3g}"),
        ]

    def _chart(self) -> Chart:
        least, chances = self._chances
        bars = [
            Bar(f"{won:,}", chance, BLUE if won == self.won else GRAY)
            for won, chance in enumerate(chances.tolist(), start=least)
        ]
        return Chart(bars, "Pairs that fair dice would win (the real number is blue)")


def seat_rolls(events: Sequence[Any], owner_after: Mapping[str, int]) -> list[SeatRoll]:
    """The rolls among a game's events. The odds stand below the engine, so they go by name."""
    owner, rolls = dict(owner_after), []
    for event in reversed(events):
        if (kind := type(event).__name__) == "Conquered":
            owner[event.target] = event.loser
        elif kind == "Rolled":
            sides = owner[event.source], owner[event.target]
            rolls.append(SeatRoll(*sides, event.attack, event.defense))
    return rolls[::-1]


def luck(game: Any, seat: int = 0) -> Luck:
    """The luck of `seat` in a Game or a View, such as `table.game`."""
    if not hasattr(game, "history") or not hasattr(game, "sets_traded"):
        raise ValueError(f"luck takes a Game or a View, such as table.game, not {shown(game)}")
    seat, rolls = whole(seat, "seat", 0, game.seats - 1), seat_rolls(game.history, game.owner)
    faces = [
        face
        for each in rolls
        if seat in (each.attacker, each.defender)
        for face in (each.attack if seat == each.attacker else each.defense)
    ]
    return Luck(tally(rolls, seat), f"seat {seat}", faces)
