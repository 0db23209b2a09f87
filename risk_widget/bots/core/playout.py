"""Games that stay in the core for as long as built-in bots are deciding."""

import time
from collections.abc import Callable
from typing import Any

from ...engine.core.bitsets import members, size
from ...engine.core.compiler import by_address, compiled, entry_point, native
from ...engine.core.layout import (
    ATTACK,
    CAPITAL,
    CLAIM,
    FORTIFY,
    MAX_SEATS,
    NONE,
    OVER,
    SETUP,
    BoardData,
    Boxed,
    State,
)
from ...engine.core.legality import refusal
from ...engine.core.moves import Move
from ...engine.core.play import apply, resolve_chance
from ...engine.core.sight import conceal
from .entry_points import DECIDE, decide_without_search, run_search
from .greedy import PASS, greedy_move
from .random_policy import random_move
from .search_state import SearchMemory
from .seating import FORFEITED, LOG_ROWS, RANDOM, SEARCH, Seating, award_places

ASKS, ENDED, PAUSED = 0, -1, -2  # why `play_on` returned, unless it was to refuse a move
NO_MOVE = (NONE, 0, 0, 0, 0)
_WORK_A_CALL = 500_000  # Python sees an interrupt only when the core returns
_run_search: Callable[..., Move] = by_address(run_search)
_decide_without_search: Callable[..., Move] = by_address(decide_without_search)


@native("clock")
def now() -> float:
    return time.perf_counter()


@compiled
def _contenders(state: State, seating: Seating) -> int:
    """The sides, one bit each, that have a seat which is standing and has not forfeited."""
    sides = 0
    for seat in members(state.standing):
        if seating.policy[seat] != FORFEITED:
            sides |= 1 << (seat if seat < state.sides else seat % state.sides)
    return sides


@compiled
def _is_cut_short(state: State, seating: Seating) -> bool:
    if state.round_number != seating.max_rounds + 1:
        return state.round_number > seating.max_rounds
    return (state.turn - state.first) % state.seats >= seating.last_turns


@compiled
def has_ended(state: State, seating: Seating) -> bool:
    if state.phase == OVER or _is_cut_short(state, seating):
        return True
    sides = _contenders(state, seating)
    return size(sides) < 2 or not sides & ~seating.ignored_sides


@compiled
def _count_turn(state: State, seating: Seating) -> None:
    turn = MAX_SEATS * state.round_number + state.turn
    if turn != seating.counted_turn and state.phase not in (CLAIM, SETUP, CAPITAL):
        seating.counted_turn = turn
        seating.turns[state.turn] += 1


@compiled
def _simple_move(state: State, board: BoardData, seating: Seating) -> Move:
    seat = state.to_move
    if seating.policy[seat] == RANDOM:
        return random_move(state, board, seating.stream, seating.seed[seat])
    if seating.policy[seat] == FORFEITED and (state.phase == ATTACK or state.phase == FORTIFY):
        return PASS
    return greedy_move(state, board)


@compiled
def _searched_move(
    state: State, boards: Boxed[BoardData], seating: Seating, memory: SearchMemory
) -> Move:
    seat, search = state.to_move, memory.searches[0]
    search.work, search.replies = seating.work[seat], seating.replies[seat]
    search.carelessness, search.style = seating.carelessness[seat], seating.style[seat]
    search.viewer, search.observed = seat, state
    conceal(search.observed, boards[0], seat)
    if search.work:
        return _run_search(seating.address[seat], (boards, memory, DECIDE, seating.seed[seat]))
    return _decide_without_search(seating.address[seat], (boards, memory, seating.seed[seat]))


@compiled
def _make(state: State, board: BoardData, seating: Seating, move: Move) -> int:
    reason = refusal(state, board, move)
    if not reason:
        for column, number in enumerate(move):
            seating.log[seating.logged, column] = number
        seating.logged += 1
        standing = state.standing
        apply(state, board, move)
        while state.awaits:
            resolve_chance(state, board, NONE)
        for seat in members(standing & ~state.standing):
            if seating.policy[seat] != FORFEITED:
                seating.outlasted[seat] = state.seats - size(standing)
    return reason


@entry_point
def play_on(
    states: Any,
    boards: Boxed[BoardData],
    seatings: Boxed[Seating],
    memory: SearchMemory | None,
    move: Move,
) -> int:
    """Make Python's move, if there is one, and then the built-in bots', with every move checked.

    `states` has the game, and room for a seat's view of it.
    PAUSED means that the log is full, or that a Search has taken long. A game without one needs
    no memory.
    """
    state, board, seating = states[0], boards[0], seatings[0]
    timed, since = NONE, 0.0  # reading the clock costs as much as a move, so it is read by the turn
    work = 0
    while True:
        if move[0] != NONE:
            status = _make(state, board, seating, move)
            if status:
                return status
        seat = state.to_move
        if seating.logged == LOG_ROWS or work > _WORK_A_CALL:
            status = PAUSED
            break
        if has_ended(state, seating):
            award_places(state, seating)
            status = ENDED
            break
        _count_turn(state, seating)
        if seating.asked_in[seat] >> state.phase & 1:
            status = ASKS
            break
        is_worth_timing = timed != NONE or not seating.asked_in[seat]  # defaults are instant
        if seat != timed and seating.is_timed and is_worth_timing:
            moment = now()
            if timed != NONE:
                seating.seconds[timed] += moment - since
            timed, since = seat, moment
        if memory is not None and seating.policy[seat] == SEARCH:
            move, work = _searched_move(state, boards, seating, memory), work + seating.work[seat]
        elif state.fog:
            states[1] = state
            conceal(states[1], board, seat)
            move = _simple_move(states[1], board, seating)
        else:
            move = _simple_move(state, board, seating)
    if timed != NONE:
        seating.seconds[timed] += now() - since
    return status


play_on_at: Callable[..., int] = by_address(play_on, "number")
