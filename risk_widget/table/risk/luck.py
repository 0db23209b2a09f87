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
        rolls, dice = seat_rolls(happened, view.owner), view.rules.dice
        # Under fog, only a seat's own rolls are all seen.
        is_partial = view.rules.fog and view.phase != "over"
        counted = [seat for seat in range(view.seats) if seat == view.me or not is_partial]
        pairs, readings = self.pairs.copy(), self.readings.copy()
        for seat in set(counted).intersection(side for roll in rolls for side in roll[:2]):
            pairs[seat] = pairs[seat].after(tally(rolls, seat, dice), dice)
            readings[seat] = _reading(pairs[seat])
        return LuckMeter(pairs, readings)
