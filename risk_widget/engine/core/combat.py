"""Battles, conquest, moving in and elimination."""

from .cards import capture_hand
from .compiler import compiled
from .dice import attacker_wins, most_attack_dice, most_defense_dice
from .journal import BLITZED, CONQUERED, ELIMINATED, OCCUPIED, ROLLED, note
from .land import set_owner
from .layout import ATTACK, BALANCED, DEFEND, NEUTRAL, NO_CHANCE, OCCUPY, ROLL, BoardData, State
from .missions import call_off_hunts
from .sight import remember, sight
from .turns import open_reinforcements
from .victory import declare_winner, is_winning_conquest, wins_by_mission


@compiled
def chooses_dice(state: State, board: BoardData, target: int) -> bool:
    defender = state.owner[target]
    is_asked = defender != NEUTRAL and state.chooses_defense[defender] != 0
    return is_asked and most_defense_dice(state, board, target) > 1


@compiled
def assault(
    state: State, board: BoardData, source: int, target: int, dice: int, blitz_keep: int
) -> None:
    state.source, state.target = source, target
    state.attack_dice, state.blitz_keep = dice, blitz_keep
    _engage(state, board, blitz_keep != 0 and state.armies[target] <= state.balanced_limit)


@compiled
def _engage(state: State, board: BoardData, is_balanced: bool) -> None:
    if is_balanced:
        state.awaits = BALANCED
    elif chooses_dice(state, board, state.target):
        state.phase, state.to_move = DEFEND, state.owner[state.target]
    else:
        defend(state, most_defense_dice(state, board, state.target))


@compiled
def blitz(state: State, board: BoardData, source: int, target: int, keep: int) -> None:
    assault(state, board, source, target, most_attack_dice(state, state.armies[source], keep), keep)


@compiled
def defend(state: State, dice: int) -> None:
    state.phase, state.to_move = ATTACK, state.turn
    state.defense_dice = dice
    state.awaits = ROLL


@compiled
def resolve_roll(state: State, board: BoardData, roll: int) -> None:
    source, target = state.source, state.target
    for pair in range(min(state.attack_dice, state.defense_dice)):
        state.armies[target if attacker_wins(board.dice, roll, pair) else source] -= 1
    state.defense_dice = 0
    note(state, ROLLED, state.turn, source, target, roll, 0)
    _fight_on(state, board)


@compiled
def resolve_losses(state: State, board: BoardData, losses: int) -> None:
    """Of a balanced blitz."""
    state.armies[state.source] -= losses >> 16 & 0xFFFF
    state.armies[state.target] -= losses & 0xFFFF
    state.attack_dice = most_attack_dice(state, state.armies[state.source], state.blitz_keep)
    note(state, BLITZED, state.turn, state.source, state.target, losses, 0)
    _fight_on(state, board)


@compiled
def _fight_on(state: State, board: BoardData) -> None:
    """A blitz goes on as it began: by draws, or with dice."""
    is_balanced, state.awaits = state.awaits == BALANCED, NO_CHANCE
    if state.armies[state.target] == 0:
        conquer(state, board)
    elif 0 < state.blitz_keep < state.armies[state.source]:
        state.attack_dice = most_attack_dice(state, state.armies[state.source], state.blitz_keep)
        _engage(state, board, is_balanced)
    else:
        end_battle(state)


@compiled
def end_battle(state: State) -> None:
    state.source = state.target = state.attack_dice = state.blitz_keep = 0


@compiled
def conquer(state: State, board: BoardData) -> None:
    seat, loser = state.turn, state.owner[state.target]
    is_blinded = state.fog and loser != NEUTRAL
    seen = sight(state, board, loser) if is_blinded else 0
    set_owner(state, board, state.target, seat)
    if is_blinded:
        remember(state, board, loser % state.sides, seen, state.round_number)
    state.phase, state.conquered = OCCUPY, 1
    state.blitz_keep = 0
    note(state, CONQUERED, seat, state.source, state.target, loser, 0)
    if loser != NEUTRAL and not state.held[loser]:
        _eliminate(state, loser)
    if is_winning_conquest(state, board):
        _move_in(state, state.attack_dice)
        state.just_eliminated = 0
        declare_winner(state, seat)


@compiled
def _eliminate(state: State, loser: int) -> None:
    note(state, ELIMINATED, loser, state.turn, state.hand_size[loser], 0, 0)
    capture_hand(state, loser, state.turn)
    state.standing ^= 1 << loser
    state.just_eliminated, state.deferred[loser] = 1, 0
    if not state.any_elimination:
        call_off_hunts(state, loser, state.turn)


@compiled
def _move_in(state: State, armies: int) -> None:
    state.armies[state.source] -= armies
    state.armies[state.target] = armies
    note(state, OCCUPIED, state.turn, state.source, state.target, armies, 0)
    end_battle(state)


@compiled
def occupy(state: State, board: BoardData, armies: int) -> None:
    _move_in(state, armies)
    state.phase = ATTACK
    if state.just_eliminated and state.trade_on_elimination:
        open_reinforcements(state, board)
    state.just_eliminated = 0
    wins_by_mission(state, board)
