"""The lab's run of rolls of a die that may be loaded."""

from collections import Counter

import numpy as np

from ...drawing.charts import BLUE, Chart
from ...drawing.report import describe
from ...odds import Die, fairness
from ...odds.dice import is_loaded, throw_die
from ...odds.standard import FACES
from ...odds.tally import check_room, frequency_bar
from ...table.messages import Json

_LOADS = ((2, 1), (3, 2), (1, 2), (5, 4))  # the weight of the odd face, and of the others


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
        check_room(self.counts.total() + times)
        faces = throw_die(self._die, self._rng, (times,)).tolist()
        self.counts.update(faces)
        self._last = faces[-1]

    def display(self) -> Json:
        rolls = self.counts.total()
        display: Json = {"rolls": rolls, "last": self._last, "answer": self._answer()}
        if rolls:
            test = describe(fairness(self.counts))
            bars = [
                frequency_bar(str(face), times, rolls, 1 / FACES, BLUE)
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
