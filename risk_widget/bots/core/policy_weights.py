"""The weights of the rollout policy, which the search uses for every seat."""

from typing import Any

from ...engine.core.compiler import compiled
from ...engine.core.land import sides_standing
from ...engine.core.layout import State, record_dtype

POLICY_NAMES = ("incremental", "fixed", "duel")
INCREMENTAL, FIXED, DUEL = range(3)


class PolicyWeights:
    """Scores are in armies, except those of trades and placements, on a scale of their own."""

    # Routes. Margins are in square roots of the price.
    elimination_margin: float
    home_margin: float
    persistence: float  # the shortfall at which a route that has gone badly is given up

    # Wiping out a seat
    elimination_reward: float
    reward_cards: float
    reward_instant: float  # of the cards, when they can be traded at once
    elimination_cost: float
    elimination_trade_cost: float
    elimination_overreach: float

    # Trading a set that could be held
    trade: float
    trade_worth: float
    trade_danger: float
    trade_for_home: float
    trade_best: float
    trade_crowded: float

    # Choosing a continent, and going for it
    home_bonus: float
    home_ours: float
    home_entrances: float
    home_size: float
    home_reserve: float  # armies to have left for each entrance
    home_limit: float  # the most to pay for each army of the bonus

    # Where armies are wanted
    place_stack: float
    place_home: float
    place_inside: float
    place_entrance: float
    place_threat: float
    place_bonus_denied: float
    place_weak: float
    place_enemies: float
    place_victim: float
    place_inland: float
    advance: float  # of the conquered territory over the source
    inertia: float  # against fortifying

    # Holding continents
    guard: float
    guard_base: float
    guard_reach: float
    garrison: float
    garrison_share: float
    border_garrison: float

    # Single battles
    safe: float
    risk: float
    card: float
    card_worth: float
    land: float
    toward_home: float
    completes: float
    bonus_denied: float
    cost: float
    enemies: float
    leader: float
    dominance: float
    dominant_at: float
    neutral: float
    weakening: float
    entrance_risk: float
    from_stack: float
    closes_border: float


POLICY_DTYPE = record_dtype(PolicyWeights)


@compiled
def has_flat_cards(state: State) -> bool:
    return state.fixed_cards != 0 or not state.has_cards


@compiled
def policy_for(state: State, policies: Any) -> PolicyWeights:
    which = DUEL if sides_standing(state) == 2 else FIXED if has_flat_cards(state) else INCREMENTAL
    policy: PolicyWeights = policies[which]
    return policy
