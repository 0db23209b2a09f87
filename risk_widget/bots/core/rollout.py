"""Trying a plan: deal the hidden cards, play the turn and the replies, and appraise the result."""

from ...engine.core.cards import give_card, random_card
from ...engine.core.compiler import compiled
from ...engine.core.layout import MAX_SEATS, OVER, REINFORCE, WILD_CARD, Layout
from ...engine.core.streams import below, next_word
from .goals import choose_plan
from .policy_weights import style_for
from .routes import adopt
from .search_state import Brain, Mind
from .turn import LUCKS_A_TURN, play_turn
from .value import appraise

# In moves that take as long.
_WORK_TO_APPRAISE = 8
_WORK_TO_PLAN = 3
# The weight of what follows an appraisal. Replies see more, but they are noisy guesses.
_LATER = 0.7


@compiled
def imagine(brain: Brain, board: Layout) -> None:
    """Make a world that agrees with what has been seen, with its own hands, dice and rivals."""
    mind: Mind = brain.minds[0]
    mind.world = mind.seen
    world, me, mind.luck = mind.world, mind.viewer, next_word(mind.stream) or 1
    for word in range(4):
        world.deck_stream[word] = next_word(mind.stream) | 1
    for card in range(board.territories):
        world.deck[card] = 1 - world.discards[card] - world.hands[me, card]
    world.deck[WILD_CARD] = board.wilds - world.discards[WILD_CARD] - world.hands[me, WILD_CARD]
    for seat in range(world.seats):
        world.chooses_defense[seat] = 0
        mind.rivals[seat] = 0 if seat == world.turn else below(mind.stream, len(brain.styles))
        if seat != me:
            cards, world.hand_size[seat] = world.hand_size[seat], 0
            for _ in range(cards):
                give_card(world, seat, random_card(world))


@compiled
def _add_to_outlook(brain: Brain, board: Layout, weight: float) -> None:
    mind: Mind = brain.minds[0]
    if mind.trial.phase == OVER:
        mind.outlook[mind.trial.turn] += weight
        return
    appraise(mind.trial, board, brain.networks[mind.network], mind.appraisal, mind.doubt)
    for seat in range(mind.trial.seats):
        mind.outlook[seat] += weight * mind.appraisal.chances[seat]


@compiled
def try_plan(brain: Brain, board: Layout, candidate: int, replies: int) -> int:
    """Fill in `mind.outlook` from one trial in the imagined world. Returns the work done."""
    mind: Mind = brain.minds[0]
    mind.trial, mind.trial_plan = mind.world, mind.plan
    state, plan = mind.trial, mind.trial_plan
    me, rounds, work, weight = state.turn, 0, 0, 1.0
    for seat in range(state.seats):
        mind.outlook[seat] = 0.0
    if candidate:
        adopt(state, board, plan, brain.candidates[candidate])
    style = style_for(state, brain.styles[0])
    if me != mind.viewer and state.phase == REINFORCE:  # its plan depends on the hand it was dealt
        choose_plan(state, board, style, plan)
    goal, is_first = plan.intent.goal, True
    while True:
        luck = mind.luck + LUCKS_A_TURN * (MAX_SEATS * rounds + state.turn)
        work += _WORK_TO_PLAN + play_turn(state, board, style, plan, luck)
        if is_first:
            mind.has_reached_goal, mind.has_won = not goal & ~state.held[me], state.phase == OVER
        rounds += state.turn == me
        is_last = rounds >= replies or state.phase == OVER or not state.held[me]
        if is_first or is_last or state.turn == me:
            _add_to_outlook(brain, board, weight if is_last else weight * (1 - _LATER))
            work, weight = work + _WORK_TO_APPRAISE, weight * _LATER
        if is_last:
            return work
        style, is_first = style_for(state, brain.styles[mind.rivals[state.turn]]), False
        choose_plan(state, board, style, plan)
