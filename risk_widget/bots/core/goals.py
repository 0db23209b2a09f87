"""How the quick player picks its plan: a seat to wipe out, a continent, and whether to trade."""

from ...engine.core.bitsets import size
from ...engine.core.cards import FORCED_TRADE, MIXED_SET, holds_set, set_value
from ...engine.core.compiler import compiled
from ...engine.core.land import income, seats_standing
from ...engine.core.layout import NEUTRAL, NONE, REINFORCE, Layout, State
from .greedy import best_trade, front, surroundings
from .plan import Plan
from .policy_weights import Style
from .queries import armies_in, set_worth
from .routes import IMPOSSIBLE, lay_routes, price_of, with_margin

_TURNS_OF_INCOME = 2.0  # in a seat's strength


@compiled
def _home(state: State, board: Layout, style: Style) -> int:
    """The continent that is best to take next, or NONE."""
    own = state.held[state.turn]
    within_reach, best_score, best = surroundings(board, own) & ~own, -IMPOSSIBLE, NONE
    for continent in range(board.continents):
        land = board.land[continent]
        if land & within_reach and board.bonus[continent]:
            score = style.home_bonus * board.bonus[continent] - price_of(state, land & ~own)
            score += style.home_ours * (armies_in(state, land & own) - size(land & own))
            score -= style.home_gates * board.gates[continent] + style.home_size * size(land)
            if score > best_score:
                best_score, best = score, continent
    return best


@compiled
def size_up(state: State, board: Layout, style: Style, plan: Plan) -> int:
    """Fill in what a plan knows of the table. Returns its home continent."""
    total, best_bargain = 0.0, 0.0
    plan.standing, plan.prey, plan.share[NEUTRAL] = seats_standing(state), 0, 0.0
    for seat in range(state.seats):
        armies = plan.armies[seat] = armies_in(state, state.held[seat])
        cards = state.hand_size[seat] * set_worth(state, 0) / 3
        plan.share[seat] = armies + cards + _TURNS_OF_INCOME * income(state, board, seat)
        total += plan.share[seat]
        if seat != state.turn and armies and (cards + 3) / armies > best_bargain:
            best_bargain, plan.prey = (cards + 3) / armies, state.held[seat]
    for seat in range(state.seats):
        plan.share[seat] /= total
    home = _home(state, board, style)
    plan.home = 0 if home == NONE else board.land[home]
    return home


@compiled
def cards_to_cash(state: State, board: Layout) -> tuple[float, float]:
    """About how many armies the hand has to bring now, and how many more it could."""
    seat = state.turn
    if state.phase != REINFORCE or not holds_set(state, board, seat):
        return 0.0, 0.0
    cards, worth = state.hand_size[seat], set_worth(state, 0)
    if cards < FORCED_TRADE:
        if state.fixed_cards:
            _, a, b, c, _ = best_trade(state, board)
            worth = set_value(state, board, a, b, c)
        return 0.0, worth
    forced = (cards - 2) // 3
    return forced * worth, set_worth(state, forced) if cards - 3 * forced == 4 else 0.0


@compiled
def _hunt(
    state: State, board: Layout, style: Style, plan: Plan, funds: float, more: float
) -> tuple[int, bool]:
    """The territories of the seat that best repays wiping out, and whether that takes a trade."""
    me, best_profit, best = state.turn, 0.0, (0, False)
    posts = front(state, board, me)
    force = funds + more + armies_in(state, posts) - size(posts)
    for seat in range(state.seats):
        least = price_of(state, state.held[seat]) if seat != me else 0.0
        if not least or with_margin(least, plan.intent.margin) > force:
            continue
        is_instant = state.trade_on_elimination and state.hand_size[seat] + state.hand_size[me] > 3
        cards = state.hand_size[seat] * set_worth(state, 1) / 3
        prize = style.prize + cards * (style.prize_cards + style.prize_instant * is_instant)
        prize = IMPOSSIBLE if plan.standing == 2 else prize
        bystanders = 1.0 - plan.share[me] - plan.share[seat]
        toll = style.hunt_toll + style.hunt_overreach * (bystanders - plan.share[me])
        if prize - toll * least <= best_profit:
            continue
        plan.intent.goal = state.held[seat]
        lay_routes(state, board, plan)
        profit = prize - toll * plan.price - style.hunt_trade_toll * more * (plan.lack > funds)
        if plan.lack <= funds + more and profit > best_profit:
            best_profit, best = profit, (state.held[seat], plan.lack > funds)
    return best


@compiled
def _wants_trade(state: State, style: Style, plan: Plan, worth: float, for_home: bool) -> bool:
    me, strongest = state.turn, 0.0
    for seat in range(state.seats):
        strongest = max(strongest, plan.share[seat] if seat != me else 0.0)
    urge = style.trade + style.trade_worth * min(worth / plan.armies[me], 2.0)
    urge += style.trade_danger * (strongest - plan.share[me]) / (strongest + plan.share[me])
    urge += style.trade_for_home * for_home + style.trade_crowded * (state.hand_size[me] > 3)
    return bool(urge + style.trade_best * (worth >= MIXED_SET) > 0)


@compiled
def choose_plan(state: State, board: Layout, style: Style, plan: Plan) -> None:
    home, intent = size_up(state, board, style, plan), plan.intent
    intent.post, intent.guards, intent.daring, intent.first[0] = NONE, 1, 0.0, NONE
    forced, more = cards_to_cash(state, board)
    funds, intent.margin = state.reserve + forced, style.hunt_margin
    goal, trades = _hunt(state, board, style, plan, funds, more)
    if not goal:
        intent.margin, lack = style.home_margin, IMPOSSIBLE
        missing = plan.home & ~state.held[state.turn]
        if missing and price_of(state, missing) <= style.home_limit * board.bonus[home]:
            intent.goal = plan.home
            lay_routes(state, board, plan)
            lack = max(plan.lack, plan.lack + style.home_reserve * board.gates[home])
            lack = lack if plan.lack else 0.0
        trades = more > 0 and _wants_trade(state, style, plan, more, funds < lack <= funds + more)
        goal = plan.home if lack <= funds + more * trades else 0
    intent.trades = trades
    if goal != intent.goal or not goal:
        intent.goal = goal
        lay_routes(state, board, plan)
