"""The order of play: reinforce, attack, fortify, a card, the next seat."""

from .cards import give_card, holds_set, restock_deck
from .compiler import compiled
from .journal import DREW, FORTIFIED, PLACED, TURN_BEGAN, note
from .land import income, is_standing
from .layout import ATTACK, DEFERRED, DRAW, FORTIFY, NO_CHANCE, REINFORCE, BoardData, State
from .victory import declare_winner, leader, wins_by_mission


@compiled
def open_reinforcements(state: State, board: BoardData) -> None:
    """Enter the reinforce phase, or pass it with nothing to place and no set."""
    has_a_choice = state.reserve > 0 or holds_set(state, board, state.turn)
    state.phase = REINFORCE if has_a_choice else ATTACK


@compiled
def begin_turn(state: State, board: BoardData, seat: int) -> None:
    state.turn = state.to_move = seat
    state.conquered = state.bonus_taken = state.fortifications = 0
    state.reserve = income(state, board, seat)
    open_reinforcements(state, board)
    note(state, TURN_BEGAN, seat, state.round_number, state.reserve, 0, 0)
    wins_by_mission(state, board)


@compiled
def reinforce(state: State, board: BoardData, territory: int, armies: int) -> None:
    state.armies[territory] += armies
    state.reserve -= armies
    note(state, PLACED, state.turn, territory, armies, 0, 0)
    if wins_by_mission(state, board) or state.reserve:
        return
    if state.phase == DEFERRED:
        end_turn(state, board)
    else:
        state.phase = ATTACK


@compiled
def fortify(state: State, board: BoardData, source: int, target: int, armies: int) -> None:
    state.armies[source] -= armies
    state.armies[target] += armies
    note(state, FORTIFIED, state.turn, source, target, armies, 0)
    if wins_by_mission(state, board):
        return
    if state.fortifications + 1 < state.most_fortifications:
        state.fortifications += 1
    else:
        end_turn(state, board)


@compiled
def end_phase(state: State, board: BoardData) -> None:
    if state.phase == FORTIFY:
        end_turn(state, board)
    else:
        state.phase = ATTACK if state.phase == REINFORCE else FORTIFY


@compiled
def end_turn(state: State, board: BoardData) -> None:
    seat, state.fortifications = state.turn, 0
    state.misses[seat] = 0
    if state.deferred[seat]:
        state.phase, state.reserve = DEFERRED, state.deferred[seat]
        state.deferred[seat] = 0
    elif state.conquered and state.has_cards and restock_deck(state):
        state.awaits = DRAW
    else:
        pass_turn(state, board)


@compiled
def resolve_draw(state: State, board: BoardData, card: int) -> None:
    state.awaits = NO_CHANCE
    give_card(state, state.turn, card)
    note(state, DREW, state.turn, card, 0, 0, 0)
    pass_turn(state, board)


@compiled
def next_seat(state: State, seat: int) -> int:
    return seat + 1 if seat + 1 < state.seats else 0


@compiled
def pass_turn(state: State, board: BoardData) -> None:
    seat = state.turn
    while True:
        seat = next_seat(state, seat)
        if seat == state.first:  # even if that seat is out
            if state.round_number == state.round_limit:
                declare_winner(state, leader(state))
                return
            state.round_number += 1
        if is_standing(state, seat):
            break
    begin_turn(state, board, seat)
