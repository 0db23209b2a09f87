"""Each seat's luck so far, as a page shows it."""

from collections import Counter
from collections.abc import Sequence
from functools import lru_cache

from ... import odds
from ...engine.events import Event, Rolled
from ...engine.game import View
from ...odds.seat_luck import Kind, seat_rolls, tally
from .messages import Luck


@lru_cache(maxsize=16)  # viewers who have seen the same rolls share the work
def _reading(kinds: tuple[tuple[Kind, int], ...]) -> Luck:
    luck = odds.Luck(dict(kinds), "")
    armies, percentile = round(luck.armies, 2), round(luck.percentile, 3)
    return {"rolls": luck.rolls, "armies": armies, "percentile": percentile}


class LuckMeter:
    """Dice are never taken back, so it counts only the rolls that are new."""

    def __init__(self, seats: int) -> None:
        self._kinds = [Counter[Kind]() for _ in range(seats)]
        self.readings = [_reading(())] * seats

    def add(self, happened: Sequence[Event], after: View) -> None:
        if Rolled not in map(type, happened):
            return
        rolls, self.readings = seat_rolls(happened, after.owner), self.readings.copy()
        for seat in {side for roll in rolls for side in roll[:2] if side >= 0}:
            self._kinds[seat].update(tally(rolls, seat))
            self.readings[seat] = _reading(tuple(self._kinds[seat].items()))
