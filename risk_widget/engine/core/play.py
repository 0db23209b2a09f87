"""Running a game: moves, the chance steps that follow them, and the entry points for Python."""

from .balanced import random_losses
from .bitsets import lowest
from .capitals import pick_capital
from .cards import deal_unseen_hands, earns_bonus, random_card, rising_value, set_value, trade
from .combat import assault, blitz, defend, occupy, resolve_losses, resolve_roll
from .compiler import compiled, entry_point
from .dealing import deal
from .dice import most_attack_dice, random_roll
from .journal import MOST_ROWS_A_STEP
from .land import fortify_reach, holds_continent, hostile_neighbors, income
from .layout import (
    ATTACK,
    BALANCED,
    CLAIM,
    DRAW,
    JOURNAL_ROWS,
    NEUTRAL,
    NONE,
    ROLL,
    SETUP,
    BoardData,
    Boxed,
    Grid,
    Ints,
    State,
)
from .legality import LEGAL, refusal
from .missed_turns import miss_turn
from .moves import (
    ATTACK_ONCE,
    AUTO_PLACE,
    BLITZ,
    DEFEND_WITH,
    END_PHASE,
    FORTIFY_MOVE,
    MOST_DICE,
    MOVE_IN,
    PICK_CAPITAL,
    PLACE,
    TRADE,
    Move,
)
from .setup import auto_place, place_in_setup, resolve_scatter, scatter_choices
from .streams import random_member
from .turns import end_phase, fortify, reinforce, resolve_draw
from .victory import wins_by_mission

NO_HOLDER = -2


@compiled
def apply(state: State, board: BoardData, move: Move) -> None:
    """Make a legal move, up to the first chance step."""
    kind, a, b, c, d = move
    if kind == PLACE and (state.phase == SETUP or state.phase == CLAIM):
        place_in_setup(state, board, a, b)
    elif kind == PLACE:
        reinforce(state, board, a, b)
    elif kind == AUTO_PLACE:
        auto_place(state)
    elif kind == TRADE:
        trade(state, board, a, b, c, d)
        wins_by_mission(state, board)  # its bonus may be the last army that is needed
    elif kind == ATTACK_ONCE:
        dice = most_attack_dice(state, state.armies[a], 1) if c == MOST_DICE else c
        assault(state, board, a, b, dice, 0)
    elif kind == BLITZ:
        blitz(state, board, a, b, c)
    elif kind == DEFEND_WITH:
        defend(state, a)
    elif kind == MOVE_IN:
        occupy(state, board, a)
    elif kind == FORTIFY_MOVE:
        fortify(state, board, a, b, c)
    elif kind == END_PHASE:
        end_phase(state, board)
    elif kind == PICK_CAPITAL:
        pick_capital(state, board, a)
    else:
        miss_turn(state, board)


@compiled
def resolve_chance(state: State, board: BoardData, outcome: int) -> None:
    """Take the chance step that is due, with a given outcome or, for NONE, a random one."""
    if state.awaits == ROLL:
        resolve_roll(state, board, random_roll(state, board) if outcome == NONE else outcome)
    elif state.awaits == DRAW:
        resolve_draw(state, board, random_card(state) if outcome == NONE else outcome)
    elif state.awaits == BALANCED:
        resolve_losses(state, board, random_losses(state, board) if outcome == NONE else outcome)
    else:
        _scatter(state, board, outcome)


@compiled
def _scatter(state: State, board: BoardData, territory: int) -> None:
    if territory == NONE:
        choices = scatter_choices(state, board)
        resolve_scatter(state, board, random_member(state.dice_stream, choices))
    else:
        resolve_scatter(state, board, territory)


@entry_point
def start(
    states: Boxed[State], boards: Boxed[BoardData], starting_armies: int, scatter: bool
) -> None:
    state, board = states[0], boards[0]
    deal(state, board, starting_armies)
    while scatter and state.phase == SETUP:
        auto_place(state)
        while state.awaits:
            _scatter(state, board, NONE)


@entry_point
def submit(
    states: Boxed[State], boards: Boxed[BoardData], kind: int, a: int, b: int, c: int, d: int
) -> int:
    """Make a move, or change nothing and return the reason."""
    state, board = states[0], boards[0]
    move = (kind, a, b, c, d)
    reason = refusal(state, board, move)
    if reason == LEGAL:
        state.journal_size = 0
        apply(state, board, move)
    return reason


@entry_point
def advance(states: Boxed[State], boards: Boxed[BoardData], outcome: int) -> None:
    """Take one chance step with a given outcome, or as many random ones as the journal holds."""
    state, board = states[0], boards[0]
    state.journal_size = 0
    while state.awaits and state.journal_size <= JOURNAL_ROWS - MOST_ROWS_A_STEP:
        resolve_chance(state, board, outcome)
        if outcome != NONE:
            break


@entry_point
def list_destinations(states: Boxed[State], boards: Boxed[BoardData], destinations: Ints) -> None:
    """Fill in where each territory can attack or, outside the attack phase, fortify."""
    state, board = states[0], boards[0]
    for source in range(board.territories):
        if state.owner[source] != state.turn or state.armies[source] < 2:
            destinations[source] = 0
        elif state.phase == ATTACK:
            destinations[source] = hostile_neighbors(state, board, source)
        else:
            destinations[source] = fortify_reach(state, board, source)


@entry_point
def price_set(
    states: Boxed[State], boards: Boxed[BoardData], seat: int, a: int, b: int, c: int
) -> tuple[int, tuple[bool, bool, bool]]:
    """What three cards would fetch now, and which of them could earn the seat its bonus."""
    state, board = states[0], boards[0]
    earn = (
        earns_bonus(state, board, seat, a),
        earns_bonus(state, board, seat, b),
        earns_bonus(state, board, seat, c),
    )
    return set_value(state, board, a, b, c), earn


@entry_point
def price_next_set(states: Boxed[State], boards: Boxed[BoardData]) -> int:
    return rising_value(states[0], boards[0], 0)


@entry_point
def deal_hands_for(states: Boxed[State], boards: Boxed[BoardData], viewer: int) -> None:
    deal_unseen_hands(states[0], boards[0], viewer)


@entry_point
def list_standings(states: Boxed[State], boards: Boxed[BoardData], rows: Grid) -> int:
    """Fill in rows of zeros as `Standings` lists them. Returns the number of seats."""
    state, board = states[0], boards[0]
    for territory in range(board.territories):
        if state.owner[territory] >= 0:
            rows[0, state.owner[territory]] += 1
            rows[1, state.owner[territory]] += state.armies[territory]
    for seat in range(state.seats):
        rows[2, seat] = income(state, board, seat)
    for continent in range(board.continents):
        owner = state.owner[lowest(board.land[continent])]
        is_held = owner >= NEUTRAL and holds_continent(state, board, owner, continent)
        rows[3, continent] = owner if is_held else NO_HOLDER
    return state.seats
