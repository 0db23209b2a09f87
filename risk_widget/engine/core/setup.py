"""Dealing the territories and placing the first armies."""

from .bitsets import lowest, members, size
from .compiler import compiled
from .journal import PLACED, SCATTERED, note
from .land import set_owner
from .layout import NEUTRAL, NO_CHANCE, NONE, SCATTER, SETUP, BoardData, State
from .streams import below
from .turns import begin_turn, next_seat

ARMIES_A_STEP = 2
NEUTRAL_ARMIES_A_STEP = 1
SCATTER_CAP = 4  # armies on a territory


@compiled
def random_member(state: State, choices: int) -> int:
    skipped = below(state.dice_stream, size(choices))
    for member in members(choices):
        if not skipped:
            return member
        skipped -= 1
    return NONE


@compiled
def deal(state: State, board: BoardData, starting_armies: int) -> None:
    """Share out an empty board and choose who begins."""
    colors = 3 if state.seats == 2 else state.seats  # the third is the neutral army
    undealt = waiting = 0
    for territory in range(board.territories):
        undealt |= board.bit[territory]
    while undealt:
        # Each pass serves the colors in a new order, so a last, partial pass favors none.
        waiting = waiting or (1 << colors) - 1
        color, territory = random_member(state, waiting), random_member(state, undealt)
        waiting ^= 1 << color
        undealt ^= board.bit[territory]
        set_owner(state, board, territory, color if color < state.seats else NEUTRAL)
        state.armies[territory] = 1
    state.round_number = 1
    state.first = below(state.dice_stream, state.seats)
    for seat in range(state.seats):
        state.unplaced[seat] = starting_armies - size(state.held[seat])
    if state.seats == 2:
        neutral_armies = starting_armies - size(state.held[NEUTRAL])
        state.neutral_unplaced[0] = state.neutral_unplaced[1] = neutral_armies // 2
        state.neutral_unplaced[state.first] += neutral_armies % 2
    begin_step(state, board, state.first)


@compiled
def begin_step(state: State, board: BoardData, seat: int) -> None:
    """Give the next step to `seat` or the first after it with armies left; else begin play."""
    for _ in range(state.seats):
        if state.unplaced[seat] or state.neutral_unplaced[seat]:
            state.phase = SETUP
            state.turn = state.to_move = seat
            state.reserve = min(ARMIES_A_STEP, state.unplaced[seat])
            state.neutral_reserve = min(NEUTRAL_ARMIES_A_STEP, state.neutral_unplaced[seat])
            return
        seat = next_seat(state, seat)
    begin_turn(state, board, state.first)


@compiled
def place_in_setup(state: State, board: BoardData, territory: int, armies: int) -> None:
    seat = state.turn
    state.armies[territory] += armies
    if state.owner[territory] == NEUTRAL:
        state.neutral_reserve -= armies
        state.neutral_unplaced[seat] -= armies
    else:
        state.reserve -= armies
        state.unplaced[seat] -= armies
    note(state, PLACED, seat, territory, armies, 0, 0)
    if state.reserve == 0 and state.neutral_reserve == 0:
        begin_step(state, board, next_seat(state, seat))


@compiled
def auto_place(state: State) -> None:
    state.reserve = state.neutral_reserve = 0
    state.awaits = SCATTER


@compiled
def scatter_choices(state: State, board: BoardData) -> int:
    """Where the next army may land: under the cap or, when all are full, on the least full."""
    land = state.held[state.turn if state.unplaced[state.turn] else NEUTRAL]
    choices, least = 0, state.armies[lowest(land)] + SCATTER_CAP
    for territory in members(land):
        fullness = max(state.armies[territory], SCATTER_CAP - 1)
        if fullness < least:
            choices, least = 0, fullness
        if fullness == least:
            choices |= board.bit[territory]
    return choices


@compiled
def resolve_scatter(state: State, board: BoardData, territory: int) -> None:
    seat = state.turn
    state.armies[territory] += 1
    if state.owner[territory] == NEUTRAL:
        state.neutral_unplaced[seat] -= 1
    else:
        state.unplaced[seat] -= 1
    note(state, SCATTERED, seat, territory, 0, 0, 0)
    if state.unplaced[seat] == 0 and state.neutral_unplaced[seat] == 0:
        state.awaits = NO_CHANCE
        begin_step(state, board, next_seat(state, seat))
