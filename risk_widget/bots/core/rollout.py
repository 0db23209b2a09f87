"""Trying a plan: deal the hidden cards, play the turn and the replies, and evaluate the result."""

from ...engine.core.cards import give_card, random_card
from ...engine.core.compiler import compiled
from ...engine.core.layout import MAX_SEATS, OVER, REINFORCE, BoardData
from ...engine.core.streams import below, next_word
from .goals import choose_plan
from .policy_weights import policy_for
from .routes import adopt
from .search_state import SearchMemory, SearchState
from .turn import play_turn
from .value import evaluate

# In moves that take as long.
_WORK_TO_EVALUATE = 8
_WORK_TO_PLAN = 3
# The weight of what follows an evaluation. Replies see more, but they are noisy guesses.
_LATER = 0.7


@compiled
def determinize(memory: SearchMemory, board: BoardData) -> None:
    """Make a sample that agrees with what has been seen, with its own hands, dice and rivals."""
    search: SearchState = memory.searches[0]
    search.sample = search.observed
    sample, me, search.chance_seed = search.sample, search.viewer, next_word(search.stream) or 1
    for word in range(4):
        sample.deck_stream[word] = next_word(search.stream) | 1
    for card in range(board.territories):
        sample.deck[card] = 1 - sample.discards[card] - sample.hands[me, card]
    wild = board.wild
    sample.deck[wild] = board.wilds - sample.discards[wild] - sample.hands[me, wild]
    for seat in range(sample.seats):
        sample.chooses_defense[seat] = 0
        search.rivals[seat] = (
            0 if seat == sample.turn else below(search.stream, len(memory.policies))
        )
        if seat != me:
            cards, sample.hand_size[seat] = sample.hand_size[seat], 0
            for _ in range(cards):
                give_card(sample, seat, random_card(sample))


@compiled
def _add_to_value(memory: SearchMemory, board: BoardData, weight: float) -> None:
    search: SearchState = memory.searches[0]
    if search.trial.phase == OVER:
        search.value[search.trial.turn] += weight
        return
    evaluate(
        search.trial, board, memory.networks[search.network], search.evaluation, search.smoothing
    )
    for seat in range(search.trial.seats):
        search.value[seat] += weight * search.evaluation.chances[seat]


@compiled
def try_plan(memory: SearchMemory, board: BoardData, candidate: int, replies: int) -> int:
    """Fill in `search.value` from one trial in the present sample. Returns the work done."""
    search: SearchState = memory.searches[0]
    search.trial, search.trial_plan = search.sample, search.plan
    state, plan = search.trial, search.trial_plan
    me, rounds, work, weight = state.turn, 0, 0, 1.0
    for seat in range(state.seats):
        search.value[seat] = 0.0
    if candidate:
        adopt(state, board, plan, memory.candidates[candidate])
    policy = policy_for(state, memory.policies[0])
    if (
        me != search.viewer and state.phase == REINFORCE
    ):  # its plan depends on the hand it was dealt
        choose_plan(state, board, policy, plan)
    goal, is_first = plan.intent.goal, True
    seeds_a_turn = len(state.owner) * len(state.owner)  # one for each possible battle
    while True:
        chance_seed = search.chance_seed + seeds_a_turn * (MAX_SEATS * rounds + state.turn)
        work += _WORK_TO_PLAN + play_turn(state, board, policy, plan, chance_seed)
        if is_first:
            search.has_reached_goal, search.has_won = (
                not goal & ~state.held[me],
                state.phase == OVER,
            )
        rounds += state.turn == me
        is_last = rounds >= replies or state.phase == OVER or not state.held[me]
        if is_first or is_last or state.turn == me:
            _add_to_value(memory, board, weight if is_last else weight * (1 - _LATER))
            work, weight = work + _WORK_TO_EVALUATE, weight * _LATER
        if is_last:
            return work
        policy, is_first = policy_for(state, memory.policies[search.rivals[state.turn]]), False
        choose_plan(state, board, policy, plan)
