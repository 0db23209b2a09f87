"""What a seat may know. `conceal` is the one place that takes the rest away."""

from .bitsets import members
from .compiler import compiled, entry_point
from .land import is_standing, same_side, set_owner, side_land, surroundings
from .layout import (
    CAPITAL,
    CLAIM,
    DEFEND,
    HIDDEN,
    MISSION_COLUMNS,
    NONE,
    OCCUPY,
    OVER,
    SETUP,
    UNSEEN,
    BoardData,
    Boxed,
    Ints,
    State,
)

MOST_REMEMBERED = 2**15 - 1


@compiled
def confides(state: State, seat: int, viewer: int) -> bool:
    """Whether a viewer shares what a seat knows. A spectator is NONE."""
    if viewer == NONE or not is_standing(state, viewer):
        return False
    return same_side(state, viewer, seat)


@compiled
def _side_sight(state: State, board: BoardData, seat: int) -> int:
    land = side_land(state, seat)
    return surroundings(board.near, land) | surroundings(board.behind, land)


@compiled
def sight(state: State, board: BoardData, viewer: int) -> int:
    """The playable territories that a seat or a spectator sees."""
    if not state.fog or state.phase == CLAIM or state.phase == OVER:
        return board.playable
    return _side_sight(state, board, viewer) if confides(state, viewer, viewer) else 0


@compiled
def remember(state: State, board: BoardData, side: int, seen: int, round_number: int) -> None:
    """Note how the territories look that a side has just lost sight of."""
    for territory in members(seen & ~_side_sight(state, board, side)):
        state.last_owner[side, territory] = state.owner[territory]
        state.last_armies[side, territory] = min(max(state.armies[territory], 1), MOST_REMEMBERED)
        state.last_round[side, territory] = min(round_number, MOST_REMEMBERED)


@compiled
def _conceal_memories(state: State, board: BoardData, viewer: int, hidden: int) -> None:
    for side in range(state.sides):
        kept = hidden if confides(state, side, viewer) else 0
        for territory in members(board.playable & ~kept):
            state.last_owner[side, territory] = state.last_armies[side, territory] = 0
            state.last_round[side, territory] = 0


@compiled
def _conceal_turn(state: State, viewer: int) -> None:
    """A rival's turn shows only as a defense to make, or as a conquest that is in sight."""
    state.reserve, state.neutral_reserve = NONE, NONE if state.has_neutral else 0
    state.bonus_taken = state.fortifications = 0
    if state.phase == OCCUPY and state.owner[state.target] != HIDDEN:
        state.source = NONE if state.owner[state.source] == HIDDEN else state.source
        return
    state.conquered = state.just_eliminated = 0
    if state.phase == DEFEND and state.to_move == viewer:
        return
    state.source = state.target = state.attack_dice = state.blitz_keep = 0
    state.to_move = state.turn
    if state.phase != SETUP and state.phase != CAPITAL:
        state.phase = UNSEEN


@compiled
def _lower_fog(state: State, board: BoardData, viewer: int) -> None:
    hidden = board.playable & ~sight(state, board, viewer)
    _conceal_memories(state, board, viewer, hidden)
    for territory in members(hidden):
        set_owner(state, board, territory, HIDDEN)
        state.armies[territory] = 0
    for seat in range(state.seats):
        if seat == viewer or confides(state, seat, viewer):
            continue
        capital, state.deferred[seat] = state.capital[seat], NONE
        if state.phase == SETUP:
            state.unplaced[seat] = NONE
            state.neutral_unplaced[seat] = NONE if state.has_neutral else 0
        if capital == NONE or not hidden & board.bit[capital]:
            continue
        if viewer == NONE or not state.last_round[viewer % state.sides, capital]:
            state.capital[seat] = NONE
            state.fortresses &= ~board.bit[capital]
    if not confides(state, state.turn, viewer):
        _conceal_turn(state, viewer)


@compiled
def conceal(state: State, board: BoardData, viewer: int) -> None:
    """Leave of a game only what a seat or a spectator may know."""
    for word in range(4):
        state.dice_stream[word] = state.deck_stream[word] = 0
    for card in range(len(state.deck)):
        state.deck[card] = 0
    for seat in range(state.seats):
        for card in range(0 if confides(state, seat, viewer) else len(state.deck)):
            state.hands[seat, card] = 0
        for column in range(0 if seat == viewer or state.phase == OVER else MISSION_COLUMNS):
            state.missions[seat, column] = 0
        if seat != viewer and state.phase == CAPITAL:
            state.capital[seat] = NONE
    if state.fog and state.phase == OVER:
        _conceal_memories(state, board, viewer, board.playable & 0)
    elif state.fog and state.phase != CLAIM:
        _lower_fog(state, board, viewer)


@entry_point
def conceal_from(states: Boxed[State], boards: Boxed[BoardData], viewer: int) -> None:
    conceal(states[0], boards[0], viewer)


@entry_point
def list_sights(states: Boxed[State], boards: Boxed[BoardData], sights: Ints) -> None:
    """By seat, and last for a spectator."""
    state = states[0]
    for viewer in range(NONE, state.seats):
        sights[viewer] = sight(state, boards[0], viewer)
