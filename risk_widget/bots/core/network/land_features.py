"""The network's inputs for each territory, and for each seat's stake in a continent."""

from ....engine.core.bitsets import lowest, members, size
from ....engine.core.compiler import compiled
from ....engine.core.land import armies_in, side_land
from ....engine.core.layout import NEUTRAL, BoardData, State
from ....engine.core.rows import set_row
from ..objectives import capitals_of
from ..queries import rivals_of
from ..routes import price_at, price_of
from .tables import Evaluation, Tally
from .tally import share

_NO_TARGET = 1e6  # armies


@compiled
def _threat_from_afar(state: State, board: BoardData, tally: Tally, territory: int) -> float:
    """The most armies with which a rival's main stack could get to a territory."""
    threat = 0.0
    for seat in members(state.standing):
        if tally.reach[seat] & board.bit[territory]:
            threat = max(threat, tally.force[seat] - tally.toll[seat, territory])
    return threat


@compiled
def _threat_from_beside(state: State, tally: Tally, attackers: int) -> float:
    """The same for any of some territories, each with its owner's reserve on it."""
    threat = 0.0
    for attacker in members(attackers):
        threat = max(threat, state.armies[attacker] - 1 + tally.reserve[state.owner[attacker]])
    return threat


@compiled
def describe_territories(state: State, board: BoardData, work: Evaluation) -> None:
    """Each from its owner's side."""
    tally, capitals = work.tally, capitals_of(state, board)
    for territory in members(board.playable):
        owner, armies = state.owner[territory], float(state.armies[territory])
        bit, friendly = board.bit[territory], side_land(state, owner)
        price, targets = price_at(state, board, territory), board.near[territory] & ~friendly
        attackers, weakest = board.behind[territory] & rivals_of(state, owner), _NO_TARGET
        for target in members(targets):
            weakest = min(weakest, float(state.armies[target]))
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
            share(armies - 1, weakest),  # how easily it can take a territory
            share(float(armies_in(state, attackers) - size(attackers)), price),
            share(_threat_from_beside(state, tally, attackers), price),
            share(_threat_from_afar(state, board, tally, territory), price),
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
    state: State, board: BoardData, work: Evaluation, continent: int, seat: int
) -> None:
    tally, land, bonus = work.tally, board.land[continent], float(board.bonus[continent])
    own, rivals = land & state.held[seat], rivals_of(state, seat)
    armies, price = float(armies_in(state, own)), price_of(state, board, land & ~own)
    near_safety = far_safety = 1.0
    exposed = own & tally.front[seat]
    for territory in members(exposed):
        defense = price_at(state, board, territory)
        threat = _threat_from_beside(state, tally, board.behind[territory] & rivals)
        near_safety = min(near_safety, share(defense, threat))
        threat = _threat_from_afar(state, board, tally, territory)
        far_safety = min(far_safety, share(defense, threat))
    force = armies - size(own) + tally.reserve[seat]
    is_main_near = board.near[tally.main[seat]] & land != 0
    features = (
        own == land,
        size(own) / size(land),
        armies / armies_in(state, land),
        share(force, price),  # how easily it could take the rest
        share(tally.force[seat] * is_main_near, price + 1),
        share(price, 0.3 * tally.mean_armies),
        share(price, 3 * abs(bonus)),  # how long that would take to pay
        share(abs(bonus), tally.mean_income),
        share(float(board.entrances[continent]), 3.0),
        share(float(size(exposed)), 3.0),
        share(float(size(land)), 5.0),
        near_safety,
        far_safety,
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
        for seat in members(state.standing):
            if board.land[continent] & state.held[seat]:
                _describe_stake(state, board, work, continent, seat)
