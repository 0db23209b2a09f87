"""Each seat's luck so far, as a page shows it."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from ...engine.events import Event, Rolled
from ...engine.game import View
from ...odds.seat_luck import PairsWon, seat_rolls, tally
from .messages import Luck


def _reading(pairs: PairsWon) -> Luck:
    armies, percentile = round(pairs.won - pairs.expected, 2), round(pairs.percentile, 3)
    return {"rolls": pairs.rolls, "armies": armies, "percentile": percentile}


@dataclass
class LuckMeter:
    """Dice are never taken back, so it counts only the rolls that are new."""

    pairs: list[PairsWon] = field(compare=False)  # by seat, as are the readings
    readings: list[Luck]

    @classmethod
    def unused(cls, seats: int) -> "LuckMeter":
        return cls([PairsWon()] * seats, [_reading(PairsWon())] * seats)

    def after(self, happened: Sequence[Event], view: View) -> "LuckMeter":
        if Rolled not in map(type, happened):
            return self
        rolls = seat_rolls(happened, view.owner)
        pairs, readings = self.pairs.copy(), self.readings.copy()
        for seat in {side for roll in rolls for side in roll[:2] if side >= 0}:
            pairs[seat] = pairs[seat].after(tally(rolls, seat))
            readings[seat] = _reading(pairs[seat])
        return LuckMeter(pairs, readings)
