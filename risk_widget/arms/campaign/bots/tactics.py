"""The choices within a battle: when to retreat or withdraw, and what to lose."""

from ..actions import AnyAction, Engage, Finish, Retreat, Roll, StandingOrders
from ..battle_setup import attackers
from ..board import SEA
from ..campaign import Campaign, state_of
from ..combat import waits_for
from ..fighting import decider, exits, usual_choice
from ..state import PLANES
from .estimates import Force, chance, estimate
from .survey import Survey, is_capital

_HOPELESS = 0.75  # the attacker's chance, from which defenders that can leave do so
_PRESSING_ON = 0.5  # the attacker's chance, above which it never turns back


def battle_step(view: Campaign) -> AnyAction:
    state = state_of(view)
    if not state.battle:
        ready = [place for place in state.raids + state.battles if not waits_for(state, place)]
        return Engage(ready[0]) if ready else Finish()
    place, step = state.battle.place, state.battle.fight.step
    is_attacker = decider(state) == state.power
    if step == "retreat":
        return _retreat(view, place) or Roll()
    if step == "withdraw" and not is_attacker:
        return _withdrawal(view, place)
    # A bomber defends worst, and a capital is worth more than it is.
    first = ("bomber",) if is_capital(place) and not is_attacker else ()
    return usual_choice(state, StandingOrders(first))


def _retreat(view: Campaign, place: str) -> Retreat | None:
    """If fighting on should cost more than it gains."""
    survey = Survey(view)
    ours = attackers(survey.state, place)
    battle = estimate(force := survey.attack(ours), survey.garrison(place))
    can_capture = any(piece.unit not in PLANES for piece in ours)
    gain = battle.defender_cost - survey.thrift * battle.attacker_cost
    if can_capture:
        gain += battle.chance * survey.worth(place)
    if gain >= 0 or (can_capture and battle.chance > _PRESSING_ON):
        return None
    if place not in SEA and (later := survey.later_waves(place)):
        waves = Force(force.counts, 1 + later / force.strength)
        if chance(waves, survey.garrison(place)) > _PRESSING_ON and can_capture:
            return None
    ways = exits(survey.state)
    return Retreat(max(ways, key=lambda way: len(survey.friends(way)) if way else 0))


def _withdrawal(view: Campaign, place: str) -> AnyAction:
    survey = Survey(view)
    enemies = attackers(survey.state, place)
    is_lost = chance(survey.attack(enemies), survey.garrison(place)) > _HOPELESS
    if place in SEA and all(piece.unit in PLANES for piece in enemies):
        is_lost = is_lost or all(p.unit == "submarine" for p in survey.state.defenders(place))
    leaves = is_lost and not is_capital(place)
    return usual_choice(survey.state, StandingOrders((), leaves, leaves))
