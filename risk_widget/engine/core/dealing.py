"""Sharing out the territories, and choosing who begins."""

from .bitsets import lowest, members, size
from .compiler import compiled
from .land import holds_continent, set_owner
from .layout import NEUTRAL, NOBODY, BoardData, State
from .setup import begin_claim, begin_step
from .streams import below, random_member

_FAIR_TRIES = 1000
_NO_DEAL_YET = 2**62


@compiled
def _give(state: State, board: BoardData, territory: int, color: int) -> None:
    """The color after the last seat's is the neutral army."""
    set_owner(state, board, territory, color if color < state.seats else NEUTRAL)
    state.armies[territory] = 1


@compiled
def _deal_at_random(state: State, board: BoardData) -> None:
    undealt, waiting = board.playable, 0
    while undealt:
        # Each pass serves the colors in a new order, so a last, partial pass favors none.
        waiting = waiting or (1 << state.seats + state.has_neutral) - 1
        color = random_member(state.dice_stream, waiting)
        territory = random_member(state.dice_stream, undealt)
        waiting ^= 1 << color
        undealt ^= board.bit[territory]
        _give(state, board, territory, color)


@compiled
def _deal_from_last_mover(state: State, board: BoardData) -> None:
    undealt = board.playable
    for dealt in range(size(board.playable)):
        place = dealt % (state.seats + state.has_neutral)
        territory = random_member(state.dice_stream, undealt)
        undealt ^= board.bit[territory]
        seat = (state.first + state.seats - 1 - place) % state.seats
        _give(state, board, territory, seat if place < state.seats else place)


@compiled
def _dealt_bonus(state: State, board: BoardData) -> int:
    """Of the continents that seats hold, or 0 if none of them has two territories."""
    total, is_unfair = 0, False
    for continent in range(board.continents):
        owner, bonus = state.owner[lowest(board.land[continent])], board.bonus[continent]
        if bonus > 0 and owner != NEUTRAL and holds_continent(state, board, owner, continent):
            total, is_unfair = total + bonus, is_unfair or size(board.land[continent]) > 1
    return total if is_unfair else 0


@compiled
def _deal_fairly(state: State, board: BoardData) -> None:
    """The best deal is kept as the state of the dice that gave it."""
    stream, least, best = state.dice_stream, _NO_DEAL_YET, (0, 0, 0, 0)
    for _ in range(_FAIR_TRIES):
        before = stream[0], stream[1], stream[2], stream[3]
        _deal_from_last_mover(state, board)
        bonus = _dealt_bonus(state, board)
        if not bonus:
            return
        if bonus < least:
            least, best = bonus, before
    stream[0], stream[1], stream[2], stream[3] = best
    _deal_from_last_mover(state, board)


@compiled
def deal(state: State, board: BoardData, starting_armies: int) -> None:
    """Begin a game on an empty board."""
    for territory in range(board.territories):
        state.owner[territory] = NOBODY
        state.held[NOBODY] |= board.bit[territory]
    if not state.claims and not state.fair_deal:
        _deal_at_random(state, board)
    state.round_number, state.standing = 1, (1 << state.seats) - 1
    state.first = below(state.dice_stream, state.seats)
    if state.fair_deal:
        _deal_fairly(state, board)
    for _ in range(size(board.playable) // 3 if state.claims and state.has_neutral else 0):
        empty = state.held[NOBODY] & board.playable
        _give(state, board, random_member(state.dice_stream, empty), state.seats)
    for seat in members(state.standing):
        state.unplaced[seat] = starting_armies - size(state.held[seat])
    if state.has_neutral:
        neutral_armies = starting_armies - size(state.held[NEUTRAL])
        state.neutral_unplaced[0] = state.neutral_unplaced[1] = neutral_armies // 2
        state.neutral_unplaced[state.first] += neutral_armies % 2
    if state.claims:
        begin_claim(state, state.first)
    else:
        begin_step(state, board, state.first)
