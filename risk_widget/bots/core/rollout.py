"""Trying a plan: deal the hidden cards, play the turn and the replies, and appraise the result."""

from ...engine.core.cards import give_card, random_card
from ...engine.core.compiler import compiled
from ...engine.core.layout import OVER, REINFORCE, WILD_CARD, Layout, State
from ...engine.core.streams import below, next_word
from .aims import choose_plan
from .mind import Brain, Mind
from .routes import adopt
from .style import style_for
from .turn import play_turn
from .value import appraise

# In moves that take as long.
_WORK_TO_APPRAISE = 8
_WORK_TO_PLAN = 3


@compiled
def imagine(brain: Brain, board: Layout) -> None:
    """Make a world that agrees with what has been seen, with its own hands, dice and rivals."""
    mind: Mind = brain.minds[0]
    mind.world = mind.seen
    world, me = mind.world, mind.viewer
    for word in range(4):
        world.deck_stream[word] = next_word(mind.stream) | 1
        world.dice_stream[word] = next_word(mind.stream) | 1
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
def _share_dice(state: State, world: State, turns: int) -> None:
    """A turn's dice do not depend on the turns before, so rival plans meet the same luck."""
    for word in range(4):
        state.dice_stream[word] = world.dice_stream[word] * (2 * turns + 1) & 0xFFFFFFFF
    next_word(state.dice_stream)


@compiled
def try_plan(brain: Brain, board: Layout, candidate: int) -> tuple[float, int]:
    """Our chance to win after one trial in the imagined world, and the work that it took."""
    mind: Mind = brain.minds[0]
    mind.trial, mind.trial_plan = mind.world, mind.plan
    state, plan = mind.trial, mind.trial_plan
    me, rounds, turns, work = state.turn, 0, 0, _WORK_TO_APPRAISE
    if candidate:
        adopt(state, board, plan, brain.candidates[candidate])
    style = style_for(state, brain.styles[0])
    if me != mind.viewer and state.phase == REINFORCE:  # its plan depends on the hand it was dealt
        choose_plan(state, board, style, plan)
    goal = plan.intent.goal
    while True:
        work += _WORK_TO_PLAN + play_turn(state, board, style, plan)
        if not turns:
            mind.has_reached_goal = not goal & ~state.held[me]
        if state.phase == OVER or not state.held[me]:
            return 1.0 if state.held[me] else 0.0, work
        rounds, turns = rounds + (state.turn == me), turns + 1
        if rounds >= mind.replies:
            break
        _share_dice(state, mind.world, turns)
        style = style_for(state, brain.styles[mind.rivals[state.turn]])
        choose_plan(state, board, style, plan)
    appraise(state, board, brain.networks[0], mind.appraisal)
    return float(mind.appraisal.chances[me]), work
