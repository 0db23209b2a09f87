"""Who has won."""

from .bitsets import size
from .compiler import compiled
from .journal import WON, note
from .land import armies_in, is_standing, same_side, side_land, sides_standing
from .layout import MISSIONS, NONE, OVER, PERCENT, WORLD, BoardData, State
from .missions import is_met


@compiled
def declare_winner(state: State, seat: int) -> None:
    state.phase, state.reserve, state.fortifications = OVER, 0, 0
    state.turn = state.to_move = seat
    note(state, WON, seat, 0, 0, 0, 0)


@compiled
def wins_by_mission(state: State, board: BoardData) -> bool:
    """End the game if the seat whose turn it is has met its mission."""
    if state.goal != MISSIONS or not is_met(state, board, state.turn):
        return False
    declare_winner(state, state.turn)
    return True


@compiled
def _holds_capitals(state: State, seat: int) -> bool:
    """Whether a seat's side has all of its own, and enough of its rivals'."""
    taken = 0
    for founder in range(state.seats):
        capital = state.capital[founder]
        is_held = capital != NONE and same_side(state, seat, state.owner[capital])
        if not same_side(state, seat, founder):
            taken += is_held or capital == NONE  # a position may start after a seat is out
        elif capital != NONE and not is_held:
            return False
    return taken >= state.needed


@compiled
def is_winning_conquest(state: State, board: BoardData) -> bool:
    """With the fewest armies moved in."""
    if state.just_eliminated and sides_standing(state) == 1:
        return True
    if state.goal == WORLD:
        return False
    if state.goal == PERCENT:
        return size(side_land(state, state.turn)) >= state.needed
    if state.goal != MISSIONS:
        return _holds_capitals(state, state.turn)
    state.armies[state.source] -= state.attack_dice
    state.armies[state.target] = state.attack_dice
    has_won = is_met(state, board, state.turn)
    state.armies[state.source] += state.attack_dice
    state.armies[state.target] = 0
    return has_won


@compiled
def side_score(state: State, seat: int) -> tuple[int, int]:
    """What counts at a round limit, and then what breaks a tie."""
    land = side_land(state, seat)
    territories, armies = size(land), armies_in(state, land)
    return (armies, territories) if state.scores_armies else (territories, armies)


@compiled
def leader(state: State) -> int:
    """The first seat still standing of the side that is ahead. A tie goes to the earlier mover."""
    best, best_score = NONE, (0, 0)
    for place in range(state.sides):
        score = side_score(state, (state.first + place) % state.seats)
        if score > best_score:
            best, best_score = (state.first + place) % state.seats, score
    while not is_standing(state, best):
        best = (best + state.sides) % state.seats
    return best
