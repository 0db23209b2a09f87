"""A run of real rolls, as the dice lab and a class show it."""

from typing import Any

import numpy as np

from ..drawing.charts import Bar, Chart
from .counting import Losses
from .dice import Dice, edits_in_words, versus
from .rolls import Roll, loss_color, losses_in_words
from .simulation import band
from .throwing import throw

MOST_ROLLS = 10_000_000
# The rolls after which the frequencies are noted, evenly on a log scale.
_CHECKPOINTS = np.unique(np.geomspace(1, MOST_ROLLS, 350).round().astype(int))
_FEWEST_FOR_A_RANGE = 10  # rolls: with fewer, nearly any frequency is within it


def edits_display(dice: Dice) -> str:
    """How the dice differ from the usual ones, but for their number, which is on show."""
    edits = edits_in_words(dice)
    return " ".join(words for field, words in edits.items() if field not in ("attack", "defense"))


def frequency_bar(label: str, times: int, rolls: int, chance: float, color: str) -> Bar:
    low, high = band(chance, rolls)
    usual = (float(low), float(high)) if rolls >= _FEWEST_FOR_A_RANGE else None
    return Bar(label, times / rolls, color, chance, usual)


def check_room(rolls: int) -> None:
    if rolls > MOST_ROLLS:
        raise ValueError(f"A run has up to {MOST_ROLLS:,} rolls. Start again to roll more")


class Tally:
    def __init__(self, roll: Roll) -> None:
        self.roll, self.rolls = roll, 0
        self.prediction = 0  # in percent, as it stood when other dice were chosen
        self._by_beaten = np.zeros(min(roll.attack, roll.defense) + 1, int)
        self._history: dict[int, int] = {}  # rolls -> those in which every pair was won
        self.last: dict[str, Any] | None = None

    @property
    def counts(self) -> dict[Losses, int]:
        return {losses: int(self._by_beaten[losses[1]]) for losses in self.roll}

    @property
    def wins(self) -> int:
        """The rolls in which the attacker won every pair."""
        return int(self._by_beaten[-1])

    def add(self, rng: np.random.Generator, times: int) -> None:
        check_room(self.rolls + times)
        roll = self.roll
        ours, theirs, beaten = throw(rng, roll.dice, roll.attack, roll.defense, times)
        passed = _CHECKPOINTS[(self.rolls < _CHECKPOINTS) & (self.rolls + times >= _CHECKPOINTS)]
        for part in np.split(beaten, passed - self.rolls):
            self._by_beaten += np.bincount(part, minlength=len(self._by_beaten))
            self.rolls += len(part)
            if self.rolls in passed:
                self._history[self.rolls] = self._by_beaten[-1]
        attack, defense = ([int(faces[-1]) for faces in side] for side in (ours, theirs))
        won = roll.dice.pairs_won(attack, defense)
        self.last = {"attack": attack, "defense": defense, "won": won}

    def display(self) -> dict[str, Any]:
        """The exact chances stay out of it until the first roll, so that a prediction is one."""
        title = versus(self.roll.attack, self.roll.defense)
        display: dict[str, Any] = {"title": title, "rolls": self.rolls, "last": self.last}
        if not self.rolls:
            return display
        bars = [
            frequency_bar(losses_in_words(n), self.counts[n], self.rolls, float(p), loss_color(n))
            for n, p in self.roll.items()
        ]
        history = {**self._history, self.rolls: self._by_beaten[-1]}
        rolls = np.array(list(history))
        lines = np.round([list(history.values()) / rolls, *band(float(self.roll.win), rolls)], 5)
        seen, low, high = lines.tolist()
        return {
            **display,
            "win": float(self.roll.win),
            "seen": self.wins / self.rolls,
            "counts": list(self.counts.values()),
            "chart": Chart(bars, "").as_data(),
            "history": {"rolls": rolls.tolist(), "seen": seen, "low": low, "high": high},
        }
