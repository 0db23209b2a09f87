"""The lab's two runs of real rolls: one of known dice, and one of a die that may be loaded."""

from collections import Counter

import numpy as np

from ...drawing.charts import BLUE, Bar, Chart
from ...drawing.report import describe
from ...odds import Die, Roll, fairness
from ...odds.counting import Losses
from ...odds.dice import is_loaded, throw_die, versus
from ...odds.rolls import loss_color, losses_in_words
from ...odds.simulation import band
from ...odds.standard import FACES
from ...odds.throwing import throw
from ...table.messages import Json

MOST_ROLLS = 10_000_000
# The rolls after which the frequencies are noted, evenly on a log scale.
_CHECKPOINTS = np.unique(np.geomspace(1, MOST_ROLLS, 350).round().astype(int))
_FEWEST_FOR_A_RANGE = 10  # rolls: with fewer, nearly any frequency is within it
_LOADS = ((2, 1), (3, 2), (1, 2), (5, 4))  # the weight of the odd face, and of the others


def _frequency_bar(label: str, times: int, rolls: int, chance: float, color: str) -> Bar:
    low, high = band(chance, rolls)
    usual = (float(low), float(high)) if rolls >= _FEWEST_FOR_A_RANGE else None
    return Bar(label, times / rolls, color, chance, usual)


def _check_room(rolls: int) -> None:
    if rolls > MOST_ROLLS:
        raise ValueError(f"A run has up to {MOST_ROLLS:,} rolls. Start again to roll more")


class Tally:
    def __init__(self, roll: Roll) -> None:
        self.roll, self.rolls = roll, 0
        self.prediction = 0  # in percent, as it stood when other dice were chosen
        self._by_beaten = np.zeros(min(roll.attack, roll.defense) + 1, int)
        self._history: dict[int, int] = {}  # rolls -> those in which every pair was won
        self._last: Json | None = None

    @property
    def counts(self) -> dict[Losses, int]:
        return {losses: int(self._by_beaten[losses[1]]) for losses in self.roll}

    def add(self, rng: np.random.Generator, times: int) -> None:
        _check_room(self.rolls + times)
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
        self._last = {"attack": attack, "defense": defense, "won": won}

    def display(self) -> Json:
        """The exact chances stay out of it until the first roll, so that a prediction is one."""
        title = versus(self.roll.attack, self.roll.defense)
        display: Json = {"title": title, "rolls": self.rolls, "last": self._last}
        if not self.rolls:
            return display
        bars = [
            _frequency_bar(losses_in_words(n), self.counts[n], self.rolls, float(p), loss_color(n))
            for n, p in self.roll.items()
        ]
        history = {**self._history, self.rolls: self._by_beaten[-1]}
        rolls = np.array(list(history))
        lines = np.round([list(history.values()) / rolls, *band(float(self.roll.win), rolls)], 5)
        seen, low, high = lines.tolist()
        return {
            **display,
            "win": float(self.roll.win),
            "seen": int(self._by_beaten[-1]) / self.rolls,
            "counts": list(self.counts.values()),
            "chart": Chart(bars, "").as_data(),
            "history": {"rolls": rolls.tolist(), "seen": seen, "low": low, "high": high},
        }


class Mystery:
    """Half of the dice are fair. The rest have one face that is too heavy or too light."""

    def __init__(self, rng: np.random.Generator) -> None:
        self._rng = rng  # its own, so that the next die does not depend on its rolls
        self._face = int(rng.integers(1, FACES + 1))
        odd, even = _LOADS[rng.integers(len(_LOADS))] if rng.integers(2) else (1, 1)
        self._die = Die(FACES, [odd if n == self._face else even for n in range(1, FACES + 1)])
        self.counts = Counter(dict.fromkeys(self._die.faces, 0))
        self.guess: str | None = None
        self._last: int | None = None

    def add(self, times: int) -> None:
        _check_room(self.counts.total() + times)
        faces = throw_die(self._die, self._rng, (times,)).tolist()
        self.counts.update(faces)
        self._last = faces[-1]

    def display(self) -> Json:
        rolls = self.counts.total()
        display: Json = {"rolls": rolls, "last": self._last, "answer": self._answer()}
        if rolls:
            test = describe(fairness(self.counts))
            bars = [
                _frequency_bar(str(face), times, rolls, 1 / FACES, BLUE)
                for face, times in self.counts.items()
            ]
            display["chart"] = Chart(bars, "Face").as_data()
            display["test"] = {"facts": test.facts, "note": test.note}
        return display

    def _answer(self) -> Json | None:
        if not self.guess:
            return None
        truth = "loaded" if is_loaded(self._die) else "fair"
        chance = self._die.chances[self._face]
        detail = f": its {self._face} comes up with chance {chance}, not 1/{FACES}"
        return {
            "is_right": self.guess == truth,
            "text": f"The die is {truth}{detail if is_loaded(self._die) else ''}.",
        }
