"""Trying a plan: deal the hidden cards, play the turn and the replies, and evaluate the result."""

from ...engine.core.cards import gather_deck, give_card, random_card
from ...engine.core.compiler import compiled
from ...engine.core.guesses import guess
from ...engine.core.land import same_side
from ...engine.core.layout import MISSIONS, OVER, REINFORCE, TABLED_DEFENDERS, BoardData, State
from ...engine.core.sight import confides
from ...engine.core.streams import next_word
from .goals import choose_plan, replan
from .network.tables import GREEDY_PLAYER, SEARCH_PLAYER
from .network.value import evaluate
from .policy_weights import PolicyWeights, policy_for
from .rivals import draw_player
from .routes import adopt
from .search_state import SearchMemory, SearchState
from .turn import play_turn

# In moves that take as long.
_WORK_TO_EVALUATE = 25
_WORK_TO_PLAN = 3
_FEWEST_SEEDS_A_ROUND = 6  # in turns. Another number would change every seeded game.


@compiled
def policy_of(memory: SearchMemory, state: State, player: int, variant: int) -> PolicyWeights:
    variants = memory.distilled if player == SEARCH_PLAYER else memory.policies
    return policy_for(state, variants[variant])


@compiled
def _has_unknowns(state: State) -> bool:
    return state.fog != 0 or state.goal == MISSIONS


@compiled
def guess_observed(search: SearchState, board: BoardData) -> None:
    """Plans are made in one guess at the game, and then tried in many others."""
    if _has_unknowns(search.observed):
        search.concealed = search.observed
        guess(search.observed, board, search.viewer, search.stream)


@compiled
def determinize(memory: SearchMemory, board: BoardData) -> None:
    """Make a sample that agrees with what has been seen, with its own hands, dice and rivals."""
    search: SearchState = memory.searches[0]
    if _has_unknowns(search.observed):
        search.sample = search.concealed
        guess(search.sample, board, search.viewer, search.stream)
    else:
        search.sample = search.observed
    sample, me, search.chance_seed = search.sample, search.viewer, next_word(search.stream) or 1
    for word in range(4):
        sample.deck_stream[word] = next_word(search.stream) | 1
    gather_deck(sample, board)
    # Trials are played in the open, and roll the blitzes that it would take long to balance.
    sample.fog, sample.balanced_limit = 0, min(sample.balanced_limit, TABLED_DEFENDERS)
    for seat in range(sample.seats):
        sample.chooses_defense[seat] = 0
        draw_player(memory, seat)
        if not confides(sample, seat, me):
            cards, sample.hand_size[seat] = sample.hand_size[seat], 0
            for _ in range(cards):
                give_card(sample, seat, random_card(sample))


@compiled
def _add_to_value(memory: SearchMemory, board: BoardData, weight: float) -> None:
    search: SearchState = memory.searches[0]
    if search.trial.phase == OVER:
        for seat in range(search.trial.seats):
            search.value[seat] += weight * same_side(search.trial, search.trial.turn, seat)
        return
    evaluate(search.trial, board, memory.networks[0], search.evaluation, search.viewer)
    for seat in range(search.trial.seats):
        search.value[seat] += weight * search.evaluation.chances[seat]


@compiled
def evaluate_sample(memory: SearchMemory, board: BoardData) -> None:
    """Fill in `search.value` from the network alone."""
    search: SearchState = memory.searches[0]
    search.trial = search.sample
    for seat in range(search.trial.seats):
        search.value[seat] = 0.0
    _add_to_value(memory, board, 1.0)


@compiled
def _goal_in_sample(search: SearchState, goal: int) -> int:
    """A plan to wipe out a seat is after the land that it has in this sample."""
    for seat in range(search.observed.seats if goal and search.observed.fog else 0):
        if goal == search.observed.held[seat]:
            return search.sample.held[seat]
    return goal


@compiled
def try_plan(
    memory: SearchMemory, board: BoardData, candidate: int, replies: int, only_after_replies: bool
) -> int:
    """Fill in `search.value` from one trial in the present sample. Returns the work done.

    With `only_after_replies`, the value lacks the part for the position before the replies.
    """
    search: SearchState = memory.searches[0]
    search.trial, search.trial_plan = search.sample, search.plan
    state, plan = search.trial, search.trial_plan
    me, rounds, work, weight = state.turn, 0, 0, 1.0
    for seat in range(state.seats):
        search.value[seat] = 0.0
    if candidate or search.observed.fog:
        plan.intent = memory.candidates[candidate] if candidate else plan.intent
        plan.intent.goal = _goal_in_sample(search, plan.intent.goal)
        adopt(state, board, plan, plan.intent)
    policy = policy_of(memory, state, search.players[me], search.variants[me])
    if me != search.viewer and (state.phase == REINFORCE or _has_unknowns(search.observed)):
        replan(state, board, policy, plan)  # with the secrets that this sample has given it
    goal, is_first, later = plan.intent.goal, True, search.reply_weight
    seeds_a_turn = len(state.owner) * len(state.owner)  # one for each possible battle
    while True:
        turns = max(state.seats, _FEWEST_SEEDS_A_ROUND) * rounds + state.turn
        chance_seed = search.chance_seed + seeds_a_turn * turns
        is_greedy = search.players[state.turn] == GREEDY_PLAYER
        work += _WORK_TO_PLAN + play_turn(state, board, policy, plan, chance_seed, is_greedy)
        if is_first:
            search.has_won = state.phase == OVER and same_side(state, me, state.turn)
            search.has_reached_goal = search.has_won or not goal & ~state.held[me]
            weight = later if only_after_replies else 1.0
        rounds += state.turn == me
        is_last = rounds >= replies or state.phase == OVER or not state.held[me]
        if is_last or state.turn == me or (is_first and not only_after_replies):
            _add_to_value(memory, board, weight if is_last else weight * (1 - later))
            work, weight = work + _WORK_TO_EVALUATE, weight * later
        if is_last:
            return work
        seat, is_first = state.turn, False
        policy = policy_of(memory, state, search.players[seat], search.variants[seat])
        choose_plan(state, board, policy, plan)
