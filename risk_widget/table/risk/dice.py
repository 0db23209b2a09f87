"""What a page is told of the dice: the odds of a battle, and each seat's luck so far."""

from collections import Counter

from ...engine.game import Game
from ...engine.rolls import seat_rolls
from ...odds import Battle, Luck
from ...odds.seat_luck import Kind, tally
from .positions import Json


def battle_display(battle: Battle) -> Json:
    return {
        "title": battle._title(),
        "win": battle.win,
        "facts": battle._facts()[1:],
        "chart": battle._chart().as_data(),
        "note": battle._note(),
    }


class LuckMeter:
    """Follows one game. Dice are never taken back, so it counts only the rolls that are new."""

    def __init__(self, seats: int) -> None:
        self._kinds = [Counter[Kind]() for _ in range(seats)]
        self._readings = [self._reading(seat) for seat in range(seats)]
        self._events_read = 0

    def _reading(self, seat: int) -> Json:
        luck = Luck(self._kinds[seat], "")
        return {
            "rolls": luck.rolls,
            "armies": round(luck.armies, 2),
            "percentile": round(luck.percentile, 3),
        }

    def read(self, game: Game) -> list[Json]:
        events = game._told[0]
        rolls = seat_rolls(events[self._events_read :], game.owner)
        self._events_read = len(events)
        sides = {side for roll in rolls for side in (roll.attacker, roll.defender)}
        for seat, kinds in enumerate(self._kinds):
            if seat in sides:
                kinds.update(tally(rolls, seat))
                self._readings[seat] = self._reading(seat)
        return self._readings.copy()
