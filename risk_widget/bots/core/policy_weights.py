"""The weights of the quick player that the search uses for both sides. Self-play tunes them."""

from typing import Any

from ...engine.core.compiler import compiled
from ...engine.core.land import seats_standing
from ...engine.core.layout import State, record_dtype

STYLE_NAMES = ("incremental", "fixed", "duel")
INCREMENTAL, FIXED, DUEL = range(3)


class Style:
    """Scores are in armies, apart from those of trades and posts, which have their own scale."""

    # Routes. Margins are in square roots of the price.
    hunt_margin: float
    home_margin: float
    persistence: float  # the shortfall at which a route that has gone badly is given up

    # Wiping out a seat
    prize: float
    prize_cards: float
    prize_instant: float  # of the cards, when they can be traded at once
    hunt_toll: float
    hunt_trade_toll: float
    hunt_overreach: float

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
    home_gates: float
    home_size: float
    home_reserve: float  # armies to have left for each gate
    home_limit: float  # the most to pay for each army of the bonus

    # Where armies are wanted
    post_stack: float
    post_home: float
    post_inside: float
    post_gate: float
    post_threat: float
    post_spoils: float
    post_weak: float
    post_foes: float
    post_prey: float
    post_inland: float
    advance: float  # of the conquered territory over the source
    inertia: float  # against fortifying

    # Holding continents
    guard: float
    guard_base: float
    guard_reach: float
    garrison: float
    garrison_share: float
    picket: float

    # Single battles
    safe: float
    risk: float
    card: float
    card_worth: float
    land: float
    toward_home: float
    completes: float
    spoils: float
    toll: float
    foes: float
    leader: float
    dominance: float
    dominant_at: float
    neutral: float
    softening: float
    gate_risk: float
    from_stack: float
    tidies: float


STYLE_DTYPE = record_dtype(Style)


@compiled
def style_for(state: State, styles: Any) -> Style:
    which = DUEL if seats_standing(state) == 2 else FIXED if state.fixed_cards else INCREMENTAL
    style: Style = styles[which]
    return style
