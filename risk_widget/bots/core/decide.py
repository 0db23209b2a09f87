"""Search's choice in each phase: try the candidates, and search the attacks that each allows."""

from ...engine.core import moves
from ...engine.core.cards import holds_set
from ...engine.core.combat import occupy
from ...engine.core.compiler import compiled, entry_point
from ...engine.core.land import fortify_reach
from ...engine.core.layout import (
    ATTACK,
    FORTIFY,
    NEUTRAL,
    OCCUPY,
    REINFORCE,
    SETUP,
    Boxed,
    Layout,
    State,
)
from ...engine.core.moves import Move
from ...engine.core.sets import BIT, lowest
from .evaluate import evaluate
from .greedy import PASS, front, greedy_move, strongest, surroundings
from .tree import ROOT, SAME_VALUE, Tree, blurred, search_attacks
from .whim import seed_decision

WORSE_THAN_ANY = -1e9
OCCUPY_STEPS = 4  # amounts tried between the fewest and the most


@compiled
def _best_post(
    state: State, board: Layout, tree: Tree, armies: int, main: int, main_armies: int
) -> tuple[float, int]:
    """The best front territory for `armies`, given that `main_armies` more go to `main`."""
    candidates = front(state, board, state.turn)
    best_value, best = WORSE_THAN_ANY, main
    while candidates:
        post = lowest(candidates)
        candidates ^= BIT[post]
        tree.states[ROOT] = state
        tree.states[ROOT].armies[post] += armies
        tree.states[ROOT].armies[main] += main_armies
        value = blurred(search_attacks(tree, board)[0], state, tree)
        if value > best_value:
            best_value, best = value, post
    return best_value, best


@compiled
def _place(state: State, board: Layout, tree: Tree) -> Move:
    """All on one territory, unless a third of them do more good somewhere else."""
    reserve = state.reserve
    value, main = _best_post(state, board, tree, reserve, 0, 0)
    share = (reserve + 2) // 3
    if share < reserve and state.phase == REINFORCE:
        split_value, other = _best_post(state, board, tree, share, main, reserve - share)
        if other != main and split_value > value + SAME_VALUE:
            return moves.PLACE, other, share, 0, 0
    return moves.PLACE, main, reserve, 0, 0


@compiled
def _place_neutral(state: State, board: Layout) -> Move:
    """In the rival's way: beside its largest stack, if any neutral territory is."""
    rival_stack = strongest(state, state.held[1 - state.turn])
    near = BIT[rival_stack]
    while not near & state.held[NEUTRAL]:
        near = surroundings(board, near)
    return moves.PLACE, strongest(state, near & state.held[NEUTRAL]), state.neutral_reserve, 0, 0


@compiled
def _move_in(state: State, board: Layout, tree: Tree) -> Move:
    fewest, most = state.attack_dice, state.armies[state.source] - 1
    steps = min(OCCUPY_STEPS, most - fewest)
    best_value, best = WORSE_THAN_ANY, most
    for step in range(steps + 1 if steps else 0):
        armies = most - (most - fewest) * step // steps
        tree.states[ROOT] = state
        occupy(tree.states[ROOT], board, armies)
        value = blurred(search_attacks(tree, board)[0], state, tree)
        if value > best_value + SAME_VALUE:
            best_value, best = value, armies
    return moves.MOVE_IN, best, 0, 0, 0


@compiled
def _fortify(state: State, board: Layout) -> Move:
    best_value, best = evaluate(state, board, 0.0), PASS
    sources, exposed = state.held[state.turn], front(state, board, state.turn)
    while sources:
        source = lowest(sources)
        sources ^= BIT[source]
        spare = state.armies[source] - 1
        targets = fortify_reach(state, board, source) & exposed if spare else 0
        while targets:
            target = lowest(targets)
            targets ^= BIT[target]
            for armies in (spare, (spare + 1) // 2):
                state.armies[source] -= armies
                state.armies[target] += armies
                value = evaluate(state, board, 0.0)
                state.armies[source] += armies
                state.armies[target] -= armies
                if value > best_value + SAME_VALUE:
                    best_value, best = value, (moves.FORTIFY_MOVE, source, target, armies, 0)
    return best


@entry_point
def choose_by_search(states: Boxed[State], boards: Boxed[Layout], tree: Tree, seed: int) -> Move:
    state, board = states[0], boards[0]
    seed_decision(state.dice_stream, state, board, seed)
    if state.phase == ATTACK:
        tree.states[ROOT] = state
        return search_attacks(tree, board)[1]
    if state.phase == OCCUPY:
        return _move_in(state, board, tree)
    if state.phase == SETUP and not state.reserve:
        return _place_neutral(state, board)
    if state.phase == SETUP or (
        state.phase == REINFORCE and not holds_set(state, board, state.turn)
    ):
        return _place(state, board, tree)
    if state.phase == FORTIFY:
        move = _fortify(state, board)
        if move[0] == moves.FORTIFY_MOVE:
            return move
    # Trading, defending and walking an idle stack toward the front need no search.
    return greedy_move(state, board)
