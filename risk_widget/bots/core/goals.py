"""How the rollout policy picks a seat to eliminate or a continent, and whether to trade."""

from ...engine.core.bitsets import size
from ...engine.core.cards import FORCED_TRADE, MIXED_SET, holds_set, set_value
from ...engine.core.compiler import compiled
from ...engine.core.land import (
    armies_in,
    income,
    same_side,
    seats_standing,
    side_land,
    surroundings,
)
from ...engine.core.layout import (
    MISSIONS,
    NEUTRAL,
    NONE,
    OCCUPY,
    REINFORCE,
    WORLD,
    BoardData,
    State,
)
from .greedy import best_trade, front
from .objectives import garrisons_lacking, winning_land
from .plan import TurnPlan
from .policy_weights import PolicyWeights
from .queries import set_worth
from .routes import IMPOSSIBLE, lay_routes, price_of, with_margin

_TURNS_OF_INCOME = 2.0  # in a seat's strength
_FOR_A_MISSION = 8.0  # in a continent's score
_WINNING_MARGIN = 0.2
_LAST_ROUND_AGGRESSION = 6.0


@compiled
def _home(state: State, board: BoardData, policy: PolicyWeights, wanted: int) -> int:
    """The continent that is best to take next, or NONE."""
    own = state.held[state.turn]
    allied = side_land(state, state.turn) & ~own
    within_reach, best_score, best = surroundings(board.near, own) & ~own, -IMPOSSIBLE, NONE
    for continent in range(board.continents):
        land = board.land[continent]
        is_wanted = state.goal == MISSIONS and not land & ~own & ~wanted
        if land & within_reach and not land & allied and (board.bonus[continent] > 0 or is_wanted):
            score = policy.home_bonus * board.bonus[continent] - price_of(state, board, land & ~own)
            score += policy.home_ours * (armies_in(state, land & own) - size(land & own))
            score -= policy.home_entrances * board.entrances[continent] + policy.home_size * size(
                land
            )
            score += _FOR_A_MISSION * is_wanted
            if score > best_score:
                best_score, best = score, continent
    return best


@compiled
def assess(state: State, board: BoardData, policy: PolicyWeights, plan: TurnPlan) -> int:
    """Fill in what a plan knows of the position. Returns its home continent."""
    total, best_bargain = 0.0, 0.0
    plan.standing, plan.victim_land, plan.share[NEUTRAL] = seats_standing(state), 0, 0.0
    for seat in range(state.seats):
        armies = plan.armies[seat] = armies_in(state, state.held[seat])
        cards = state.hand_size[seat] * set_worth(state, board, 0) / 3
        plan.share[seat] = armies + cards + _TURNS_OF_INCOME * income(state, board, seat)
        total += plan.share[seat]
        is_rival = armies and not same_side(state, state.turn, seat)
        if is_rival and (cards + 3) / armies > best_bargain:
            best_bargain, plan.victim_land = (cards + 3) / armies, state.held[seat]
    for seat in range(state.seats):
        plan.share[seat] /= total
    plan.wanted = 0 if state.goal == WORLD else winning_land(state, board, state.turn)
    plan.victim_land = plan.wanted or plan.victim_land
    home = _home(state, board, policy, plan.wanted)
    plan.home = 0 if home == NONE else board.land[home]
    return home


@compiled
def tradable_armies(state: State, board: BoardData) -> tuple[float, float]:
    """About how many armies the hand has to bring now, and how many more it could."""
    seat = state.turn
    if state.phase != REINFORCE or not holds_set(state, board, seat):
        return 0.0, 0.0
    cards, worth = state.hand_size[seat], set_worth(state, board, 0)
    if cards < FORCED_TRADE:
        if state.fixed_cards:
            _, a, b, c, _ = best_trade(state, board, state.turn)
            worth = set_value(state, board, a, b, c)
        return 0.0, worth
    forced = (cards - 2) // 3
    return forced * worth, set_worth(state, board, forced) if cards - 3 * forced == 4 else 0.0


@compiled
def _best_elimination(
    state: State,
    board: BoardData,
    policy: PolicyWeights,
    plan: TurnPlan,
    available: float,
    more: float,
) -> tuple[int, bool]:
    """The territories of the seat that best repays wiping out, and whether that takes a trade."""
    me, best_profit, best = state.turn, 0.0, (0, False)
    borders = front(state, board, me)
    force = available + more + armies_in(state, borders) - size(borders)
    for seat in range(state.seats):
        least = price_of(state, board, state.held[seat]) if not same_side(state, me, seat) else 0.0
        if not least or with_margin(least, plan.intent.margin) > force:
            continue
        is_instant = state.trade_on_elimination and state.hand_size[seat] + state.hand_size[me] > 3
        cards = state.hand_size[seat] * set_worth(state, board, 1) / 3
        elimination_reward = policy.elimination_reward + cards * (
            policy.reward_cards + policy.reward_instant * is_instant
        )
        elimination_reward = IMPOSSIBLE if plan.standing == 2 else elimination_reward
        bystanders = 1.0 - plan.share[me] - plan.share[seat]
        cost = policy.elimination_cost + policy.elimination_overreach * (
            bystanders - plan.share[me]
        )
        if elimination_reward - cost * least <= best_profit:
            continue
        plan.intent.goal = state.held[seat]
        lay_routes(state, board, plan)
        profit = (
            elimination_reward
            - cost * plan.price
            - policy.elimination_trade_cost * more * (plan.lack > available)
        )
        if plan.lack <= available + more and profit > best_profit:
            best_profit, best = profit, (state.held[seat], plan.lack > available)
    return best


@compiled
def _can_win_now(state: State, board: BoardData, plan: TurnPlan, armies: float) -> bool:
    """With so many more armies. If so, the routes are laid."""
    borders = front(state, board, state.turn)
    armies -= garrisons_lacking(state, state.turn, size(plan.wanted))
    if price_of(state, board, plan.wanted) > armies + armies_in(state, borders) - size(borders):
        return False
    plan.intent.goal, plan.intent.margin = plan.wanted, _WINNING_MARGIN
    lay_routes(state, board, plan)
    return plan.lack <= max(armies, 0.0)


@compiled
def _wants_trade(
    state: State, policy: PolicyWeights, plan: TurnPlan, worth: float, for_home: bool
) -> bool:
    me, strongest = state.turn, 0.0
    for seat in range(state.seats):
        strongest = max(strongest, plan.share[seat] if seat != me else 0.0)
    urge = policy.trade + policy.trade_worth * min(worth / plan.armies[me], 2.0)
    urge += policy.trade_danger * (strongest - plan.share[me]) / (strongest + plan.share[me])
    urge += policy.trade_for_home * for_home + policy.trade_crowded * (state.hand_size[me] > 3)
    return bool(urge + policy.trade_best * (worth >= MIXED_SET) > 0)


@compiled
def choose_plan(state: State, board: BoardData, policy: PolicyWeights, plan: TurnPlan) -> None:
    home, intent = assess(state, board, policy, plan), plan.intent
    intent.placement, intent.guards, intent.aggression, intent.first[0] = NONE, 1, 0.0, NONE
    forced, more = tradable_armies(state, board)
    available = state.reserve + forced
    if state.round_number == state.round_limit and not state.scores_armies:
        intent.guards, intent.aggression = 0, _LAST_ROUND_AGGRESSION
    if state.goal != WORLD and _can_win_now(state, board, plan, available + more):
        intent.trades, intent.guards = 1, 0
        return
    intent.margin = policy.elimination_margin
    goal, trades = _best_elimination(state, board, policy, plan, available, more)
    if not goal:
        intent.margin, lack = policy.home_margin, IMPOSSIBLE
        missing = plan.home & ~state.held[state.turn]
        if missing and price_of(state, board, missing) <= policy.home_limit * board.bonus[home]:
            intent.goal = plan.home
            lay_routes(state, board, plan)
            lack = max(plan.lack, plan.lack + policy.home_reserve * board.entrances[home])
            lack = lack if plan.lack else 0.0
        trades = more > 0 and _wants_trade(
            state, policy, plan, more, available < lack <= available + more
        )
        goal = plan.home if lack <= available + more * trades else 0
    intent.trades = trades or state.round_number == state.round_limit
    if goal != intent.goal or not goal:
        intent.goal = goal
        lay_routes(state, board, plan)


@compiled
def replan(state: State, board: BoardData, policy: PolicyWeights, plan: TurnPlan) -> None:
    """As `choose_plan`, in any phase. No routes can be laid through a territory that is empty."""
    is_empty = state.phase == OCCUPY
    if is_empty:
        state.armies[state.target] = 1
    choose_plan(state, board, policy, plan)
    if is_empty:
        state.armies[state.target] = plan.steps = plan.intent.goal = 0
