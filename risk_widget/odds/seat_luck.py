"""How unusual a seat's dice were."""

from collections.abc import Iterable, Mapping, Sequence
from functools import lru_cache
from typing import Any, NamedTuple

import numpy as np

from ..drawing.charts import BLUE, GRAY, Bar, Chart
from ..drawing.report import DataFrame, Facts, Report, data_frame, percent
from ..inputs import shown, whole
from .backward import Floats
from .cached import pairs_won
from .counting import roll_losses
from .dice import STANDARD, Dice
from .sums import added, attacker_losses, trimmed

_WORTH_TRIMMING = 1e-40  # far below negligible, so that few rolls pay for a trim


class SeatRoll(NamedTuple):
    """A roll in a game, and the seats on its two sides."""

    attacker: int | None  # None in the fog
    defender: int | None
    attack: tuple[int, ...]
    defense: tuple[int, ...]


Kind = tuple[bool, int, int]  # whether the seat attacked, and the attack and defense dice


def tally(rolls: Iterable[SeatRoll], seat: int, dice: Dice) -> dict[Kind, tuple[int, int]]:
    """For each kind of roll, how many the seat made and how many pairs it won."""
    kinds: dict[Kind, tuple[int, int]] = {}
    for attacker, defender, attack, defense in rolls:
        if seat in (attacker, defender):
            times, won = kinds.get(kind := (seat == attacker, len(attack), len(defense)), (0, 0))
            kinds[kind] = times + 1, won + pairs_won(attack, defense, dice).count(seat == attacker)
    return kinds


@lru_cache(maxsize=256)
def _pairs_to_expect(is_attacking: bool, attack: int, defense: int, dice: Dice) -> float:
    results = roll_losses(attack, defense, dice).items()
    return sum(float(chance) * losses[is_attacking] for losses, chance in results)


@lru_cache(maxsize=4096)  # a table asks about the rolls of one blitz at a time
def _with_fair_dice(dice: Dice, *rolls: tuple[Kind, int]) -> tuple[float, int, Floats]:
    """The pairs won in so many rolls of each kind: their mean, the fewest, and the chances."""
    expected, won = 0.0, (0, np.ones(1))
    for (is_attacking, attack, defense), times in rolls:
        least, losses = attacker_losses(attack, defense, times, dice)
        if is_attacking:
            least, losses = times * min(attack, defense) - least - len(losses) + 1, losses[::-1]
        won = added(won, (least, losses))
        expected += times * _pairs_to_expect(is_attacking, attack, defense, dice)
    return expected, *won


class PairsWon(NamedTuple):
    """By a seat so far, and by fair dice in the same rolls."""

    rolls: int = 0
    won: int = 0
    expected: float = 0.0
    fewest: int = 0  # that fair dice would win
    chances: Floats = np.ones(1)  # from the fewest up

    def after(self, kinds: Mapping[Kind, tuple[int, int]], dice: Dice) -> "PairsWon":
        rolls, won, times_by_kind = self.rolls, self.won, []
        for kind, (times, pairs) in kinds.items():
            rolls, won = rolls + times, won + pairs
            times_by_kind.append((kind, times))
        expected, fewest, chances = _with_fair_dice(dice, *times_by_kind)
        fewest, chances = self.fewest + fewest, np.convolve(self.chances, chances)
        if min(chances.item(0), chances.item(-1)) < _WORTH_TRIMMING:
            fewest, chances = trimmed(fewest, chances)
        return PairsWon(rolls, won, self.expected + expected, fewest, chances)

    @property
    def percentile(self) -> float:
        at, chances = self.won - self.fewest, self.chances
        same = chances.item(at) if 0 <= at < len(chances) else 0
        return min(float(chances[: max(at, 0)].sum()) + same / 2, 1)


class Luck(Report):
    """The pairs that a seat won, in attack and defense, beside fair dice in the same rolls."""

    def __init__(
        self,
        kinds: Mapping[Kind, tuple[int, int]],
        name: str,
        faces: Iterable[int] = (),
        dice: Dice = STANDARD,
    ) -> None:
        self._name, self.faces, self._dice = name, list(faces), dice
        self._kinds = dict(sorted(kinds.items(), reverse=True))
        self._pairs = PairsWon().after(self._kinds, dice)
        self.rolls, self.won, self.expected, self._fewest, self._chances = self._pairs

    @property
    def armies(self) -> float:
        """Pairs won beyond those expected. Each saved an army, and cost the enemy one."""
        return self.won - self.expected

    @property
    def percentile(self) -> float:
        """The share of fair dice that do worse, and half of those that do the same: 0 to 1."""
        return self._pairs.percentile

    @property
    def p_value(self) -> float:
        """Twice the chance of a result at least this far to its side, and at most 1."""
        least, chances = self._fewest, self._chances
        won = least + np.arange(len(chances))
        return min(
            2 * float(min(chances[won <= self.won].sum(), chances[won >= self.won].sum())), 1
        )

    def frame(self) -> DataFrame:
        rows: list[Any] = [
            (*kind, rolls, won, rolls * _pairs_to_expect(*kind, self._dice))
            for kind, (rolls, won) in self._kinds.items()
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
        bars = [
            Bar(f"{won:,}", chance, BLUE if won == self.won else GRAY)
            for won, chance in enumerate(self._chances.tolist(), start=self._fewest)
        ]
        return Chart(bars, "Pairs that fair dice would win (the real number is blue)")


def seat_rolls(events: Sequence[Any], owner_after: Mapping[str, int]) -> list[SeatRoll]:
    """The rolls among a game's events. The odds stand below the engine, so they go by name."""
    losers, rolls = dict[str, int](), []
    for event in reversed(events):
        if (kind := type(event).__name__) == "Conquered":
            losers[event.target] = event.loser
        elif kind == "Rolled":
            attacker = losers.get(event.source, owner_after.get(event.source))
            defender = losers.get(event.target, owner_after.get(event.target))
            rolls.append(SeatRoll(attacker, defender, event.attack, event.defense))
    return rolls[::-1]


def luck(game: Any, seat: int = 0) -> Luck:
    """The luck of `seat` in a Game or a View, such as `table.game`."""
    if not hasattr(game, "history") or not hasattr(game, "sets_traded"):
        raise ValueError(f"luck takes a Game or a View, such as table.game, not {shown(game)}")
    seat, rolls = whole(seat, "seat", 0, game.seats - 1), seat_rolls(game.history, game.owner)
    if game.rules.fog and game.winner is None and seat != getattr(game, "me", seat):
        raise ValueError("Under fog a view has not seen all the rolls of any seat but its own")
    faces = [
        face
        for each in rolls
        if seat in (each.attacker, each.defender)
        for face in (each.attack if seat == each.attacker else each.defense)
    ]
    return Luck(tally(rolls, seat, game.rules.dice), f"seat {seat}", faces, game.rules.dice)
