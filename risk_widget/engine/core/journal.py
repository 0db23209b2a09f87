"""What the rules report as they run. `Game` turns the rows into events; search ignores them."""

from .compiler import compiled
from .layout import JOURNAL_ROWS, State

(
    PLACED,  # territory, armies
    SCATTERED,  # territory
    TRADED,  # three cards, armies
    BONUS_PLACED,  # territory, armies
    ROLLED,  # source, target, faces
    CONQUERED,  # source, target, former owner
    OCCUPIED,  # source, target, armies
    ELIMINATED,  # conqueror, number of cards
    FORTIFIED,  # source, target, armies
    DREW,  # card
    TURN_BEGAN,  # round, income
    WON,
    CLAIMED,  # territory
    CLAIMED_AT_RANDOM,  # territory
    REVEALED,  # capital, armies
    BLITZED,  # source, target, losses
    MISSED,  # armies
    REMOVED,  # heir, number of cards
) = range(18)

MOST_ROWS_A_STEP = 5  # the roll that wins the game


@compiled
def note(state: State, what: int, seat: int, a: int, b: int, c: int, d: int) -> None:
    row = state.journal_size & JOURNAL_ROWS - 1  # a ring, for games that nobody reads
    state.journal[row, 0] = what
    state.journal[row, 1] = seat
    state.journal[row, 2] = a
    state.journal[row, 3] = b
    state.journal[row, 4] = c
    state.journal[row, 5] = d
    state.journal_size += 1
