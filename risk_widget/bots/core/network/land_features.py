"""The network's inputs for each territory, and for each seat's stake in a continent."""

from ....engine.core.bitsets import lowest, members, size
from ....engine.core.compiler import compiled
from ....engine.core.land import armies_in, side_land
from ....engine.core.layout import NEUTRAL, BoardData, State
from ....engine.core.rows import set_row
from ..objectives import capitals_of
from ..queries import rivals_of
from ..routes import price_at, price_of
from .tables import Evaluation
from .tally import share

_NO_TARGET = 1_000_000  # armies


@compiled
def describe_territories(state: State, board: BoardData, work: Evaluation) -> None:
    """Each from its owner's side."""
    tally, capitals = work.tally, capitals_of(state, board)
    for territory in members(board.playable):
        owner, armies = state.owner[territory], float(state.armies[territory])
        bit, friendly = board.bit[territory], side_land(state, owner)
        price, targets = price_at(state, board, territory), board.near[territory] & ~friendly
        weakest, attacking_armies, threat = _NO_TARGET, 0, 0.0
        for target in members(targets):
            weakest = min(weakest, state.armies[target])
        for source in members(board.behind[territory] & rivals_of(state, owner)):
            attacking_armies += state.armies[source] - 1
            threat = max(threat, state.armies[source] - 1 + tally.reserve[state.owner[source]])
        tally.near_danger[territory] = share(threat, price)
        tally.far_danger[territory] = share(tally.far_threat[territory], price)
        worth = ours = held = blocked = 0.0
        for continent in members(board.home[territory]):
            land = board.land[continent]
            missing = land & ~state.held[owner]
            worth = share(float(max(0, board.bonus[continent])), tally.mean_income)
            ours = 1 - size(missing) / size(land)
            if not missing:
                held = worth
            elif not missing & ~state.held[state.owner[lowest(missing)]]:
                blocked = worth * (1 - ours)
        features = (
            share(armies - 1, 3.0),
            share(armies, 0.25 * tally.mean_armies),
            armies == 1,
            share(float(size(targets)), 2.0),
            share(float(size(board.behind[territory] & friendly)), 2.0),
            share(armies - 1, float(weakest)),  # how easily it can take a territory
            share(float(attacking_armies), price),
            tally.near_danger[territory],
            tally.far_danger[territory],
            worth,  # of its continent
            ours,  # the owner's part of that
            held,
            blocked,  # the rest of it is one rival's
            board.gateways & bit != 0,
            capitals & bit != 0,
            tally.wait[owner],
            owner != NEUTRAL and tally.main[owner] == territory,
            owner == NEUTRAL,
        )
        set_row(work.territories, territory, features)


@compiled
def _describe_stake(
    state: State,
    board: BoardData,
    work: Evaluation,
    continent: int,
    seat: int,
    land_armies: int,
    land_price: float,
) -> None:
    tally, land, bonus = work.tally, board.land[continent], float(board.bonus[continent])
    own = land & state.held[seat]
    exposed = own & tally.front[seat]
    armies = near_danger = far_danger = 0.0
    price = land_price
    for territory in members(own):
        armies += state.armies[territory]
        price -= price_at(state, board, territory)
        is_exposed = exposed & board.bit[territory] != 0
        near_danger = max(near_danger, is_exposed * tally.near_danger[territory])
        far_danger = max(far_danger, is_exposed * tally.far_danger[territory])
    price = 0.0 if own == land else price  # or rounding would leave a trace
    force = armies - size(own) + tally.reserve[seat]
    is_main_near = board.near[tally.main[seat]] & land != 0
    features = (
        own == land,
        size(own) / size(land),
        armies / land_armies,
        share(force, price),  # how easily it could take the rest
        share(tally.force[seat] * is_main_near, price + 1),
        share(price, 0.3 * tally.mean_armies),
        share(price, 3 * abs(bonus)),  # how long that would take to pay
        share(abs(bonus), tally.mean_income),
        share(float(board.entrances[continent]), 3.0),
        share(float(size(exposed)), 3.0),
        share(float(size(land)), 5.0),
        1 - near_danger,
        1 - far_danger,
        tally.wait[seat],
    )
    row = work.continent_count
    set_row(work.continents, row, features)
    work.continent_seat[row] = seat
    work.continent_weight[row] = bonus / (abs(bonus) + 2 * tally.mean_income)
    work.continent_count += 1


@compiled
def describe_continents(state: State, board: BoardData, work: Evaluation) -> None:
    work.continent_count = 0
    for continent in range(board.continents):
        land = board.land[continent]
        armies, price = armies_in(state, land), price_of(state, board, land)
        for seat in members(state.standing):
            if land & state.held[seat]:
                _describe_stake(state, board, work, continent, seat, armies, price)
