"""Claiming the territories and placing the first armies."""

from .bitsets import lowest, members
from .capitals import begin_play
from .compiler import compiled
from .journal import CLAIMED, CLAIMED_AT_RANDOM, PLACED, SCATTERED, note
from .land import set_owner
from .layout import CLAIM, NEUTRAL, NO_CHANCE, NOBODY, SCATTER, SETUP, BoardData, State
from .sight import remember
from .turns import next_seat

ARMIES_A_STEP = 2
NEUTRAL_ARMIES_A_STEP = 1
SCATTER_CAP = 4  # armies on a territory


@compiled
def begin_claim(state: State, seat: int) -> None:
    state.phase, state.reserve = CLAIM, 1
    state.turn = state.to_move = seat


@compiled
def _claim(state: State, board: BoardData, territory: int, row: int) -> None:
    seat = state.turn
    set_owner(state, board, territory, seat)
    state.armies[territory] = 1
    state.unplaced[seat] -= 1
    note(state, row, seat, territory, 0, 0, 0)
    if state.held[NOBODY] & board.playable:
        begin_claim(state, next_seat(state, seat))
        return
    state.reserve = 0
    for side in range(state.sides if state.fog else 0):
        remember(state, board, side, board.playable, 0)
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
    begin_play(state, board)


@compiled
def place_in_setup(state: State, board: BoardData, territory: int, armies: int) -> None:
    if state.phase == CLAIM:
        _claim(state, board, territory, CLAIMED)
        return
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
    if state.phase == CLAIM:
        return state.held[NOBODY] & board.playable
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
    if state.phase == CLAIM:
        state.awaits = NO_CHANCE
        _claim(state, board, territory, CLAIMED_AT_RANDOM)
        return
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
