"""How the seats stood as one game went on."""

import pandas as pd

from ...engine.events import TurnBegan
from ...engine.game import Game, state_of
from ...engine.public_state import BEFORE_PLAY
from ...engine.timeline import Timeline
from ...inputs import instance

MEASURES = ("armies", "income", "territories", "cards")


def turn_stats(game: Game) -> pd.DataFrame:
    """A row for each seat as each turn begins, and at the end.

    `round` counts on through a round's turns, so 3.5 is halfway through round 3.
    """
    instance(game, Game, "Expected a Game, such as results.game(0)")
    timeline, rows, turn = Timeline(state_of(game)), [], 0
    for step, (moment, events) in enumerate(timeline.walk()):
        turn_began = any(isinstance(event, TurnBegan) for event in events)
        is_first_turn = step == 0 and moment.phase not in BEFORE_PLAY
        if not (turn_began or is_first_turn or step == timeline.last_step):
            continue
        played = (moment.turn - moment.first) % moment.seats + (step > 0 and not turn_began)
        territories, armies, income, _ = moment.standings()
        for seat, name in enumerate(game.names):
            figures = armies[seat], income[seat], territories[seat], moment.hand_sizes[seat]
            rows.append((turn, moment.round + played / moment.seats, seat, name, *figures))
        turn += 1
    return pd.DataFrame(rows, columns=["turn", "round", "seat", "name", *MEASURES])
