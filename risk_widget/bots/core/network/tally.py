"""Each seat's armies, income and cards, and how far its largest stack can strike."""

from ....engine.core.bitsets import members
from ....engine.core.cards import FORCED_TRADE, holds_set
from ....engine.core.compiler import compiled
from ....engine.core.land import armies_in, income, seats_standing, side_land, surroundings
from ....engine.core.layout import BoardData, State
from ....engine.core.sight import confides
from ....engine.core.turns import next_seat
from ..greedy import front, strongest
from ..queries import continents_of, set_worth
from ..routes import price_at, price_of
from .tables import Tally

_SET_IN_THREE, _SET_IN_FOUR = 0.42, 0.82  # cards drawn from the classic deck


@compiled
def share(part: float, rest: float) -> float:
    """Features are mostly shares, so that they mean the same on any board and in any round."""
    return part / (part + rest + 1e-9)


@compiled
def _set_chance(state: State, board: BoardData, seat: int, viewer: int) -> float:
    cards = state.hand_size[seat]
    if confides(state, seat, viewer) or not 3 <= cards < FORCED_TRADE:
        return 1.0 if holds_set(state, board, seat) else 0.0
    return _SET_IN_THREE if cards == 3 else _SET_IN_FOUR


@compiled
def _find_reach(state: State, board: BoardData, tally: Tally, seat: int) -> None:
    """The cheapest ways from the seat's main stack, by Bellman and Ford's method."""
    hostile, force = ~side_land(state, seat), tally.force[seat]
    reach = changed = board.near[tally.main[seat]] & hostile
    for territory in members(reach):
        tally.toll[seat, territory] = 0.0
    while changed:
        sources, changed = changed, changed & 0
        for source in members(sources):
            toll = tally.toll[seat, source] + price_at(state, board, source)
            if toll < force:
                for target in members(board.near[source] & hostile):
                    if not reach & board.bit[target] or toll < tally.toll[seat, target]:
                        tally.toll[seat, target] = toll
                        changed |= board.bit[target]
                reach |= changed
    tally.reach[seat] = reach
    for territory in members(reach):
        threat = force - tally.toll[seat, territory]
        tally.far_threat[territory] = max(tally.far_threat[territory], threat)


@compiled
def take_tally(state: State, board: BoardData, tally: Tally, viewer: int) -> None:
    seat, standing, waited = state.turn, seats_standing(state), 0
    tally.mean_armies = tally.mean_income = 0.0
    for territory in range(board.territories):
        tally.far_threat[territory] = 0.0
    forced_trades = 0  # of the seats that move earlier, which raise a set's value
    for _ in range(state.seats):
        own = state.held[seat]
        if own:
            tally.armies[seat] = armies_in(state, own)
            tally.income[seat] = income(state, board, seat)
            tally.set_chance[seat] = _set_chance(state, board, seat, viewer)
            sets = tally.set_chance[seat] * max(1, (state.hand_size[seat] - 1) // 3)
            tally.card_armies[seat] = sets * set_worth(state, board, forced_trades)
            forced_trades += max(0, (state.hand_size[seat] - 2) // 3)
            tally.reserve[seat] = tally.income[seat] + tally.card_armies[seat]
            tally.price[seat], tally.wait[seat] = price_of(state, board, own), waited / standing
            tally.front[seat] = front(state, board, seat)
            beside = surroundings(board.near, tally.front[seat])
            tally.targets[seat] = beside & ~side_land(state, seat)
            tally.guarded[seat] = continents_of(state, board, seat)
            tally.main[seat] = strongest(state, tally.front[seat])
            tally.force[seat] = state.armies[tally.main[seat]] - 1 + tally.reserve[seat]
            _find_reach(state, board, tally, seat)
            tally.mean_armies += tally.armies[seat] / standing
            tally.mean_income += max(1.0, tally.income[seat]) / standing
            waited += 1
        seat = next_seat(state, seat)
